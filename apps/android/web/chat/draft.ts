import { formatBytes } from "@lyra/tool-schemas/internal";
import { signal } from "@preact/signals";
import type { Share } from "../shares.ts";
import { stored } from "../stored.ts";
import { t } from "../text/translate.ts";

const MOST_FILES = 10;
const MAX_BYTES = 32 * 1024 * 1024;
// Models see no more than this, and a camera's photo is many times larger.
const LONGEST_SIDE = 1600;

export interface Attachment {
  name: string;
  type: string;
  /** Base64. */
  data: string;
}

export const draftText = stored("draft", "");
export const draftFiles = signal<Attachment[]>([]);

/** A smaller copy, without the place and time that a camera writes in. Anything else comes back as it is. */
async function shrink(file: File): Promise<Blob> {
  const picture = file.type.startsWith("image/") && (await createImageBitmap(file).catch(() => undefined));
  if (!picture) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const { width, height } = { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) };
  const canvas = new OffscreenCanvas(width, height);
  // With no alpha, what was transparent would turn black.
  const context = Object.assign(canvas.getContext("2d") as OffscreenCanvasRenderingContext2D, { fillStyle: "white" });
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 });
}

/** The bytes in base64. Refuses more than `room`. */
export async function encode(blob: Blob, room = MAX_BYTES): Promise<string> {
  if (blob.size > room)
    throw new Error(t("That is over {} in all. Put it in the workspace instead.", formatBytes(MAX_BYTES)));
  const reader = new FileReader();
  await new Promise((onload, onerror) =>
    Object.assign(reader, { onload, onerror: () => onerror(reader.error) }).readAsDataURL(blob),
  );
  return String(reader.result).split("base64,")[1] ?? "";
}

export async function addToDraft({ text, files }: Share): Promise<void> {
  draftText.value = [draftText.value, text].filter(Boolean).join("\n");
  for (const file of files) {
    if (draftFiles.value.length >= MOST_FILES) throw new Error(t("A message can have {} files at most.", MOST_FILES));
    const blob = await shrink(file);
    const used = draftFiles.value.reduce((bytes, { data }) => bytes + data.length * 0.75, 0);
    const data = await encode(blob, MAX_BYTES - used);
    draftFiles.value = [...draftFiles.value, { name: file.name, type: blob.type, data }];
  }
}
