import { LyraError } from "@lyra/tool-schemas";
import { clip, mimeTypeOf } from "@lyra/tool-schemas/internal";
import { decodeText, readBody } from "../net/body.ts";
import { requireSuccess, type WebResponse } from "../net/guarded-fetch.ts";
import { extractPage } from "./extract-page.ts";
import { readPdf } from "./read-pdf.ts";

const LARGEST_PAGE = 10 << 20;
const LARGEST_PDF = 25 << 20;

export interface WebDocument {
  url: URL;
  title: string;
  text: string;
  /** What a reader should know is missing. */
  note?: string;
}

/** Turns a response into text for a model, whether it is HTML, PDF, JSON or plain text. */
export async function readDocument(response: WebResponse, signal: AbortSignal): Promise<WebDocument> {
  requireSuccess(response);
  const { url } = response;
  const contentType = response.header("content-type") ?? "";
  const type = mimeTypeOf(contentType)?.essence ?? "";
  const notText = (): LyraError =>
    new LyraError(
      "not_text",
      `This is not a page or text (${clip(type || "no type", 100)}). download_file can save it.`,
    );
  if (/^(image|audio|video|font)\/(?!svg)/.test(type)) {
    response.body.destroy();
    throw notText();
  }
  const bytes = await readBody(response, /pdf|octet-stream/.test(type) ? LARGEST_PDF : LARGEST_PAGE);
  const start = bytes.toString("utf8", 0, 1024).trimStart();
  if (start.startsWith("%PDF-")) return { url, ...(await readPdf(bytes, signal)) };

  const isHtml = type.includes("html") || (type === "" && start.startsWith("<"));
  const text = await decodeText(bytes, contentType, isHtml || type.includes("xml"));
  if (isHtml) {
    const { title, markdown, needsJavaScript } = await extractPage(text, url.href);
    const note = "This page needs JavaScript, which is not run, so its content may be missing. Try another source.";
    return { url, title, text: markdown, ...(needsJavaScript && { note }) };
  }
  if (text.slice(0, 8192).includes("\0")) throw notText();
  return { url, title: "", text };
}
