import type { StepLog } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { changesSince } from "./recent.ts";
import { type Change, isReversible, masked, named } from "./record.ts";
import { IN_FORCE, MOST_BETWEEN } from "./select.ts";
import type { Store } from "./store.ts";

/** Puts changes that are not to files on record, each as a record of its own with no file steps. */
export function createStepLog(store: Store): StepLog {
  return {
    since: (time) =>
      [...changesSince(store, time)].flatMap(({ external, conversation, shelf }) =>
        external ? { step: external, conversation, isUndo: shelf === "undone" } : [],
      ),
    record({ kind, data, summary }, context, apply) {
      const { id: own, partOf, turn, conversation } = context;
      const change: Change = { call: partOf ?? own, turn, conversation, ...named(masked(summary, context)), steps: [] };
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
    leave(context, summaries) {
      const left = summaries.map((summary) => masked(summary, context));
      attempt(() => {
        const recent = store.newestFirst(IN_FORCE).take(MOST_BETWEEN);
        const change = recent.find((one) => one.call === context.id && isReversible(one));
        if (change) store.rewrite({ ...change, leaves: [...(change.leaves ?? []), ...left] });
      });
    },
  };
}
