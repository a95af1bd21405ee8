import { fittedSize, PICTURE_SIDE } from "@lyra/platform";
import { type PictureFacts, pictureFacts, uprightSize } from "@lyra/platform/picture-facts";
import { Refusal } from "../parser/protocol.ts";
import { decode } from "./decode.ts";
import { asJpeg, asSmallPng, type Encoded } from "./encode.ts";
import { crop, type Rgb, shrink, upright, withAlpha } from "./pixels.ts";
import { stripped } from "./strip.ts";

// A size that a JPEG's decoder gives directly is taken if it is this near the limit. That saves a third of the time.
const NEAR_ENOUGH = 0.9;
// No phone's screen is as long for its width.
const LONGEST_SHAPE = 3;
const PIECE_WIDTH = 800;
// Two lines of text, so that none is only ever cut in half.
const OVERLAP = 80;
const PIECES_A_CALL = 6;

export interface PictureInput {
  bytes: Uint8Array;
  /** The pixels are upright, whatever the metadata says. */
  isUpright?: boolean;
}

export interface RedrawRequest extends PictureInput {
  firstPiece?: number;
}

export interface Redrawn {
  pieces: Encoded[];
  total: number;
  isFlawed?: boolean;
}

export interface Source {
  bytes: Buffer;
  facts: PictureFacts;
}

export function sourceOf({ bytes, isUpright }: PictureInput): Source {
  const facts = pictureFacts(bytes);
  if (!facts?.width || !facts.height) throw new Error("it gives no size");
  return {
    bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    facts: isUpright ? { ...facts, orientation: 1 } : facts,
  };
}

/** The pixels, upright and at exactly this scale. */
export async function scaled(
  { bytes, facts }: Source,
  scale: number,
  keepsAlpha = false,
): Promise<Rgb & { isFlawed?: boolean }> {
  const decoded = await decode(bytes, facts, { scale, keepsAlpha });
  const side = (stored: number, most: number): number => Math.min(Math.round(stored * scale) || 1, most);
  const size = { width: side(facts.width, decoded.width), height: side(facts.height, decoded.height) };
  return {
    ...withAlpha(decoded, (picture) => upright(shrink(picture, size), facts.orientation)),
    isFlawed: decoded.isFlawed,
  };
}

const encode = (picture: Rgb, { format }: PictureFacts): Promise<Encoded> =>
  (format === "jpeg" ? asJpeg : asSmallPng)(picture);

async function inPieces(source: Source, first: number): Promise<Redrawn> {
  const { width, height } = uprightSize(source.facts);
  const whole = await scaled(source, Math.min(1, PIECE_WIDTH / Math.min(width, height)));
  const length = Math.max(whole.width, whole.height);
  const total = Math.ceil((length - OVERLAP) / (PICTURE_SIDE - OVERLAP));
  if (first >= total) throw new Refusal("bad_arguments", `has ${total} pieces. Give an offset below that.`);
  const side = Math.ceil((length - OVERLAP) / total) + OVERLAP;
  const pieces: Encoded[] = [];
  for (let at = first; at < Math.min(total, first + PIECES_A_CALL); at++) {
    const start = Math.min(at * (side - OVERLAP), length - side);
    const piece = height > width ? crop(whole, 0, start, whole.width, side) : crop(whole, start, 0, side, whole.height);
    pieces.push(await encode(piece, source.facts));
  }
  return { pieces, total, isFlawed: whole.isFlawed };
}

/** The parser's job: decodes a picture, and encodes it small and upright. Only pixels come through. */
export async function redraw({ firstPiece, ...input }: RedrawRequest): Promise<Redrawn> {
  const source = sourceOf(input);
  const { bytes, facts } = source;
  const longest = Math.max(facts.width, facts.height);
  const isLong = longest > PICTURE_SIDE && longest > LONGEST_SHAPE * Math.min(facts.width, facts.height);
  if (isLong && firstPiece !== undefined) return inPieces(source, firstPiece);
  const decoded = await decode(bytes, facts, { scale: (PICTURE_SIDE * NEAR_ENOUGH) / longest });
  const { isFlawed } = decoded;
  const asItIs = isFlawed || input.isUpright ? undefined : stripped(bytes, facts);
  if (asItIs) return { pieces: [{ type: `image/${facts.format}`, picture: asItIs }], total: 1 };
  const ready = upright(shrink(decoded, fittedSize(decoded.width, decoded.height)), facts.orientation);
  return { pieces: [await encode(ready, facts)], total: 1, isFlawed };
}
