import type { Lyra } from "@lyra/runtime";

export type UndoDirection = "undo" | "redo";

const known = new WeakMap<Lyra, { newest?: number; ways: Map<string, UndoDirection> }>();

/**
 * What can be done now about each call's changes. The whole journal is read, so the answer is kept until the audit log
 * grows, as it does with every change and undo.
 */
export function reversible(lyra: Lyra): Map<string, UndoDirection> {
  const [newest, kept] = [[...lyra.audit.rows({ last: 1 })][0]?.seq, known.get(lyra)];
  if (kept && kept.newest === newest) return kept.ways;
  const all = (way: UndoDirection): [string, UndoDirection][] =>
    lyra.changes({ limit: Number.MAX_SAFE_INTEGER, undone: way === "redo" }).map(({ call }) => [call, way]);
  const ways = new Map([...all("redo"), ...all("undo")]);
  known.set(lyra, { newest, ways });
  return ways;
}
