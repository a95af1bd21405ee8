import fs from "node:fs";
import path from "node:path";
import type { Prompt } from "@lyra/agent-core";
import { createDocumentReader } from "@lyra/documents";
import { fileKind, isMail, KIND_BYTES, mayBeDocument } from "@lyra/platform/file-kind";
import { type DocumentText, LyraError } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";
import { callOptions, type ToolCallOptions } from "../kernel/policy.ts";
import { type Uploading, upload } from "./upload.ts";

const PICTURE_NAME = /\.(png|jpe?g|gif|webp|hei[cf])$/i;
const MAX_INLINE_BYTES = 64 * 1024;

/** A file on this device by its absolute path, or one that came from another app. */
export type AttachedFile = { path: string } | SentFile;

interface SentFile {
  name: string;
  type?: string;
  bytes: Uint8Array;
  /** A document is then saved only if the model needs the file, to read on or to give a password. */
  transient?: boolean;
}

type Message = Exclude<Prompt, string>;
type Attaching = Uploading & Pick<Kernel, "places" | "files" | "preparePicture">;

/** The pointer comes first, where a small model's window does not cut it off. */
function withPointer({ text, next_offset, note }: Omit<DocumentText, "title">, tool: string, file: string): string {
  const call = JSON.stringify({ path: file, offset: next_offset });
  const pointer = next_offset !== undefined && `[Only the start is here. For the rest, call ${tool} with ${call}.]`;
  return [pointer, text, note && `[${note}]`].filter(Boolean).join("\n\n");
}

/** Only chooses: whatever is wrong with the file, the tool says. */
function toolFor(file: string): string {
  const start = Buffer.alloc(KIND_BYTES);
  try {
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const { size } = fs.fstatSync(descriptor);
      const kind = fileKind(start.subarray(0, fs.readSync(descriptor, start, 0, KIND_BYTES, 0)));
      if (kind === "picture") return "view_image";
      if (mayBeDocument(kind) || isMail(start) || size > MAX_INLINE_BYTES) return "read_document";
    } finally {
      fs.closeSync(descriptor);
    }
  } catch {
    // As above.
  }
  return PICTURE_NAME.test(file) ? "view_image" : "read_file";
}

/** The file tools read it, so the same limits hold, and one outside the workspace is asked about. */
async function fromDevice(kernel: Attaching, file: string, options?: ToolCallOptions): Promise<Partial<Message>> {
  const relative = path.relative(kernel.places().workspace, file);
  const outside = relative.startsWith("../");
  const name = outside ? file : relative;
  const tool = `${outside ? "global_" : ""}${toolFor(file)}`;
  const privateData = outside || kernel.files().private;
  const { content, media, error, error_code } = await kernel
    .gate()
    .call(tool, { path: name }, callOptions(kernel, options));
  const isRead = tool.endsWith("read_document");
  // It is locked, and the model can ask for the password.
  if (isRead && error_code === "bad_arguments") return { privateData, attachments: [{ name, text: `[${error}]` }] };
  if (error_code) throw new LyraError(error_code, `Not sent, because ${name} cannot be attached. ${error}`);
  if (media && !isRead) return { privateData, media };
  const text = isRead ? withPointer(content as DocumentText, tool, name) : String(content);
  return { privateData, media, attachments: [{ name, text }] };
}

/** A text in UTF-8, or in the UTF-16 that its byte order mark names. */
function textOf(bytes: Uint8Array): string | undefined {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString("hex");
  const decoder = new TextDecoder({ fffe: "utf-16le", feff: "utf-16be" }[mark], { fatal: true });
  try {
    const text = decoder.decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Pictures and short texts go to the model. Anything else is saved in the workspace, and its start goes too. */
async function fromApp(kernel: Attaching, file: SentFile, signal?: AbortSignal): Promise<Partial<Message>> {
  const { name, bytes, transient } = file;
  const attached = (text: string, media?: Message["media"]): Partial<Message> => ({
    privateData: true,
    media,
    attachments: [{ name, text }],
  });
  if (fileKind(bytes) === "picture") {
    const picture = await kernel.preparePicture(bytes, { name, signal, firstPiece: 0 }).catch(refusal);
    if (!(picture instanceof LyraError)) {
      const media = picture.pieces ?? [{ ...picture.media, name }];
      if (!picture.nextPiece) return { privateData: true, media };
      const rest = `For its other pieces, call view_image with offset ${picture.nextPiece}.`;
      return attached(`Saved in the workspace as ${await upload(kernel, name, bytes)}\n\n[${rest}]`, media);
    }
    if (transient) throw picture;
    return attached(`Saved in the workspace as ${await upload(kernel, name, bytes)}\n\n[${picture.message}]`);
  }
  const text = fileKind(bytes) ? undefined : textOf(bytes);
  const isText = text !== undefined;
  if (isText && Buffer.byteLength(text) <= MAX_INLINE_BYTES && !isMail(bytes)) return attached(text);

  const isReadable = isText || isMail(bytes) || mayBeDocument(fileKind(bytes));
  const found = isReadable
    ? await createDocumentReader()(bytes, { name, signal, drawScans: true }).catch(refusal)
    : undefined;
  if (found instanceof LyraError && transient && found.code !== "bad_arguments") throw found;
  if (found && "text" in found && transient && found.next_offset === undefined)
    return attached(withPointer(found, "", ""), found.media);
  const saved = await upload(kernel, name, bytes);
  const place = `Saved in the workspace as ${saved}`;
  if (!found || found instanceof LyraError) return attached(found ? `${place}\n\n[${found.message}]` : place);
  return attached(`${place}\n\n${withPointer(found, "read_document", saved)}`, found.media);
}

function refusal(error: unknown): LyraError {
  if (error instanceof LyraError) return error;
  throw error;
}

export async function attach(
  kernel: Attaching,
  content: string,
  files: AttachedFile[],
  options?: ToolCallOptions,
): Promise<Message> {
  if (files.length === 0) return { content };
  const parts: Partial<Message>[] = [];
  for (const file of files)
    parts.push(
      await ("path" in file ? fromDevice(kernel, file.path, options) : fromApp(kernel, file, options?.signal)),
    );
  return {
    content,
    attachments: parts.flatMap(({ attachments = [] }) => attachments),
    media: parts.flatMap(({ media = [] }) => media),
    privateData: parts.some(({ privateData }) => privateData),
  };
}
