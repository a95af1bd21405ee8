import type { PictureFacts } from "@lyra/platform/picture-facts";
import { Refusal } from "../parser/protocol.ts";
import type { Pixels } from "../read/part.ts";
import { wasmModule } from "../wasm.ts";
import { decodeJpeg } from "./decode-jpeg.ts";
import { decodePng } from "./decode-png.ts";
import { fitsInMemory, hasAlpha, type Wanted } from "./memory.ts";
import { flatten, type Rgb } from "./pixels.ts";

// Phones have cameras of 200 megapixels. A plain JPEG or PNG is never held whole, so these bound only its time.
const MOST_MEGAPIXELS = { jpeg: 260, png: 110, gif: 26, webp: 20 };

export interface Decoded extends Rgb {
  isFlawed?: boolean;
}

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

/** Refuses a picture that is too large to decode. */
function checkSize(bytes: Buffer, facts: PictureFacts, wanted: Wanted): void {
  const { format, width, height } = facts;
  if (!width || !height || format === "heif") throw new Error("it gives no size");
  const most = MOST_MEGAPIXELS[format];
  const isTooMany = width * height > most * 1e6;
  if (!isTooMany && fitsInMemory({ bytes, facts }, wanted)) return;
  const cause = isTooMany ? `over ${most} megapixels` : "and stored in a way that takes too much memory at that size";
  throw new Refusal("too_large", `is ${width}x${height}, ${cause}. Make a smaller copy in another app.`);
}

/** The pixels as they are stored, at `scale` or larger, to be brought to `size`. Of an animation, the first frame. */
export async function decode(
  bytes: Buffer,
  facts: PictureFacts,
  { scale = 1, size = { width: facts.width, height: facts.height }, ...options }: Partial<Wanted> = {},
): Promise<Decoded> {
  const keepsAlpha = Boolean(options.keepsAlpha) && hasAlpha({ bytes, facts });
  checkSize(bytes, facts, { scale, size, keepsAlpha });
  if (facts.format === "jpeg") return decodeJpeg(bytes, facts, scale);
  if (facts.format === "png") return decodePng(bytes, facts, size, keepsAlpha);
  if (facts.format === "webp") return flatten(await decodeWebp(bytes), keepsAlpha);
  const pixels = (await import("./decode-gif.ts")).decodeGif(bytes, facts);
  return { ...flatten(pixels, keepsAlpha), isFlawed: pixels.isFlawed };
}
