// Pictures as text recognition takes them.
import type { Rgb } from "./pixels.ts";
import type { PictureInput } from "./redraw.ts";

// About 240 dots an inch on A4. Recognition is poor under 200.
export const OCR_SIDE = 2800;
// Tesseract takes no side over 32,767.
const LONGEST_SIDE = 32_000;
const MOST_PIXELS = 16e6;

export interface Grey {
  width: number;
  height: number;
  grey: Uint8Array;
}

export function asGrey({ width, height, rgb }: Rgb): Grey {
  const grey = new Uint8Array(width * height);
  for (let at = 0; at < grey.length; at++)
    grey[at] = ((rgb[at * 3] as number) + 2 * (rgb[at * 3 + 1] as number) + (rgb[at * 3 + 2] as number)) >> 2;
  return { width, height, grey };
}

/** The parser's job: a picture as wide as a page is drawn, however long it is. */
export async function greyPicture(input: PictureInput): Promise<Grey> {
  const { scaled, sourceOf } = await import("./redraw.ts");
  const source = sourceOf(input);
  const { width, height } = source.facts;
  const limits = [
    (OCR_SIDE * 0.75) / Math.min(width, height),
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / width / height),
  ];
  return asGrey(await scaled(source, Math.min(1, ...limits)));
}

/** A quarter turn clockwise. */
export function turned({ width, height, grey }: Grey): Grey {
  const result = new Uint8Array(grey.length);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) result[x * height + height - 1 - y] = grey[y * width + x] as number;
  return { width: height, height: width, grey: result };
}
