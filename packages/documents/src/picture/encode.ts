/// <reference path="./jpeg-codec.d.ts" />
import { Readable } from "node:stream";
import { crc32, createDeflate } from "node:zlib";
import { wasmBytes } from "../wasm.ts";
import type { Rgb } from "./pixels.ts";
import { MOST_BYTES } from "./strip.ts";

const QUALITIES = [82, 60, 35];
const HALF_COLOUR = 2;
const MOST_KEPT_PIXELS = 4e6;
const BAND_BYTES = 1 << 18;
// A photo saved as PNG is several times its size as JPEG, and no clearer.
const MOST_PNG_BYTES = MOST_BYTES / 2;

export interface Encoded {
  type: string;
  picture: Uint8Array;
}

let codec: ReturnType<typeof import("@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs").default> | undefined;

/**
 * Copies the pixels, after which the caller may let go of them. The function encodes them once: at the first of the
 * `qualities` that gives a picture small enough for a model, or else at the last.
 */
export async function jpegEncoder({ width, height, rgb }: Rgb): Promise<(qualities: number[]) => Encoded> {
  const { default: load } = await import("@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs");
  codec ??= load({ wasmBinary: wasmBytes("@cornerstonejs/codec-libjpeg-turbo-8bit/wasm") });
  const encoder = new (await codec).JPEGEncoder();
  encoder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false }).set(rgb);
  encoder.setProgressive(0);
  encoder.setSubSampling(HALF_COLOUR);
  // WebAssembly's memory never shrinks, so an instance that has grown large is left to be collected.
  if (width * height > MOST_KEPT_PIXELS) codec = undefined;
  return (qualities) => {
    for (const quality of qualities) {
      encoder.setQuality(quality);
      encoder.encode();
      if (encoder.getEncodedBuffer().length <= MOST_BYTES) break;
    }
    const picture = new Uint8Array(encoder.getEncodedBuffer());
    encoder.delete();
    return { type: "image/jpeg", picture };
  };
}

export const asJpeg = async (picture: Rgb, qualities = QUALITIES): Promise<Encoded> =>
  (await jpegEncoder(picture))(qualities);

const number = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");

function chunk(name: string, body: Buffer): Buffer[] {
  return [number(body.length), Buffer.from(name), body, number(crc32(body, crc32(name)))];
}

/** Each row as its difference from the one above, which packs photos and screenshots alike. Some rows at a time. */
function* pngRows({ width, height, rgb, alpha }: Rgb): Generator<Buffer> {
  const length = width * (alpha ? 4 : 3);
  const count = Math.ceil(BAND_BYTES / length);
  let row = new Uint8Array(length);
  let above = new Uint8Array(length);
  function write(y: number, band: Buffer, start: number): void {
    if (!alpha) row.set(rgb.subarray(y * length, (y + 1) * length));
    for (let from = y * width, to = 0; alpha && to < length; from++) {
      const opacity = alpha[from] as number;
      // Lifts the colour off the white again.
      for (let channel = 0; channel < 3; channel++)
        row[to++] = opacity && Math.max(255.5 - ((255 - (rgb[from * 3 + channel] as number)) * 255) / opacity, 0);
      row[to++] = opacity;
    }
    for (let at = 0; at < length; at++) band[start + at] = (row[at] as number) - (above[at] as number);
    [row, above] = [above, row];
  }
  for (let top = 0; top < height; top += count) {
    const band = Buffer.alloc(Math.min(count, height - top) * (length + 1), 2);
    for (let y = top, start = 1; start < band.length; y++, start += length + 1) write(y, band, start);
    yield band;
  }
}

interface Packing {
  level?: number;
  mostBytes?: number;
}

/** The pixels as a PNG holds them, or nothing as soon as they pass `mostBytes`. */
export async function packedRows(
  picture: Rgb,
  { level, mostBytes = Number.POSITIVE_INFINITY }: Packing,
): Promise<Buffer[] | undefined> {
  const pieces: Buffer[] = [];
  let size = 0;
  const rows = Readable.from(pngRows(picture), { objectMode: false });
  for await (const piece of rows.pipe(createDeflate({ level, chunkSize: BAND_BYTES }))) {
    size += piece.length;
    if (size > mostBytes) return undefined;
    pieces.push(piece);
  }
  return pieces;
}

/** Nothing, if it would be over `mostBytes`. */
export async function asPng(
  picture: Rgb,
  { exif, ...packing }: Packing & { exif?: Buffer } = {},
): Promise<Encoded | undefined> {
  const { width, height, alpha } = picture;
  const pieces = await packedRows(picture, packing);
  if (!pieces) return undefined;
  const chunks = [
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, alpha ? 6 : 2, 0, 0, 0])])),
    exif ? chunk("eXIf", exif) : [],
    ...pieces.map((piece) => chunk("IDAT", piece)),
    chunk("IEND", Buffer.from("")),
  ];
  return { type: "image/png", picture: Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks.flat()]) };
}

/** A PNG keeps the sharp edges of a screenshot or a drawing. A picture that would come out large is a JPEG. */
export async function asSmallPng(picture: Rgb): Promise<Encoded> {
  return (await asPng(picture, { level: 3, mostBytes: MOST_PNG_BYTES })) ?? asJpeg(picture);
}
