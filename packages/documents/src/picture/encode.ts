/// <reference path="./jpeg-codec.d.ts" />
import { crc32, deflateSync, type ZlibOptions } from "node:zlib";
import { wasmBytes } from "../wasm.ts";
import type { Rgb } from "./pixels.ts";
import { MOST_BYTES } from "./strip.ts";

const QUALITIES = [82, 60, 35];
const HALF_COLOUR = 2;
// A photo saved as PNG is several times its size as JPEG, and no clearer.
const MOST_PNG_BYTES = MOST_BYTES / 2;

export interface Encoded {
  type: string;
  picture: Uint8Array;
}

let codec: ReturnType<typeof import("@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs").default> | undefined;

/** At the first of the `qualities` that gives a picture small enough for a model, or else at the last. */
export async function asJpeg({ width, height, rgb }: Rgb, qualities = QUALITIES): Promise<Encoded> {
  const { default: load } = await import("@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs");
  codec ??= load({ wasmBinary: wasmBytes("@cornerstonejs/codec-libjpeg-turbo-8bit/wasm") });
  const encoder = new (await codec).JPEGEncoder();
  encoder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false }).set(rgb);
  encoder.setProgressive(0);
  encoder.setSubSampling(HALF_COLOUR);
  for (const quality of qualities) {
    encoder.setQuality(quality);
    encoder.encode();
    if (encoder.getEncodedBuffer().length <= MOST_BYTES) break;
  }
  const picture = new Uint8Array(encoder.getEncodedBuffer());
  encoder.delete();
  return { type: "image/jpeg", picture };
}

const number = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");

function chunk(name: string, body: Buffer): Buffer[] {
  return [number(body.length), Buffer.from(name), body, number(crc32(Buffer.concat([Buffer.from(name), body])))];
}

/** Each row as its difference from the one above, which packs photos and screenshots alike. */
export function pngRows({ width, height, rgb, alpha }: Rgb): Buffer {
  const stride = width * (alpha ? 4 : 3) + 1;
  const rows = Buffer.alloc(stride * height, 2);
  for (let y = 0; y < height; y++) {
    if (!alpha) rows.set(rgb.subarray(y * width * 3, (y + 1) * width * 3), y * stride + 1);
    for (let from = y * width, to = y * stride + 1; alpha && from < (y + 1) * width; from++) {
      const opacity = alpha[from] as number;
      // Lifts the colour off the white again.
      for (let channel = 0; channel < 3; channel++)
        rows[to++] = opacity && Math.max(255.5 - ((255 - (rgb[from * 3 + channel] as number)) * 255) / opacity, 0);
      rows[to++] = opacity;
    }
  }
  for (let start = (height - 1) * stride; start > 0; start -= stride)
    for (let at = start + 1; at < start + stride; at++) rows[at] = (rows[at] as number) - (rows[at - stride] as number);
  return rows;
}

export function asPng(picture: Rgb, { exif, ...options }: ZlibOptions & { exif?: Buffer } = {}): Encoded {
  const { width, height, alpha } = picture;
  const chunks = [
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, alpha ? 6 : 2, 0, 0, 0])])),
    exif ? chunk("eXIf", exif) : [],
    chunk("IDAT", deflateSync(pngRows(picture), options)),
    chunk("IEND", Buffer.from("")),
  ];
  return { type: "image/png", picture: Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks.flat()]) };
}

/** A PNG keeps the sharp edges of a screenshot or a drawing. A picture that would come out large is a JPEG. */
export async function asSmallPng(picture: Rgb): Promise<Encoded> {
  try {
    return asPng(picture, { level: 3, maxOutputLength: MOST_PNG_BYTES });
  } catch {
    return asJpeg(picture);
  }
}
