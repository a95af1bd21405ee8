/// <reference path="./jpeg-codec.d.ts" />
import { crc32, deflateSync } from "node:zlib";
import { wasmBytes } from "../wasm.ts";
import { MOST_BYTES } from "./header.ts";
import type { Rgb } from "./pixels.ts";

const QUALITIES = [82, 60, 35];
const HALF_COLOUR = 2;
// A photo saved as PNG is several times its size as JPEG, and no clearer.
const MOST_PNG_BYTES = MOST_BYTES / 2;

export interface Encoded {
  type: string;
  picture: Uint8Array;
}

let codec: ReturnType<typeof import("@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs").default> | undefined;

export async function asJpeg({ width, height, rgb }: Rgb): Promise<Encoded> {
  const { default: load } = await import("@cornerstonejs/codec-libjpeg-turbo-8bit/wasmjs");
  codec ??= load({ wasmBinary: wasmBytes("@cornerstonejs/codec-libjpeg-turbo-8bit/wasm") });
  const encoder = new (await codec).JPEGEncoder();
  encoder.getDecodedBuffer({ width, height, bitsPerSample: 8, componentCount: 3, isSigned: false }).set(rgb);
  encoder.setProgressive(0);
  encoder.setSubSampling(HALF_COLOUR);
  for (const quality of QUALITIES) {
    encoder.setQuality(quality);
    encoder.encode();
    if (encoder.getEncodedBuffer().length <= MOST_BYTES) break;
  }
  const picture = encoder.getEncodedBuffer().slice();
  encoder.delete();
  return { type: "image/jpeg", picture };
}

/** Keeps the sharp edges of a screenshot or a drawing. Gives nothing for a picture that would come out large. */
export function asPng({ width, height, rgb }: Rgb): Encoded | undefined {
  const number = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name: string, body: Buffer): Buffer => {
    const named = Buffer.concat([Buffer.from(name), body]);
    return Buffer.concat([number(body.length), named, number(crc32(named))]);
  };
  const rows = Buffer.alloc((width * 3 + 1) * height);
  for (let y = 0; y < height; y++) rows.set(rgb.subarray(y * width * 3, (y + 1) * width * 3), y * (width * 3 + 1) + 1);
  let packed: Buffer;
  try {
    packed = deflateSync(rows, { level: 3, maxOutputLength: MOST_PNG_BYTES });
  } catch {
    return undefined;
  }
  const picture = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([number(width), number(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", packed),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  return { type: "image/png", picture };
}
