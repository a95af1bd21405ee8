import type { Pixels } from "../read/part.ts";
import { type Box, boxBetween, heightOf, widthOf } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

const WITH_ANNOTATIONS = 0x01;
const AS_RGBA = 0x10;
// Pixels to a point, which is 576 to an inch.
const LARGEST_SCALE = 8;
// PDFium gives a point's place in whole pixels, so it is asked at a large size.
const FINE = 16;

/** A page as a person sees it, or a part of one. A `bare` one has no paper and no annotations. */
export function draw(pdfium: Pdfium, page: number, longestSide: number, part?: Box, isBare = false): Pixels {
  const pageWidth = pdfium.FPDF_GetPageWidthF(page);
  const pageHeight = pdfium.FPDF_GetPageHeightF(page);
  const onScreen = (x: number, y: number): [number, number] => {
    pdfium.FPDF_PageToDevice(page, 0, 0, pageWidth * FINE, pageHeight * FINE, 0, x, y, pdfium.out, pdfium.out + 4);
    const [across = 0, down = 0] = pdfium.integers();
    return [Math.min(Math.max(across / FINE, 0), pageWidth), Math.min(Math.max(down / FINE, 0), pageHeight)];
  };
  const box = part
    ? boxBetween(...onScreen(part.left, part.bottom), ...onScreen(part.right, part.top))
    : boxBetween(0, 0, pageWidth, pageHeight);
  const scale = Math.min(
    longestSide / Math.max(widthOf(box), heightOf(box)),
    part ? LARGEST_SCALE : Number.POSITIVE_INFINITY,
  );
  const scaled = (points: number): number => Math.round(points * scale);
  const width = scaled(widthOf(box)) || 1;
  const height = scaled(heightOf(box)) || 1;
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 1);
  pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, isBare ? 0 : 0xffffffff);
  pdfium.FPDF_RenderPageBitmap(
    bitmap,
    page,
    -scaled(box.left),
    -scaled(box.bottom),
    scaled(pageWidth) || 1,
    scaled(pageHeight) || 1,
    0,
    isBare ? AS_RGBA : AS_RGBA | WITH_ANNOTATIONS,
  );
  const address = pdfium.FPDFBitmap_GetBuffer(bitmap);
  const data = new Uint8Array(pdfium.heap().subarray(address, address + width * height * 4));
  pdfium.FPDFBitmap_Destroy(bitmap);
  return { width, height, data };
}
