import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import type { TextPage } from "../../src/text-pages.ts";
import { ApiError, call } from "../api.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { List, Row, Screen } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { confirm } from "../ui/messages.tsx";
import { changed } from "./last-change.tsx";
import { addressOf, folderOf, nameOf } from "./paths.ts";

type Edit = Pick<TextPage, "text" | "version" | "form">;

/**
 * Unsaved texts by path, each with the version that it began from. They wait while other screens are looked at, but
 * only in memory, since whatever listens on Lyra's port next could read the browser's storage.
 */
export const edits = new Map<string, Edit>();

addEventListener("beforeunload", (event) => edits.size > 0 && event.preventDefault());

/** The way back to each unsaved text, whose file may be in no folder any more. */
export function Unsaved(): VNode {
  return (
    <List>
      {[...edits.keys()].map((path) => (
        <Row key={path} open={addressOf(path)} icon="edit" title={escapeLine(path)} detail={t("Not saved yet")} />
      ))}
    </List>
  );
}

export function Editor({ path, encoding, onClose }: { path: string; encoding?: string; onClose(): unknown }): VNode {
  const whole = { path, encoding, whole: true };
  const file = useApi("files/text", whole, "once");
  const name = nameOf(path);

  /** Asks what to do about a file that is no longer the one that was opened. Gives nothing for a no. */
  async function saveAnyway(edit: Edit, code?: string): Promise<{ path: string; call?: string } | undefined> {
    if (code === "conflict") {
      const text = t("Saving replaces those changes with your text. That can be undone.");
      if (!(await confirm({ title: t("It has changed since you opened it"), text, action: t("Replace") }))) return;
      return write({ ...edit, version: (await call("files/text", whole)).version });
    }
    const title = t(code === "not_found" ? "It was moved or deleted" : "It has changed since you opened it");
    if (!(await confirm({ title, text: t("Your text can be saved as a new file."), action: t("Save as new") }))) return;
    return call("files/save-new", { path, text: edit.text, form: edit.form });
  }

  async function write(edit: Edit): ReturnType<typeof saveAnyway> {
    try {
      return { path, ...(await call("files/save", { path, encoding, text: edit.text, version: edit.version })) };
    } catch (error) {
      const code = error instanceof ApiError ? error.code : undefined;
      if (!["conflict", "not_found", "not_text", "too_large", "invalid_path"].includes(code ?? "")) throw error;
      return saveAnyway(edit, code);
    }
  }

  async function save(): Promise<unknown> {
    const edit = edits.get(path);
    const saved = edit && (await write(edit));
    if (edit && !saved) return;
    edits.delete(path);
    if (saved) changed(t("Saved {}", nameOf(saved.path)), saved);
    return !saved || saved.path === path ? onClose() : location.replace(addressOf(saved.path));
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
      <Button look="primary" label={t("Save")} onClick={save} />
    </div>
  );
  const unsaved = edits.get(path);
  return (
    <Screen title={escapeLine(name)} back={addressOf(folderOf(path))} place="editing" dock={dock}>
      <Loaded<Edit> from={unsaved ? { data: unsaved, reload: file.reload } : file}>
        {({ text, version, form }) => (
          <textarea
            class="editor"
            aria-label={name}
            spellcheck={false}
            autocapitalize="off"
            defaultValue={text}
            onInput={(event) => edits.set(path, { version, form, text: event.currentTarget.value })}
          />
        )}
      </Loaded>
    </Screen>
  );
}
