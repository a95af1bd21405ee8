// Text under a picture or a shape. Only drawing those tells where they are opaque: a stamp or a watermark is not.
import { draw } from "./draw.ts";
import { areaOf, type Box, heightOf, widthOf } from "./geometry.ts";
import type { Graphics, Paint } from "./graphics.ts";
import type { Pdfium } from "./pdfium.ts";

// In pixels.
const LONGEST_SIDE = 1000;
const OPAQUE = 250;
// In points. A plot has thousands of smaller shapes.
const SMALLEST_COVER = 4;
const MOST_COVERS = 500;
/** The share of a page that a scan's pictures fill at least. */
export const SCAN_AREA = 0.4;
// The middle of a glyph's box and four points around it, in its widths and heights.
const SAMPLES = [
  [0.5, 0.5],
  [0.25, 0.25],
  [0.75, 0.25],
  [0.25, 0.75],
  [0.75, 0.75],
] as const;

/** A glyph, and what was painted at its place after it. */
export interface Overlaid {
  glyph: { hidden: boolean };
  box: Box;
  paints: Paint[];
}

export const possibleCovers = ({ paints }: Graphics): Paint[] =>
  paints
    .filter((paint) => paint.object && Math.min(widthOf(paint), heightOf(paint)) >= SMALLEST_COVER)
    .slice(-MOST_COVERS);

/** Hides the glyphs that are covered, of `total` on the page. Some scanners put the recognised text under the scan. */
export function hideCovered(
  pdfium: Pdfium,
  page: number,
  { bounds, graphics, total }: { bounds: Box; graphics: Graphics; total: number },
  overlaid: Overlaid[],
): void {
  const paints = [...new Set(overlaid.flatMap((each) => each.paints))];
  const pictured = paints.reduce((sum, paint) => sum + (paint.isPicture ? areaOf(paint) : 0), 0);
  const isScan = pictured >= areaOf(bounds) * SCAN_AREA || overlaid.length === total;
  const covers = new Set(paints.filter(({ isPicture }) => !(isScan && isPicture)).map(({ object }) => object));
  if (covers.size === 0) return;

  const { raw, out, integers } = pdfium;
  const others = graphics.objects.filter((object) => !covers.has(object));
  for (const object of others) raw.FPDFPageObj_SetIsActive(object, 0);
  const { width, height, data } = draw(pdfium, page, LONGEST_SIDE, undefined, true);
  for (const object of others) raw.FPDFPageObj_SetIsActive(object, 1);
  function isOpaque(x: number, y: number): boolean {
    raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, x, y, out, out + 4);
    const [across = 0, down = 0] = integers();
    return (data[(down * width + across) * 4 + 3] ?? 0) >= OPAQUE;
  }
  for (const { glyph, box } of overlaid)
    glyph.hidden ||= SAMPLES.every(([x, y]) => isOpaque(box.left + x * widthOf(box), box.bottom + y * heightOf(box)));
}
