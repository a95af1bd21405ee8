const MOST_AT_ONCE = 4;

/** Starts calls in the order in which they were made: a few reads together, and any other call alone. */
export interface CallQueue {
  add<Value>(isConcurrent: Promise<boolean>, work: () => Promise<Value>): Promise<Value>;
  /** Settles once all that was added has ended. */
  drained(): Promise<unknown>;
}

export function createCallQueue(): CallQueue {
  const running = new Set<Promise<unknown>>();
  /** Settles when the next call may be considered. */
  let turn: Promise<unknown> = Promise.resolve();
  return {
    add<Value>(isConcurrent: Promise<boolean>, work: () => Promise<Value>) {
      const { promise, resolve, reject } = Promise.withResolvers<Value>();
      turn = turn.then(async () => {
        const shares = await isConcurrent;
        while (running.size >= (shares ? MOST_AT_ONCE : 1)) await Promise.race(running);
        const ended: Promise<unknown> = work()
          .then(resolve, reject)
          .then(() => running.delete(ended));
        running.add(ended);
        if (!shares) await ended;
      });
      return promise;
    },
    drained: () => turn.then(() => Promise.all(running)),
  };
}
