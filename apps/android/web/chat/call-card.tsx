import { escapeLine } from "@lyra/platform";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { CallEntry, ResultEntry } from "../../src/entries.ts";
import type { UndoState } from "../../src/reversible.ts";
import { conversation } from "../route.ts";
import { describeAction } from "../text/actions.ts";
import { DECISIONS } from "../text/names.ts";
import { named, t } from "../text/translate.ts";
import { explained, said } from "../text/words.ts";
import { Code, ProgressView, visible } from "../ui/code.tsx";
import { Badge, Button } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { Pictures } from "../ui/pictures.tsx";
import { approvals, chat, questions } from "../watch.ts";
import { Changes } from "./changes.tsx";
import { NotFound, UndoButtons, undoStates } from "./undo.tsx";

const SaveScript = onDemand(() => import("./save-script.tsx"), "SaveScript");

function Heading({
  call,
  result,
  children,
}: {
  call: CallEntry;
  result?: ResultEntry;
  children: ComponentChildren;
}): VNode {
  const { title, target } = describeAction({ ...call, summary: result?.summary }, !!result?.ok);
  return (
    <span class="call-head">
      <b>{title}</b>
      {children}
      {target && <code>{target}</code>}
    </span>
  );
}

/** A step's calls go in order, so only the `next` can have started, and that not before its yes. */
function Unfinished({ entry: { id }, entry, next }: { entry: CallEntry; next: boolean }): VNode {
  const { running, progress: { [id]: progress } = {} } = chat.value ?? {};
  const asked = questions.value.some((question) => question.conversation === conversation.value);
  // A sub-agent's calls have ids that start with its own.
  const asking = (next && asked) || approvals.value.some(({ request }) => request.id.split("_")[0] === id);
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
      {progress && !asking && (
        <div class="folded">
          <ProgressView progress={progress} />
        </div>
      )}
    </div>
  );
}

/** The card's class and its badge. That a tool worked does not say that its command did, or that its change stands. */
function verdict({ ok, error_code = "failed", exitCode, background }: ResultEntry, undo?: UndoState): [string, VNode] {
  if (undo?.stayed) return ["", <Badge tone="warn">{t("Undone in part")}</Badge>];
  if (undo?.redo) return ["", <Badge>{t("Undone")}</Badge>];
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
  const [saving, setSaving] = useState(false);
  if (!result) return <Unfinished entry={entry} next={next} />;
  const { id, tool, code, question } = entry;
  const { ok, error, error_code, warning, output, cut, answer, file_changes: changes } = result;
  if (question && answer !== undefined) return <Answered question={question} answer={answer} />;
  const undo = undoStates.value[id];
  const [state, badge] = verdict(result, undo);
  return (
    <div class={`call ${state}`}>
      <Fold
        kind="output"
        summary={
          <Heading call={entry} result={result}>
            {badge}
          </Heading>
        }
      >
        {output ? <Code text={output} /> : <small>{t("No output")}</small>}
        {cut > 0 && <small>{t("Characters not shown: {}", cut)}</small>}
        <Pictures media={result.media} />
        {code && <small>{t("The script's code")}</small>}
        {code && <Code text={code} />}
        <small>{t("Tool: {}", escapeLine(tool))}</small>
      </Fold>
      {question && <p class="verbatim">{visible(question)}</p>}
      {error && (
        <p class="call-error">
          {visible(error_code === "rejected" ? error : explained(error, error_code, result.words))}
        </p>
      )}
      {warning && <p class="call-error">{visible(said(warning))}</p>}
      <Changes changes={changes} stage={{ is: "done", undo }} />
      <NotFound state={undo} />
      <div class="actions">
        <UndoButtons id={id} state={undo} look="quiet" />
        {ok && code && <Button look="quiet" icon="bookmark" label={t("Save")} onClick={() => setSaving(true)} />}
      </div>
      {saving && code && <SaveScript id={id} code={code} onClose={() => setSaving(false)} />}
    </div>
  );
}
