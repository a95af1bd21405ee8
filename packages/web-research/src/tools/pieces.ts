import { type ConversationState, LyraError } from "@lyra/tool-schemas";
import { rememberSupplied, urlsIn } from "./provenance.ts";

export const PIECE_LENGTH = 16_000;

interface Piece {
  text: string;
  next_offset?: number;
  total_length?: number;
}

/** The part of a page's text that starts at `offset`. Its links count as supplied from then on. */
export function pieceOf(whole: string, offset: number, state: ConversationState, toEnd = false): Piece {
  if (offset > 0 && offset >= whole.length) {
    throw new LyraError("bad_arguments", `offset ${offset} is past the end: the page has ${whole.length} characters.`);
  }
  const end = toEnd ? whole.length : offset + pieceLength(whole.slice(offset, offset + PIECE_LENGTH + 1));
  const text = whole.slice(offset, end);
  rememberSupplied(state, urlsIn(text));
  return { text, ...(end < whole.length && { next_offset: end, total_length: whole.length }) };
}

/** Ends a piece after a paragraph, a line or a word where it can, and never inside a character. */
function pieceLength(text: string): number {
  if (text.length <= PIECE_LENGTH) return text.length;
  const breaks = ["\n\n", "\n", " "].map((gap) => text.lastIndexOf(gap, PIECE_LENGTH - gap.length) + gap.length);
  const whole = /[\uDC00-\uDFFF]$/.test(text) ? PIECE_LENGTH - 1 : PIECE_LENGTH;
  return breaks.find((end) => end > PIECE_LENGTH * 0.75) ?? whole;
}
