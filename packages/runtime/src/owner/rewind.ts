import type { Prompt } from "@lyra/agent-core";
import { type FileChange, LyraError, reasonFor, say, type ToolResult } from "@lyra/tool-schemas";
import type { UndoEntry } from "@lyra/workspace-fs";
import type { Kernel } from "../kernel/kernel.ts";
import type { ToolCallOptions } from "../kernel/policy.ts";
import { callsBetween, makeBranch, promptPositions } from "../kernel/store/branches.ts";
import { noteLeftInPlace } from "../kernel/undo-notes.ts";
import { errorOf } from "./act.ts";
import { undo } from "./undo.ts";

/** The first of the person's messages to leave out. By default the last. */
export interface RewindPoint {
  /** Counts their messages from the end. */
  turns?: number;
  /** Names the message, and beats `turns`. */
  position?: number;
}

export interface RewindPlan {
  position: number;
  /** That message with its files, to send again or to edit. */
  prompt: Exclude<Prompt, string>;
  /** What was changed from there on and can be taken back, newest first. */
  changes: UndoEntry[];
}

export interface Rewound extends RewindPlan {
  /** The new conversation. */
  conversation: string;
  /** With `files`: the undo's result, which is `not_found` if there was nothing to take back. */
  undone?: ToolResult;
}

function positionOf(kernel: Kernel, id: string, { turns = 1, position }: RewindPoint): number {
  if (position !== undefined) return position;
  if (!Number.isSafeInteger(turns) || turns < 1)
    throw new LyraError("bad_arguments", say`The number of turns must be a whole number, from 1.`);
  const positions = promptPositions(kernel.database(), id, turns);
  const found = positions[turns - 1];
  if (found !== undefined) return found;
  const has = positions.length === 1 ? "1 turn" : `${positions.length} turns`;
  throw new LyraError("bad_arguments", say`The conversation has ${has}, so it cannot go back by ${turns}.`);
}

/** What `calls` changed, with the calls of their sub-agents, whose ids start with their own. */
function changesOf({ scopes }: Pick<Kernel, "scopes">, calls: { id: string }[]): UndoEntry[] {
  if (calls.length === 0) return [];
  const ids = new Set(calls.map(({ id }) => id));
  return scopes.undo
    .list({ limit: Number.MAX_SAFE_INTEGER })
    .filter(({ call, irreversible }) => !irreversible && ids.has(call.split("_")[0] ?? ""));
}

export function planRewind(kernel: Kernel, conversation: string, point: RewindPoint = {}): RewindPlan {
  const { id, length } = kernel.history.get(conversation);
  const position = positionOf(kernel, id, point);
  const [stored] = kernel.history.messages(id, { last: 1, before: position + 1 });
  if (stored?.position !== position || stored.message.role !== "user")
    throw new LyraError("bad_arguments", say`Message ${position} is not one of yours. Rewind to one that you sent.`);
  const { role: _, ...prompt } = stored.message;
  return { position, prompt, changes: changesOf(kernel, callsBetween(kernel.database(), id, position, length)) };
}

export async function rewind(
  kernel: Kernel,
  typed: string,
  { files, ...point }: RewindPoint & { files?: boolean } = {},
  asking?: ToolCallOptions,
): Promise<Rewound> {
  const { id, length, running, state } = kernel.history.get(typed);
  if (running) throw new LyraError("conflict", say`That conversation is at work. Stop it first.`);
  const plan = planRewind(kernel, id, point);
  const dropped = callsBetween(kernel.database(), id, plan.position, length);
  const calls = [...new Set([...plan.changes.map(({ call }) => call), ...dropped.map((call) => call.id)])];
  const undone = files ? await undo(kernel, { calls }, asking) : undefined;
  if (undone?.error_code && (undone.error_code !== "not_found" || plan.changes.length > 0))
    throw new LyraError(
      undone.error_code,
      say`Not rewound, since the files were not taken back. ${reasonFor(errorOf(undone))}`,
    );

  // What was allowed in a conversation stays there. What it has read stays known, since a file may hold it by now.
  const { families, privateData, privateWords, typedUrls, typedWords, undone: untold } = state;
  const todo = dropped.some(({ tool }) => tool.includes("_todo_")) ? undefined : state.todo;
  const carried = { families, privateData, privateWords, typedUrls, typedWords, todo, undone: untold };
  if (!files) noteLeftInPlace(carried, plan.changes);
  return { ...plan, conversation: makeBranch(kernel.database(), id, plan.position, carried), undone };
}

/** A branch answers for the changes of the messages that it started with, too. */
export function diff(kernel: Kernel, conversation: string): Promise<FileChange[]> {
  const sql = "SELECT branched_at AS at FROM conversations WHERE id = ?";
  const at = kernel.database().get<{ at: number | null }>(sql, conversation)?.at ?? 0;
  const inherited = changesOf(kernel, callsBetween(kernel.database(), conversation, 0, at));
  return kernel.scopes.undo.diff(conversation, { calls: inherited.map(({ call }) => call) });
}
