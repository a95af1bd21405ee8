import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../text/translate.ts";

const PAUSE_MS = 250;

/** A search box that reports once the typing pauses. */
export function Search({ value, onChange }: { value: string; onChange(value: string): void }): VNode {
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  useEffect(() => {
    const timer = typed === value ? undefined : setTimeout(onChange, PAUSE_MS, typed);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      class="search"
      aria-label={t("Search")}
      placeholder={t("Search")}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
