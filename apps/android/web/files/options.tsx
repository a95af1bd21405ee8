import { escapeLine } from "@lyra/platform";
import type { ComponentChildren, VNode } from "preact";
import { call } from "../api.ts";
import { showAudit } from "../audit/filter.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { changed } from "./last-change.tsx";
import { nameOf } from "./paths.ts";
import { download, ShareButton } from "./share.tsx";

interface OptionsProps {
  /** A folder's ends in a slash. */
  path: string;
  children?: ComponentChildren;
  onClose(): void;
  /** It has a new path, or none. */
  onMoved(path?: string): unknown;
}

export function Options({ path: given, children, onClose, onMoved }: OptionsProps): VNode {
  const [path, name, isFile] = [given.replace(/\/$/, ""), nameOf(given), !given.endsWith("/")];
  async function rename(typed: { name: string }): Promise<void> {
    const moved = await call("files/rename", { path, ...typed });
    if (moved.path !== path) changed(t("Renamed to {}", typed.name), moved);
    onClose();
    onMoved(moved.path);
  }
  async function remove(): Promise<void> {
    onClose();
    changed(t("Deleted {}", name), await call("files/delete", { path }));
    onMoved();
  }
  return (
    <Sheet title={escapeLine(name)} onClose={onClose}>
      <div class="actions">
        {isFile && <Button icon="download" label={t("Download")} onClick={() => download(path).then(onClose)} />}
        {isFile && <ShareButton path={path} onShared={onClose} />}
        <Button icon="clock" label={t("History")} onClick={() => showAudit({ file: `./${path}` })} />
        <Button icon="trash" label={t("Delete")} onClick={remove} />
      </div>
      {children}
      <Form action={t("Rename")} onSubmit={rename}>
        <Field
          name="name"
          required
          label={t("Name")}
          initial={name}
          hint={t("To move it, put a folder and / in front.")}
        />
      </Form>
    </Sheet>
  );
}
