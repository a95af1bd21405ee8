import { LyraError, say, type Text } from "@lyra/tool-schemas";

interface TimeLimit {
  seconds: number;
  signal: AbortSignal;
  /** What to do when the time has run out. */
  advice: Text;
}

/** Runs `work` with a signal that also aborts when the time is up, and tells the two causes apart. */
export async function withTimeLimit<Result>(
  { seconds, signal, advice }: TimeLimit,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const limit = AbortSignal.timeout(Math.ceil(seconds * 1000));
  try {
    return await work(AbortSignal.any([signal, limit]));
  } catch (error) {
    signal.throwIfAborted();
    throw limit.aborted ? new LyraError("timeout", say`Not finished after ${seconds} s. ${advice}`) : error;
  }
}

/** Stops waiting for work that takes no signal. */
export async function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const { promise: cancelled, reject } = Promise.withResolvers<never>();
  const cancel = (): void => reject(signal.reason);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  try {
    return await Promise.race([cancelled, work]);
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}
