import type { Piece } from "../read/excerpt.ts";
import type { Place } from "../read/part.ts";

const LONGEST = 900;
const MOST_TERMS = 60;
// These scripts put no space between words, so each character is indexed as one, and a word is found as a phrase.
// Thai and Lao, Burmese, Khmer, kana, Han and Hangul, as ranges: a script's name takes milliseconds to compile.
const UNSPACED = String.raw`[\u0E01-\u0EFF\u1000-\u109F\u1780-\u17FF\u3005-\u3007\u3041-\u30FA\u30FC-\u30FF\u3400-\u9FFF\uAC00-\uD7A3\uF900-\uFAFF\u{20000}-\u{3FFFF}]`;
const CHARACTER = new RegExp(UNSPACED, "gu");
const RUN = new RegExp(`(${UNSPACED}+)`, "u");
const LETTER = /[\p{L}\p{N}]/u;
// SQLite takes it for a space, and it can be taken out again.
const GAP = "\x1f";

export interface Passage {
  text: string;
  /** With the `offset` from which `read_document` gives it. */
  place: Partial<Place> & { offset: number };
}

/** Where a passage that starts at `start` should end: after a paragraph, a line, a sentence or a word. */
function endOf(text: string, start: number): number {
  if (text.length - start <= LONGEST) return text.length;
  const window = text.slice(start, start + LONGEST);
  const ends = ["\n\n", "\n", "。", ". ", " "].map((mark) => window.lastIndexOf(mark) + mark.length);
  return start + (ends.find((end) => end > LONGEST / 2) ?? (window.isWellFormed() ? LONGEST : LONGEST - 1));
}

export function passagesOf(pieces: Piece[]): Passage[] {
  const passages: Passage[] = [];
  let offset = 0;
  for (const { text, place } of pieces) {
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = endOf(text, start);
      // The marks of a page are no words of the document.
      const passage = text
        .slice(start, end)
        .replace(/^## (Page|Slide) \d+\n/, "")
        .replace(/\n\[This page(?: is|'s) [^\]]*\]/, "")
        .trim();
      if (passage) passages.push({ text: passage, place: { ...place, offset: offset + start } });
    }
    offset += text.length;
  }
  return passages;
}

/** Wide letters and digits, narrow kana, ligatures and loose accents, as a person would type them. */
const plain = (text: string): string =>
  text
    .replace(/[⁰¹²³⁴-⁹₀-₉０-９Ａ-Ｚａ-ｚ\uFF66-\uFF9F\uFB00-\uFB06]+/g, (odd) => odd.normalize("NFKC"))
    .replaceAll("\u00AD", "")
    .normalize();

/** Text as the index holds it. Changing this needs a new version of the index. */
export const indexed = (text: string): string => plain(text).replace(CHARACTER, `${GAP}$&${GAP}`);

export const shown = (text: string): string => text.replaceAll(GAP, "");

/** A query in SQLite's language: any of the words may match, and all of them in a row count most. No word is an operator. */
export function matchOf(query: string): string {
  const terms = plain(query)
    .split(/[\s,;，、。；？！]+/)
    .flatMap((word) => word.split(RUN))
    .flatMap((word) => {
      const characters = word.match(CHARACTER) ?? [];
      return characters.length < 2 ? word : characters.slice(1).map((second, at) => characters[at] + second);
    });
  const phrases = [...new Set([query, ...terms])]
    .filter((term) => /[a-z\d]/i.test(term) || LETTER.test(term))
    .slice(0, MOST_TERMS);
  return phrases.map((phrase) => `"${indexed(phrase).replace(/["\0]/g, " ")}"`).join(" OR ");
}
