import { buffer } from "node:stream/consumers";
import { clip } from "@lyra/platform";
import type { FetchMessageObject, MessageStructureObject } from "imapflow";
import type { Imap } from "./imap.ts";
import { bodyOf, idOf } from "./parts.ts";
import { undeclaredCharset } from "./undeclared-charset.ts";

export const LONGEST_FOR_SCRIPT = 25 << 20;
const FOR_MODEL = { characters: 50_000, partBytes: 1024 * 1024, parts: 20 };
const FOR_SCRIPT = { characters: LONGEST_FOR_SCRIPT, partBytes: LONGEST_FOR_SCRIPT, parts: 1000 };
// A longer plain part is the message itself.
const LONGEST_STUB = 2000;
// Struck-out, raised or lowered text, which a plain alternative runs together with the rest.
const MARKED = /~~|\[Inserted: |[⁰¹²³⁴-₎]|[_^]\(/;

interface Body {
  text: string;
  note?: string;
}

async function readParts(
  { client }: Imap,
  message: FetchMessageObject,
  parts: MessageStructureObject[],
  most: typeof FOR_MODEL,
): Promise<Body> {
  let text = "";
  for (const [index, part] of parts.entries()) {
    const { content, meta } = await client.download(String(message.uid), idOf(part), {
      uid: true,
      maxBytes: most.partBytes,
      chunkSize: 256 * 1024,
    });
    const bytes = content ? await buffer(content) : Buffer.alloc(0);
    // The library has turned a charset that the part names into UTF-8. ASCII is what a mailer writes by default.
    const named = meta?.charset && !/ascii/.test(meta.charset) ? "utf-8" : undefined;
    const inherited = named ?? undeclaredCharset(bytes, message);
    const { readable, cut } =
      part.type === "text/html"
        ? (await import("./html-text.ts")).htmlToText(bytes, named, inherited)
        : { readable: new TextDecoder(inherited).decode(bytes), cut: false };
    text = `${text}\n\n${readable.replaceAll("\r\n", "\n")}`.trim();
    if (
      cut ||
      text.length > most.characters ||
      bytes.length >= most.partBytes ||
      (index + 1 === most.parts && parts.length > most.parts)
    ) {
      const rest = clip(parts.slice(index).map(idOf).join(", "), 200);
      return {
        text: clip(text, most.characters),
        note: `The text was cut. For the rest, download attachment_id ${rest}.`,
      };
    }
  }
  const unreadable = text.includes("\ufffd") && {
    note: "Some characters are lost: the message does not name their charset.",
  };
  return { text, ...unreadable };
}

/** Runs of letters and digits, without links. A Chinese or Japanese character counts as a word. */
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\b\w+:\/\/\S+/g, "")
    .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? [];

/** A true alternative says what the HTML says, in whatever words a stub points to it. */
function isStub(plain: string, html: string): boolean {
  const [said, all] = [new Set(wordsOf(plain)), [...new Set(wordsOf(html))]];
  return all.filter((word) => said.has(word)).length < all.length / 2;
}

/** Fetches only the parts that hold the text: the plain ones, unless they stand in for the HTML or lose its marks. */
export async function readBody(imap: Imap, message: FetchMessageObject, isWhole = false): Promise<Body> {
  const most = isWhole ? FOR_SCRIPT : FOR_MODEL;
  const { bodyStructure = { type: "text/plain" } } = message;
  const [plainParts, htmlParts] = [bodyOf(bodyStructure, "text/plain"), bodyOf(bodyStructure, "text/html")];
  const plain = await readParts(imap, message, plainParts, most);
  if (htmlParts.every((part) => plainParts.includes(part))) return plain;
  const html = await readParts(imap, message, htmlParts, most);
  const standsIn = plain.text.length <= LONGEST_STUB && isStub(plain.text, html.text);
  return !plain.text || standsIn || MARKED.test(html.text) ? html : plain;
}
