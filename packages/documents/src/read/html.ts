import { applyStyleSheet, parseHtml, readStyleSheet, removeHidden, render } from "@lyra/platform/html";
import { heading, joinBlocks, oneLine, pictureMark } from "@lyra/platform/markdown";
import { findAll, findOne, textContent } from "domutils";
import { decodeBuffer } from "encoding-sniffer";
import type { Parts, Reading } from "./part.ts";

/** Finds a picture or a style sheet that a page refers to, if it lies in the same book or message. */
type Resources = (address: string) => (() => Promise<Buffer> | Buffer) | undefined;

function embedded(address: string): ReturnType<Resources> {
  const [start, isBase64] = /^data:[^,]*?(;base64)?,/i.exec(address.slice(0, 200)) ?? [];
  if (!start) return undefined;
  return () =>
    isBase64 ? Buffer.from(address.slice(start.length), "base64") : Buffer.from(address.slice(start.length));
}

/** All of a page as Markdown. Unlike the web's reader it picks no article out: a saved page may be a bill. */
export async function htmlText(
  html: string,
  reading: Reading,
  resources?: Resources,
): Promise<{ title: string; text: string }> {
  const { page } = parseHtml(html, { isFile: true });
  const title = oneLine(textContent((/<title/i.test(html) && findOne(({ name }) => name === "title", page)) || []));
  const links = resources
    ? findAll(({ name, attribs }) => name === "link" && /^stylesheet$/i.test(attribs.rel ?? ""), page)
    : [];
  const sheets = await Promise.all(links.map(({ attribs }) => resources?.(attribs.href ?? "")?.() ?? ""));
  applyStyleSheet(page, readStyleSheet(page, sheets.some(Boolean) ? sheets.join("\n") : undefined));
  removeHidden(page);
  function picture(source: string, description: string): string {
    const load = embedded(source) ?? resources?.(source);
    return load ? reading.picture({ load, description }) : pictureMark(description);
  }
  return { title, text: render(page, { picture }) };
}

export const decodeHtml = (bytes: Buffer): string => decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 4096 });

export async function* readHtml(bytes: Buffer, reading: Reading): Parts {
  const { title, text } = await htmlText(decodeHtml(bytes), reading);
  reading.facts.title = title;
  yield { text: title && !text.includes(title) ? joinBlocks([heading(1, title), text]) : text };
}
