import { escapeLine, formatBytes } from "@lyra/platform";
import type { ComponentChildren, VNode } from "preact";
import { call } from "../api.ts";
import { showAudit } from "../audit/filter.ts";
import { t } from "../text/translate.ts";
import { save } from "../transfer.ts";
import { Button } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { changed } from "./last-change.tsx";
import { nameOf } from "./paths.ts";

// Chrome's own limit. The Android app has none.
const MOST_SHARED_BYTES = 50 * 1024 * 1024;

export const download = async (path: string): Promise<void> => save(await call("files/link", { path }));

async function share(path: string): Promise<void> {
  const { url, name, type, size } = await call("files/link", { path });
  if (window.LyraShell?.share) return window.LyraShell.share(url, name, type);
  if (size > MOST_SHARED_BYTES) {
    throw new Error(t("A browser shares files up to {}. Download it instead.", formatBytes(MOST_SHARED_BYTES)));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error((await response.json()).error);
  await navigator.share({ files: [new File([await response.blob()], name, { type })] }).catch((error: Error) => {
    throw error.name === "AbortError" ? error : new Error(t("This browser cannot share it. Download it instead."));
  });
}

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
  const canShare = window.LyraShell ? !!window.LyraShell.share : "share" in navigator;
  return (
    <Sheet title={escapeLine(name)} onClose={onClose}>
      <div class="actions">
        {isFile && <Button icon="download" label={t("Download")} onClick={() => download(path).then(onClose)} />}
        {isFile && canShare && <Button icon="share" label={t("Share")} onClick={() => share(path).then(onClose)} />}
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
