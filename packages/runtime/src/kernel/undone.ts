// The results in a conversation still say that its changes were made, so the model is told, once, of those taken back.
import type { Prompt } from "@lyra/agent-core";
import type { Database } from "@lyra/approval-audit/internal";
import type { ConversationState } from "@lyra/tool-schemas";
import { clip } from "@lyra/tool-schemas/internal";
import type { UndoEntry } from "@lyra/workspace-fs";

const MOST_NAMED = 5;

/** A few changes by name, and many by their totals, as in "400 changes: Move 398, Create 2". */
function summed(summaries: string[]): string[] {
  if (summaries.length <= MOST_NAMED) return summaries.map((summary) => clip(summary, 300));
  const kinds = Map.groupBy(summaries, (summary) => summary.split(" ", 1)[0]);
  return [`${summaries.length} changes: ${Array.from(kinds, ([verb, all]) => `${verb} ${all.length}`).join(", ")}`];
}

export function noteUndone(database: Database, entries: UndoEntry[], how: { redone: boolean; partly: boolean }): void {
  const sql = `UPDATE conversations SET state = json_insert(state, '$.undone', json('[]'), '$.undone[#]', ?) WHERE id = ?`;
  const [start, end] = [how.redone ? "Then made again: " : "", how.partly ? " (only in part)" : ""];
  for (const [conversation, own] of Map.groupBy(entries, (entry) => entry.conversation))
    for (const line of conversation ? summed(own.map(({ summary }) => summary)) : [])
      database.run(sql, start + line + end, conversation ?? "");
}

export function withUndone(prompt: Prompt, state: ConversationState): Prompt {
  const { undone } = state;
  if (!Array.isArray(undone)) return prompt;
  delete state.undone;
  const message = typeof prompt === "string" ? { content: prompt } : prompt;
  const earlier = undone.length - MOST_NAMED * 4;
  const lines = earlier > 0 ? [`${earlier} earlier changes, and:`, ...undone.slice(earlier)] : undone;
  const note = { name: "changes that the user has undone", text: lines.join("\n") };
  return { ...message, attachments: [...(message.attachments ?? []), note] };
}
