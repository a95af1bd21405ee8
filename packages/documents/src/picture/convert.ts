import { Refusal } from "../parser/protocol.ts";
import { asJpeg, asPng } from "./encode.ts";
import { type PictureInput, scaled, sourceOf } from "./redraw.ts";
import { jpegSegments } from "./strip.ts";

// The pixels are held up to three times: decoded, turned, and in the encoder.
const MOST_MEGAPIXELS = 25;
const MOST_HELD = 62;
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

/** Exif that holds the date, and nothing else. */
function exifOf(taken: string): Buffer {
  const zone = taken.slice(19).replace("Z", "+00:00");
  const texts: [number, string][] = [[0x9003, taken.slice(0, 19).replaceAll("-", ":").replace("T", " ")]];
  if (zone) texts.push([0x9011, zone]);
  const [first, second] = [8, 26];
  const exif = Buffer.alloc(second + 6 + texts.length * 32);
  const entry = (at: number, tag: number, type: number, count: number, value: number): void => {
    exif.writeUInt16BE(tag, at);
    exif.writeUInt16BE(type, at + 2);
    exif.writeUInt32BE(count, at + 4);
    exif.writeUInt32BE(value, at + 8);
  };
  exif.write("MM\0*\0\0\0\x08\0\x01", "latin1");
  entry(first + 2, 0x8769, 4, 1, second);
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

/** The parser's job: a picture as a JPEG or PNG file, upright and never enlarged. */
export async function convert({
  format,
  maxSide,
  quality = USUAL_QUALITY,
  taken,
  ...input
}: ConvertRequest): Promise<Converted> {
  const source = sourceOf(input);
  const { facts } = source;
  const longest = Math.max(facts.width, facts.height);
  const megapixels = (facts.width * facts.height) / 1e6;
  // A large JPEG is decoded at little more than the size wanted, and any other picture whole.
  const room = facts.format === "jpeg" ? 0.7 * MOST_MEGAPIXELS : (MOST_HELD - megapixels) / 2;
  const most = megapixels <= MOST_MEGAPIXELS ? megapixels : room;
  const largest = Math.min(
    Math.floor(longest * Math.sqrt(most / megapixels)),
    format === "jpeg" ? LONGEST_JPEG : longest,
  );
  const side = Math.min(maxSide ?? longest, longest);
  if (side > largest)
    throw new Refusal(
      "too_large",
      `is ${facts.width}x${facts.height}, too large to write at that size. Give a max_side of ${largest} or less.`,
    );
  const pixels = await scaled(source, side / longest, format === "png");
  if (pixels.isFlawed) throw new Refusal("failed", "is damaged or cut short. Get a whole copy.");
  const { width, height } = pixels;
  const exif = taken ? exifOf(taken) : undefined;
  if (format === "png") return { bytes: asPng(pixels, { exif }).picture, width, height };
  const { picture } = await asJpeg(pixels, [quality]);
  const dated = exif ? [Buffer.from([0xff, 0xe1, 0, exif.length + 8]), Buffer.from("Exif\0\0"), exif] : [];
  const profile = facts.format === "jpeg" ? profileOf(source.bytes) : [];
  // After the start and JFIF's segment.
  return { bytes: Buffer.concat([picture.subarray(0, 20), ...dated, ...profile, picture.subarray(20)]), width, height };
}
