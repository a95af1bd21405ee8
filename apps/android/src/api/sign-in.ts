import type { StartedSignIn } from "@lyra/runtime";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Runs } from "../runs.ts";

/** One sign-in at a time. It belongs to the server, since the page is out of view while the person is at the provider's. */
export interface SignInSlot {
  /** Gives the provider's page. `after` runs once the person is back. */
  start(
    name: string,
    begin: (signal: AbortSignal) => Promise<StartedSignIn>,
    after?: (signal: AbortSignal) => unknown,
  ): Promise<string>;
  finished(name: string): Promise<void>;
  stop(): void;
}

export function createSignInSlot(runs: Runs): SignInSlot {
  let current: { name: string; stop: AbortController; done: Promise<unknown> } | undefined;
  return {
    async start(name, begin, after) {
      current?.stop.abort();
      const stop = new AbortController();
      const { url, done } = await begin(stop.signal);
      async function finish(closing: AbortSignal): Promise<void> {
        closing.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
        await done;
        await after?.(stop.signal);
      }
      current = { name, stop, done: runs.during(finish) };
      current.done.catch(() => {});
      return url;
    },
    async finished(name) {
      if (current?.name !== name) throw new LyraError("not_found", say`That sign-in has ended. Start it again.`);
      await current.done;
    },
    stop: () => current?.stop.abort(),
  };
}
