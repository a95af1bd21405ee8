const LARGE_PROCESS = 144 << 20;
// For what a job has still to do once it has stopped growing.
const RESERVE = 56 << 20;

let limit = Number.POSITIVE_INFINITY;

/** The size at which this process is killed. */
export function setMemoryLimit(bytes: number): void {
  limit = bytes;
}

/** Whether work that can be left out should be, so that the rest of the job still fits. */
export const isMemoryShort = (): boolean => process.memoryUsage.rss() > limit - RESERVE;

/**
 * Frees large buffers that are no longer used, which V8 alone leaves until long after the next ones are made. It acts
 * only in the parser's process, and only once that is large.
 */
export function collectGarbage(): void {
  if (process.memoryUsage.rss() > LARGE_PROCESS) globalThis.gc?.();
}
