import type { WebSource } from "@lyra/tool-schemas";
import { escapeLine } from "@lyra/tool-schemas/internal";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Entry, ResultEntry } from "../../src/entries.ts";
import { call } from "../api.ts";
import { conversation } from "../route.ts";
import { compact, t } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Button } from "../ui/controls.tsx";
import { Icon } from "../ui/icon.tsx";
import { CopyButton, Link, Markdown } from "../ui/markdown.tsx";
import { entries } from "../watch.ts";
import { CallCard, Fold, Pictures, refreshUndoable } from "./call-card.tsx";

/** What the replies to one message add up to. */
interface Turn {
  input: number;
  output: number;
  sources: WebSource[];
}

export function Reasoning({ text }: { text: string }): VNode {
  return (
    <Fold kind="reasoning" summary={t("Reasoning")}>
      <p class="verbatim">{visible(text)}</p>
    </Fold>
  );
}

function Said({ entry: { text, files, media } }: { entry: Entry & { role: "user" } }): VNode {
  return (
    <div class="message mine">
      <span class="unseen">{t("You said")}</span>
      <Pictures media={media} />
      {files.map((name, index) => (
        <span key={index} class="chip">
          <Icon name="file" />
          <span>{escapeLine(name)}</span>
        </span>
      ))}
      {text && <p class="bubble">{visible(text)}</p>}
    </div>
  );
}

function Ending({ text, turn: { input, output, sources } }: { text: string; turn: Turn }): VNode {
  return (
    <>
      {sources.length > 0 && (
        <ol class="sources" aria-label={t("Sources")}>
          {sources.map(({ title, url }, index) => (
            <li key={index}>
              <Link to={String(url)}>
                {escapeLine(String(title))} <small>{/\/\/(?:[^/?#]*@)?([^/?#]*)/.exec(url)?.[1]}</small>
              </Link>
            </li>
          ))}
        </ol>
      )}
      <div class="ending">
        <CopyButton text={text} />
        {input > 0 && (
          <small>
            {t("{} tokens in", compact(input))} · {t("{} out", compact(output))}
          </small>
        )}
      </div>
    </>
  );
}

function rows(all: Entry[]): VNode[] {
  const results = new Map<string, ResultEntry>(
    all.flatMap((entry) => (entry.role === "tool" ? [[entry.id, entry]] : [])),
  );
  let turn: Turn = { input: 0, output: 0, sources: [] };
  return all.flatMap((entry) => {
    if (entry.role === "tool") return [];
    if (entry.role === "user") return <Said key={entry.position} entry={entry} />;
    if (entry.role === "summary") {
      return (
        <Fold key={entry.position} kind="reasoning" summary={t("Older turns were summarised")}>
          <Markdown text={entry.text} />
        </Fold>
      );
    }
    const { text, reasoning, calls, usage } = entry;
    const marked = calls.flatMap(({ id, sources = [] }) => (results.get(id)?.ok ? sources : []));
    const soFar = {
      input: turn.input + (usage?.input ?? 0),
      output: turn.output + (usage?.output ?? 0),
      sources: [...turn.sources, ...marked],
    };
    turn = calls.length > 0 ? soFar : { input: 0, output: 0, sources: [] };
    return (
      <div key={entry.position} class="message">
        {reasoning && <Reasoning text={reasoning} />}
        {text && <Markdown text={text} />}
        {calls.map((made) => (
          <CallCard key={made.id} entry={made} result={results.get(made.id)} />
        ))}
        {calls.length === 0 && <Ending text={text} turn={soFar} />}
      </div>
    );
  });
}

/** Loads the page before the oldest message shown, as it comes near. */
function Earlier({ before }: { before: number }): VNode {
  const marker = useRef<HTMLDivElement>(null);
  async function load(): Promise<void> {
    const id = conversation.value;
    const earlier = await call("chat/earlier", { id, before });
    if (id === conversation.value && entries.value[0]?.position === before)
      entries.value = [...earlier, ...entries.value];
  }
  useEffect(() => {
    const near = { root: marker.current?.closest(".thread"), rootMargin: "1200px" };
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && load(), near);
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, [before]);
  return (
    <div ref={marker}>
      <Button look="quiet" label={t("Earlier messages")} onClick={load} />
    </div>
  );
}

/** The stored messages. */
export function Thread(): VNode {
  const all = entries.value;
  const first = all[0]?.position ?? 0;
  // A new folder can be undone too, and is not among the changed files.
  const newestResult = all.findLast(({ role }) => role === "tool")?.position;
  useEffect(() => {
    if (newestResult !== undefined) refreshUndoable().catch(() => {});
  }, [newestResult]);
  return (
    <>
      {first > 0 && <Earlier before={first} />}
      {rows(all)}
    </>
  );
}
