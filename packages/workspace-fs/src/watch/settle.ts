import type { UndoEntry } from "../undo/record.ts";
import type { Store } from "../undo/store.ts";
export interface WatchedCommand {
  entry: UndoEntry;
  snapshots: { file: string }[];
}
export async function settleAbandoned(_s: Store, _c: WatchedCommand, _a: number): Promise<void> {}
