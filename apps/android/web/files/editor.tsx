import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { ApiError, call } from "../api.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { changed } from "./last-change.tsx";
import { addressOf, folderOf, nameOf } from "./paths.ts";

/** Unsaved texts by path, each with the version that it began from. They wait while other screens are looked at. */
export const edits = new Map<string, { text: string; version: string }>();

addEventListener("beforeunload", (event) => edits.size > 0 && event.preventDefault());

export function Editor({ path, encoding, onClose }: { path: string; encoding?: string; onClose(): unknown }): VNode {
  const whole = { path, encoding, whole: true };
  const file = useApi("files/text", whole, "once");
  const name = nameOf(path);

  async function save(edit = edits.get(path)): Promise<unknown> {
    try {
      if (edit) changed(t("Saved {}", name), await call("files/save", { path, encoding, ...edit }));
    } catch (error) {
      if (!(edit && error instanceof ApiError && error.code === "conflict")) throw error;
      const text = t("Saving replaces those changes with your text. That can be undone.");
      if (!(await confirm({ title: t("It has changed since you opened it"), text, action: t("Replace") }))) return;
      return save({ ...edit, version: (await call("files/text", whole)).version });
    }
    edits.delete(path);
    return onClose();
  }

  async function cancel(): Promise<void> {
    if (edits.has(path) && !(await confirm({ title: t("Discard your changes?"), text: name, action: t("Discard") })))
      return;
    edits.delete(path);
    await onClose();
  }

  const dock = (
    <div class="pair grow">
      <Button label={t("Cancel")} onClick={cancel} />
      <Button look="primary" label={t("Save")} onClick={() => save()} />
    </div>
  );
  return (
    <Screen title={escapeLine(name)} back={addressOf(folderOf(path))} place="editing" dock={dock}>
      <Loaded from={file}>
        {({ text, version }) => (
          <textarea
            class="editor"
            aria-label={name}
            spellcheck={false}
            autocapitalize="off"
            defaultValue={edits.get(path)?.text ?? text}
            onInput={(event) => edits.set(path, { version, ...edits.get(path), text: event.currentTarget.value })}
          />
        )}
      </Loaded>
    </Screen>
  );
}
