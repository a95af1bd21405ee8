import { fittedSize, PICTURE_SIDE } from "@lyra/platform";
import { type PictureFacts, pictureFacts, uprightSize } from "@lyra/platform/picture-facts";
import { collectGarbage } from "../parser/memory.ts";
import { Refusal } from "../parser/protocol.ts";
import { type Decoded, decode } from "./decode.ts";
import { asJpeg, asSmallPng, type Encoded } from "./encode.ts";
import type { Source } from "./memory.ts";
import { crop, type Rgb, type Size, shrink, upright } from "./pixels.ts";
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

export function sourceOf({ bytes, isUpright }: PictureInput): Source {
  const facts = pictureFacts(bytes);
  if (!facts?.width || !facts.height) throw new Error("it gives no size");
  return {
    bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    facts: isUpright ? { ...facts, orientation: 1 } : facts,
  };
}

export const sizeAt = ({ width, height }: Size, scale: number): Size => ({
  width: Math.round(width * scale) || 1,
  height: Math.round(height * scale) || 1,
});

/** The pixels, upright and at exactly this scale. */
export async function scaled({ bytes, facts }: Source, scale: number, keepsAlpha = false): Promise<Decoded> {
  const size = sizeAt(facts, scale);
  // Each step is a function, so that the pixels before it are garbage once it returns.
  const small = (decoded: Decoded): Decoded => ({ ...shrink(decoded, size), isFlawed: decoded.isFlawed });
  function turned(picture: Decoded): Decoded {
    collectGarbage();
    return { ...upright(picture, facts.orientation), isFlawed: picture.isFlawed };
  }
  return decode(bytes, facts, { scale, size, keepsAlpha }).then(small).then(turned).finally(collectGarbage);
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
  const decoded = await decode(bytes, facts, {
    scale: (PICTURE_SIDE * NEAR_ENOUGH) / longest,
    size: fittedSize(facts.width, facts.height),
  });
  const { isFlawed } = decoded;
  const asItIs = isFlawed || input.isUpright ? undefined : stripped(bytes, facts);
  if (asItIs) return { pieces: [{ type: `image/${facts.format}`, picture: asItIs }], total: 1 };
  const ready = upright(shrink(decoded, fittedSize(decoded.width, decoded.height)), facts.orientation);
  return { pieces: [await encode(ready, facts)], total: 1, isFlawed };
}
