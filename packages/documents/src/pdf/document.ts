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

/** `ifLocked` is the refusal of a file that the password, or none, does not open. */
export async function openPdf(bytes: Uint8Array, password = "", ifLocked = NO_PASSWORD): Promise<OpenPdf> {
  const pdfium = await openPdfium();
  const address = pdfium.allocate(bytes.length);
  pdfium.heap().set(bytes, address);
  const document = pdfium.FPDF_LoadMemDocument(address, bytes.length, password);
  if (!document) {
    pdfium.free(address);
    throw unopened(pdfium, ifLocked);
  }
  const formInfo = pdfium.PDFiumExt_OpenFormFillInfo();
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(document, formInfo);
  function close(): void {
    pdfium.PDFiumExt_ExitFormFillEnvironment(form);
    pdfium.PDFiumExt_CloseFormFillInfo(formInfo);
    pdfium.FPDF_CloseDocument(document);
    pdfium.free(address);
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
