import { PICTURE_SIDE } from "@lyra/platform";
import { collectGarbage } from "../parser/memory.ts";
import { asJpeg } from "../picture/encode.ts";
import { asGrey, type Grey, OCR_SIDE } from "../picture/grey.ts";
import { flatten } from "../picture/pixels.ts";
import { readParts } from "./formats.ts";
import type { Facts, Place, Selection } from "./part.ts";
import { pictureCounter } from "./pictures.ts";

export interface ExcerptRequest extends Selection {
  bytes: Uint8Array;
  offset: number;
  length: number;
  /** How many pages with no text are drawn. The excerpt ends before one more, unless this is 0. */
  scans: number;
}

export interface Piece {
  text: string;
  place?: Place;
  isScan?: boolean;
  /** The page as a model should see it, and as text recognition should. */
  drawn?: { picture: Uint8Array; type: string; grey: Grey };
}

export interface Excerpt extends Facts {
  pieces: Piece[];
  /** Where the rest starts, if there is any. */
  next?: number;
  /** How much text was passed, which is all of it if there is no `next`. */
  end: number;
}

/** The end of the last whole line that fits. Only a line longer than `slack` is cut, and never inside a character. */
function cutAt(text: string, room: number, slack: number): number {
  const lineEnd = room > 0 ? text.lastIndexOf("\n", room - 1) + 1 : 0;
  if (room - lineEnd <= slack) return lineEnd;
  const wordEnd = text.lastIndexOf(" ", room - 1) + 1;
  if (room - wordEnd < Math.min(slack, 100)) return wordEnd;
  return /[\uD800-\uDBFF]/.test(text[room - 1] ?? "") ? room - 1 : room;
}

/** Up to `length` characters of a document's text, from `offset`. Parsing stops there. */
export async function excerpt({ bytes, offset, length, scans, ...selection }: ExcerptRequest): Promise<Excerpt> {
  const facts: Facts = {};
  const pieces: Piece[] = [];
  let [end, drawn] = [0, 0];
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for await (const { text, place, draw } of readParts(whole, { ...selection, facts, picture: pictureCounter().mark })) {
    const start = Math.max(end, offset);
    const wanted = text.slice(start - end);
    end += text.length;
    if (!wanted) continue;
    const room = offset + length - start;
    const isCut = wanted.length > room;
    if (draw && pieces.length > 0 && (isCut || (scans > 0 && drawn === scans)))
      return { ...facts, pieces, next: start, end };
    const kept = isCut ? wanted.slice(0, cutAt(wanted, room, length / 4)) : wanted;
    const last = pieces.at(-1);
    if (draw && drawn < scans) {
      drawn++;
      collectGarbage();
      const pictures = { ...(await asJpeg(flatten(draw(PICTURE_SIDE)))), grey: asGrey(flatten(draw(OCR_SIDE))) };
      pieces.push({ text: kept, place, isScan: true, drawn: pictures });
    } else if (last && last.place === place) last.text += kept;
    else pieces.push({ text: kept, place, isScan: draw !== undefined });
    if (isCut) return { ...facts, pieces, next: start + kept.length, end };
  }
  return { ...facts, pieces, end };
}
