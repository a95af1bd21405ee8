import { Refusal } from "../parser/protocol.ts";
import { chosenPages, type Part, type Parts, type Pixels, type Reading } from "./part.ts";
import { annotationsOf, shownByAnnotations } from "./pdf-annotations.ts";
import { pageText } from "./pdf-text.ts";
import { openPdfium, type Pdfium } from "./pdfium.ts";

const WRONG_PASSWORD = 4;
const UNKNOWN_LOCK = 5;
const IMAGE_OBJECT = 3;
const WITH_ANNOTATIONS_AS_RGBA = 0x01 | 0x10;
// A scanner's app may stamp its name, or a page number, on the picture.
const LONGEST_STAMP = 60;

function unopened(pdfium: Pdfium, password?: string): Error {
  const code = pdfium.FPDF_GetLastError();
  if (code === UNKNOWN_LOCK)
    return new Refusal(
      "failed",
      "is locked with a certificate or DRM. Print it to a new PDF in the app that opens it.",
    );
  if (code !== WRONG_PASSWORD) return new Error("not a whole PDF");
  const problem = password ? "does not open with that password" : "is locked with a password";
  return new Refusal("bad_arguments", `${problem}. Give it to read_document as password.`, "password");
}

function draw(pdfium: Pdfium, page: number, longestSide: number): Pixels {
  const sides = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
  const [width = 1, height = 1] = sides.map((side) => Math.round((side / Math.max(...sides)) * longestSide) || 1);
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 1);
  pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS_AS_RGBA);
  const address = pdfium.FPDFBitmap_GetBuffer(bitmap);
  const data = new Uint8Array(pdfium.heap().subarray(address, address + width * height * 4));
  pdfium.FPDFBitmap_Destroy(bitmap);
  return { width, height, data };
}

/** Whether one picture covers most of the page. */
function isPhotographed(pdfium: Pdfium, page: number): boolean {
  const area = pdfium.FPDF_GetPageWidthF(page) * pdfium.FPDF_GetPageHeightF(page);
  const box = pdfium.allocate(16);
  const side = (at: number): number => pdfium.heap().readFloatLE(box + at + 8) - pdfium.heap().readFloatLE(box + at);
  const found = Array.from({ length: pdfium.FPDFPage_CountObjects(page) }, (_, at) =>
    pdfium.FPDFPage_GetObject(page, at),
  )
    .filter((object) => pdfium.FPDFPageObj_GetType(object) === IMAGE_OBJECT)
    .some(
      (image) => pdfium.FPDFPageObj_GetBounds(image, box, box + 4, box + 8, box + 12) && side(0) * side(4) > area / 2,
    );
  pdfium.free(box);
  return found;
}

function pagePart(pdfium: Pdfium, document: number, form: number, page: number, number: number): Part {
  const part = (body: string): Part => ({ text: `## Page ${number}\n\n${body}\n\n`, place: { page: number } });
  if (!page) return part("[This page is damaged, and cannot be read.]");
  const text = pageText(pdfium, page);
  const { lines, mayShowText } = annotationsOf(pdfium, form, page);
  const known = [text, lines.join("\n")].filter(Boolean).join("\n\n");
  const rest = mayShowText ? shownByAnnotations(pdfium, document, number - 1, known) : "";
  const body = [known, rest].filter(Boolean).join("\n\n");
  const isScan = text
    ? text.length <= LONGEST_STAMP && isPhotographed(pdfium, page)
    : pdfium.FPDFPage_CountObjects(page) > 0;
  if (!isScan) return part(body || "[This page is blank.]");
  return { ...part(`${body}\n\n[This page is a picture.]`.trimStart()), draw: (side) => draw(pdfium, page, side) };
}

export async function* readPdf(bytes: Buffer, reading: Reading): Parts {
  const pdfium = await openPdfium();
  const address = pdfium.allocate(bytes.length);
  pdfium.heap().set(bytes, address);
  const document = pdfium.FPDF_LoadMemDocument(address, bytes.length, reading.password ?? "");
  if (!document) {
    pdfium.free(address);
    throw unopened(pdfium, reading.password);
  }
  const formInfo = pdfium.PDFiumExt_OpenFormFillInfo();
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, formInfo);
  try {
    reading.facts.title = pdfium.text((into, size) => pdfium.FPDF_GetMetaText(document, "Title", into, size));
    for (const number of chosenPages(reading, pdfium.FPDF_GetPageCount(document))) {
      const page = pdfium.FPDF_LoadPage(document, number - 1);
      try {
        yield pagePart(pdfium, document, form, page, number);
      } finally {
        pdfium.FPDF_ClosePage(page);
      }
    }
  } finally {
    pdfium.PDFiumExt_ExitFormFillEnvironment(form);
    pdfium.PDFiumExt_CloseFormFillInfo(formInfo);
    pdfium.FPDF_CloseDocument(document);
    pdfium.free(address);
  }
}
