// The end of the conversation, which is all that is drawn again while a reply streams.

import type { TodoItem } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import type { WaitingQuestion } from "../../src/runs.ts";
import { call } from "../api.ts";
import { conversation } from "../route.ts";
import { STATUSES } from "../text/names.ts";
import { named, t } from "../text/translate.ts";
import { explained, fixed, said } from "../text/words.ts";
import { visible } from "../ui/code.tsx";
import { Button, Problem } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { useSettled } from "../ui/settled.ts";
import { approvals, chat, entries, questions, reply } from "../watch.ts";
import { Versions } from "./branches.tsx";
import { Cost } from "./cost.tsx";
import { Notices } from "./notices.tsx";
import { Reasoning } from "./thread.tsx";

const MARKS: Record<TodoItem["status"], IconName> = {
  pending: "ring",
  running: "chat",
  completed: "check",
  blocked: "block",
  skipped: "close",
};

function QuestionCard({
  asked: { id, title, titleWords, question, words, options = [], secret },
}: {
  asked: WaitingQuestion;
}): VNode {
  const settled = useSettled();
  return (
    <section class="question stack" role="alert">
      {title && <h2>{visible(said(titleWords ?? title))}</h2>}
      <p class="verbatim">{visible(said(words ?? question))}</p>
      {options.map((answer, index) => (
        <Button
          key={index}
          label={visible(words ? fixed(answer) : answer)}
          disabled={!settled}
          onClick={() => call("questions/answer", { id, answer })}
        />
      ))}
      {secret && (
        <>
          <Form<{ answer: string }>
            action={t("Send")}
            onSubmit={({ answer }) => call("questions/answer", { id, answer })}
          >
            <Field name="answer" kind="password" required label={t("Hidden, and not shown to the model")} />
          </Form>
          <Button
            label={t("Cancel")}
            disabled={!settled}
            onClick={() => call("questions/answer", { id, answer: "" })}
          />
        </>
      )}
    </section>
  );
}

export function LiveEnd(): VNode | null {
  if (!chat.value) return null;
  const { running, queued, context, endings, progress } = chat.value;
  const { done, total } = progress[""] ?? {};
  const id = conversation.value;
  const asked = questions.value.filter((question) => question.conversation === id);
  const waiting = asked.length > 0 || approvals.value.some(({ request }) => request.conversation === id);
  const last = entries.value.findLast(({ role }) => role !== "summary");
  const lastReply = entries.value.findLast(({ role }) => role === "assistant" || role === "user");
  // A script that the person ran needs no reply.
  const answered = lastReply?.role === "assistant" && (lastReply.calls.length === 0 || !!lastReply.direct);
  const length = (entries.value.at(-1)?.position ?? -1) + 1;
  // The thread shows a failure that has been stored.
  const notices = chat.value.notices.filter(({ message }) => message !== endings[length - 1]?.message);
  const unfinished = !!last && !answered && !running && !waiting;
  // Any other end of a run is stored with its reason.
  const interrupted = unfinished && !endings[length - 1] && notices.length === 0;
  return (
    <div class="message live">
      {reply.reasoning.value && <Reasoning text={reply.reasoning.value} />}
      {reply.text.value && <Markdown text={reply.text.value} />}
      {notices.map(({ kind, message, words }, index) =>
        kind === "error" ? (
          <Problem key={index} text={visible(explained(message, "failed", words))} />
        ) : (
          <small key={index}>
            {visible(fixed(message, words))} {kind === "retry" && t("Trying again…")}
          </small>
        ),
      )}
      {asked.map((question) => (
        <QuestionCard key={question.id} asked={question} />
      ))}
      {running && !waiting && (
        <p class="working">
          <Icon name="chat" />
          {t(running === "here" ? "Working…" : "Working in the background…")}
        </p>
      )}
      {total && <progress aria-label={t("Working…")} value={done} max={total} />}
      {queued.map((text, index) => (
        <div key={index} class="mine">
          <p class="bubble queued">{visible(text)}</p>
          <small>{t("Joins at the next step")}</small>
        </div>
      ))}
      {interrupted && <Notices of={[{ message: t("Lyra was closed before it finished.") }]} />}
      <Versions position={length} />
      {(unfinished || (queued.length > 0 && !running && !waiting)) && (
        <Button label={t("Continue")} onClick={() => call("chat/resume", { id })} />
      )}
      {last && !running && <Cost key={length} id={id} />}
      {!!context && context > 0.5 && <small>{t("Context {}% full", Math.round(context * 100))}</small>}
    </div>
  );
}

/** A screen reader hears each reply once it is whole, and not piece by piece. */
export function Announcer(): VNode {
  const last = entries.value.at(-1);
  return (
    <div class="unseen" role="status">
      {chat.value?.running ? t("Working…") : last?.role === "assistant" && last.text.slice(0, 1000)}
    </div>
  );
}

export function Todo(): VNode | null {
  // Once the run is over, nothing is in hand.
  const items = (chat.value?.todo ?? []).map(
    (item): TodoItem => (item.status === "running" && !chat.value?.running ? { ...item, status: "pending" } : item),
  );
  const open = items.filter(({ status }) => status !== "completed" && status !== "skipped");
  if (items.length === 0 || (open.length === 0 && !chat.value?.running)) return null;
  const current = open.find(({ status }) => status === "running") ?? open[0];
  const summary = (
    <>
      <b>
        {items.length - open.length}/{items.length}
      </b>
      <span class="grow">{current ? visible(current.text) : t("Done")}</span>
    </>
  );
  return (
    <Fold kind="todo" summary={summary}>
      <ul aria-label={t("To do")}>
        {items.map(({ id, text, status, note }) => (
          <li key={id} class={status}>
            <Icon name={MARKS[status]} />
            <span>
              <span class="unseen">{named(STATUSES, status)}: </span>
              {visible(text)} {note && <small>{visible(note)}</small>}
            </span>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
