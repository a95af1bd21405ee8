import { messageOf } from "@lyra/platform";
import type { Progress } from "@lyra/tool-schemas";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api.ts";
import { t } from "../text/translate.ts";
import { upload } from "../transfer.ts";
import { ProgressView } from "../ui/code.tsx";
import { Button, Choice } from "../ui/controls.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Sheet } from "../ui/sheet.tsx";
import { changed } from "./last-change.tsx";
import { addressOf } from "./paths.ts";

/** An upload goes on while other screens are looked at. */
const sending = signal<{ progress: Progress; stop: AbortController } | undefined>(undefined);

/** One that fails is named, and does not hold up the rest. */
async function uploadAll(folder: string, files: File[]): Promise<void> {
  const stop = new AbortController();
  const onProgress = (progress: Progress): unknown => (sending.value = { progress, stop });
  const saved: { path: string; call?: string }[] = [];
  const problems: string[] = [];
  for (const file of files) {
    try {
      onProgress({ message: file.name });
      const id = await upload(file, { signal: stop.signal, onProgress });
      saved.push(await call("files/upload", { folder: folder || ".", name: file.name, upload: id }));
    } catch (error) {
      if (stop.signal.aborted) break;
      problems.push(`${file.name}: ${messageOf(error)}`);
    }
  }
  sending.value = undefined;
  if (saved.length > 1) changed(t("Files saved: {}", saved.length), ...saved);
  else if (saved[0]) changed(t("Saved as {}", saved[0].path), saved[0]);
  if (problems.length > 0) throw new Error(problems.join("\n"));
}

export function Sending(): VNode | null {
  if (!sending.value) return null;
  const { progress, stop } = sending.value;
  return (
    <div class="last-change">
      <span>
        <ProgressView progress={progress} />
      </span>
      <Button look="quiet" label={t("Stop")} onClick={() => stop.abort()} />
    </div>
  );
}

export function Add({ folder, onClose }: { folder: string; onClose(): void }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [kind, setKind] = useState<"folder" | "file">("folder");
  async function create({ name }: { name: string }): Promise<void> {
    const made = await call("files/create", { folder: folder || ".", name, kind });
    changed(t("Created {}", made.path), made);
    onClose();
    if (kind === "file") location.assign(addressOf(made.path));
  }
  function picked(files: FileList | null): void {
    void uploadAll(folder, [...(files ?? [])]);
    onClose();
  }
  return (
    <Sheet title={t("Add")} onClose={onClose}>
      <input ref={picker} type="file" multiple hidden onChange={(event) => picked(event.currentTarget.files)} />
      <Button
        icon="send"
        label={t("Upload files")}
        disabled={!!sending.value}
        onClick={() => picker.current?.click()}
      />
      <Form action={t("Create")} onSubmit={create}>
        <Choice
          label={t("Or make a new")}
          value={kind}
          onChange={setKind}
          options={[
            ["folder", t("Folder")],
            ["file", t("Text file")],
          ]}
        />
        <Field name="name" required label={t("Name")} />
      </Form>
    </Sheet>
  );
}
