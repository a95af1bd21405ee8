import type { Pdfium } from "./pdfium.ts";

const WHOLE = 2;
/** A new PDF is held some seven times over, in two processes. */
export const LARGEST_SAVED = 32 << 20;

/** A document's file, written anew, so that no earlier version lies in it. */
export function save(pdfium: Pdfium, document: number): Buffer {
  const chunks: Buffer[] = [];
  const write = (_writer: number, address: number, size: number): number =>
    chunks.push(Buffer.from(pdfium.heap().subarray(address, address + size)));
  const callback = pdfium.pdfium.addFunction(write, "iiii");
  // The version of the writer's structure, then its function.
  pdfium.integers().set([1, callback]);
  const isSaved = pdfium.FPDF_SaveAsCopy(document, pdfium.out, WHOLE);
  pdfium.pdfium.removeFunction(callback);
  if (!isSaved) throw new Error("it cannot be written");
  return Buffer.concat(chunks);
}

export interface Sheet {
  width: number;
  height: number;
  content: string;
  /** The entries of the page's resources, in which the stream is `5 0 R`. */
  resources: string;
  stream?: { entries: string; data: Uint8Array };
}

/** A PDF of one page, for PDFium to take from. It rebuilds the table of offsets that this lacks. */
export function onePagePdf({ width, height, content, resources, stream }: Sheet): Buffer {
  const { entries = "", data = new Uint8Array() } = stream ?? {};
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${numbers(width, height)}]/Resources<<${resources}>>/Contents 4 0 R>>`,
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
  ];
  const start = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.concat([
    Buffer.from(`%PDF-1.4\n${start}5 0 obj\n<<${entries}/Length ${data.length}>>\nstream\n`, "latin1"),
    data,
    Buffer.from("\nendstream\nendobj\ntrailer\n<</Root 1 0 R>>\n%%EOF\n"),
  ]);
}

/** As a PDF writes them, which is never with an exponent. */
export const numbers = (...values: number[]): string => values.map((value) => Number(value.toFixed(3))).join(" ");
