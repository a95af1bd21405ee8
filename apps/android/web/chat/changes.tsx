// The files that a call changed, and whether that still holds.
import { escapeLine } from "@lyra/platform";
import type { FileChange } from "@lyra/tool-schemas";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, call, type Output } from "../api.ts";
import { language, t } from "../text/translate.ts";
import { Code } from "../ui/code.tsx";
import { Badge, Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Icon } from "../ui/icon.tsx";
import { useApi } from "../ui/loading.tsx";
import { confirm, say } from "../ui/messages.tsx";

const MOST_UNFOLDED = 8;
const PAGE = 100;

/** What can be done about each call's changes now. */
export const reversible = signal<Output<"changes/reversible">>({});

/** For each call that was undone only in part, the paths that were not taken back. */
export const stayed = signal<Output<"changes/stayed">>({});

/** Keeps `reversible` current for these calls, wherever they are undone. */
export function WatchChanges({ calls }: { calls: string[] }): null {
  const { data } = useApi("changes/reversible", { calls });
  useEffect(() => {
    if (data) reversible.value = data;
  }, [data]);
  const { data: paths } = useApi("changes/stayed", { calls });
  useEffect(() => {
    if (paths) stayed.value = paths;
  }, [paths]);
  return null;
}

/** After a refusal: what changed meanwhile may be the reason. */
async function offerWithoutMeanwhile(id: string): Promise<void> {
  const paths = await call("changes/meanwhile", { call: id });
  const question = { title: t("Undo it without these?"), text: paths.map(escapeLine).join("\n"), action: t("Undo") };
  if (paths.length > 0 && (await confirm(question))) await reverse(id, "undo", false);
}

export async function reverse(id: string, way: "undo" | "redo", meanwhile?: false): Promise<void> {
  try {
    if (way === "redo") await call("changes/redo", { call: id });
    const undone = way === "undo" && (await call("changes/undo", { call: id, meanwhile }));
    say(t(!undone ? "Done" : undone.partly ? "Undone in part" : "Undone"));
  } catch (error) {
    const code = error instanceof ApiError && error.code;
    if (code === "rejected") return way === "undo" && meanwhile !== false ? offerWithoutMeanwhile(id) : undefined;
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

function Change({ change: { path, added, removed, diff }, stays }: { change: FileChange; stays?: boolean }): VNode {
  const summary = (
    <>
      <Icon name="file" />
      <span class="grow">{escapeLine(path)}</span>
      {stays && <Badge tone="warn">{t("Not undone")}</Badge>}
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

function Listed({ changes, id }: { changes: FileChange[]; id: string }): VNode {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {changes.slice(0, count).map((change, index) => (
        <Change key={index} change={change} stays={stayed.value[id]?.includes(change.path)} />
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
export function Changes({ id, changes, totals }: { id: string; changes: FileChange[]; totals?: string }): VNode {
  if (changes.length <= MOST_UNFOLDED) return <Listed id={id} changes={changes} />;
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
      <Listed id={id} changes={changes} />
    </Fold>
  );
}
