// How every reader writes what changes the meaning of words. Bold does not, and is not here.
import { codePoint } from "dingbat-to-unicode";
import { oneLine } from "./blocks.ts";

export interface Marks {
  shift?: "raised" | "lowered";
  struck?: boolean;
  hidden?: boolean;
  /** Why the words do not simply stand: a `trackedChange` that nobody has accepted, or the prompt of an `EMPTY_FIELD`. */
  label?: string;
}

export interface TextRun extends Marks {
  text: string;
}

const SHIFTABLE = "0123456789+-−=()";
const SHIFTS = {
  raised: { sign: "^", forms: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾" },
  lowered: { sign: "_", forms: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" },
};
// These say the same on the line, as does the mark of a footnote.
const SAME_WHEN_RAISED = /^(st|nd|rd|th|[®™©°*†‡′″]+|\[\^\w+\])$/;
// The signs that models know, for the rare ones that Wingdings is drawn with.
const USUAL_SIGNS: Record<string, string> = { "🗹": "☑", "🗷": "☒", "⮽": "☒", "⌧": "☒", "🗴": "✗", "🗶": "✗", "🗸": "✓" };
const SYMBOL_FONT = /^(symbol|webdings|wingdings( [23])?)$/i;

/** `⁵` and `₂` where Unicode has the forms, and else `^(n+1)` and `_(max)`. */
export function shifted(text: string, shift: "raised" | "lowered"): string {
  const { sign, forms } = SHIFTS[shift];
  if (/^[\d+\-−=()]*$/.test(text)) return text.replace(/./g, (each) => forms[SHIFTABLE.indexOf(each)] ?? each);
  if (shift === "raised" && SAME_WHEN_RAISED.test(text)) return text;
  return /^\[[^[\]]*\]$/.test(text) ? sign + text : `${sign}(${text})`;
}

/** The spaces at either end stay outside the marks. */
export function marked(text: string, { shift, struck, hidden, label }: Marks): string {
  if (!(shift || struck || hidden || label)) return text;
  const words = text.trim();
  if (!words) return text;
  let result = shift ? shifted(words, shift) : words;
  if (struck && !/^~~[^~]*~~$/.test(result)) result = `~~${result}~~`;
  if (hidden) result = `[Hidden: ${result}]`;
  if (label) result = `[${label}: ${result}]`;
  return text.replace(words, () => result);
}

/** Editors split text into runs at any point, so neighbours with the same marks share one. */
export function joinRuns(runs: TextRun[]): string {
  let line = "";
  let pending = "";
  for (const [index, run] of runs.entries()) {
    pending += run.text;
    const next = runs[index + 1];
    const isSame =
      next &&
      next.shift === run.shift &&
      !next.struck === !run.struck &&
      !next.hidden === !run.hidden &&
      next.label === run.label;
    if (isSame) continue;
    line += marked(pending, run);
    pending = "";
  }
  return line;
}

export const trackedChange = (kind: "Inserted" | "Deleted", author = ""): string =>
  author.trim() ? `${kind} by ${oneLine(author)}` : kind;

export const EMPTY_FIELD = "Empty field";

export const checkBox = (isTicked: boolean): string => (isTicked ? "☒" : "☐");

export const isSymbolFont = (font = ""): boolean => font !== "" && SYMBOL_FONT.test(font);

/** What a font such as Symbol or Wingdings draws for these letters. Office also stores them from U+F020 on. */
export function inFont(text: string, font = ""): string {
  if (!isSymbolFont(font)) return text;
  return text.replace(/[!-~\xa1-\xff\uf020-\uf0ff]/g, (letter) => {
    const sign = codePoint(font, letter.charCodeAt(0) & 0xff)?.string ?? letter;
    return USUAL_SIGNS[sign] ?? sign;
  });
}

/** A list's bullet is a dash, and a tick, a cross or a box says more than that. */
export function bullet(sign = "", font = ""): string {
  const drawn = inFont(sign, font);
  return /^[☐-☒✓-✘]$/u.test(drawn) ? `- ${drawn}` : "-";
}
