import type { StepLog } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { changesSince } from "./recent.ts";
import { type Change, isReversible, named } from "./record.ts";
import { IN_FORCE, MOST_BETWEEN } from "./select.ts";
import type { Store } from "./store.ts";

/** Puts changes that are not to files on record, each as a record of its own with no file steps. */
export function createStepLog(store: Store): StepLog {
  return {
    since: (time) =>
      [...changesSince(store, time)].flatMap(({ external, conversation, shelf }) =>
        external ? { step: external, conversation, isUndo: shelf === "undone" } : [],
      ),
    record({ kind, data, summary }, { id: own, partOf, turn, conversation }, apply) {
      const change: Change = { call: partOf ?? own, turn, conversation, ...named(summary), steps: [] };
      return store.record({ ...change, external: { kind, data } }, (progress, pending) => {
        // Whatever happens from here on, a part of it may be in force.
        progress.made();
        // If this cannot be written, what was stored first still holds.
        return apply((now) =>
          attempt(() =>
            now === undefined ? store.remove(pending) : store.rewrite({ ...pending, external: { kind, data: now } }),
          ),
        );
      });
    },
    leave({ id }, summaries) {
      attempt(() => {
        const recent = store.newestFirst(IN_FORCE).take(MOST_BETWEEN);
        const change = recent.find((one) => one.call === id && isReversible(one));
        if (change) store.rewrite({ ...change, leaves: [...(change.leaves ?? []), ...summaries] });
      });
    },
  };
}
