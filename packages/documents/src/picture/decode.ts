import type { Pixels } from "../read/part.ts";
import { wasmBytes, wasmModule } from "../wasm.ts";
import { type Header, webpChunks } from "./header.ts";

const pixelsOf = ({ width, height, data }: Omit<Pixels, "data"> & { data: Uint8ClampedArray }): Pixels => ({
  width,
  height,
  data: new Uint8Array(data.buffer, data.byteOffset, data.length),
});

const copyOf = (bytes: Buffer): ArrayBuffer => new Uint8Array(bytes).buffer;

async function decodePng(bytes: Buffer, { essentials }: Header): Promise<Pixels> {
  const { init, decode } = await import("@jsquash/png/decode.js");
  await init(wasmBytes("@jsquash/png/codec/pkg/squoosh_png_bg.wasm"));
  // A flaw in the metadata must not stop the decoder.
  return pixelsOf(await decode(copyOf(essentials ? Buffer.concat(essentials) : bytes)));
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
  return pixelsOf(await decode(copyOf(firstFrame(bytes))));
}

async function decodeGif(bytes: Buffer, { width, height }: Header): Promise<Pixels> {
  const { default: gif } = await import("omggif");
  const data = new Uint8Array(width * height * 4);
  new gif.GifReader(bytes).decodeAndBlitFrameRGBA(0, data);
  return { width, height, data };
}

/** The formats that are decoded at full size. Of an animation, each gives the first frame. */
export const DECODERS = { png: decodePng, webp: decodeWebp, gif: decodeGif };
