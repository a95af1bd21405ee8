import { formatBytes } from "@lyra/platform";
import { uprightSize } from "@lyra/platform/picture-facts";
import { say } from "@lyra/tool-schemas";
import { collectGarbage } from "../parser/memory.ts";
import { Refusal } from "../parser/protocol.ts";
import { type Decoded, decode } from "./decode.ts";
import { asPng, jpegEncoder } from "./encode.ts";
import { fitsInMemory, hasAlpha, type Source, spareMemory } from "./memory.ts";
import { type PictureInput, scaled, sizeAt, sourceOf } from "./redraw.ts";
import { jpegSegments, strippedJpeg } from "./strip.ts";

// The encoder's pixels and its room for the result, and then the result in both processes.
const ENCODING_BYTES_A_PIXEL = 8;
// In pieces and whole in the parser's process, and in the host.
const COPIES_OF_A_PNG = 3.5;
const LONGEST_JPEG = 65_500;
const USUAL_QUALITY = 85;

export interface ConvertRequest extends PictureInput {
  format: "jpeg" | "png";
  maxSide?: number;
  quality?: number;
  /** As `pictureFacts` gives it. */
  taken?: string;
}

export interface Converted {
  bytes: Uint8Array;
  width: number;
  height: number;
}

/** Exif that holds the date and any turn that is still to be made, and nothing else. */
function exifOf(taken = "", orientation = 1): Buffer | undefined {
  if (!taken && orientation === 1) return undefined;
  const zone = taken.slice(19).replace("Z", "+00:00");
  const texts: [number, string][] = taken ? [[0x9003, taken.slice(0, 19).replaceAll("-", ":").replace("T", " ")]] : [];
  if (zone) texts.push([0x9011, zone]);
  const [first, second] = [8, 38];
  const exif = Buffer.alloc(second + 6 + texts.length * 32);
  const entry = (at: number, tag: number, type: number, count: number, value: number): void => {
    exif.writeUInt16BE(tag, at);
    exif.writeUInt16BE(type, at + 2);
    exif.writeUInt32BE(count, at + 4);
    exif.writeUInt32BE(value, at + 8);
  };
  exif.write("MM\0*\0\0\0\x08", "latin1");
  const isTurned = orientation !== 1;
  exif.writeUInt16BE(Number(isTurned) + Number(texts.length > 0), first);
  if (isTurned) entry(first + 2, 0x112, 3, 1, orientation << 16);
  if (taken) entry(first + (isTurned ? 14 : 2), 0x8769, 4, 1, second);
  exif.writeUInt16BE(texts.length, second);
  for (const [index, [tag, text]] of texts.entries()) {
    const at = second + 6 + texts.length * 12 + index * 20;
    entry(second + 2 + index * 12, tag, 2, text.length + 1, at);
    exif.write(text, at, "latin1");
  }
  return exif;
}

/** The segments of a JPEG's colour profile, without which a phone's wide colours look dull. */
function profileOf(jpeg: Buffer): Buffer[] {
  const head = [...jpegSegments(jpeg)].filter(
    ({ code, whole }) => code === 0xe2 && whole.toString("latin1", 4, 15) === "ICC_PROFILE",
  );
  return head[0]?.whole.toString("latin1", 34, 37) === "RGB" ? head.map(({ whole }) => whole) : [];
}

function withMetadata(jpeg: Uint8Array, { bytes, facts }: Source, exif?: Buffer): Buffer {
  const dated = exif ? [Buffer.from([0xff, 0xe1, 0, exif.length + 8]), Buffer.from("Exif\0\0"), exif] : [];
  const profile = facts.format === "jpeg" ? profileOf(bytes) : [];
  // After the start, and JFIF's segment if there is one.
  const at = jpeg[3] === 0xe0 ? 20 : 2;
  return Buffer.concat([jpeg.subarray(0, at), ...dated, ...profile, jpeg.subarray(at)]);
}

function whole(picture: Decoded): Decoded {
  if (picture.isFlawed) throw new Refusal("failed", say`is damaged or cut short. Get a whole copy.`);
  return picture;
}

/** The longest side, up to `wanted`, at which the picture fits in memory. 0 if there is none. */
function largestSide(source: Source, wanted: number, keepsAlpha: boolean): number {
  const { facts } = source;
  function fits(side: number): boolean {
    const scale = side / Math.max(facts.width, facts.height);
    return fitsInMemory(source, { scale, size: sizeAt(facts, scale), keepsAlpha }, ENCODING_BYTES_A_PIXEL);
  }
  if (fits(wanted)) return wanted;
  let low = 0;
  for (let high = wanted; high - low > 1; ) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** A JPEG that is too large to encode anew keeps its pixels as they are stored, and Exif sets it upright. */
async function withSamePixels(source: Source, taken?: string): Promise<Converted | undefined> {
  const { bytes, facts } = source;
  await decode(bytes, facts, { scale: 1 / 8, size: sizeAt(facts, 1 / 8) }).then((small) => void whole(small));
  collectGarbage();
  const kept = strippedJpeg(bytes);
  return kept && { bytes: withMetadata(kept, source, exifOf(taken, facts.orientation)), ...uprightSize(facts) };
}

/** The parser's job: a picture as a JPEG or PNG file, upright and never enlarged. */
export async function convert({ format, maxSide, quality, taken, ...input }: ConvertRequest): Promise<Converted> {
  const source = sourceOf(input);
  const { facts } = source;
  const longest = Math.max(facts.width, facts.height);
  const side = Math.min(maxSide ?? longest, longest);
  const keepsAlpha = format === "png" && hasAlpha(source);
  const largest = largestSide(source, format === "jpeg" ? Math.min(side, LONGEST_JPEG) : side, keepsAlpha);
  // With no size that fits, the decoder says why.
  if (largest > 0 && side > largest) {
    const isCopy = side === longest && format === "jpeg" && facts.format === "jpeg" && quality === undefined;
    const copy = isCopy && (await withSamePixels(source, taken));
    if (copy) return copy;
    throw new Refusal(
      "too_large",
      `is ${facts.width}x${facts.height}, too large to write at that size. Give a max_side of ${largest} or less.`,
    );
  }
  const pixels = (): Promise<Decoded> => scaled(source, side / longest, keepsAlpha).then(whole);
  const { width, height } = uprightSize({ ...facts, ...sizeAt(facts, side / longest) });
  const exif = exifOf(taken);
  if (format === "jpeg") {
    const encode = await pixels().then(jpegEncoder).finally(collectGarbage);
    return { bytes: withMetadata(encode([quality ?? USUAL_QUALITY]).picture, source, exif), width, height };
  }
  const mostBytes = (spareMemory(source) - width * height * (keepsAlpha ? 4 : 3)) / COPIES_OF_A_PNG;
  const png = await asPng(await pixels(), { exif, mostBytes });
  if (png) return { bytes: png.picture, width, height };
  throw new Refusal(
    "too_large",
    `would be over ${formatBytes(mostBytes)} as a PNG. Write a .jpg, or give a smaller max_side.`,
  );
}
