import { createWriteStream } from "node:fs";
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { clip, formatBytes } from "@lyra/platform";
import {
  type Destinations,
  type FileAccess,
  findDestination,
  LyraError,
  type Output,
  type Plan,
  type Staging,
  type StagingTarget,
  say,
} from "@lyra/tool-schemas";
import { byteCounter } from "../files/download.ts";
import { LONGEST_FOR_SCRIPT } from "./body.ts";
import type { Imap } from "./imap.ts";
import type { Mailbox } from "./mailbox.ts";
import { findMessage, type MessageLocation, nameMessage } from "./messages.ts";
import { type Attachment, attachmentsOf, describePart, idOf, leavesOf } from "./parts.ts";

// Not the workspace's top, where a name such as AGENTS.md would mean something.
const DEFAULT_FOLDER = { workspace: "attachments/", global: "Download/" };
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
    const extent = context.draft ? { length: LONGEST_FOR_SCRIPT } : { drawScans: true };
    const options = { name: "That attachment", signal: context.signal, offset: args.offset, ...extent };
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
  mailbox: Mailbox,
  args: AttachmentPlace & { local_path?: string; destination?: keyof Destinations },
): Promise<Plan> {
  const { context, imap } = mailbox;
  const { message, listed, attachment_id, name, size } = await imap((connection) => findAttachment(connection, args));
  const chosen = args.destination;
  const path = args.local_path || DEFAULT_FOLDER[chosen ?? "workspace"];
  const { stem, extension } = safeFileName(name);
  async function targetIn(staging: Staging, access: FileAccess): Promise<StagingTarget> {
    const isFolder = path.endsWith("/") || (await access.folder(path, context).then(Boolean, () => false));
    // Only a path that was given in full can replace a file: the sender's name for it never does.
    return isFolder ? staging.unusedTarget(posix.join(path, stem + extension)) : staging.target(path);
  }
  const { staging, target, destination } = await findDestination(mailbox, context, { path, chosen }, targetIn);
  const shown = mailbox[destination]?.label(target) ?? target.shown;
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
    summary: say`${target.replaces ? say`Replace` : say`Create`} ${shown} with an attachment (about ${formatBytes(size)}) of ${nameMessage(message)}`,
    readsPrivate: true,
    async result(apply) {
      await apply();
      return { path: target.shown, destination, size: received.done };
    },
  });
}
