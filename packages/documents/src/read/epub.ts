import { heading, oneLine, spacer } from "@lyra/platform/markdown";
import { Refusal } from "../parser/protocol.ts";
import { decodeHtml, htmlText } from "./html.ts";
import { type Package, partName } from "./package.ts";
import type { Parts, Reading } from "./part.ts";
import { findAll, textOf } from "./tree.ts";

export async function* readEpub(zip: Package, reading: Reading): Parts {
  const { facts } = reading;
  const main = findAll(await zip.xml("META-INF/container.xml"), "rootfile")[0]?.attributes["full-path"] ?? "";
  if (!zip.has(main)) throw new Error("its list of chapters is missing");
  const book = await zip.xml(main);
  const files = new Map(findAll(book, "item").map(({ attributes: { id, href = "" } }) => [id, partName(main, href)]));
  const chapters = findAll(book, "itemref").flatMap(({ attributes }) => files.get(attributes.idref) ?? []);
  // Many free books scramble their fonts, and only those.
  const scrambled = findAll(await zip.xml("META-INF/encryption.xml"), "CipherReference");
  if (scrambled.some(({ attributes }) => chapters.includes(attributes.URI ?? "")))
    throw new Refusal("failed", "is locked with DRM. Only the app that it was bought for can open it.");
  const spaced = spacer();
  facts.title = oneLine(textOf(findAll(book, "title")[0]));
  const authors = findAll(book, "creator").map(textOf).join(", ");
  yield { text: spaced(facts.title && heading(1, facts.title)) + spaced(authors) };
  for (const chapter of chapters) {
    const resources = (address: string): (() => Promise<Buffer>) | undefined =>
      zip.has(partName(chapter, address)) ? () => zip.bytes(partName(chapter, address)) : undefined;
    const text = zip.has(chapter)
      ? (await htmlText(decodeHtml(await zip.bytes(chapter)), reading, resources)).text
      : "[A chapter is missing from the file.]";
    yield { text: spaced(text) };
  }
}
