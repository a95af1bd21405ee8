import { heading, joinBlocks, oneLine } from "@lyra/platform/markdown";
import PostalMime, { type Address } from "postal-mime";
import { readAttachment } from "./attachment.ts";
import { htmlText } from "./html.ts";
import type { Parts, Reading } from "./part.ts";

const named = (addresses: (Address | undefined)[] = []): string =>
  addresses
    .flatMap((each) => each?.group ?? each ?? [])
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
    .join(", ");

/** A message, and then each attachment that is a document or a text. */
export async function* readEml(bytes: Buffer, reading: Reading): Parts {
  const mail = await PostalMime.parse(bytes.subarray(bytes.toString("hex", 0, 3) === "efbbbf" ? 3 : 0));
  reading.facts.title = mail.subject;
  const date = mail.headers.find(({ key }) => key === "date")?.value;
  const headers = Object.entries({ From: named([mail.from]), To: named(mail.to), Cc: named(mail.cc), Date: date })
    .flatMap(([name, value]) => (value ? `${name}: ${oneLine(value)}` : []))
    .join("\n");
  const shown = new Set<unknown>();
  function resources(address: string): (() => Buffer) | undefined {
    const found = mail.attachments.find(({ contentId }) => `cid:${contentId?.replace(/^<|>$/g, "")}` === address);
    shown.add(found);
    return found && (() => Buffer.from(found.content as ArrayBuffer));
  }
  // The HTML keeps tables, and its plain twin is often only a line that says to look there.
  const body =
    (mail.html && (await htmlText(mail.html, reading, resources)).text) ||
    (mail.text ?? "").replaceAll("\r\n", "\n").trim();
  yield { text: joinBlocks([mail.subject ? heading(1, mail.subject) : "", headers, body]) };
  for (const { filename, mimeType, content } of mail.attachments.filter((each) => !shown.has(each))) {
    yield { text: "\n\n" };
    yield* readAttachment(filename ?? mimeType, Buffer.from(content as ArrayBuffer), reading);
  }
}
