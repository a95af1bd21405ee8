import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../../src/api/index.ts";
import { type ApiError, call, connection, type Input, type Output } from "../api.ts";
import { t } from "../text/translate.ts";
import { Problem } from "./controls.tsx";

export interface Loading<Data> {
  data?: Data;
  error?: ApiError;
  /** Loads again, after `change` if one is given. */
  reload(change?: Promise<unknown>): Promise<void>;
}

/** Loads what a screen shows: again when `input` changes, when Lyra comes back, and every `everyMs`. */
export function useApi<Name extends keyof Api>(
  name: Name,
  input: Input<Name>,
  everyMs?: number,
): Loading<Output<Name>> {
  const [state, setState] = useState<{ data?: Output<Name>; error?: ApiError }>({});
  const [round, setRound] = useState(0);
  const again = (): void => setRound((round) => round + 1);
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    call(name, input)
      .then(
        (data) => ({ data }),
        (error) => ({ error }),
      )
      .then((outcome) => {
        if (!wanted) return;
        setState(outcome);
        if (everyMs && !document.hidden) timer = window.setTimeout(again, everyMs);
      });
    document.addEventListener("visibilitychange", again);
    return () => {
      wanted = false;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [name, JSON.stringify(input), everyMs, round, connection.value === "lost"]);
  return { ...state, reload: async (change) => void (await Promise.resolve(change).finally(again)) };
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
