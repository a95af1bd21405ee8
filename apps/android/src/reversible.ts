import type { Lyra } from "@lyra/runtime";

export type UndoDirection = "undo" | "redo";

export interface Reversible {
  /** What can be done now about each call's changes. */
  ways: Map<string, UndoDirection>;
  /** For each call that was undone only in part, the paths that were not taken back. */
  stayed: Map<string, string[]>;
}

const known = new WeakMap<Lyra, Reversible & { newest?: number }>();

/** The whole journal is read, so the answer is kept until the audit log grows, as it does with every change and undo. */
export function reversible(lyra: Lyra): Reversible {
  const newest = [...lyra.audit.rows({ last: 1 })][0]?.seq;
  const kept = known.get(lyra);
  if (kept && kept.newest === newest) return kept;
  const ways = new Map<string, UndoDirection>();
  const stayed = new Map<string, string[]>();
  const limit = Number.MAX_SAFE_INTEGER;
  for (const entry of lyra.changes({ limit, undone: true })) {
    if (entry.stayed && !ways.has(entry.call)) stayed.set(entry.call, entry.stayed);
    ways.set(entry.call, "redo");
  }
  for (const { call, irreversible } of lyra.changes({ limit })) if (!irreversible) ways.set(call, "undo");
  known.set(lyra, { newest, ways, stayed });
  return { ways, stayed };
}
