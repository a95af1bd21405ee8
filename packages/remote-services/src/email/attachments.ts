import { createWriteStream } from "node:fs";
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { clip, formatBytes } from "@lyra/platform";
import { LyraError, type Output, type Plan, say } from "@lyra/tool-schemas";
import { byteCounter } from "../files/download.ts";
import type { Imap } from "./imap.ts";
import type { Mailbox } from "./mailbox.ts";
import { findMessage, type MessageLocation, nameMessage } from "./messages.ts";
import { type Attachment, attachmentsOf, describePart, idOf, leavesOf } from "./parts.ts";

// Not the workspace's top, where a name such as AGENTS.md would mean something.
const DEFAULT_FOLDER = "attachments";
const LONGEST_STEM_BYTES = 180;
const LARGEST_READ = 25 << 20;

/** One visible file name that any storage accepts, whatever the sender wrote. */
export function safeFileName(name: string): { stem: string; extension: string } {
  const last = name.toWellFormed().normalize().split(/[/\\]/).at(-1) ?? "";
  const plain = last.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}<>:"|?*]/gu, "_").replace(/^[\s.~-]+/, "");
  const extension = /\.[a-z\d]{1,10}$/i.exec(plain)?.[0] ?? "";
  const whole = plain.slice(0, plain.length - extension.length);
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(LONGEST_STEM_BYTES));
  return { stem: whole.slice(0, read).replace(/[\s.]+$/, "") || "attachment", extension };
}

type AttachmentPlace = MessageLocation & { attachment_id: string };
type Found = Attachment & { message: Awaited<ReturnType<typeof findMessage>>; listed: Attachment[] };

async function findAttachment(imap: Imap, args: AttachmentPlace): Promise<Found> {
  const message = await findMessage(imap, args);
  const { bodyStructure: root = { type: "text/plain" } } = message;
  const part = leavesOf(root).find((leaf) => idOf(leaf) === args.attachment_id.trim());
  const listed = attachmentsOf(root);
  if (!part) {
    const choices = clip(listed.map(({ attachment_id, name }) => `${attachment_id} (${name})`).join(", "), 1000);
    throw new LyraError(
      "not_found",
      `The message has no such attachment. ${choices ? `Its ids are: ${choices}` : "It has none."}`,
    );
  }
  return { message, listed, ...describePart(part) };
}

/** An attachment's text, with nothing saved. */
export async function readAttachment(
  { imap, context, readDocument }: Mailbox,
  args: AttachmentPlace & { offset?: number },
): Promise<Output> {
  const instead = "Save it with download_email_attachment.";
  if (!readDocument) throw new LyraError("unavailable", `No reader of documents is set up here. ${instead}`);
  const { name, bytes } = await imap(async (connection) => {
    const { message, attachment_id, name, size } = await findAttachment(connection, args);
    const tooLarge = new LyraError("too_large", `That attachment is over ${formatBytes(LARGEST_READ)}. ${instead}`);
    if (size > LARGEST_READ) throw tooLarge;
    const options = { uid: true, maxBytes: LARGEST_READ + 1, chunkSize: 1024 * 1024 };
    const bytes = await buffer(
      connection.sure((await connection.client.download(String(message.uid), attachment_id, options)).content),
    );
    if (bytes.length > LARGEST_READ) throw tooLarge;
    return { name: clip(name, 255), bytes };
  });
  try {
    const options = { name: "That attachment", signal: context.signal, offset: args.offset, drawScans: true };
    const { text, next_offset, note, media } = await readDocument(bytes, options);
    return { content: { name, text, next_offset, note }, media };
  } catch (error) {
    // The reader's next step needs a file.
    throw error instanceof LyraError
      ? new LyraError(error.code, `${error.message} For another tool, first save it with download_email_attachment.`)
      : error;
  }
}

export async function planDownload(
  { workspace, context, imap }: Mailbox,
  args: AttachmentPlace & { local_path?: string },
): Promise<Plan> {
  const { message, listed, attachment_id, name, size } = await imap((connection) => findAttachment(connection, args));
  const path = args.local_path || `${DEFAULT_FOLDER}/`;
  const isFolder = path.endsWith("/") || (await workspace.folder(path, context).then(Boolean, () => false));
  const { stem, extension } = safeFileName(name);
  const staging = await workspace.stage(context);
  // Only a path that was given in full can replace a file: the sender's name for it never does.
  const target = isFolder ? staging.unusedTarget(posix.join(path, stem + extension)) : staging.target(path);
  // A file is saved byte for byte. Only the message's own text is turned into UTF-8.
  const decodeText = !listed.some((each) => each.attachment_id === attachment_id);
  const received = byteCounter(context, size);

  const fill = (file: string): Promise<void> =>
    imap(async (connection) => {
      const { uid } = await findMessage(connection, message);
      const options = { uid: true, decodeText, chunkSize: 1024 * 1024 };
      const { content } = await connection.client.download(String(uid), attachment_id, options);
      const source = connection.sure(content);
      const saved = pipeline(source, createWriteStream(file), { signal: context.signal });
      source.on("data", (chunk: Buffer) => received.add(chunk.length));
      await saved;
    });

  staging.write(target, fill, { size });
  return staging.plan({
    summary: say`${target.replaces ? say`Replace` : say`Create`} ${target.shown} with an attachment (about ${formatBytes(size)}) of ${nameMessage(message)}`,
    readsPrivate: true,
    async result(apply) {
      await apply();
      return { path: target.shown, size: received.done };
    },
  });
}
