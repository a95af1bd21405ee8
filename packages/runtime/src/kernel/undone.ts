// The results in a conversation still say that its changes were made, so the model is told, once, of those taken back.
import type { Prompt } from "@lyra/agent-core";
import type { Database } from "@lyra/approval-audit/internal";
import type { ConversationState } from "@lyra/tool-schemas";
import type { UndoEntry } from "@lyra/workspace-fs";

export function noteUndone(database: Database, entries: UndoEntry[]): void {
  const sql = `UPDATE conversations SET state = json_insert(state, '$.undone', json('[]'), '$.undone[#]', ?) WHERE id = ?`;
  for (const { conversation = "", summary } of entries) database.run(sql, summary, conversation);
}

export function withUndone(prompt: Prompt, state: ConversationState): Prompt {
  const { undone } = state;
  if (!Array.isArray(undone)) return prompt;
  delete state.undone;
  const message = typeof prompt === "string" ? { content: prompt } : prompt;
  const note = { name: "changes that the user has undone", text: undone.join("\n") };
  return { ...message, attachments: [...(message.attachments ?? []), note] };
}
