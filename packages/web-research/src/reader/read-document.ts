import { clip, mimeTypeOf } from "@lyra/platform";
import { fileKind, mayBeDocument } from "@lyra/platform/file-kind";
import { type DocumentReader, LyraError, say } from "@lyra/tool-schemas";
import { decodeText, readBody } from "../net/body.ts";
import { requireSuccess, type WebResponse } from "../net/guarded-fetch.ts";
import { type ExtractedPage, extractPage } from "./extract-page.ts";

const LARGEST_PAGE = 10 << 20;
const LARGEST_DOCUMENT = 25 << 20;
const LONGEST_DOCUMENT = 4_000_000;
const DOCUMENT_TYPE = /pdf|octet-stream|officedocument|opendocument|msword|ms-excel|epub/;

export interface WebDocument {
  url: URL;
  title: string;
  text: string;
  /** What a reader should know is missing. */
  note?: string;
  /** What stands in front of the content, which was therefore not read. */
  wall?: "scripts" | "sign-in";
}

export interface RenderRequest {
  url: URL;
  /** The private addresses that the person approved. */
  approved: string[];
  signal: AbortSignal;
}

export interface RenderedPage {
  url: URL;
  page: ExtractedPage;
}

/** Reads a page after running its scripts. Throws `unavailable` where that cannot be done. */
export type Render = (request: RenderRequest) => Promise<RenderedPage>;

const NOTES = {
  scripts: "This page shows next to nothing until its JavaScript has run, so it was not read, and is no source.",
  "sign-in": "This is a sign-in page. What lies behind it was not read, so it is no source.",
  hidden: "The page shows next to nothing. This text was hidden in it, as if until a script had run.",
};

export function fromPage(url: URL, page: ExtractedPage): WebDocument {
  const wall = page.needsSignIn ? "sign-in" : page.needsJavaScript ? "scripts" : undefined;
  const note = wall ? NOTES[wall] : page.wasHidden ? NOTES.hidden : undefined;
  return { url, title: page.title, text: page.markdown, note, wall };
}

async function readWith(reader: DocumentReader, bytes: Buffer, signal: AbortSignal): Promise<Omit<WebDocument, "url">> {
  try {
    const { title, text, next_offset, note } = await reader(bytes, {
      name: "This file",
      signal,
      length: LONGEST_DOCUMENT,
    });
    return { title, text, note: next_offset ? "Only its start was read. download_file can save it all." : note };
  } catch (error) {
    if (!(error instanceof LyraError) || signal.aborted) throw error;
    // The reader's own instruction is for a file on this device.
    const code = error.code === "too_large" || error.code === "timeout" ? error.code : "not_text";
    throw new LyraError(code, error.problem, { instruction: "download_file can save it." });
  }
}

/** Turns a response into text for a model, whether it is HTML, a document, JSON or plain text. */
export async function readDocument(
  response: WebResponse,
  signal: AbortSignal,
  reader?: DocumentReader,
): Promise<WebDocument> {
  requireSuccess(response);
  const { url } = response;
  const contentType = response.header("content-type") ?? "";
  const type = mimeTypeOf(contentType)?.essence ?? "";
  const notText = (): LyraError =>
    new LyraError("not_text", say`This is not a page or text (${clip(type || "no type", 100)}).`, {
      instruction: "download_file can save it.",
    });
  if (/^(image|audio|video|font)\/(?!svg)/.test(type)) {
    response.body.destroy();
    throw notText();
  }
  const bytes = await readBody(response, DOCUMENT_TYPE.test(type) ? LARGEST_DOCUMENT : LARGEST_PAGE);
  const start = bytes.toString("utf8", 0, 1024).trimStart();
  if (mayBeDocument(fileKind(bytes)) || type === "message/rfc822") {
    if (!reader) throw notText();
    return { url, ...(await readWith(reader, bytes, signal)) };
  }

  const isHtml = type.includes("html") || (type === "" && start.startsWith("<"));
  const text = await decodeText(bytes, contentType, isHtml || type.includes("xml"));
  if (isHtml) return fromPage(url, await extractPage(text, url.href));
  if (text.slice(0, 8192).includes("\0")) throw notText();
  return { url, title: "", text };
}
