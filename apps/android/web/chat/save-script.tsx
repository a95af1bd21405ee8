import type { VNode } from "preact";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { Code } from "../ui/code.tsx";
import { Field, Form } from "../ui/form.tsx";
import { say } from "../ui/messages.tsx";
import { Sheet } from "../ui/sheet.tsx";

export function SaveScript({ id, code, onClose }: { id: string; code: string; onClose(): void }): VNode {
  async function save(given: { name: string; description?: string }, signal: AbortSignal): Promise<void> {
    await call("changes/save-script", { ...given, code }, signal);
    onClose();
    say(t("Saved. Run it again with /{}", given.name.trim()));
  }
  return (
    <Sheet title={t("Save this script")} onClose={onClose}>
      <small>{t("A saved script runs with no model, and still asks before it changes anything.")}</small>
      <Form action={t("Save")} draft={`script ${id}`} onSubmit={save}>
        <Field name="name" required label={t("Name")} hint={t("One word, such as sort-photos")} />
        <Field name="description" kind="text" label={t("What it does")} />
      </Form>
      <Code text={code} />
    </Sheet>
  );
}
