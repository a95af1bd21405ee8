import type { Media } from "@lyra/tool-schemas";
import type { ComponentChildren, VNode } from "preact";
import type { CallEntry, ResultEntry } from "../../src/entries.ts";
import { conversation } from "../route.ts";
import { DECISIONS } from "../text/names.ts";
import { named, t } from "../text/translate.ts";
import { explained, toolName } from "../text/words.ts";
import { Code, ProgressView, visible } from "../ui/code.tsx";
import { Badge } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { approvals, chat, questions } from "../watch.ts";
import { Changes, Reverse, reversible, stayed } from "./changes.tsx";

export function Pictures({ media = [] }: { media?: Media[] }): VNode[] {
  return media.map(({ mime_type, data }, index) => (
    <img key={index} class="picture" src={`data:${mime_type};base64,${data}`} alt={t("Picture")} />
  ));
}

function Heading({ call: { tool, target }, children }: { call: CallEntry; children: ComponentChildren }): VNode {
  return (
    <span class="call-head">
      <b>{toolName(tool)}</b>
      {children}
      {target && <code>{target}</code>}
    </span>
  );
}

/** A step's calls go in order, so only the `next` can have started, and that not before its yes. */
function Unfinished({ entry: { id, tool }, entry, next }: { entry: CallEntry; next: boolean }): VNode {
  const { running, progress: { [id]: progress } = {} } = chat.value ?? {};
  const asked = questions.value.some((question) => question.conversation === conversation.value);
  // A sub-agent's calls have ids that start with its own.
  const asking =
    (next && tool === "ask_user" && asked) || approvals.value.some(({ request }) => request.id.split("_")[0] === id);
  const started = !asking && !!running && (next || !!progress);
  const idle = !next ? "Not started" : "Interrupted";
  return (
    <div class={started ? "call running" : "call"}>
      <div class="line">
        <Heading call={entry}>
          <Badge tone={asking ? "warn" : undefined}>
            {t(asking ? "Needs you" : !started ? idle : progress ? "Running" : "Working…")}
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

/** The card's class and its badge. That a tool worked does not say that its command did, or that its change stands. */
function verdict({ id, ok, error_code = "failed", exitCode, background }: ResultEntry): [string, VNode] {
  if (stayed.value[id]) return ["", <Badge tone="warn">{t("Undone in part")}</Badge>];
  if (reversible.value[id] === "redo") return ["undone", <Badge>{t("Undone")}</Badge>];
  if (error_code === "outcome_unknown") return ["", <Badge tone="warn">{t("Outcome unknown")}</Badge>];
  if (!ok)
    return ["failed", <Badge tone="bad">{error_code in DECISIONS ? named(DECISIONS, error_code) : t("Error")}</Badge>];
  if (exitCode) return ["failed", <Badge tone="bad">{t("exit {}", exitCode)}</Badge>];
  if (background) return ["", <Badge>{t("Started")}</Badge>];
  return ["ok", <Badge tone="good">{t("OK")}</Badge>];
}

function Answered({ question, answer }: { question: string; answer: string }): VNode {
  return (
    <div class="answered">
      <p class="verbatim">{visible(question)}</p>
      <div class="mine">
        <span class="unseen">{t("You said")}</span>
        <p class="bubble">{visible(answer)}</p>
      </div>
    </div>
  );
}

export function CallCard({ entry, result, next }: { entry: CallEntry; result?: ResultEntry; next: boolean }): VNode {
  if (!result) return <Unfinished entry={entry} next={next} />;
  const { error, error_code, warning, output, cut, answer, file_changes: changes } = result;
  if (entry.question && answer !== undefined) return <Answered question={entry.question} answer={answer} />;
  const [state, badge] = verdict(result);
  // A command says more than the files that it changed, and a path says the same.
  const saidBelow = changes.length > 0 && result.exitCode === undefined;
  return (
    <div class={`call ${state}`}>
      <Fold kind="output" summary={<Heading call={saidBelow ? { ...entry, target: "" } : entry}>{badge}</Heading>}>
        {output ? <Code text={output} /> : <small>{t("No output")}</small>}
        {cut > 0 && <small>{t("Characters not shown: {}", cut)}</small>}
        <Pictures media={result.media} />
      </Fold>
      {entry.question && <p class="verbatim">{visible(entry.question)}</p>}
      {error && (
        <p class="call-error">
          {visible(error_code === "rejected" ? error : explained(error, error_code, result.words))}
        </p>
      )}
      {warning && <p class="call-error">{visible(warning)}</p>}
      <Changes
        id={result.id}
        changes={changes}
        totals={entry.tool.endsWith("change_files") ? output.split("\n", 1)[0] : undefined}
      />
      <Reverse id={entry.id} />
    </div>
  );
}
