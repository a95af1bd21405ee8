import { formatBytes } from "@lyra/platform";
import { type Signal, signal } from "@preact/signals";
import type { AttachedFile } from "../../src/attached.ts";
import { conversation } from "../route.ts";
import type { Share } from "../shares.ts";
import { stored } from "../stored.ts";
import { t } from "../text/translate.ts";

const MOST_FILES = 10;
const MAX_BYTES = 32 * 1024 * 1024;
// Models see no more than this, and a camera's photo is many times larger.
const LONGEST_SIDE = 1600;

/** What has been typed and picked for one conversation, and not yet sent. */
export interface MessageDraft {
  text: Signal<string>;
  files: Signal<AttachedFile[]>;
  /** Picked, and still being read. */
  reading: Signal<File[]>;
  /** Resolves once they have been read, with whether all of them could be attached. */
  ready: Promise<boolean>;
}

const drafts = new Map<string, MessageDraft>();

export function draftOf(id = conversation.value): MessageDraft {
  const draft = drafts.get(id) ?? {
    text: stored(id ? `draft.${id}` : "draft", ""),
    files: signal([]),
    reading: signal([]),
    ready: Promise.resolve(true),
  };
  drafts.set(id, draft);
  return draft;
}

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

async function attach({ files }: MessageDraft, file: File): Promise<void> {
  if (files.value.length >= MOST_FILES) throw new Error(t("A message can have {} files at most.", MOST_FILES));
  const blob = await shrink(file);
  const used = files.value.reduce((bytes, file) => bytes + ("data" in file ? file.data.length * 0.75 : 0), 0);
  const data = await encode(blob, MAX_BYTES - used);
  files.value = [...files.value, { name: file.name, type: blob.type, data }];
}

/** Adds what it can, one file at a time, since a photo is large in memory. Then it throws, naming those left out. */
export async function addToDraft({ text, files }: Share, draft = draftOf()): Promise<void> {
  draft.text.value = [draft.text.value, text].filter(Boolean).join("\n");
  if (files.length === 0) return;
  const earlier = draft.reading.value.length > 0 ? draft.ready : true;
  const refused = new Map<string, string[]>();
  draft.reading.value = [...draft.reading.value, ...files];
  async function read(): Promise<boolean> {
    const whole = await earlier;
    for (const file of files) {
      await attach(draft, file).catch(({ message }) =>
        refused.set(message, [...(refused.get(message) ?? []), file.name]),
      );
      draft.reading.value = draft.reading.value.slice(1);
    }
    return whole && refused.size === 0;
  }
  draft.ready = read();
  await draft.ready;
  const reasons = Array.from(refused, ([why, names]) => t("Not attached: {}. {}", names.join(", "), why));
  if (reasons.length > 0) throw new Error(reasons.join(" "));
}
