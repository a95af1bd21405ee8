// What a picture takes in memory at each step, so that one that would not fit on a phone is refused before it is begun.
import type { PictureFacts } from "@lyra/platform/picture-facts";
import { eighthsFor } from "./decode-jpeg.ts";
import type { Size } from "./pixels.ts";
import { jpegSegments } from "./strip.ts";

// Of 400 MiB, the two processes take the rest before any picture.
const ROOM = 240 << 20;
// The rows that a PNG's decoder and the scaler work on.
const BYTES_A_COLUMN = 32;
const SCAN = 0xda;

export interface Source {
  bytes: Buffer;
  facts: PictureFacts;
}

export interface Wanted {
  /** The least that a JPEG is decoded at. */
  scale: number;
  /** The size in the end, before any turn. */
  size: Size;
  keepsAlpha?: boolean;
}

/** A PNG's colour type says whether it has opacities. */
export const hasAlpha = ({ bytes, facts }: Source): boolean =>
  facts.format === "png" ? (bytes[25] as number) > 3 || bytes.includes("tRNS") : facts.format !== "jpeg";

/** A JPEG in several scans, as a progressive one is, is held whole at two bytes a sample. */
function jpegBytesAPixel(bytes: Buffer, scale: number): number {
  const head = jpegSegments(bytes).filter(
    ({ code }) => code === SCAN || (code < 0xd0 && code % 4 !== 0) || code === 0xc0,
  );
  const [frame, scan] = head.take(2).map(({ whole }) => whole);
  const count = frame?.[9] ?? 3;
  const decoded = (count === 4 ? 4 : 3) * (eighthsFor(scale) / 8) ** 2;
  if ((frame?.[1] ?? 0) % 4 !== 2 && scan?.[4] === count) return decoded;
  const shares = Array.from({ length: count }, (_, at) => frame?.[11 + at * 3] ?? 0).map(
    (sampling) => (sampling >> 4) * (sampling & 15) || 1,
  );
  return decoded + (2 * shares.reduce((sum, share) => sum + share, 0)) / Math.max(1, ...shares);
}

/** What is left for a picture's pixels while each process has its file. */
export const spareMemory = ({ bytes, facts }: Source): number => ROOM - 2 * bytes.length - facts.width * BYTES_A_COLUMN;

/** Whether a picture can be decoded, scaled and turned, and then take `bytesAPixel` at its new size. */
export function fitsInMemory(source: Source, { scale, size, keepsAlpha }: Wanted, bytesAPixel = 0): boolean {
  const { bytes, facts } = source;
  const [before, after] = [facts.width * facts.height, size.width * size.height];
  const channels = keepsAlpha ? 4 : 3;
  const isInterlaced = bytes[28] !== 0;
  const decoding = {
    jpeg: () => bytes.length + before * jpegBytesAPixel(bytes, scale),
    png: () => (isInterlaced ? before : after) * channels,
    gif: () => before * (channels + 2),
    webp: () => 2 * bytes.length + before * (channels + (bytes.includes("VP8L") ? 11 : 6)),
    heif: () => 0,
  }[facts.format]();
  const isCopied = after < before && (facts.format !== "png" || isInterlaced);
  const turning =
    facts.orientation === 1
      ? 0
      : after * channels + (isCopied ? after * channels : facts.format === "webp" ? before * 4 : decoding);
  const later = Math.max(turning, after * bytesAPixel);
  // WebP's decoder keeps its memory, which is all but the pixels that it gives.
  const kept = facts.format === "webp" ? decoding - before * 4 : 0;
  const most = Math.max(decoding + (isCopied ? after * channels : 0), kept + later);
  return most <= spareMemory(source);
}
