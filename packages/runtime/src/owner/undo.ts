import type { Prompt } from "@lyra/agent-core";
import { createGate, type Policy } from "@lyra/approval-audit";
import { type ConversationState, defineTool, type ToolResult } from "@lyra/tool-schemas";
import type { UndoEntry } from "@lyra/workspace-fs";
import type { Parts } from "../kernel/kernel.ts";

export type UndoChoice = Parameters<Parts["scopes"]["undo"]["plan"]>[0];

/** Undo is the owner's and no model's, so it has a gate to itself, with the same audit log. */
export async function undo(
  { core, scopes }: Parts,
  choice: UndoChoice,
  policy: Policy & { signal?: AbortSignal },
): Promise<ToolResult> {
  const schema = {
    name: "undo",
    family: "files",
    description: "Take back a change to files.",
    input: { type: "object" },
  };
  let entries: UndoEntry[] = [];
  const tool = defineTool(schema, async () => {
    const plan = await scopes.undo.plan(choice);
    entries = plan.entries;
    return plan;
  });
  const gate = createGate({ tools: [tool], audit: core.audit, secrets: core.secretValues });
  const result = await gate.call("undo", choice, { ...policy, unattended: true });
  for (const { conversation = "", summary } of result.ok && !choice?.skip ? entries : []) {
    const sql = `UPDATE conversations SET state = json_insert(state, '$.undone', json('[]'), '$.undone[#]', ?) WHERE id = ?`;
    core.database().run(sql, summary, conversation);
  }
  return result;
}

/** Tells the model, once, which of its changes were taken back, since their results still say that they were made. */
export function withUndone(prompt: Prompt, state: ConversationState): Prompt {
  const { undone } = state;
  if (!Array.isArray(undone)) return prompt;
  delete state.undone;
  const message = typeof prompt === "string" ? { content: prompt } : prompt;
  const note = { name: "changes that the user has undone", text: undone.join("\n") };
  return { ...message, attachments: [...(message.attachments ?? []), note] };
}
