import type { AgentEvent } from "./events.ts";

export interface EventSink {
  emit(event: AgentEvent): void;
  /** Resolves once the consumer has dealt with every event so far, or has left. */
  seen(): Promise<void>;
  /** Aborts with the consumer's signal, and when the consumer leaves. */
  signal: AbortSignal;
}

/** Runs `work`, and yields what it emits. Leaving the loop early cancels the work and waits until it has wound up. */
export async function* eventStream(
  work: (channel: EventSink) => Promise<void>,
  signal?: AbortSignal,
): AsyncGenerator<AgentEvent> {
  const left = new AbortController();
  const queue: (AgentEvent | (() => void))[] = [];
  let wake = (): void => {};
  let ended = false;
  const push = (item: (typeof queue)[number]): void => {
    queue.push(item);
    wake();
  };
  const working = work({
    emit: push,
    seen: () => new Promise((resolve) => (left.signal.aborted ? resolve() : push(resolve))),
    signal: signal ? AbortSignal.any([signal, left.signal]) : left.signal,
  });
  const end = (): void => {
    ended = true;
    wake();
  };
  working.then(end, end);
  try {
    while (!ended || queue.length > 0) {
      const item = queue.shift();
      if (typeof item === "function") item();
      else if (item) yield item;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    if (!ended) left.abort();
    for (const item of queue) if (typeof item === "function") item();
    await working;
  }
}
