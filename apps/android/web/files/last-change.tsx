import { escapeLine } from "@lyra/platform";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { say } from "../ui/messages.tsx";

const SHOWN_MS = 15_000;
const last = signal<{ text: string; calls: string[] } | undefined>(undefined);

/** Says what the owner has just done, with a way back. Later, that is in the audit log. */
export function changed(text: string, ...done: { call?: string }[]): void {
  last.value = { text: escapeLine(text), calls: done.flatMap(({ call }) => call ?? []) };
}

export function LastChange(): VNode | null {
  const change = last.value;
  useEffect(() => {
    const timer = change && setTimeout(() => (last.value = undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [change]);
  if (!change) return null;
  async function undo(calls: string[]): Promise<void> {
    const { partly } = await call("files/undo", { calls });
    last.value = undefined;
    say(t(partly ? "Undone in part" : "Undone"));
  }
  return (
    <div class="last-change">
      <span role="status">{change.text}</span>
      {change.calls.length > 0 && <Button look="quiet" label={t("Undo")} onClick={() => undo(change.calls)} />}
    </div>
  );
}
