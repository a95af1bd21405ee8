import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Api } from "../../src/api/index.ts";
import { type ApiError, call, type Input, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { revision } from "../watch.ts";
import { Problem } from "./controls.tsx";

export interface Loading<Data> {
  data?: Data;
  error?: ApiError;
  /** Loads again, after `change` if one is given. */
  reload(change?: Promise<unknown>): Promise<void>;
}

/**
 * Loads what a screen shows, and again whenever Lyra's data changes, in any process. `refresh` adds a period in
 * milliseconds, for what lies outside the data folder, or is `once` for what is costly or must hold still.
 */
export function useApi<Name extends keyof Api>(
  name: Name,
  input: Input<Name>,
  refresh?: number | "once",
): Loading<Output<Name>> {
  const [state, setState] = useState<{ data?: Output<Name>; error?: ApiError }>({});
  const again = useRef(async () => {});
  useEffect(() => {
    const gone = new AbortController();
    let [shown, queued, turn]: [string | undefined, boolean, Promise<void>] = [undefined, false, Promise.resolve()];
    async function fetchIt(): Promise<void> {
      queued = false;
      if (gone.signal.aborted) return;
      const outcome: typeof state = await call(name, input, gone.signal).then(
        (data) => ({ data }),
        (error) => ({ error }),
      );
      // While Lyra is down, what is on the screen stays, and with it whatever is being typed.
      if (gone.signal.aborted || (shown && outcome.error && !outcome.error.code)) return;
      const before = shown;
      shown = outcome.error ? undefined : JSON.stringify(outcome.data);
      if (!shown || shown !== before) setState(outcome);
    }
    // One at a time, so that a slow answer is neither overtaken nor given up.
    function load(): Promise<void> {
      if (!queued) turn = turn.then(fetchIt);
      queued = true;
      return turn;
    }
    again.current = load;
    // With `once`, only a load that failed is tried again.
    const stop = revision.subscribe(
      () => void (refresh === "once" ? turn.then(() => (shown ? undefined : load())) : load()),
    );
    const timer = typeof refresh === "number" ? setInterval(() => document.hidden || load(), refresh) : undefined;
    return () => {
      gone.abort();
      stop();
      clearInterval(timer);
    };
  }, [name, JSON.stringify(input), refresh]);
  return { ...state, reload: async (change) => void (await Promise.resolve(change).finally(() => again.current())) };
}

export function Waiting(): VNode {
  return <div class="waiting" role="status" aria-label={t("Working…")} />;
}

export function Loaded<Data>({
  from,
  children,
}: {
  from: Loading<Data>;
  children(data: Data): ComponentChildren;
}): ComponentChildren {
  if (from.error) return <Problem text={from.error.message} />;
  return from.data === undefined ? <Waiting /> : children(from.data);
}
