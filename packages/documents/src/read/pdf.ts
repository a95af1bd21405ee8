import { Refusal } from "../parser/protocol.ts";
import { type Attachment, annotationsOf, attachmentOf } from "../pdf/annotations.ts";
import { type OpenPdf, openPdf, withPage } from "../pdf/document.ts";
import { draw } from "../pdf/draw.ts";
import type { Box } from "../pdf/geometry.ts";
import { pageText } from "../pdf/page.ts";
import type { TableMemory } from "../pdf/tables.ts";
import { readAttachment } from "./attachment.ts";
import { chosenPages, type Part, type Parts, type Reading } from "./part.ts";

const AS_ON_SCREEN = 0;
const PROBLEMS = {
  scan: "[This page is a picture.]",
  unreadable: "[This page's font does not say which letters it draws, so it can be read only as a picture.]",
};

/** What stamps, signatures and buttons show, less what is `known`. It is only drawn, so it is pressed into the page first. */
function shownByAnnotations(pdf: OpenPdf, number: number, known: string): string {
  withPage(pdf, number, (page) => pdf.pdfium.FPDFPage_Flatten(page, AS_ON_SCREEN));
  const { text } = withPage(pdf, number, (page) => pageText(pdf.pdfium, page, { memory: { columns: [] } }));
  const wordsIn = (line: string): string[] => line.match(/[\p{L}\d]{2,}/gu) ?? [];
  const words = new Set(wordsIn(known));
  const lines = text.split(/\n| ?\| ?/).filter((line) => wordsIn(line).some((word) => !words.has(word)));
  return lines.length > 0 ? `Also shown:\n${lines.join("\n")}` : "";
}

/** Adds the files that are attached to the page to `attachments`. */
function readPage(
  pdf: OpenPdf,
  number: number,
  reading: Reading,
  memory: TableMemory,
  attachments: Attachment[],
): Part {
  const { pdfium } = pdf;
  const drawn = (side: number, part?: Box) => withPage(pdf, number, (page) => draw(pdfium, page, side, part));
  const picture = (part?: Box, description?: string): string =>
    reading.picture({ page: number, description, load: (side) => drawn(side, part) });
  const found = withPage(pdf, number, (page) => {
    if (!page) return undefined;
    const annotations = annotationsOf(pdf, page);
    return { ...annotations, ...pageText(pdfium, page, { annotations, memory, picture }) };
  });
  const part = (body: string): Part => ({ text: `## Page ${number}\n\n${body}\n\n`, place: { page: number } });
  if (!found) return part("[This page is damaged, and cannot be read.]");
  const { text, comments, problem, mayShowText } = found;
  attachments.push(...found.attachments);
  const blocks = [text, comments.length > 0 && ["Comments:", ...new Set(comments)].join("\n- ")];
  if (mayShowText) blocks.push(shownByAnnotations(pdf, number, blocks.join(" ")));
  if (problem) blocks.push(PROBLEMS[problem]);
  const body = blocks.filter(Boolean).join("\n\n") || "[This page is blank.]";
  return problem ? { ...part(body), draw: drawn } : part(body);
}

export async function* readPdf(bytes: Buffer, reading: Reading): Parts {
  const locked = reading.password ? "does not open with that password" : "is locked with a password";
  const ifLocked = new Refusal("bad_arguments", `${locked}.`, {
    field: "password",
    instruction: "Give it to read_document as password.",
  });
  const pdf = await openPdf(reading.pdf ?? bytes, reading.password, ifLocked);
  const { pdfium, document } = pdf;
  try {
    reading.facts.title = pdfium.text((into, size) => pdfium.FPDF_GetMetaText(document, "Title", into, size));
    const total = pdfium.FPDF_GetPageCount(document);
    const numbers = chosenPages(reading, total);
    const attachments = Array.from({ length: pdfium.FPDFDoc_GetAttachmentCount(document) }, (_, at) =>
      attachmentOf(pdfium, pdfium.FPDFDoc_GetAttachment(document, at)),
    );
    if (attachments.length > 0)
      yield {
        text: `[Attached files, which follow page ${total}: ${attachments.map(({ name }) => name).join(", ")}]\n\n`,
      };
    const memory: TableMemory = { columns: [] };
    for (const number of numbers) yield readPage(pdf, number, reading, memory, attachments);
    if (reading.pages && !numbers.includes(total)) return;
    for (const { name, bytes } of attachments) {
      yield* readAttachment(name, bytes(), reading);
      yield { text: "\n\n" };
    }
  } finally {
    pdf.close();
  }
}
