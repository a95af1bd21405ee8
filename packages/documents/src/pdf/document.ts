import { Refusal } from "../parser/protocol.ts";
import { openPdfium, type Pdfium } from "./pdfium.ts";

const WRONG_PASSWORD = 4;
const UNKNOWN_LOCK = 5;

export interface OpenPdf {
  pdfium: Pdfium;
  document: number;
  /** The handle that the functions for form fields take. */
  form: number;
  close(): void;
}

function unopened(pdfium: Pdfium, ifLocked: Refusal): Error {
  const code = pdfium.FPDF_GetLastError();
  if (code === UNKNOWN_LOCK)
    return new Refusal(
      "failed",
      "is locked with a certificate or DRM. Print it to a new PDF in the app that opens it.",
    );
  return code === WRONG_PASSWORD ? ifLocked : new Error("not a whole PDF");
}

const NO_PASSWORD = new Refusal(
  "failed",
  "is locked with a password. Save a copy without it in the app that opens it.",
);

/** A PDF's bytes, or the means to read them as they are needed. `read` says whether it filled all of `into`. */
export type PdfSource = Uint8Array | { size: number; read(into: Buffer, position: number): boolean };

/** `ifLocked` is the refusal of a file that the password, or none, does not open. */
export async function openPdf(source: PdfSource, password = "", ifLocked = NO_PASSWORD): Promise<OpenPdf> {
  const pdfium = await openPdfium();
  function readBlock(_parameter: number, position: number, address: number, size: number): number {
    const into = pdfium.heap().subarray(address, address + size);
    if (!(source instanceof Uint8Array)) return Number(source.read(into, position));
    into.set(source.subarray(position, position + size));
    return 1;
  }
  const callback = pdfium.pdfium.addFunction(readBlock, "iiiii");
  const access = pdfium.allocate(12);
  pdfium.heap().writeUInt32LE(source instanceof Uint8Array ? source.length : source.size, access);
  pdfium.heap().writeUInt32LE(callback, access + 4);
  function release(): void {
    pdfium.free(access);
    pdfium.pdfium.removeFunction(callback);
  }
  const document = pdfium.FPDF_LoadCustomDocument(access, password);
  if (!document) {
    release();
    throw unopened(pdfium, ifLocked);
  }
  const formInfo = pdfium.PDFiumExt_OpenFormFillInfo();
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, formInfo);
  function close(): void {
    pdfium.PDFiumExt_ExitFormFillEnvironment(form);
    pdfium.PDFiumExt_CloseFormFillInfo(formInfo);
    pdfium.FPDF_CloseDocument(document);
    release();
  }
  return { pdfium, document, form, close };
}

/** Pages count from 1. A damaged one is 0. */
export function withPage<Result>(
  { pdfium, document }: Pick<OpenPdf, "pdfium" | "document">,
  number: number,
  use: (page: number) => Result,
): Result {
  const page = pdfium.FPDF_LoadPage(document, number - 1);
  try {
    return use(page);
  } finally {
    pdfium.FPDF_ClosePage(page);
  }
}

/** A field that only waits for a signature has no contents. */
export function isSigned({ pdfium, document }: OpenPdf): boolean {
  return Array.from({ length: pdfium.FPDF_GetSignatureCount(document) }, (_, at) =>
    pdfium.FPDF_GetSignatureObject(document, at),
  ).some((signature) => pdfium.FPDFSignatureObj_GetContents(signature, 0, 0) > 0);
}
