import type { StoredChange } from "./record.ts";
import type { Store } from "./store.ts";

/** A change is recorded as it begins, and may take a while. */
const SLACK_MS = 10_000;

/** The changes and undos that may have been made since a time, newest first. */
export function* changesSince(store: Store, since: number): Generator<StoredChange> {
  for (const change of store.newestFirst(["json", "pending", "undone"])) {
    if (Date.parse(change.time) < since - SLACK_MS) return;
    yield change;
  }
}
