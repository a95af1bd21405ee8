import { type AccountEndpoint, type ConnectOptions, DEFAULT_TIMEOUT_MS } from "./account.ts";
import { serverStalled } from "./failures.ts";

export interface WatchOptions extends ConnectOptions {
  /** A count of bytes on the wire. While it changes, the server is not stalled. */
  traffic(): number;
  /** How many times the usual silence to put up with just now. */
  patience?(): number;
}

const CHECKS_PER_TIMEOUT = 10;

/** Waits for `work`, but not past a cancel or a stall. Ending the work is then up to the caller. */
export async function watch<Value>(
  endpoint: AccountEndpoint,
  options: WatchOptions,
  work: () => Promise<Value>,
): Promise<Value> {
  const { signal, traffic, patience, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  signal?.throwIfAborted();
  const stopped = Promise.withResolvers<never>();
  const cancel = (): void => stopped.reject(signal?.reason);
  let seen = traffic();
  let quietChecks = 0;
  const timer = setInterval(() => {
    quietChecks = traffic() === seen ? quietChecks + 1 : 0;
    seen = traffic();
    if (quietChecks >= CHECKS_PER_TIMEOUT * (patience?.() ?? 1)) stopped.reject(serverStalled(endpoint));
  }, timeoutMs / CHECKS_PER_TIMEOUT);
  signal?.addEventListener("abort", cancel);
  try {
    return await Promise.race([work(), stopped.promise]);
  } finally {
    clearInterval(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
