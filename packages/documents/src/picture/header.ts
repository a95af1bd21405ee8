// What a picture's container says, found in one pass and with no decoder, so it is safe in the host's process.
import { PICTURE_SIDE } from "@lyra/platform";

/** The most bytes of a picture that goes to a model. */
export const MOST_BYTES = 1 << 20;

export interface Header {
  format: "jpeg" | "png" | "webp" | "gif" | "heif";
  /** 0 where the container was not read that far. */
  width: number;
  height: number;
  /** As in Exif: 1 is upright. */
  orientation: number;
  /** The parts that hold the pixels, if they are whole and in a form that every provider takes. */
  essentials?: Buffer[];
}

const PNG_ESSENTIALS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
const JPEG_ESSENTIALS = [0xc0, 0xc1, 0xc2, 0xc4, 0xda, 0xdb, 0xdd];
// JFIF's segment and Adobe's say how the colours are coded. At these lengths they hold nothing else.
const COLOUR_SEGMENTS: Record<number, number> = { 224: 18, 238: 16 };

function orientationOf(exif: Buffer): number {
  const tiff = exif.subarray(exif.toString("latin1", 0, 4) === "Exif" ? 6 : 0);
  const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
  const little = tiff[0] === 0x49;
  try {
    const start = view.getUint32(4, little);
    for (let index = 0; index < view.getUint16(start, little); index++) {
      const at = start + 2 + index * 12;
      if (view.getUint16(at, little) !== 0x112) continue;
      const value =
        view.getUint16(at + 2, little) === 4 ? view.getUint32(at + 8, little) : view.getUint16(at + 8, little);
      return value >= 1 && value <= 8 ? value : 1;
    }
  } catch {
    // Damaged metadata does not spoil the picture.
  }
  return 1;
}

/** The next marker that is neither padding, an escaped byte nor a restart. */
function nextMarker(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf(0xff, from); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const code = bytes[at + 1] ?? 0;
    if (code >= 0xc0 && code !== 0xff && (code < 0xd0 || code > 0xd7)) return at;
  }
  return -1;
}

function jpegHeader(bytes: Buffer, wantsParts: boolean): Header {
  const header: Header = { format: "jpeg", width: 0, height: 0, orientation: 1 };
  const parts = [bytes.subarray(0, 2)];
  let [isPlain, hasScan] = [false, false];
  for (let at = nextMarker(bytes, 2); at >= 0; ) {
    const code = bytes[at + 1] ?? 0;
    // What follows the end is a second picture or a film, with metadata of its own.
    if (code === 0xd9)
      return isPlain && hasScan ? { ...header, essentials: [...parts, bytes.subarray(at, at + 2)] } : header;
    if (at + 4 > bytes.length || (code === 0xda && !wantsParts)) break;
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    const body = bytes.subarray(at + 4, end);
    const next = nextMarker(bytes, end);
    if (code === 0xe1 && header.orientation === 1 && body.toString("latin1", 0, 4) === "Exif")
      header.orientation = orientationOf(body);
    if (code <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(code) && body.length > 5 && !header.width) {
      Object.assign(header, { height: body.readUInt16BE(1), width: body.readUInt16BE(3) });
      isPlain = code <= 0xc2 && body[0] === 8 && body[5] !== 4;
    }
    hasScan ||= code === 0xda;
    if (wantsParts && (JPEG_ESSENTIALS.includes(code) || COLOUR_SEGMENTS[code] === end - at))
      parts.push(bytes.subarray(at, code === 0xda ? next : end));
    at = next;
  }
  return header;
}

function pngHeader(bytes: Buffer): Header {
  const header: Header = { format: "png", width: 0, height: 0, orientation: 1 };
  const parts = [bytes.subarray(0, 8)];
  for (let at = 8; at + 12 <= bytes.length; ) {
    const [name, end] = [bytes.toString("latin1", at + 4, at + 8), at + 12 + bytes.readUInt32BE(at)];
    const body = bytes.subarray(at + 8, end - 4);
    if (name === "IHDR" && body.length >= 8 && !header.width)
      Object.assign(header, { width: body.readUInt32BE(0), height: body.readUInt32BE(4) });
    if (name === "eXIf") header.orientation = orientationOf(body);
    if (PNG_ESSENTIALS.includes(name)) parts.push(bytes.subarray(at, end));
    if (name === "IEND") return parts.length > 3 ? { ...header, essentials: parts } : header;
    at = end;
  }
  return header;
}

/** The chunks of a WebP file from `at` on. */
export function* webpChunks(bytes: Buffer, at = 12): Generator<{ name: string; body: Buffer }> {
  while (at + 8 <= bytes.length) {
    const size = bytes.readUInt32LE(at + 4);
    yield { name: bytes.toString("latin1", at, at + 4), body: bytes.subarray(at + 8, at + 8 + size) };
    at += 8 + size + (size % 2);
  }
}

function webpHeader(bytes: Buffer): Header {
  const header: Header = { format: "webp", width: 0, height: 0, orientation: 1 };
  for (const { name, body } of webpChunks(bytes)) {
    if (name === "EXIF") header.orientation = orientationOf(body);
    if (header.width || body.length < 10) continue;
    if (name === "VP8X") [header.width, header.height] = [body.readUIntLE(4, 3) + 1, body.readUIntLE(7, 3) + 1];
    if (name === "VP8 ") [header.width, header.height] = [body.readUInt16LE(6) & 0x3fff, body.readUInt16LE(8) & 0x3fff];
    if (name === "VP8L")
      [header.width, header.height] = [
        (body.readUInt32LE(1) & 0x3fff) + 1,
        ((body.readUInt32LE(1) >> 14) & 0x3fff) + 1,
      ];
  }
  return header;
}

/** Nothing, for bytes that are no picture of a known kind. */
export function headerOf(bytes: Buffer): Header | undefined {
  const start = bytes.toString("latin1", 0, 12);
  if (start.startsWith("\xff\xd8\xff")) return jpegHeader(bytes, bytes.length <= 4 * MOST_BYTES);
  if (start.startsWith("\x89PNG")) return pngHeader(bytes);
  if (/^RIFF.{4}WEBP/s.test(start)) return webpHeader(bytes);
  if (/^GIF8[79]a.{4}/s.test(start))
    return { format: "gif", width: bytes.readUInt16LE(6), height: bytes.readUInt16LE(8), orientation: 1 };
  if (/^.{4}ftyp(hei|hev|mif1|msf1|avif)/s.test(start)) return { format: "heif", width: 0, height: 0, orientation: 1 };
  return undefined;
}

/** A picture that is small and upright already, with all but its pixels cut away. It loses no quality. */
export function stripped({ width, height, orientation, essentials }: Header): Buffer | undefined {
  if (!essentials || orientation !== 1 || !width || !height || Math.max(width, height) > PICTURE_SIDE) return undefined;
  return essentials.reduce((sum, { length }) => sum + length, 0) <= MOST_BYTES ? Buffer.concat(essentials) : undefined;
}
