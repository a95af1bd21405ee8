// Cuts a JPEG or a PNG down to its pixels. It needs no decoder, so it is safe in the host's process.
import { PICTURE_SIDE } from "@lyra/platform";
import type { PictureFacts } from "@lyra/platform/picture-facts";

/** The most bytes of a picture that goes to a model. */
export const MOST_BYTES = 1 << 20;

const PNG_ESSENTIALS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
const JPEG_ESSENTIALS = [0xc0, 0xc1, 0xc2, 0xc4, 0xda, 0xdb, 0xdd];
// JFIF's segment and Adobe's say how the colours are coded. At these lengths they hold nothing else.
const COLOUR_SEGMENTS: Record<number, number> = { 224: 18, 238: 16 };
const [SCAN, END] = [0xda, 0xd9];
// A file of millions of empty ones counts as cut short here.
const MOST_PIECES = 100_000;

/** The next marker that is neither padding, an escaped byte nor a restart. */
function nextMarker(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf(0xff, from); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const code = bytes[at + 1] ?? 0;
    if (code >= 0xc0 && code !== 0xff && (code < 0xd0 || code > 0xd7)) return at;
  }
  return -1;
}

/** Each with its marker, and a scan with its data. What follows the end is a second picture or a film. */
export function* jpegSegments(bytes: Buffer): Generator<{ code: number; whole: Buffer }> {
  for (let at = nextMarker(bytes, 2), count = 0; at >= 0 && count < MOST_PIECES; count++) {
    const code = bytes[at + 1] as number;
    if (code === END) return yield { code, whole: bytes.subarray(at, at + 2) };
    if (at + 4 > bytes.length) return;
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    const next = nextMarker(bytes, end);
    yield { code, whole: bytes.subarray(at, code === SCAN ? next : end) };
    at = next;
  }
}

export function* pngChunks(bytes: Buffer): Generator<{ name: string; body: Buffer; whole: Buffer }> {
  for (let at = 8, count = 0; at + 12 <= bytes.length && count < MOST_PIECES; count++) {
    const name = bytes.toString("latin1", at + 4, at + 8);
    const end = at + 12 + bytes.readUInt32BE(at);
    yield { name, body: bytes.subarray(at + 8, end - 4), whole: bytes.subarray(at, end) };
    if (name === "IEND") return;
    at = end;
  }
}

/** Nothing, unless the JPEG is whole, in a form that every reader takes, and then at most `mostBytes` long. */
export function strippedJpeg(bytes: Buffer, mostBytes = bytes.length): Buffer | undefined {
  const kept = [...jpegSegments(bytes)].filter(
    ({ code, whole }) => code === END || JPEG_ESSENTIALS.includes(code) || COLOUR_SEGMENTS[code] === whole.length,
  );
  const frame = kept.find(({ code }) => code <= 0xc2)?.whole;
  const isPlain = frame?.[4] === 8 && frame[9] !== 4;
  if (!isPlain || kept.at(-1)?.code !== END || !kept.some(({ code }) => code === SCAN)) return undefined;
  if (kept.reduce((sum, { whole }) => sum + whole.length, 2) > mostBytes) return undefined;
  return Buffer.concat([bytes.subarray(0, 2), ...kept.map(({ whole }) => whole)]);
}

function strippedPng(bytes: Buffer): Buffer | undefined {
  const kept = [...pngChunks(bytes)].filter(({ name }) => PNG_ESSENTIALS.includes(name));
  if (kept.length < 3 || kept.at(-1)?.name !== "IEND") return undefined;
  return Buffer.concat([bytes.subarray(0, 8), ...kept.map(({ whole }) => whole)]);
}

/** A picture that is small and upright already, with all but its pixels cut away. It loses no quality. */
export function stripped(bytes: Buffer, { format, width, height, orientation }: PictureFacts): Buffer | undefined {
  if (orientation !== 1 || !width || !height || Math.max(width, height) > PICTURE_SIDE) return undefined;
  const bare = format === "jpeg" ? strippedJpeg(bytes, MOST_BYTES) : format === "png" ? strippedPng(bytes) : undefined;
  return bare && bare.length <= MOST_BYTES ? bare : undefined;
}
