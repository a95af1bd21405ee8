import { clip } from "@lyra/platform";
import type { FetchMessageObject, MessageStructureObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import type { Imap } from "./imap.ts";
import { bodyOf, idOf } from "./parts.ts";
import { decoderFor, undeclaredCharset } from "./undeclared-charset.ts";

const LONGEST_SNIPPET = 140;
// A page's words may start only after much markup.
const BYTES = { plain: 1024, html: 24 * 1024 };
// Links, the marks of Markdown, and the invisible characters that newsletters pad their first line with.
const NOISE = /\]\([^)]*\)|<?https?:\/\/\S+|\[Picture[^\]]*\]|[[\]|#*]|[-=_]{3,}|[\u00ad\u200b-\u200f\ufeff]|\u034f/g;

async function snippetOf(message: FetchMessageObject, part: MessageStructureObject, start: Buffer): Promise<string> {
  const { default: PostalMime } = await import("postal-mime");
  const encoding = /^(base64|quoted-printable)$/.test(part.encoding ?? "") ? part.encoding : "binary";
  const head = `Content-Type: application/octet-stream\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n`;
  const { attachments } = await PostalMime.parse(Buffer.concat([Buffer.from(head), start]));
  const bytes = Buffer.from((attachments[0]?.content as ArrayBuffer | undefined) ?? new ArrayBuffer(0));
  const label = part.parameters?.charset;
  const named = decoderFor(label)?.encoding ?? (/^utf-?8$/i.test(label ?? "") ? "utf-8" : undefined);
  const charset = named ?? undeclaredCharset(bytes, message);
  const text =
    part.type === "text/html"
      ? (await import("./html-text.ts")).htmlToText(bytes, named, charset).readable
      : new TextDecoder(charset).decode(bytes, { stream: true });
  return clip(text.replace(NOISE, "").replace(/\s+/g, " ").trim(), LONGEST_SNIPPET);
}

/** The first words of each message, by uid. Messages whose text lies in the same part share a command. */
export async function fetchSnippets(imap: Imap, messages: FetchMessageObject[]): Promise<Map<number, string>> {
  const texts = messages.flatMap((message) => {
    const [part] = bodyOf(message.bodyStructure ?? { type: "text/plain" }, "text/plain");
    return part
      ? { message, part, key: idOf(part), maxLength: BYTES[part.type === "text/html" ? "html" : "plain"] }
      : [];
  });
  const snippets = new Map<number, string>();
  for (const group of Map.groupBy(texts, ({ key, maxLength }) => `${key} ${maxLength}`).values()) {
    const { key = "1", maxLength } = group[0] ?? {};
    // In lots, so that a long list never holds all its markup at once.
    for (let at = 0; at < group.length; at += 500) {
      const lot = new Map(group.slice(at, at + 500).map((text) => [text.message.uid, text]));
      for (const { uid, bodyParts } of await fetchUids(imap, [...lot.keys()], { bodyParts: [{ key, maxLength }] })) {
        const [start] = bodyParts?.values() ?? [];
        const text = lot.get(uid);
        if (text && start) snippets.set(uid, await snippetOf(text.message, text.part, start));
      }
    }
  }
  return snippets;
}
