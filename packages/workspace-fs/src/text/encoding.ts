import { isUtf8 } from "node:buffer";
import { LyraError } from "@lyra/tool-schemas";
import { clip } from "@lyra/tool-schemas/internal";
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
  /** Makes a function from rising offsets in the text to offsets in its bytes. */
  locator(bytes: Buffer, text: string): (offset: number) => number;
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
  locator(_bytes, text) {
    let [characters, position] = [0, 0];
    return (offset) => {
      position += Buffer.byteLength(text.slice(characters, offset));
      characters = offset;
      return position;
    };
  },
};

async function codecFor(encoding: string): Promise<Codec> {
  const name = plainName(encoding);
  if (/^utf8(sig|bom)?$/.test(name)) return UTF8;
  const { default: iconv } = await import("iconv-lite");
  // These have no fixed bytes for a character, or no known byte order.
  if (/^(base64|hex|.*utf7.*|utf16|utf32|ucs4)$/.test(name) || !iconv.encodingExists(name)) {
    throw new LyraError(
      "bad_arguments",
      `encoding "${clip(encoding, 40)}" cannot be used. Give one such as gbk, big5, shift_jis, windows-1252, utf-16le or utf-16be.`,
    );
  }
  const encode = (text: string): Buffer => iconv.encode(text, name);
  return {
    encode,
    decode(bytes) {
      const text = iconv.decode(bytes, name, { stripBOM: false });
      const suspect = text.includes("\uFFFD") || /^(utf|ucs)/.test(name);
      return suspect && !encode(text).equals(bytes) ? undefined : text;
    },
    // Some characters have two spellings in bytes, so offsets come from decoding the file's own.
    locator(bytes) {
      const decoder = iconv.getDecoder(name, { stripBOM: false });
      let [characters, position] = [0, 0];
      return (offset) => {
        while (characters < offset && position < bytes.length) {
          // A byte gives one character at most, and up to three may be waiting, so this cannot overshoot.
          const next = position + Math.max(1, offset - characters - 4);
          characters += decoder.write(bytes.subarray(position, next)).length;
          position = next;
        }
        return position;
      };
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
    const locate = codec.locator(body, old);
    const parts: Buffer[] = [];
    let [result, kept] = ["", 0];
    for (const splice of splices) {
      const added = mark && splice.start === 0 ? splice.text.replace(/^\uFEFF/, "") : splice.text;
      parts.push(body.subarray(locate(kept), locate(splice.start)), codec.encode(added));
      result += old.slice(kept, splice.start) + added;
      kept = splice.end;
    }
    result += old.slice(kept);
    const whole = Buffer.concat([mark?.bytes ?? Buffer.alloc(0), ...parts, body.subarray(locate(kept))]);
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
  const problem = lost ? `cannot hold ${JSON.stringify(lost)}` : "would have a character cut in two by this change";
  return new LyraError("bad_arguments", `The file's encoding, ${encoding}, ${problem}. Use other text.`);
}

/** As `decodeText`, but throws `not_text`. */
export async function requireText(bytes: Buffer, shown: string, encoding?: string): Promise<TextFile> {
  const file = await decodeText(bytes, encoding);
  if (file) return file;
  throw new LyraError(
    "not_text",
    `${shown} is not valid ${byteOrderMark(bytes)?.encoding ?? (encoding || "UTF-8")} text. If it is text, give its encoding in the encoding argument, such as gbk, shift_jis, windows-1252 or utf-16le.`,
  );
}
