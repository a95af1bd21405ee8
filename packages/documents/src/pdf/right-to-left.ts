// A PDF holds Arabic and Hebrew as they are seen, from left to right. This puts them in the order of reading.
import type { Glyph } from "./glyphs.ts";

const LETTER = /(?=\p{L})[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/u;
const MIRRORED: Record<string, string> = Object.fromEntries(
  ["()", ")(", "[]", "][", "{}", "}{", "«»", "»«"].map((pair) => [...pair]),
);
// In the classes of `classOf`: words of the other direction with all between them, and numbers.
const LEFT_TO_RIGHT = /L(?:[^R]*[LD])?%?|D+(?:PD+)*%?/g;
const RIGHT_TO_LEFT = /R(?:[^L]*R)?/g;

const isLetter = ({ text }: Glyph): boolean => text.charCodeAt(0) >= 0x590 && LETTER.test(text);

export const hasRightToLeft = (glyphs: Glyph[]): boolean => glyphs.some(isLetter);

export function isRightToLeft(glyphs: Glyph[]): boolean {
  const own = glyphs.filter(isLetter).length;
  return own > 0 && own * 2 >= glyphs.filter(({ text }) => /\p{L}/u.test(text)).length;
}

/** From left to right, with each vowel sign joined to its letter and a space wherever there is room for one. */
export function asSeen(line: Glyph[]): Glyph[] {
  const isSign = ({ text }: Glyph): boolean => /^\p{M}/u.test(text);
  // The letters of a ligature share one box. PDFium gives them as seen, unless it has split the ligature itself.
  const letters = line.filter((glyph) => !isSign(glyph)).sort((one, other) => one.left - other.left);
  for (let start = 0, end = 1; start < letters.length; start = end++) {
    while (letters[end]?.left === letters[start]?.left) end++;
    const ligature = letters.slice(start, end);
    if (/^(ل[اآأإ]|الله)$/.test(ligature.map(({ text }) => text).join("")))
      letters.splice(start, ligature.length, ...ligature.reverse());
  }
  const spaces = line.flatMap(({ spaceAt }) => spaceAt ?? []);
  for (const sign of line.filter(isSign).reverse()) {
    // Where a file spells out a letter and its signs together, PDFium shares their box out among them.
    const beside = letters.find(({ left }) => Math.abs(left - sign.right) < 0.01);
    if (beside) beside.left = sign.left;
    const distance = ({ left, right }: Glyph): number => Math.abs(left + right - sign.left - sign.right);
    const owner =
      beside ?? letters.reduce((best, each) => (distance(each) < distance(best) ? each : best), letters[0] ?? sign);
    owner.text += sign.text;
  }
  for (const [at, glyph] of letters.entries()) {
    const end = letters[at - 1]?.right ?? glyph.left;
    const isWritten = spaces.length === 0 || spaces.some((x) => x > end && x < glyph.left);
    glyph.space = glyph.left - end > glyph.size * (isWritten ? 0.15 : 0.3) ? "written" : undefined;
  }
  return letters;
}

function classOf({ text }: Glyph): string {
  if (LETTER.test(text)) return "R";
  if (/\p{L}/u.test(text)) return "L";
  if (/\p{Nd}/u.test(text)) return "D";
  return /[.,:/\-٫٬]/.test(text) ? "P" : text === "%" ? "%" : "N";
}

function reverseRuns(glyphs: Glyph[], runs: RegExp, reorder: (run: Glyph[]) => Glyph[]): Glyph[] {
  const result = [...glyphs];
  for (const { index, 0: run } of glyphs.map(classOf).join("").matchAll(runs))
    result.splice(index, run.length, ...reorder(glyphs.slice(index, index + run.length)));
  return result;
}

function fromTheRight(glyphs: Glyph[]): Glyph[] {
  const result = reverseRuns(glyphs, LEFT_TO_RIGHT, (run) => run.reverse()).reverse();
  // Writers differ on whether a bracket is stored as it looks or as it was typed.
  const brackets = result.filter(({ text }) => text in MIRRORED);
  if (!/[)\]}»]/.test(brackets[0]?.text ?? "") || !/[([{«]/.test(brackets.at(-1)?.text ?? "")) return result;
  return result.map((glyph) => ({ ...glyph, text: MIRRORED[glyph.text] ?? glyph.text }));
}

/** Takes glyphs as seen, with spaces among them. */
export function asRead(glyphs: Glyph[]): Glyph[] {
  return isRightToLeft(glyphs) ? fromTheRight(glyphs) : reverseRuns(glyphs, RIGHT_TO_LEFT, fromTheRight);
}
