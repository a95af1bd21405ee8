const POLL_MS = 250;

/** Waits for something that any process may store. */
export interface Watch {
  until<Value>(look: () => Value | undefined, signal: AbortSignal): Promise<Value>;
  /** For when this process has stored it, so that nobody waits for the next look. */
  lookNow(): void;
}

export function createWatch(): Watch {
  const sleepers = new Set<() => void>();
  const lookNow = (): void => {
    for (const wake of sleepers) wake();
  };
  return {
    lookNow,
    async until(look, signal) {
      signal.addEventListener("abort", lookNow, { once: true });
      for (;;) {
        const { promise, resolve } = Promise.withResolvers<void>();
        const timer = setTimeout(resolve, POLL_MS);
        sleepers.add(resolve);
        await promise;
        sleepers.delete(resolve);
        clearTimeout(timer);
        signal.throwIfAborted();
        const found = look();
        if (found !== undefined) return found;
      }
    },
  };
}
