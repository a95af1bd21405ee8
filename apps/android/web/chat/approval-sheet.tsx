import { escapeLine } from "@lyra/platform";
import type { Answer } from "@lyra/runtime";
import type { PreviewParts } from "@lyra/tool-schemas";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { NamedApproval } from "../../src/updates.ts";
import { call } from "../api.ts";
import { conversation, href, route, tapped } from "../route.ts";
import { grantText, RISKS, SOURCES } from "../text/names.ts";
import { named, t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Code } from "../ui/code.tsx";
import { Badge, Button, Choice } from "../ui/controls.tsx";
import { Fold } from "../ui/fold.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import { useSettled } from "../ui/settled.ts";
import { Sheet } from "../ui/sheet.tsx";
import { approvals, questions } from "../watch.ts";
import { Changes } from "./changes.tsx";

/** Totals, then each file, and a script's code last. It is not loaded on demand, as a yes must not come before it. */
function Parts({ parts: { head, files, steps, code }, call }: { parts: PreviewParts; call: string }): VNode {
  const totals = said(head);
  const folded = (title: string, text: string): VNode => (
    <Fold kind="change" summary={<span class="grow">{title}</span>}>
      <Code text={text} />
    </Fold>
  );
  return (
    <>
      {totals && <Code text={totals} />}
      <Changes changes={files} stage={{ is: "planned", waiting: code ? call : undefined }} />
      {steps && folded(t("Each step"), said(steps))}
      {code && folded(t("The script's code"), code)}
    </>
  );
}

function ApprovalSheet({
  waiting: { id, source, schedule, request, title: from },
  others,
  onLater,
}: {
  waiting: NamedApproval;
  others: number;
  onLater(): void;
}): VNode {
  const { risk, summary, preview, parts, grants, words } = request;
  const destructive = risk === "destructive";
  const settled = useSettled();
  const [understood, setUnderstood] = useState(false);
  const [explaining, setExplaining] = useState(false);
  const [span, setSpan] = useState<"once" | "conversation" | "always">("once");

  const answer = (given: Answer): Promise<void> => call("approvals/answer", { id, ...given });
  const spans: [typeof span, string][] = [
    ["once", t("Once")],
    ["conversation", t("This chat")],
    ["always", t("Always")],
  ];

  const footer = explaining ? (
    <>
      <Form<{ reason?: string }>
        action={t("Reject")}
        draft={`reason ${id}`}
        onSubmit={({ reason }) => answer({ approved: false, reason })}
      >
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
      {/* No model waits to hear why the owner drops an action of their own. */}
      {source !== "app" && (
        <Button look="quiet" label={t("Reject with a reason")} onClick={() => setExplaining(true)} />
      )}
    </>
  );

  const title = destructive ? "Take care" : risk === "sensitive" ? "Allow this access?" : "Allow this change?";
  return (
    <Sheet title={t(title)} danger={destructive} closeLabel={t("Decide later")} footer={footer} onClose={onLater}>
      <p class="facts">
        <Badge tone={destructive ? "bad" : "warn"}>{named(RISKS, risk)}</Badge>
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
      {parts && <Parts parts={parts} call={request.id} />}
      {preview && !parts && (
        <Code text={said(words?.text ?? preview.text)} diff={preview.kind === "diff"} lead={preview.lead} />
      )}
      {preview?.note && <small>{said(words?.note ?? preview.note)}</small>}
    </Sheet>
  );
}

/** Whether the person is in the middle of writing something, other than their reason for the request before. */
function isTyping(): boolean {
  const field = document.activeElement as HTMLInputElement | null;
  const takesText = field?.matches("textarea, input:not([type=checkbox], [type=radio], [name=reason])");
  return !!takesText && !!field?.value;
}

/** Whatever waits for the owner, on every screen and from every source. */
export function Approvals(): VNode | null {
  const [putOff, setPutOff] = useState<string[]>([]);
  const all = approvals.value;
  useEffect(() => setPutOff([]), [tapped.value]);
  const due = all.filter(({ id }) => !putOff.includes(id));
  const first = due.find(({ id }) => id === tapped.value.request) ?? due[0];
  // A sheet would take the keyboard mid-word, so what comes then waits in the reminder. The owner's own actions do not.
  const interrupts = useMemo(() => !!first && first.source !== "app" && isTyping(), [first?.id]);
  useEffect(() => {
    if (first && interrupts) setPutOff([...putOff, first.id]);
  }, [first?.id]);
  const next = interrupts ? undefined : first;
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
  function open(): void {
    (document.activeElement as HTMLElement | null)?.blur();
    if (all.length > 0) setPutOff([]);
    else location.assign(href("chat", question?.conversation ?? ""));
  }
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
