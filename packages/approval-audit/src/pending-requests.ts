// One answer can settle more than the request that it was given to.
import { type Answer, type ApprovalRequest, type Approve, ask } from "./approval.ts";

/** The calls of one reply of a model. The same object goes with each of them. */
export interface CallGroup {
  /** How many have no result yet. */
  open: number;
  /** Set by the gate: the no that was given to one of them and all the rest. */
  refusal?: Answer;
}

export interface Waiter {
  group?: CallGroup;
  /** Whether standing rules cover it by now. */
  isCovered(): boolean;
}

export interface PendingRequests {
  /** Gives the answer, or nothing if a rule has come to cover the call. Either way the request is then withdrawn. */
  wait(waiter: Waiter, approve: Approve, request: ApprovalRequest, signal: AbortSignal): Promise<Answer | undefined>;
  /** Settles the requests that a new rule covers, or whose group was refused. */
  review(): void;
}

export function createPendingRequests(): PendingRequests {
  const waiting = new Map<Waiter, (answer?: Answer) => void>();
  return {
    async wait(waiter, approve, request, signal) {
      const settled = Promise.withResolvers<Answer | undefined>();
      const withdrawn = new AbortController();
      waiting.set(waiter, settled.resolve);
      const asked = ask(approve, request, AbortSignal.any([signal, withdrawn.signal]));
      try {
        return await Promise.race([asked.finally(() => waiting.delete(waiter)), settled.promise]);
      } finally {
        if (waiting.delete(waiter)) withdrawn.abort();
      }
    },
    review() {
      for (const [{ group, isCovered }, settle] of waiting) if (group?.refusal || isCovered()) settle(group?.refusal);
    },
  };
}
