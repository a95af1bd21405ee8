/** A timeout that counts only the time during which nothing holds it. */
export interface TimeLimit {
  signal: AbortSignal;
  /** Each `true` is followed by a `false`. It starts held once. */
  hold(held: boolean): void;
}

export function createTimeLimit(milliseconds: number, reason: () => Error): TimeLimit {
  const controller = new AbortController();
  let left = milliseconds;
  let holds = 1;
  let since = 0;
  let timer: NodeJS.Timeout | undefined;
  return {
    signal: controller.signal,
    hold(held) {
      holds += held ? 1 : -1;
      if (holds === 0) {
        since = performance.now();
        timer = setTimeout(() => controller.abort(reason()), Math.max(0, left));
      } else if (held && holds === 1) {
        clearTimeout(timer);
        left -= performance.now() - since;
      }
    },
  };
}
