import { escapeLine } from "@lyra/platform";
import type { Ending } from "@lyra/runtime";
import type { WebSource } from "@lyra/tool-schemas";
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import type { CallEntry, Entry, ResultEntry } from "../../src/entries.ts";
import { compact, t } from "../text/translate.ts";
import { explained } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Button, Problem } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Icon } from "../ui/icon.tsx";
import { CopyButton, Link, Markdown } from "../ui/markdown.tsx";
import { Pictures } from "../ui/pictures.tsx";
import { chat, entries } from "../watch.ts";
import { rewindTo, Versions } from "./branches.tsx";
import { CallCard } from "./call-card.tsx";
import { Notices } from "./notices.tsx";
import { Earlier, useAddressedMessage } from "./paging.tsx";
import { findReadRuns, Reads } from "./reads.tsx";
import { WatchChanges } from "./undo.tsx";
import { ReadAloud } from "./voice.tsx";

/** What the replies to one message add up to. */
interface Turn {
  /** The position of that message, if it is loaded. */
  prompt?: number;
  input: number;
  output: number;
  sources: WebSource[];
}

const NEW_TURN: Turn = { input: 0, output: 0, sources: [] };

// Apart from the rest of the chat's state, which changes with every line that a command prints.
const running = computed(() => !!chat.value?.running);
const endings = computed(() => JSON.stringify(chat.value?.endings ?? {}));

/** The reasoning that was opened as it streamed, which stays open once it is stored. */
let opened = "";

export function Reasoning({ text }: { text: string }): VNode {
  return (
    <Fold
      kind="reasoning"
      summary={t("Reasoning")}
      startOpen={!!opened && text.startsWith(opened)}
      onToggle={(open) => (opened = open ? text : "")}
    >
      <p class="verbatim">{visible(text)}</p>
    </Fold>
  );
}

function Said({ entry: { position, text, files, media } }: { entry: Entry & { role: "user" } }): VNode {
  return (
    <div class="message mine" data-position={position}>
      <span class="unseen">{t("You said")}</span>
      <Pictures media={media} />
      {files.map((name, index) => (
        <span key={index} class="chip">
          <Icon name="file" />
          <span>{escapeLine(name)}</span>
        </span>
      ))}
      {text && <p class="bubble">{visible(text)}</p>}
      <div class="ending">
        <Versions position={position} />
        <Button
          look="bare"
          icon="edit"
          label={t("Edit or rewind")}
          disabled={running.value}
          onClick={() => rewindTo(position, false)}
        />
      </div>
    </div>
  );
}

/** It takes plain values, so that a new message does not draw the older ones again. */
function Footer({ text, prompt, input, output, sources }: Turn & { text: string }): VNode {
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
        <ReadAloud />
        {prompt !== undefined && (
          <Button
            look="bare"
            icon="retry"
            label={t("Try again")}
            disabled={running.value}
            onClick={() => rewindTo(prompt, true)}
          />
        )}
        {input > 0 && (
          <small>
            {t("{} tokens in", compact(input))} · {t("{} out", compact(output))}
          </small>
        )}
      </div>
    </>
  );
}

/** Why a run ended early. A failure that the conversation has gone on from is no longer an alarm. */
function CutShort({ ending: { reason, code, message = "", words }, past }: { ending: Ending; past: boolean }): VNode {
  const text =
    reason === "cancelled"
      ? t("Stopped before it finished")
      : visible(message && explained(message, code, words)) || t("Failed");
  if (reason !== "cancelled" && !past) return <Problem text={text} />;
  return (
    <p class="cut-short">
      <Icon name={reason === "cancelled" ? "stop" : "warning"} />
      {text}
    </p>
  );
}

function rows(all: Entry[]): VNode[] {
  const results = new Map<string, ResultEntry>(
    all.flatMap((entry) => (entry.role === "tool" ? [[entry.id, entry]] : [])),
  );
  const ended: Record<number, Ending> = JSON.parse(endings.value);
  const readRuns = findReadRuns(all, results);
  let turn = NEW_TURN;

  /** A run of reads is drawn where its first call is. */
  function card(made: CallEntry, next: boolean): VNode | never[] {
    const run = readRuns.get(made.id);
    if (!run) return <CallCard key={made.id} entry={made} result={results.get(made.id)} next={next} />;
    if (run[0]?.call !== made) return [];
    return (
      <Reads key={made.id} run={run}>
        {run.flatMap(({ call, reasoning }) => [
          reasoning && <Reasoning key={`${call.id} reasoning`} text={reasoning} />,
          <CallCard key={call.id} entry={call} result={results.get(call.id)} next={false} />,
        ])}
      </Reads>
    );
  }

  function row(entry: Entry): VNode | never[] {
    const { position } = entry;
    if (entry.role === "tool") return [];
    if (entry.role === "user") {
      turn = { ...turn, prompt: position };
      return <Said key={position} entry={entry} />;
    }
    if (entry.role === "summary") {
      return (
        <Fold key={position} kind="reasoning" summary={t("Older turns were summarised")}>
          <Markdown text={entry.text} />
        </Fold>
      );
    }
    const { text, reasoning, calls, usage } = entry;
    const marked = calls.flatMap(({ id, sources = [] }) => (results.get(id)?.ok ? sources : []));
    const soFar = {
      prompt: turn.prompt,
      input: turn.input + (usage?.input ?? 0),
      output: turn.output + (usage?.output ?? 0),
      sources: marked.length > 0 ? [...turn.sources, ...marked] : turn.sources,
    };
    turn = calls.length > 0 ? soFar : { ...NEW_TURN, prompt: turn.prompt };
    const next = calls.find(({ id }) => !results.has(id));
    const cards = calls.flatMap((made) => card(made, made === next));
    const continuesRun = readRuns
      .get(calls[0]?.id ?? "")
      ?.slice(1)
      .some(({ call }) => call === calls[0]);
    if (continuesRun && cards.length === 0 && !entry.notices) return [];
    // No model will tell of it.
    const returned = entry.direct && results.get(calls[0]?.id ?? "")?.returned;
    return (
      <div key={position} class="message" data-position={position}>
        {reasoning && !continuesRun && <Reasoning text={reasoning} />}
        {text && <Markdown text={text} />}
        <Notices of={entry.notices} />
        {cards}
        {returned && <p class="verbatim">{visible(returned)}</p>}
        {calls.length === 0 && <Footer text={text} {...soFar} />}
      </div>
    );
  }

  return all.flatMap((entry) => {
    const ending = ended[entry.position];
    if (!ending) return row(entry);
    const past = entry !== all.at(-1) || running.value;
    return [row(entry), <CutShort key={`${entry.position} end`} ending={ending} past={past} />].flat();
  });
}

/** The stored messages. */
export function Thread(): VNode {
  const all = entries.value;
  const first = all[0]?.position ?? 0;
  // All of them, since a new folder can be undone too, and is not among the changed files.
  const calls = all.flatMap((entry) => (entry.role === "tool" ? entry.id : []));
  useAddressedMessage();
  return (
    <>
      {first > 0 && <Earlier before={first} />}
      {rows(all)}
      {calls.length > 0 && <WatchChanges calls={calls} />}
    </>
  );
}
