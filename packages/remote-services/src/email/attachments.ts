import { createWriteStream } from "node:fs";
import { posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { type FileAccess, type FileTarget, LyraError, type Plan } from "@lyra/tool-schemas";
import { clip, formatBytes } from "@lyra/tool-schemas/internal";
import { byteCounter } from "../files/download.ts";
import type { Mailbox } from "./mailbox.ts";
import { findMessage, type MessagePlace, nameMessage } from "./messages.ts";
import { attachmentsOf, describePart, idOf, leavesOf } from "./parts.ts";

// Not the workspace's top, where a name such as AGENTS.md would mean something.
const DEFAULT_FOLDER = "attachments";
const LONGEST_STEM_BYTES = 180;
const MOST_NAMESAKES = 1000;

/** One visible file name that any storage accepts, whatever the sender wrote. */
export function safeFileName(name: string): { stem: string; extension: string } {
  const last = name.toWellFormed().normalize().split(/[/\\]/).at(-1) ?? "";
  const plain = last.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}<>:"|?*]/gu, "_").replace(/^[\s.~-]+/, "");
  const extension = /\.[a-z\d]{1,10}$/i.exec(plain)?.[0] ?? "";
  const whole = plain.slice(0, plain.length - extension.length);
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(LONGEST_STEM_BYTES));
  return { stem: whole.slice(0, read).replace(/[\s.]+$/, "") || "attachment", extension };
}

/** Only a path that was given in full can replace a file: the sender's name for it never does. */
async function chooseTarget(workspace: FileAccess, name: string, path: string): Promise<FileTarget> {
  const isFolder = path.endsWith("/") || (await workspace.folder(path).then(Boolean, () => false));
  if (!isFolder) return workspace.target(path);
  const { stem, extension } = safeFileName(name);
  for (let count = 1; count <= MOST_NAMESAKES; count++) {
    const target = await workspace.target(posix.join(path, `${stem}${count > 1 ? ` (${count})` : ""}${extension}`));
    if (!target.replaces) return target;
  }
  throw new LyraError("exists", `${path} is full of files with that name. Give local_path.`);
}

export async function planDownload(
  { workspace, context, imap }: Mailbox,
  args: MessagePlace & { attachment_id: string; local_path?: string },
): Promise<Plan> {
  const message = await imap((connection) => findMessage(connection, args));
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
  const { attachment_id, name, size } = describePart(part);
  const target = await chooseTarget(workspace, name, args.local_path || `${DEFAULT_FOLDER}/`);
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

  return {
    risk: target.risk,
    summary: `${target.replaces ? "Replace" : "Create"} ${target.shown} with an attachment (about ${formatBytes(size)}) of ${nameMessage(message)}`,
    effects: [target.effect],
    readsPrivate: true,
    async run() {
      const change = await target.write(fill, context);
      return { content: { path: target.shown, size: received.done }, file_changes: [change] };
    },
  };
}
