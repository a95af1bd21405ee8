import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { ApiError, call } from "../api.ts";
import { go } from "../route.ts";
import { t } from "../text/translate.ts";
import { said } from "../text/words.ts";
import { Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Sheet } from "../ui/sheet.tsx";
import type { Rewinding } from "./branches.tsx";
import { draftOf } from "./draft.ts";

const MOST_LISTED = 5;

export function RewindSheet({ plan, onClose }: { plan: Rewinding; onClose(): void }): VNode {
  const { id, position, retry, changes } = plan;
  const [files, setFiles] = useState(false);
  const form = useRef<HTMLDivElement>(null);

  async function branch(how: { send?: boolean; text?: string }, signal?: AbortSignal): Promise<void> {
    const { conversation } = await call("chat/rewind", { id, position, files, ...how }, signal).catch((error) => {
      const refused = error instanceof ApiError && error.code === "rejected";
      throw refused ? new Error(t("The files were not taken back, so nothing has changed.")) : error;
    });
    if (!how.send) {
      const draft = draftOf(conversation);
      draft.text.value = form.current?.querySelector("textarea")?.value ?? plan.text;
      draft.files.value = plan.attached.map((name) => ({ name, from: { id, position } }));
    }
    onClose();
    go("chat", conversation);
  }

  return (
    <Sheet title={t(retry ? "Try again" : "Edit message")} onClose={onClose}>
      <small>{t("This starts a new version from that message. The present one is kept.")}</small>
      <div ref={form}>
        <Form<{ text?: string }>
          action={t(retry ? "Try again" : "Send")}
          draft={retry ? undefined : `edit ${id} ${position}`}
          onSubmit={({ text }, signal) => branch({ send: true, text }, signal)}
        >
          {!retry && (
            <Field
              name="text"
              kind="text"
              lines={4}
              label={t("Your message")}
              initial={plan.text}
              required={!!plan.text}
            />
          )}
          {changes.length > 0 && (
            <div>
              <label class="take-back">
                <input type="checkbox" checked={files} onChange={() => setFiles(!files)} />
                {t("Also take back the changes to files and mail since then")}
              </label>
              <ul class="taken-back">
                {changes.slice(0, MOST_LISTED).map((summary, index) => (
                  <li key={index}>{escapeLine(said(summary))}</li>
                ))}
                {changes.length > MOST_LISTED && <li>{t("and {} more changes", changes.length - MOST_LISTED)}</li>}
              </ul>
            </div>
          )}
        </Form>
      </div>
      {!retry && <Button look="quiet" label={t("Rewind to here without sending")} onClick={() => branch({})} />}
    </Sheet>
  );
}
