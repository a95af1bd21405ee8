import { isUtf8 } from "node:buffer";
import path from "node:path";
import type { Prompt } from "@lyra/agent-core";
import { LyraError } from "@lyra/tool-schemas";
import { decodeUtf8 } from "@lyra/tool-schemas/internal";
import type { Kernel } from "../kernel/kernel.ts";
import { callOptions, type ToolCallOptions } from "../kernel/policy.ts";
import { type Uploading, upload } from "./upload.ts";

const PICTURE_NAME = /\.(png|jpe?g|gif|webp)$/i;
const PICTURE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const MAX_PICTURE_BYTES = 3.5 * 1024 * 1024;
const MAX_INLINE_BYTES = 64 * 1024;

/** A file on this device by its absolute path, or one that came from another app. */
export type AttachedFile = { path: string } | { name: string; type?: string; bytes: Uint8Array };

type Message = Exclude<Prompt, string>;
type Attaching = Uploading & Pick<Kernel, "places">;

/** The file tools read it, so the same limits hold, and one outside the workspace is asked about. */
async function fromDevice(kernel: Attaching, file: string, options?: ToolCallOptions): Promise<Partial<Message>> {
  const relative = path.relative(kernel.places().workspace, file);
  const outside = relative.startsWith("../");
  const name = outside ? file : relative;
  const tool = `${outside ? "global_" : ""}${PICTURE_NAME.test(file) ? "view_image" : "read_file"}`;
  const { content, media, error, error_code } = await kernel
    .gate()
    .call(tool, { path: name }, callOptions(kernel, options));
  if (error_code) throw new LyraError(error_code, `Not sent, because ${name} cannot be attached. ${error}`);
  return { privateData: outside, ...(media ? { media } : { attachments: [{ name, text: String(content) }] }) };
}

/** Pictures and short texts go to the model. Anything else is saved in the workspace, for its tools to work on. */
async function fromApp(kernel: Attaching, name: string, type: string, bytes: Uint8Array): Promise<Partial<Message>> {
  if (PICTURE_TYPE.test(type) && bytes.length <= MAX_PICTURE_BYTES)
    return { privateData: true, media: [{ mime_type: type, data: Buffer.from(bytes).toString("base64") }] };
  const inline = bytes.length <= MAX_INLINE_BYTES && isUtf8(bytes) && !bytes.includes(0);
  const text = inline ? decodeUtf8(bytes) : `Saved in the workspace as ${await upload(kernel, name, bytes)}`;
  return { privateData: true, attachments: [{ name, text }] };
}

export async function attach(
  kernel: Attaching,
  content: string,
  files: AttachedFile[],
  options?: ToolCallOptions,
): Promise<Message> {
  if (files.length === 0) return { content };
  const parts: Partial<Message>[] = [];
  for (const file of files) {
    parts.push(
      await ("path" in file
        ? fromDevice(kernel, file.path, options)
        : fromApp(kernel, file.name, file.type ?? "", file.bytes)),
    );
  }
  return {
    content,
    attachments: parts.flatMap(({ attachments = [] }) => attachments),
    media: parts.flatMap(({ media = [] }) => media),
    privateData: parts.some(({ privateData }) => privateData),
  };
}
