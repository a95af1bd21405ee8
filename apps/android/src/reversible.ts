import type { Lyra } from "@lyra/runtime";
import type { Text } from "@lyra/tool-schemas";

/** How a call's changes stand. After an undo in part, there can be both some to undo and some to redo. */
export interface UndoState {
  undo?: true;
  redo?: true;
  /** If it was undone only in part, the paths that were not taken back. */
  stayed?: string[];
  /** And the messages that were not found. */
  missing?: Text[];
}

const known = new WeakMap<Lyra, { newest?: number; states: Map<string, UndoState> }>();

/** By call. The whole journal is read, so the answer is kept until the audit log grows, as it does with every change. */
export function undoStates(lyra: Lyra): Map<string, UndoState> {
  const newest = [...lyra.audit.rows({ last: 1 })][0]?.seq;
  const kept = known.get(lyra);
  if (kept && kept.newest === newest) return kept.states;
  const states = new Map<string, UndoState>();
  const limit = Number.MAX_SAFE_INTEGER;
  for (const { call, stayed, missing } of lyra.changes({ limit, undone: true }))
    if (!states.has(call)) states.set(call, { redo: true, stayed, missing });
  for (const { call, irreversible } of lyra.changes({ limit }))
    if (!irreversible) states.set(call, { ...states.get(call), undo: true });
  known.set(lyra, { newest, states });
  return states;
}
