// What a picture's container says. It needs no decoder, and reads only the parts that say something.
import fs from "node:fs";

export interface PictureFacts {
  format: "jpeg" | "png" | "webp" | "gif" | "heif";
  /** As stored, before any turn. 0 where the file does not say. */
  width: number;
  height: number;
  /** As in Exif: 1 is upright, and from 5 on the sides change places. */
  orientation: number;
  /** By the camera's clock, as `2019-07-14T09:30:00`, and with its zone if that is known. */
  taken?: string;
}

/** Gives fewer bytes at the end of the file. */
type Read = (at: number, length: number) => Buffer;
type Found = Omit<PictureFacts, "format">;

const LARGEST_METADATA = 1 << 20;
const MOST_CHUNKS = 100_000;
const TAGS = { orientation: 0x112, exif: 0x8769, taken: 0x9003, digitised: 0x9004, zone: 0x9011 };

/** A camera whose clock was never set writes zeros or blanks. */
function timeOf(text = "", zone = ""): string | undefined {
  const [, year, month, day, time = "00:00:00", own] =
    /^((?:19|2\d)\d\d)[:/-](\d\d)[:/-](\d\d)(?:[ T](\d\d:\d\d:\d\d)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?/.exec(text) ?? [];
  const date = `${year}-${month}-${day}`;
  if (new Date(date).toJSON()?.slice(0, 10) !== date) return undefined;
  return `${date}T${time}${own ?? /^[+-]\d\d:\d\d/.exec(zone)?.[0] ?? ""}`;
}

function addExif(found: Found, exif: Buffer): void {
  const tiff = exif.subarray(exif.toString("latin1", 0, 4) === "Exif" ? 6 : 0);
  const view = new DataView(tiff.buffer, tiff.byteOffset, tiff.length);
  const little = tiff[0] === 0x49;
  const values = new Map<number, number>();
  function readDirectory(start: number): void {
    for (let index = 0; index < view.getUint16(start, little); index++) {
      const at = start + 2 + index * 12;
      const isShort = view.getUint16(at + 2, little) === 3;
      values.set(view.getUint16(at, little), isShort ? view.getUint16(at + 8, little) : view.getUint32(at + 8, little));
    }
  }
  try {
    readDirectory(view.getUint32(4, little));
    const inner = values.get(TAGS.exif);
    if (inner) readDirectory(inner);
  } catch {
    // Damaged metadata does not spoil the picture.
  }
  const text = (tag: number): string => {
    const at = values.get(tag) ?? tiff.length;
    return tiff.toString("latin1", at, at + 19);
  };
  const orientation = values.get(TAGS.orientation) ?? 1;
  if (found.orientation === 1 && orientation >= 1 && orientation <= 8) found.orientation = orientation;
  found.taken = timeOf(text(TAGS.taken), text(TAGS.zone)) ?? timeOf(text(TAGS.digitised)) ?? found.taken;
}

/** Editors and an iPhone's screenshots keep the date here. */
function addXmp(found: Found, xmp: Buffer): void {
  found.taken ??= timeOf(
    /(?:exif:DateTimeOriginal|photoshop:DateCreated)(?:>|=["'])([^<"']+)/.exec(xmp.toString("latin1"))?.[1],
  );
}

function readJpeg(found: Found, read: Read): void {
  for (let at = 2, count = 0; count < MOST_CHUNKS && !found.width; count++) {
    const head = read(at, 9);
    const code = head[1] ?? 0xd9;
    if (head[0] === 0xff && (code === 0xda || code === 0xd9)) return;
    if (head[0] !== 0xff || code === 0xff || code < 0xc0) {
      if (head.length === 0) return;
      at++;
      continue;
    }
    const length = head.readUInt16BE(2);
    if (code === 0xe1) (head.toString("latin1", 4, 8) === "Exif" ? addExif : addXmp)(found, read(at + 4, length - 2));
    if (code <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(code))
      Object.assign(found, { height: head.readUInt16BE(5), width: head.readUInt16BE(7) });
    at += 2 + length;
  }
}

function readPng(found: Found, read: Read): void {
  for (let at = 8, count = 0; count < MOST_CHUNKS; count++) {
    const head = read(at, 16);
    const name = head.toString("latin1", 4, 8);
    const length = head.readUInt32BE(0);
    if (name === "IEND") return;
    if (name === "IHDR" && count === 0)
      Object.assign(found, { width: head.readUInt32BE(8), height: head.readUInt32BE(12) });
    if (name === "eXIf") addExif(found, read(at + 8, length));
    if (name === "iTXt") addXmp(found, read(at + 8, length));
    at += 12 + length;
  }
}

function readWebp(found: Found, read: Read): void {
  for (let at = 12, count = 0; count < MOST_CHUNKS; count++) {
    const head = read(at, 18);
    const name = head.toString("latin1", 0, 4);
    const length = head.readUInt32LE(4);
    if (name === "EXIF") addExif(found, read(at + 8, length));
    if (name === "XMP ") addXmp(found, read(at + 8, length));
    if (count === 0) {
      const packed = head.readUInt32LE(9);
      if (name === "VP8X")
        Object.assign(found, { width: head.readUIntLE(12, 3) + 1, height: head.readUIntLE(15, 3) + 1 });
      if (name === "VP8 ")
        Object.assign(found, { width: head.readUInt16LE(14) & 0x3fff, height: head.readUInt16LE(16) & 0x3fff });
      if (name === "VP8L")
        Object.assign(found, { width: (packed & 0x3fff) + 1, height: ((packed >> 14) & 0x3fff) + 1 });
    }
    at += 8 + length + (length % 2);
  }
}

function readGif(found: Found, read: Read): void {
  const size = read(6, 4);
  Object.assign(found, { width: size.readUInt16LE(0), height: size.readUInt16LE(2) });
}

function boxesIn(bytes: Buffer): { name: string; body: Buffer }[] {
  const boxes = [];
  for (let at = 0; at + 8 <= bytes.length; at += Math.max(bytes.readUInt32BE(at), 8))
    boxes.push({
      name: bytes.toString("latin1", at + 4, at + 8),
      body: bytes.subarray(at + 8, at + bytes.readUInt32BE(at)),
    });
  return boxes;
}

const boxIn = (bytes: Buffer, name: string): Buffer =>
  boxesIn(bytes).find((box) => box.name === name)?.body ?? Buffer.alloc(0);

/** Reads big-endian numbers of any size, one after another. */
function cursor(bytes: Buffer): (size: number) => number {
  let at = 0;
  return (size) => {
    at += size;
    return size === 8 ? Number(bytes.readBigUInt64BE(at - 8)) : size && bytes.readUIntBE(at - size, size);
  };
}

/** The bytes of one of a HEIF file's items, by its `iloc` box. */
function heifItem(meta: Buffer, wanted: number, read: Read): Buffer {
  const next = cursor(boxIn(meta, "iloc"));
  const version = next(4) >>> 24;
  const sizes = next(2);
  const idSize = version < 2 ? 2 : 4;
  for (let left = next(idSize); left > 0; left--) {
    const id = next(idSize);
    const isInMeta = version > 0 && (next(2) & 15) === 1;
    next(2);
    const base = next((sizes >> 4) & 15);
    for (let extents = next(2); extents > 0; extents--) {
      next(version > 0 ? sizes & 15 : 0);
      const start = base + next(sizes >> 12);
      const length = next((sizes >> 8) & 15);
      if (id === wanted) return isInMeta ? boxIn(meta, "idat").subarray(start, start + length) : read(start, length);
      if (sizes >> 8 === 0) break;
    }
  }
  return Buffer.alloc(0);
}

/** The properties of the main picture, as against those of its tiles and thumbnails. */
function heifProperties(meta: Buffer): ReturnType<typeof boxesIn> {
  const primary = boxIn(meta, "pitm");
  const main = primary.readUIntBE(4, primary[0] ? 4 : 2);
  const all = boxesIn(boxIn(boxIn(meta, "iprp"), "ipco"));
  const next = cursor(boxIn(boxIn(meta, "iprp"), "ipma"));
  const head = next(4);
  for (let left = next(4); left > 0; left--) {
    const id = next(head >>> 24 ? 4 : 2);
    const numbers = Array.from({ length: next(1) }, () => (head & 1 ? next(2) & 0x7fff : next(1) & 0x7f));
    if (id === main) return numbers.flatMap((number) => all[number - 1] ?? []);
  }
  return [];
}

function readHeif(found: Found, read: Read): void {
  let at = 0;
  for (let count = 0; count < 20 && read(at + 4, 4).toString("latin1") !== "meta"; count++) {
    const head = read(at, 16);
    at += head.readUInt32BE(0) === 1 ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE(0);
  }
  const meta = read(at, read(at, 4).readUInt32BE(0)).subarray(12);
  const properties = heifProperties(meta);
  const size = properties.find(({ name }) => name === "ispe")?.body;
  if (size) Object.assign(found, { width: size.readUInt32BE(4), height: size.readUInt32BE(8) });
  // A picture is coded in whole blocks, and then cropped.
  const crop = properties.find(({ name }) => name === "clap")?.body;
  const cropped = (at: number): number => Math.round((crop?.readUInt32BE(at) ?? 0) / (crop?.readUInt32BE(at + 4) || 1));
  if (crop) Object.assign(found, { width: cropped(0), height: cropped(8) });
  const list = boxIn(meta, "iinf");
  const idSize = (body: Buffer): number => (body[0] === 2 ? 2 : 4);
  const entry = boxesIn(list.subarray(list[0] ? 8 : 6)).find(
    ({ body }) => body.indexOf("Exif") === 6 + idSize(body),
  )?.body;
  const exif = entry && heifItem(meta, entry.readUIntBE(4, idSize(entry)), read);
  if (exif?.length) addExif(found, exif.subarray(4 + exif.readUInt32BE(0)));
  const turn = properties.find(({ name }) => name === "irot")?.body[0];
  if (turn !== undefined) found.orientation = [1, 8, 3, 6][turn & 3] as number;
}

const FORMATS = [
  ["jpeg", /^\xff\xd8\xff/, readJpeg],
  ["png", /^\x89PNG/, readPng],
  ["webp", /^RIFF.{4}WEBP/s, readWebp],
  ["gif", /^GIF8[79]a.{4}/s, readGif],
  ["heif", /^.{4}ftyp(hei|hev|mif1|msf1|avif)/s, readHeif],
] as const;

function factsBy(read: Read): PictureFacts | undefined {
  const start = read(0, 12).toString("latin1");
  const [format, , readFormat] = FORMATS.find(([, sign]) => sign.test(start)) ?? [];
  if (!format || !readFormat) return undefined;
  const found: Found = { width: 0, height: 0, orientation: 1 };
  try {
    readFormat(found, (at, length) => read(at, Math.min(Math.max(length, 0), LARGEST_METADATA)));
  } catch (error) {
    // The file ends here, and what came before still holds.
    if (!(error instanceof RangeError)) throw error;
  }
  return { format, ...found };
}

/** Nothing, for bytes that are no picture of a known kind. */
export function pictureFacts(bytes: Uint8Array): PictureFacts | undefined {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return factsBy((at, length) => whole.subarray(at, at + length));
}

/** The same, of a file that is open. */
export function pictureFactsOfFile(descriptor: number): PictureFacts | undefined {
  return factsBy((at, length) => {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, at));
  });
}

/** The size as a person sees it. */
export const uprightSize = ({ width, height, orientation }: Found): { width: number; height: number } =>
  orientation > 4 ? { width: height, height: width } : { width, height };
