import type { PictureFacts } from "@lyra/platform/picture-facts";
import { Refusal } from "../parser/protocol.ts";
import type { Pixels } from "../read/part.ts";
import { wasmModule } from "../wasm.ts";
import { decodeJpeg } from "./decode-jpeg.ts";
import { decodePng } from "./decode-png.ts";
import { flatten, type Rgb } from "./pixels.ts";
import { jpegSegments } from "./strip.ts";

// Each keeps both processes under 400 MiB. Phones have cameras of 200 megapixels, and a plain JPEG is never decoded whole.
const MOST_MEGAPIXELS = { jpeg: 260, progressive: 36, png: 52, gif: 26, webp: 20, alpha: 20 };
const PNG_MIB = 235;

function* webpChunks(bytes: Buffer): Generator<{ name: string; body: Buffer }> {
  for (let at = 12; at + 8 <= bytes.length; ) {
    const size = bytes.readUInt32LE(at + 4);
    yield { name: bytes.toString("latin1", at, at + 4), body: bytes.subarray(at + 8, at + 8 + size) };
    at += 8 + size + (size % 2);
  }
}

/** The decoder takes only stills, so an animation's first frame gets a container of its own. */
function firstFrame(bytes: Buffer): Buffer {
  const frame = webpChunks(bytes).find(({ name }) => name === "ANMF")?.body;
  if (!frame) return bytes;
  const start = Buffer.from("RIFF\0\0\0\0WEBPVP8X\x0a\0\0\0\x10\0\0\0", "latin1");
  const still = Buffer.concat([start, frame.subarray(6, 12), frame.subarray(16)]);
  still.writeUInt32LE(still.length - 8, 4);
  return still;
}

async function decodeWebp(bytes: Buffer): Promise<Pixels> {
  const { init, default: decode } = await import("@jsquash/webp/decode.js");
  // Its types lack the form with a module, which its manual gives for Node.
  await init(wasmModule("@jsquash/webp/codec/dec/webp_dec.wasm") as never);
  const { width, height, data } = await decode(new Uint8Array(firstFrame(bytes)).buffer);
  return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

async function decodeGif(bytes: Buffer, { width, height }: PictureFacts): Promise<Pixels> {
  const { default: gif } = await import("omggif");
  const data = new Uint8Array(width * height * 4);
  new gif.GifReader(bytes).decodeAndBlitFrameRGBA(0, data);
  return { width, height, data };
}

const isProgressive = (bytes: Buffer): boolean => jpegSegments(bytes).find(({ code }) => code <= 0xc2)?.code === 0xc2;

/** Refuses a picture that is too large to decode. */
function checkSize(bytes: Buffer, { format, width, height }: PictureFacts, keepsAlpha = false): void {
  if (!width || !height || format === "heif") throw new Error("it gives no size");
  // A PNG's colour type says whether it has opacities.
  const hasAlpha = keepsAlpha && format === "png" && ((bytes[25] as number) > 3 || bytes.includes("tRNS"));
  const kind = hasAlpha ? "alpha" : format === "jpeg" && isProgressive(bytes) ? "progressive" : format;
  // A PNG is decoded whole, at three bytes a pixel, beside some five copies of its file.
  const room =
    format === "png" ? Math.max(Math.floor((PNG_MIB - (5 * bytes.length) / 2 ** 20) / 3), 1) : Number.POSITIVE_INFINITY;
  const most = Math.min(MOST_MEGAPIXELS[kind], room);
  if (width * height > most * 1e6)
    throw new Refusal(
      "too_large",
      `is ${width}x${height}, over ${most} megapixels. Make a smaller copy in another app.`,
    );
}

/** The pixels as they are stored, at `scale` or larger. Of an animation, the first frame. */
export async function decode(
  bytes: Buffer,
  facts: PictureFacts,
  { scale = 1, keepsAlpha = false } = {},
): Promise<Rgb & { isFlawed?: boolean }> {
  checkSize(bytes, facts, keepsAlpha);
  if (facts.format === "jpeg") return decodeJpeg(bytes, facts, scale);
  if (facts.format === "png") return decodePng(bytes, facts, keepsAlpha);
  return flatten(await (facts.format === "gif" ? decodeGif(bytes, facts) : decodeWebp(bytes)), keepsAlpha);
}
