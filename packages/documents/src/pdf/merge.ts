import fs from "node:fs";
import { formatBytes } from "@lyra/platform";
import { Refusal } from "../parser/protocol.ts";
import { drawMissing } from "./appearance.ts";
import { isSigned, type OpenPdf, openPdf, withPage } from "./document.ts";
import { openPdfium } from "./pdfium.ts";
import { LARGEST_SAVED, save } from "./save.ts";

const WIDGET = 20;
const AS_ON_SCREEN = 0;
const MOST_PAGES = 10_000;

export interface MergeSource {
  /** As messages name it. */
  name: string;
  /** Its bytes or its path. Of a file, only the pages that are taken are read. */
  pdf: Uint8Array | string;
  /** Ranges that count from 1, in the order wanted. */
  pages?: [number, number][];
  /** Quarter turns clockwise. */
  turns: number;
}

export interface Merged {
  bytes: Uint8Array;
  /** For each source, how many pages came from it, and what of it is not in the new file. */
  sources: { pages: number; lost: Loss[] }[];
}

export type Loss = "signature" | "form" | "bookmarks" | "attachments";

function pageIndexes(ranges: [number, number][], total: number): number[] {
  return ranges.flatMap(([first, given]) => {
    const last = Number.isFinite(given) ? given : total;
    if (first > total || last > total)
      throw new Refusal("bad_arguments", `has ${total} page(s). Give pages from 1 to ${total}.`);
    return Array.from({ length: last - first + 1 }, (_, at) => first - 1 + at);
  });
}

function lossesOf(pdf: OpenPdf): Loss[] {
  const { pdfium, document } = pdf;
  const has: Record<Loss, boolean> = {
    signature: isSigned(pdf),
    form: pdfium.FPDF_GetFormType(document) > 0,
    bookmarks: pdfium.FPDFBookmark_GetFirstChild(document, 0) !== 0,
    attachments: pdfium.FPDFDoc_GetAttachmentCount(document) > 0,
  };
  return (Object.keys(has) as Loss[]).filter((loss) => has[loss]);
}

/** A field cannot leave its form, so what it shows becomes part of the page. */
function flattenFields(pdf: OpenPdf, page: number): void {
  const { pdfium } = pdf;
  const kinds = Array.from({ length: pdfium.FPDFPage_GetAnnotCount(page) }, (_, at) => {
    const annotation = pdfium.FPDFPage_GetAnnot(page, at);
    const kind = pdfium.FPDFAnnot_GetSubtype(annotation);
    pdfium.FPDFPage_CloseAnnot(annotation);
    return kind;
  });
  if (!kinds.includes(WIDGET)) return;
  drawMissing(pdf, page);
  pdfium.FPDFPage_Flatten(page, AS_ON_SCREEN);
}

/** Counts what is read against `room`, since all of it stays in memory. */
async function withSource<Result>(
  source: MergeSource["pdf"],
  room: { bytes: number },
  use: (pdf: OpenPdf) => Result,
): Promise<Result> {
  const file = typeof source === "string" ? fs.openSync(source, "r") : undefined;
  let pdf: OpenPdf | undefined;
  function read(into: Buffer, position: number): boolean {
    // Opening a damaged file reads all of it, and keeps nothing.
    if (pdf) room.bytes -= into.length;
    if (room.bytes < 0) return false;
    if (file !== undefined) return fs.readSync(file, into, 0, into.length, position) === into.length;
    into.set((source as Uint8Array).subarray(position, position + into.length));
    return true;
  }
  try {
    pdf = await openPdf({ size: file === undefined ? source.length : fs.fstatSync(file).size, read });
    return use(pdf);
  } finally {
    pdf?.close();
    if (file !== undefined) fs.closeSync(file);
  }
}

function append(target: number, pdf: OpenPdf, { pages, turns }: MergeSource): Merged["sources"][number] {
  const { pdfium, document } = pdf;
  const start = pdfium.FPDF_GetPageCount(target);
  const indexes = pageIndexes(pages ?? [[1, Number.POSITIVE_INFINITY]], pdfium.FPDF_GetPageCount(document));
  if (start + indexes.length > MOST_PAGES)
    throw new Refusal("too_large", `takes the new PDF past ${MOST_PAGES} pages. Make several.`);
  const lost = lossesOf(pdf);
  if (lost.includes("form")) for (const index of indexes) withPage(pdf, index + 1, (page) => flattenFields(pdf, page));
  const list = pdfium.allocate(indexes.length * 4);
  pdfium.heap().set(new Uint8Array(Int32Array.from(indexes).buffer), list);
  const isCopied = pdfium.FPDF_ImportPagesByIndex(target, document, list, indexes.length, start);
  pdfium.free(list);
  if (!isCopied) throw new Error("a page cannot be copied");
  for (const at of turns ? indexes.keys() : [])
    withPage({ pdfium, document: target }, start + at + 1, (page) =>
      pdfium.FPDFPage_SetRotation(page, (pdfium.FPDFPage_GetRotation(page) + turns) % 4),
    );
  return { pages: indexes.length, lost };
}

/** The parser's job: one PDF of the pages of several. A refusal goes on from the new file's name. */
export async function merge(sources: MergeSource[]): Promise<Merged> {
  const pdfium = await openPdfium();
  const target = pdfium.FPDF_CreateNewDocument();
  try {
    const taken: Merged["sources"] = [];
    const room = { bytes: LARGEST_SAVED };
    const tooLarge = new Refusal(
      "too_large",
      `takes it past ${formatBytes(LARGEST_SAVED)}. Make several PDFs, or use a command such as qpdf.`,
    );
    for (const source of sources) {
      try {
        taken.push(await withSource(source.pdf, room, (pdf) => append(target, pdf, source)));
        if (room.bytes < 0) throw tooLarge;
      } catch (error) {
        const damaged = new Refusal("failed", "is damaged or cut short. Get a whole copy.");
        const refusal = room.bytes < 0 ? tooLarge : error instanceof Refusal ? error : damaged;
        throw new Refusal(refusal.code, `was not made: ${source.name} ${refusal.message}`);
      }
    }
    return { bytes: save(pdfium, target), sources: taken };
  } finally {
    pdfium.FPDF_CloseDocument(target);
  }
}
