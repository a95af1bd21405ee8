import { isUtf8 } from "node:buffer";
import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Splice } from "./lines.ts";

/** A file's bytes, read as text. */
export interface TextFile {
  /** Without the byte order mark. */
  text: string;
  /** The text and the bytes after `splices`, which are in order. Every byte outside them stays as it was. */
  spliced(splices: Splice[]): { text: string; bytes: Buffer };
}

interface Codec {
  /** Nothing, for bytes that are not valid. */
  decode(bytes: Buffer): string | undefined;
  encode(text: string): Buffer;
  /** How many of `bytes` spell `start`, with which their text begins. */
  measure(bytes: Buffer, start: string): number;
}

// UTF-32LE comes first, since its mark starts like that of UTF-16LE.
const MARKS = Object.entries({
  "utf-32le": [0xff, 0xfe, 0, 0],
  "utf-32be": [0, 0, 0xfe, 0xff],
  "utf-16le": [0xff, 0xfe],
  "utf-16be": [0xfe, 0xff],
  "utf-8": [0xef, 0xbb, 0xbf],
}).map(([encoding, bytes]) => ({ encoding, bytes: Buffer.from(bytes) }));

export function byteOrderMark(bytes: Buffer): { encoding: string; bytes: Buffer } | undefined {
  return MARKS.find((mark) => mark.bytes.every((byte, index) => bytes[index] === byte));
}

const plainName = (encoding: string): string => encoding.toLowerCase().replace(/[^a-z\d]/g, "");

const UTF8: Codec = {
  decode: (bytes) => (isUtf8(bytes) ? bytes.toString() : undefined),
  encode: (text) => Buffer.from(text),
  measure: (_bytes, start) => Buffer.byteLength(start),
};

async function codecFor(encoding: string): Promise<Codec> {
  const name = plainName(encoding);
  if (/^utf8(sig|bom)?$/.test(name)) return UTF8;
  const { default: iconv } = await import("iconv-lite");
  // These have no fixed bytes for a character, or no known byte order.
  if (/^(base64|hex|.*utf7.*|utf16|utf32|ucs4)$/.test(name) || !iconv.encodingExists(name)) {
    throw new LyraError(
      "bad_arguments",
      say`encoding "${clip(encoding, 40)}" cannot be used. Give one such as gbk, big5, shift_jis, windows-1252, utf-16le or utf-16be.`,
    );
  }
  const encode = (text: string): Buffer => iconv.encode(text, name);
  const read = (bytes: Buffer): string => iconv.decode(bytes, name, { stripBOM: false });
  return {
    encode,
    decode(bytes) {
      const text = read(bytes);
      const suspect = text.includes("\uFFFD") || /^(utf|ucs)/.test(name);
      return suspect && !encode(text).equals(bytes) ? undefined : text;
    },
    measure(bytes, start) {
      const spells = (length: number): boolean => read(bytes.subarray(0, length)).startsWith(start);
      const usual = encode(start).length;
      if (read(bytes.subarray(0, usual)) === start) return usual;
      // Some characters have a second spelling of another length. None takes more than four bytes.
      let [low, high] = [0, Math.min(bytes.length, start.length * 4)];
      while (low < high) {
        const middle = Math.floor((low + high) / 2);
        if (spells(middle)) high = middle;
        else low = middle + 1;
      }
      return low;
    },
  };
}

/** The text of `bytes`: by their byte order mark, else by `encoding`, else as UTF-8. Nothing if they are not that. */
export async function decodeText(bytes: Buffer, encoding?: string): Promise<TextFile | undefined> {
  const stated = encoding?.trim() || undefined;
  const mark = byteOrderMark(bytes) ?? markForNewFile(bytes, stated);
  const name = mark?.encoding ?? stated ?? "utf-8";
  const codec = await codecFor(name);
  const body = bytes.subarray(mark?.bytes.length);
  // NULs are valid UTF-8, but mean a binary file or UTF-16 without its mark.
  const text = !mark && !stated && body.includes(0) ? undefined : codec.decode(body);
  if (text === undefined) return;

  function spliced(old: string, splices: Splice[]): { text: string; bytes: Buffer } {
    const parts = mark ? [mark.bytes] : [];
    let [result, rest, kept] = ["", body, 0];
    for (const splice of splices) {
      const added = mark && splice.start === 0 ? splice.text.replace(/^\uFEFF/, "") : splice.text;
      const untouched = old.slice(kept, splice.start);
      const length = codec.measure(rest, untouched);
      parts.push(rest.subarray(0, length), codec.encode(added));
      rest = rest.subarray(length);
      rest = rest.subarray(codec.measure(rest, old.slice(splice.start, splice.end)));
      result += untouched + added;
      kept = splice.end;
    }
    result += old.slice(kept);
    const whole = Buffer.concat([...parts, rest]);
    if (codec.decode(whole.subarray(mark?.bytes.length)) !== result) throw unencodable(splices, codec, name);
    return { text: result, bytes: whole };
  }
  return { text, spliced: (splices) => spliced(text, splices) };
}

/** A new UTF-16 or UTF-32 file gets a mark, without which nothing could tell its encoding later. */
function markForNewFile(bytes: Buffer, encoding = ""): ReturnType<typeof byteOrderMark> {
  const name = plainName(encoding);
  if (bytes.length > 0 || !/^utf(16|32)/.test(name)) return;
  return MARKS.find((mark) => plainName(mark.encoding).startsWith(name));
}

function unencodable(splices: Splice[], codec: Codec, encoding: string): LyraError {
  const characters = new Set(splices.map((splice) => splice.text).join(""));
  const lost = [...characters].find((character) => codec.decode(codec.encode(character)) !== character);
  const problem = lost
    ? say`cannot hold ${JSON.stringify(lost)}`
    : say`would have a character cut in two by this change`;
  return new LyraError("bad_arguments", say`The file's encoding, ${encoding}, ${problem}. Use other text.`);
}

/** As `decodeText`, but throws `not_text`. */
export async function requireText(bytes: Buffer, shown: string, encoding?: string): Promise<TextFile> {
  const file = await decodeText(bytes, encoding);
  if (file) return file;
  throw new LyraError(
    "not_text",
    say`${shown} is not valid ${byteOrderMark(bytes)?.encoding ?? (encoding || say`UTF-8`)} text. If it is text, give its encoding in the encoding argument, such as gbk, shift_jis, windows-1252 or utf-16le.`,
  );
}
