// A text file of any size, a page at a time. Only that page is read.

import fs from "node:fs/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { LyraError, say } from "@lyra/tool-schemas";
import { markdownPieces } from "./markdown-pieces.ts";

const PAGE_BYTES = 128 * 1024;
/** A page runs on to the end of its last line, if that is this near. */
const SLACK_BYTES = 8 * 1024;
export const EDITABLE_BYTES = 1024 * 1024;

export interface TextPage {
  text: string;
  /** From 0. */
  page: number;
  pages: number;
  editable: boolean;
  /** Differs once the file has changed. */
  version: string;
  /** How the file is written, for saving its text anew if it goes. */
  form: TextForm;
}

export interface TextForm {
  encoding?: string;
  byteOrderMark: boolean;
  crlf: boolean;
}

const LINE_FEEDS: Record<string, number[]> = { "utf-16le": [10, 0], "utf-16be": [0, 10] };

/** Where in `bytes` the page that is due at `from` starts: after a line, or else between two characters. */
function breakAt(bytes: Buffer, from: number, encoding: string): number {
  const feed = Buffer.from(LINE_FEEDS[encoding] ?? [10]);
  const end = Math.min(from + SLACK_BYTES, bytes.length);
  for (let at = from; at < end; at += feed.length) {
    if (feed.every((byte, index) => bytes[at + index] === byte)) return at + feed.length;
  }
  const next = encoding === "utf-8" ? bytes.subarray(from, end).findIndex((byte) => byte >> 6 !== 2) : 0;
  return from + Math.max(next, 0);
}

/** No text has three zeros in a row, not even in UTF-16. */
const looksBinary = (bytes: Buffer): boolean => bytes.includes("\0\0\0");

/**
 * Decodes by the file's byte order mark, else by `encoding`, else as UTF-8, which must then be valid. A `page` past the
 * end is the last one. `whole` gives all of a file that is small enough to edit.
 */
export async function readPage(
  { real, shown, size }: { real: string; shown: string; size: number },
  { page: wanted = 0, encoding, whole }: { page?: number; encoding?: string; whole?: boolean },
): Promise<TextPage> {
  const editable = size <= EDITABLE_BYTES;
  if (whole && !editable)
    throw new LyraError("too_large", say`${shown} is over 1 MiB, which is too large to edit here.`);
  const pages = whole ? 1 : Math.max(Math.ceil((size - SLACK_BYTES) / PAGE_BYTES), 1);
  const page = Math.min(wanted, pages - 1);
  const { mtimeMs, ctimeMs } = await fs.stat(real);
  const version = `${size} ${mtimeMs} ${ctimeMs}`;
  const handle = await fs.open(real);
  async function read(position: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(length), position });
    return buffer.subarray(0, bytesRead);
  }
  const [start, bytes] = await Promise.all([
    read(0, 3),
    read(page * PAGE_BYTES, whole ? size : PAGE_BYTES + SLACK_BYTES),
  ]).finally(() => handle.close());
  const marked = getBOMEncoding(start);
  const known = marked ?? encoding;
  const name = known ?? "utf-8";
  const last = page === pages - 1;
  const own = bytes.subarray(page && breakAt(bytes, 0, name), last ? undefined : breakAt(bytes, PAGE_BYTES, name));
  try {
    // A log may be read while half a character is written.
    const text = new TextDecoder(name, { fatal: !known }).decode(own, { stream: last && pages > 1 });
    const form = { encoding: known, byteOrderMark: !!marked, crlf: text.includes("\r\n") };
    if (known || !text.includes("\0")) return { text, page, pages, editable, version, form };
  } catch (error) {
    if (error instanceof RangeError) throw new LyraError("bad_arguments", say`${name} is not a known encoding.`);
  }
  throw new LyraError("not_text", say`${shown} is not UTF-8 text. If it is text, choose its encoding.`, {
    field: looksBinary(own) ? undefined : "encoding",
  });
}

/** As `readPage`, but a file that is small enough to read whole is cut between its blocks. */
export async function readMarkdownPage(...[file, part]: Parameters<typeof readPage>): Promise<TextPage> {
  if (file.size > EDITABLE_BYTES) return readPage(file, part);
  const whole = await readPage(file, { ...part, whole: true });
  const pieces = markdownPieces(whole.text);
  const page = Math.min(part.page ?? 0, pieces.length - 1);
  return { ...whole, text: pieces[page] ?? "", page, pages: pieces.length };
}
