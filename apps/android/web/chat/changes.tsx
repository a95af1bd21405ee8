// The files that a call changed, and whether that still holds.
import { escapeLine } from "@lyra/platform";
import type { FileChange } from "@lyra/tool-schemas";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, call, type Output } from "../api.ts";
import { language, t } from "../text/translate.ts";
import { Code } from "../ui/code.tsx";
import { Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Icon } from "../ui/icon.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm, say } from "../ui/messages.tsx";

const MOST_UNFOLDED = 8;
const PAGE = 100;

/** What can be done about each call's changes now. */
export const reversible = signal<Output<"changes/reversible">>({});

/** Keeps `reversible` current for these calls, wherever they are undone. */
export function WatchChanges({ calls }: { calls: string[] }): null {
  const { data } = useApi("changes/reversible", { calls });
  useEffect(() => {
    if (data) reversible.value = data;
  }, [data]);
  return null;
}

async function reverse(id: string, way: "undo" | "redo"): Promise<void> {
  try {
    await call(`changes/${way}`, { call: id });
    say(t(way === "undo" ? "Undone" : "Done"));
  } catch (error) {
    const code = error instanceof ApiError && error.code;
    if (code === "rejected") return;
    if (code !== "conflict" || way === "redo") throw error;
    const text = `${(error as Error).message}\n\n${t("You can keep the files as they are, and forget this change.")}`;
    if (await confirm({ title: t("It cannot be undone now"), text, action: t("Forget it") }))
      await call("changes/undo", { call: id, skip: true });
  }
}

export function Reverse({ id }: { id: string }): VNode | null {
  const way = reversible.value[id];
  if (!way) return null;
  return (
    <Button look="quiet" icon={way} label={t(way === "undo" ? "Undo" : "Redo")} onClick={() => reverse(id, way)} />
  );
}

function Change({ change: { path, added, removed, diff } }: { change: FileChange }): VNode {
  const summary = (
    <>
      <Icon name="file" />
      <span class="grow">{escapeLine(path)}</span>
      {added > 0 && <span class="plus">+{added}</span>}
      {removed > 0 && <span class="minus">−{removed}</span>}
    </>
  );
  if (!diff) return <div class="change line">{summary}</div>;
  return (
    <Fold kind="change" summary={summary}>
      <Code diff text={diff} />
    </Fold>
  );
}

function Listed({ changes }: { changes: FileChange[] }): VNode {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {changes.slice(0, count).map((change, index) => (
        <Change key={index} change={change} />
      ))}
      {changes.length > count && (
        <Button
          look="quiet"
          label={t("Show more (lines left: {})", changes.length - count)}
          onClick={() => setCount(count + PAGE)}
        />
      )}
    </>
  );
}

/** Many are folded under one line: the call's own `totals`, which are English, or else their number. */
export function Changes({ changes, totals }: { changes: FileChange[]; totals?: string }): VNode {
  if (changes.length <= MOST_UNFOLDED) return <Listed changes={changes} />;
  const summary = (
    <>
      <Icon name="files" />
      <span class="grow">
        {totals && language.value === "en" ? escapeLine(totals) : t("Paths changed: {}", changes.length)}
      </span>
    </>
  );
  return (
    <Fold kind="change many" summary={summary}>
      <Listed changes={changes} />
    </Fold>
  );
}
