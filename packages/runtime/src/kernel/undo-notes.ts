// The results in a conversation still say that its changes were made, so the model is told, once, of those taken back.
import type { Prompt } from "@lyra/agent-core";
import type { Database } from "@lyra/approval-audit/internal";
import { clip } from "@lyra/platform";
import type { ConversationState } from "@lyra/tool-schemas";
import type { UndoEntry } from "@lyra/workspace-fs";

const MOST_NAMED = 5;

/** A few changes by name, and many by their number, the first and the last. */
function summed(summaries: string[]): string[] {
  const clipped = summaries.map((summary) => clip(summary, 300));
  if (clipped.length <= MOST_NAMED) return clipped;
  return [`${clipped.length} changes, from "${clipped[0]}" to "${clipped.at(-1)}"`];
}

export function noteUndone(database: Database, entries: UndoEntry[], how: { redone: boolean; partly: boolean }): void {
  const sql = `UPDATE conversations SET state = json_insert(state, '$.undone', json('[]'), '$.undone[#]', ?1)
    WHERE id = ?2 OR parent IS NOT NULL AND EXISTS (SELECT 1 FROM messages
      WHERE conversation = conversations.id AND position < branched_at AND instr(message, ?3))`;
  const [start, end] = [how.redone ? "Then made again: " : "", how.partly ? " (only in part)" : ""];
  // A branch that holds the call is told too.
  for (const [conversation, own] of Map.groupBy(entries, (entry) => entry.conversation))
    for (const line of conversation ? summed(own.map(({ summary }) => summary)) : [])
      database.run(sql, start + line + end, conversation ?? "", own.at(-1)?.call.split("_")[0] ?? "");
}

/** A branch lacks the turns that made these changes, so its model would not know of them. */
export function noteLeftInPlace(state: ConversationState, entries: UndoEntry[]): void {
  if (entries.length > 0) state.leftInPlace = summed(entries.map(({ summary }) => summary).reverse());
}

const NOTES = { undone: "changes that the user has undone", leftInPlace: "changes left from an earlier try" };

/** Whether an attachment of that name is one of these notes, which the person did not attach. */
export const isNote = (name: string): boolean => Object.values(NOTES).includes(name);

export function withUndone(prompt: Prompt, state: ConversationState): Prompt {
  const notes = Object.entries(NOTES).flatMap(([key, name]) => {
    const all = state[key];
    if (!Array.isArray(all)) return [];
    delete state[key];
    const earlier = all.length - MOST_NAMED * 4;
    return { name, text: (earlier > 0 ? [`${earlier} earlier changes, and:`, ...all.slice(earlier)] : all).join("\n") };
  });
  if (notes.length === 0) return prompt;
  const message = typeof prompt === "string" ? { content: prompt } : prompt;
  return { ...message, attachments: [...(message.attachments ?? []), ...notes] };
}
