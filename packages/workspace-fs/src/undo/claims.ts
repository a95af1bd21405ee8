// Keeps an undo away from a change that another call, in any process, is still making or taking back.
import { isDeepStrictEqual } from "node:util";
import { LyraError, say } from "@lyra/tool-schemas";
import type { StoredChange } from "./record.ts";
import type { Store } from "./store.ts";

const inUse = ({ words, summary }: StoredChange): LyraError =>
  new LyraError(
    "conflict",
    say`Another Lyra or task is at work on "${words ?? summary}", or just was. Nothing was changed. Try again when it has finished.`,
  );

/** An id is there once for each call that is at work on its record. */
const claimedIds = ({ running }: Store): string[] => running.live().flatMap(({ records = [] }) => records);

export function expectUnclaimed(store: Store, changes: StoredChange[]): void {
  const claimed = new Set(claimedIds(store));
  const busy = changes.find(({ id }) => claimed.has(id));
  if (busy) throw inUse(busy);
}

function isAsPlanned(store: Store, { id, shelf, made, steps, external }: StoredChange): boolean {
  const now = store.read(id, shelf);
  return now?.made === made && now.steps.length === steps.length && isDeepStrictEqual(now.external, external);
}

/** Each call claims first and looks second, so two that come at once cannot both go ahead. */
export async function whileClaimed<T>(store: Store, changes: StoredChange[], work: () => Promise<T>): Promise<T> {
  const release = store.running.begin({ records: changes.map(({ id }) => id) });
  try {
    const claims = Map.groupBy(claimedIds(store), (id) => id);
    const busy = changes.find((change) => (claims.get(change.id)?.length ?? 0) > 1 || !isAsPlanned(store, change));
    if (busy) throw inUse(busy);
    return await work();
  } finally {
    release();
  }
}
