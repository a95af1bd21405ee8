import { escapeLine } from "@lyra/platform";
import type { Answer } from "@lyra/runtime";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NamedApproval } from "../../src/updates.ts";
import { call } from "../api.ts";
import { conversation, href, route, tapped } from "../route.ts";
import { grantText, RISKS, SOURCES } from "../text/names.ts";
import { named, t } from "../text/translate.ts";
import { said, toolName } from "../text/words.ts";
import { Code } from "../ui/code.tsx";
import { Badge, Button, Choice } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { approvals, questions } from "../watch.ts";

// A sheet can rise under a thumb that was on its way to something else.
const SETTLE_MS = 700;

function ApprovalSheet({
  waiting: { id, source, schedule, request, title: from },
  others,
  onLater,
}: {
  waiting: NamedApproval;
  others: number;
  onLater(): void;
}): VNode {
  const { tool, risk, summary, preview, grants, words } = request;
  const destructive = risk === "destructive";
  const [settled, setSettled] = useState(false);
  const [understood, setUnderstood] = useState(false);
  const [explaining, setExplaining] = useState(false);
  const [span, setSpan] = useState<"once" | "conversation" | "always">("once");
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);

  const answer = (given: Answer): Promise<void> => call("approvals/answer", { id, ...given });
  const spans: [typeof span, string][] = [
    ["once", t("Once")],
    ["conversation", t("This chat")],
    ["always", t("Always")],
  ];

  const footer = explaining ? (
    <>
      <Form<{ reason?: string }> action={t("Reject")} onSubmit={({ reason }) => answer({ approved: false, reason })}>
        <Field name="reason" kind="text" label={t("Why not, or what instead?")} />
      </Form>
      <Button look="quiet" label={t("Back")} onClick={() => setExplaining(false)} />
    </>
  ) : (
    <>
      {grants.length > 0 && (
        <Choice
          label={t("Allow")}
          value={span}
          onChange={setSpan}
          options={spans.filter(([name]) => name !== "conversation" || request.conversation)}
        />
      )}
      {span !== "once" && <small class="verbatim grants">{grants.map(grantText).join("\n")}</small>}
      {destructive && (
        <label class="understood">
          <input type="checkbox" disabled={!settled} checked={understood} onChange={() => setUnderstood(!understood)} />
          {t("I have read this, and know that it may not be undone")}
        </label>
      )}
      <div class="pair">
        <Button label={t("Reject")} disabled={!settled} onClick={() => answer({ approved: false })} />
        <Button
          look={destructive ? "danger" : "primary"}
          label={t("Approve")}
          disabled={!settled || (destructive && !understood)}
          onClick={() => answer({ approved: true, remember: span === "once" ? undefined : span })}
        />
      </div>
      {!!request.others && (
        <Button
          look="quiet"
          label={t("Reject this and {} more in this step", request.others)}
          disabled={!settled}
          onClick={() => answer({ approved: false, rest: true })}
        />
      )}
      <Button look="quiet" label={t("Reject with a reason")} onClick={() => setExplaining(true)} />
    </>
  );

  const title = destructive ? "Take care" : risk === "sensitive" ? "Allow this access?" : "Allow this change?";
  return (
    <Sheet title={t(title)} danger={destructive} closeLabel={t("Decide later")} footer={footer} onClose={onLater}>
      <p class="facts">
        <Badge tone={destructive ? "bad" : "warn"}>{named(RISKS, risk)}</Badge>
        <code>{toolName(tool)}</code>
        {(schedule || route.value[0] !== "chat" || request.conversation !== conversation.value) && (
          <small>
            {t("From: {}", named(SOURCES, source))}{" "}
            {request.conversation && (
              <a href={href("chat", request.conversation)} onClick={onLater}>
                {escapeLine(schedule || from || t("Another conversation"))}
              </a>
            )}
          </small>
        )}
        {others > 0 && <small>{t("{} more waiting", others)}</small>}
      </p>
      <p class="summary">{said(words?.summary ?? summary)}</p>
      {preview && <Code text={said(words?.text ?? preview.text)} diff={preview.kind === "diff"} lead={preview.lead} />}
      {preview?.note && <small>{said(words?.note ?? preview.note)}</small>}
    </Sheet>
  );
}

/** Whatever waits for the owner, on every screen and from every source. */
export function Approvals(): VNode | null {
  const [putOff, setPutOff] = useState<string[]>([]);
  const all = approvals.value;
  useEffect(() => setPutOff([]), [tapped.value]);
  const due = all.filter(({ id }) => !putOff.includes(id));
  const next = due.find(({ id }) => id === tapped.value.request) ?? due[0];
  const inView = route.value[0] === "chat" && conversation.value;
  const question = questions.value.find((asked) => asked.conversation !== inView);
  if (next)
    return (
      <ApprovalSheet
        key={next.id}
        waiting={next}
        others={all.length - 1}
        onLater={() => setPutOff([...putOff, next.id])}
      />
    );
  if (all.length === 0 && !question) return null;
  const open = (): unknown =>
    all.length > 0 ? setPutOff([]) : location.assign(href("chat", question?.conversation ?? ""));
  return (
    <aside>
      <button type="button" class="reminder" onClick={open}>
        <Icon name="shield" />
        <span class="grow">
          {all.length > 0 ? t("Waiting for your yes: {}", all.length) : t("Lyra has a question")}
        </span>
        <Icon name="next" />
      </button>
    </aside>
  );
}
