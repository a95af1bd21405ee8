const LARGE_PROCESS = 144 << 20;

/**
 * Frees large buffers that are no longer used, which V8 alone leaves until long after the next ones are made. It acts
 * only in the parser's process, and only once that is large.
 */
export function collectGarbage(): void {
  if (process.memoryUsage.rss() > LARGE_PROCESS) globalThis.gc?.();
}
