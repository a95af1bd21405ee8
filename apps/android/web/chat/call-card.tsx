import type { FileChange, Media } from "@lyra/tool-schemas";
import { escapeLine } from "@lyra/tool-schemas/internal";
import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { CallEntry, ResultEntry } from "../../src/entries.ts";
import { ApiError, call } from "../api.ts";
import { DECISIONS } from "../text/names.ts";
import { named, t } from "../text/translate.ts";
import { Code, ProgressView, visible } from "../ui/code.tsx";
import { Badge, Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icon.tsx";
import { confirm, say } from "../ui/messages.tsx";
import { approvals, chat, questions } from "../watch.ts";

const undoable = signal<string[]>([]);

export async function refreshUndoable(): Promise<void> {
  undoable.value = await call("changes/list", {});
}

async function undo(id: string): Promise<void> {
  try {
    await call("changes/undo", { call: id });
    say(t("Undone"));
  } catch (error) {
    if (!(error instanceof ApiError) || (error.code !== "conflict" && error.code !== "rejected")) throw error;
    const text = `${error.message}\n\n${t("You can keep the files as they are, and forget this change.")}`;
    if (
      error.code === "conflict" &&
      (await confirm({ title: t("It cannot be undone now"), text, action: t("Forget it") }))
    ) {
      await call("changes/undo", { call: id, skip: true });
    }
  } finally {
    await refreshUndoable();
  }
}

/** Draws what is inside only while it is open, which keeps a long conversation light. */
export function Fold({
  summary,
  children,
  kind,
}: {
  summary: ComponentChildren;
  children: ComponentChildren;
  kind: string;
}): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class={kind} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="folded">{children}</div>}
    </details>
  );
}

export function Pictures({ media = [] }: { media?: Media[] }): VNode[] {
  return media.map(({ mime_type, data }, index) => (
    <img key={index} class="picture" src={`data:${mime_type};base64,${data}`} alt={t("Picture")} />
  ));
}

const [FIRST_CHANGES, MOST_CHANGES, MORE_CHANGES] = [4, 8, 200];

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

/** Of a long list, only the start until more is asked for. */
function Changes({ changes }: { changes: FileChange[] }): VNode {
  const [count, setCount] = useState(changes.length > MOST_CHANGES ? FIRST_CHANGES : MOST_CHANGES);
  return (
    <>
      {changes.slice(0, count).map((change, index) => (
        <Change key={index} change={change} />
      ))}
      {changes.length > count && (
        <Button
          look="quiet"
          label={t("Show more (lines left: {})", changes.length - count)}
          onClick={() => setCount(count + MORE_CHANGES)}
        />
      )}
    </>
  );
}

function Heading({ call: { tool, target }, children }: { call: CallEntry; children: ComponentChildren }): VNode {
  return (
    <span class="call-head">
      <b>{escapeLine(tool)}</b>
      {children}
      {target && <code>{target}</code>}
    </span>
  );
}

function Unfinished({ entry }: { entry: CallEntry }): VNode {
  const progress = chat.value?.progress[entry.id];
  const asking =
    (entry.tool === "ask_user" && questions.value.length > 0) ||
    approvals.value.some(({ request }) => request.id === entry.id);
  return (
    <div class={asking || !chat.value?.running ? "call" : "call running"}>
      <div class="line">
        <Heading call={entry}>
          <Badge tone={asking ? "warn" : undefined}>
            {t(asking ? "Needs you" : chat.value?.running ? "Running" : "Interrupted")}
          </Badge>
        </Heading>
      </div>
      {progress && (
        <div class="folded">
          <ProgressView progress={progress} />
        </div>
      )}
    </div>
  );
}

export function CallCard({ entry, result }: { entry: CallEntry; result?: ResultEntry }): VNode {
  if (!result) return <Unfinished entry={entry} />;
  const { ok, error, error_code = "", exitCode, output, cut, file_changes: changes } = result;
  const summary = (
    <Heading call={changes.length > 0 ? { ...entry, target: "" } : entry}>
      {exitCode !== undefined && <Badge tone={exitCode ? "warn" : undefined}>{t("exit {}", exitCode)}</Badge>}
      <Badge tone={ok ? "good" : "bad"}>
        {ok ? t("OK") : error_code in DECISIONS ? named(DECISIONS, error_code) : t("Error")}
      </Badge>
    </Heading>
  );
  return (
    <div class={ok ? "call ok" : "call failed"}>
      <Fold kind="output" summary={summary}>
        {error_code && <small>{error_code}</small>}
        {output ? <Code text={output} /> : <small>{t("No output")}</small>}
        {cut > 0 && <small>{t("Characters not shown: {}", cut)}</small>}
        <Pictures media={result.media} />
      </Fold>
      {error && <p class="call-error">{visible(error)}</p>}
      {result?.warning && <p class="call-error">{visible(result.warning)}</p>}
      <Changes changes={changes} />
      {undoable.value.includes(entry.id) && (
        <Button look="quiet" icon="undo" label={t("Undo")} onClick={() => undo(entry.id)} />
      )}
    </div>
  );
}
