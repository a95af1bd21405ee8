import type { Pdfium } from "./pdfium.ts";

// All in heights of a line of type. A space is about 0.25, and the gap between two columns far more.
const WORD_GAP = 0.12;
const COLUMN_GAP = 1.2;
const OVERLAP = -0.9;
const RAISED = 0.2;

interface Glyph {
  character: string;
  left: number;
  right: number;
  bottom: number;
  height: number;
  /** The gap before it, if that is within a word. */
  spacing?: number;
}

/**
 * What goes between two glyphs. PDFium's `guess` is good for the ends of lines. Within one it splits the words of
 * many scanners' text layers, and runs a footnote's number into the figure before it, so there the places decide.
 */
function between(last: Glyph, next: Glyph, guess: string): string {
  const height = Math.max(last.height, next.height);
  const rise = Math.abs(next.bottom - last.bottom) / height;
  const gap = (next.left - last.right) / height;
  if (!(rise < 0.6) || last.character === " " || next.character === " ") return guess;
  // The letters of a ligature share one box, and Arabic and Hebrew run the other way.
  if (next.left === last.left || /[\u0590-\u08FF\uFB1D-\uFEFF]/.test(last.character + next.character)) return guess;
  if (gap < OVERLAP) return /[\p{M}\p{Sk}\p{Lm}]/u.test(last.character + next.character) ? guess : guess || " ";
  if (gap > COLUMN_GAP) return "  ";
  if (rise > RAISED && /\d\d/.test(last.character + next.character)) return " ";
  if (guess && gap > WORD_GAP + Math.min(Math.max(last.spacing ?? 0, 0), WORD_GAP * 2)) return " ";
  next.spacing = gap;
  return "";
}

/** A page's text, line by line in the order in which it was written. */
export function pageText(pdfium: Pdfium, page: number): string {
  // Without the wrappers, which cost more than the calls: these run for each character.
  const raw = pdfium.pdfium as unknown as Record<
    `_FPDFText_${"GetUnicode" | "IsGenerated" | "GetLooseCharBox" | "GetCharAngle"}`,
    (...values: number[]) => number
  >;
  const textPage = pdfium.FPDFText_LoadPage(page);
  const address = pdfium.allocate(16);
  let box = new Float32Array(0);
  let [text, guess] = ["", ""];
  let last: Glyph | undefined;
  for (let at = 0, count = pdfium.FPDFText_CountChars(textPage); at < count; at++) {
    const code = raw._FPDFText_GetUnicode(textPage, at) >>> 0;
    const character = code <= 0x10ffff ? String.fromCodePoint(code) : "";
    if (code <= 32 && raw._FPDFText_IsGenerated(textPage, at) === 1) {
      guess = code === 32 ? guess || " " : "\n";
      continue;
    }
    raw._FPDFText_GetLooseCharBox(textPage, at, address);
    // A view is emptied when the memory grows.
    if (box.length === 0) box = new Float32Array(pdfium.heap().buffer as ArrayBuffer, address, 4);
    const [left, top, right, bottom] = [box[0] ?? 0, box[1] ?? 0, box[2] ?? 0, box[3] ?? 0];
    const isLevel = Math.abs(Math.sin(raw._FPDFText_GetCharAngle(textPage, at) / 2)) < 0.02;
    const glyph = isLevel ? { character, left, right, bottom, height: top - bottom } : undefined;
    text += (last && glyph ? between(last, glyph, guess) : guess) + character;
    [last, guess] = [glyph, ""];
  }
  pdfium.free(address);
  pdfium.FPDFText_ClosePage(textPage);
  return (
    text
      // Among them is U+0002, for a hyphen that broke a word at the end of a line.
      .replace(/[^\P{Cc}\n\t]|\uFFFE/gu, "")
      // Ligatures, and the radicals that some Chinese fonts give for the characters that look like them.
      .replace(/[\u2F00-\u2FDF\uFB00-\uFB06]/g, (character) => character.normalize("NFKC"))
      .toWellFormed()
      .trim()
  );
}
