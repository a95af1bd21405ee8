import { link, marked } from "@lyra/platform/markdown";
import { type Glyph, UNKNOWN } from "./glyphs.ts";
import { asRead, hasRightToLeft } from "./right-to-left.ts";
import type { Span } from "./spans.ts";

// In sizes of the type.
const WORD_GAP = 0.13;
const RAISED = 0.2;
const LOWERED = 0.08;

// A hyphen after these may be part of the word (`re-sign`), and one before those stands for a word that is left out.
const PREFIX =
  /^(re|co|un|de|ex|pre|post|non|self|well|ill|all|half|semi|anti|multi|(twen|thir|for|fif|six|seven|eigh|nine)ty)$/i;
const CONJUNCTION = /^(and|or|und|oder|bzw\.)$/;
// No word is one of these alone.
const ENDING = /^(ing|ed|ers?|ly|[ts]?ions?|ments?|ness|ity|ities|ous|ive|ance|ence|ung|ungen|keit|heit|lich)$/;
// With this many plain words broken, a program has hyphenated the text.
const FEWEST_BREAKS = 3;

const SPACE = { text: " " } as Glyph;

/** PDFium's guess at a space splits the words of many scanners' text layers, so there the places decide. */
function withSpaces(glyphs: Glyph[]): Glyph[] {
  const spaced: Glyph[] = [];
  let spacing = 0;
  let last: Glyph | undefined;
  for (const glyph of glyphs) {
    const gap = last ? (glyph.left - last.right) / Math.max(glyph.size, last.size) : 0;
    const isWide = gap > WORD_GAP + Math.min(Math.max(spacing, 0), WORD_GAP * 2);
    if (last && (glyph.space === "written" || (glyph.space && isWide))) {
      spaced.push(SPACE);
      spacing = 0;
    } else spacing = gap;
    spaced.push(glyph);
    last = glyph;
  }
  return spaced;
}

type Shift = "raised" | "lowered" | undefined;

function shiftOf(glyph: Glyph, span: Span, level: number): Shift {
  if (glyph.isRecognised || glyph.size > span.size * 1.05) return undefined;
  const rise = (glyph.baseline - level) / span.size;
  const isSmall = glyph.size < span.size * 0.92;
  if (rise > RAISED && (isSmall || (!glyph.space && glyph.text.length === 1))) return "raised";
  return rise < -LOWERED && isSmall ? "lowered" : undefined;
}

/** A span as Markdown, in the order of reading. */
export function spanText(span: Span): string {
  const seen = withSpaces(span.glyphs);
  const runs: { text: string; shift: Shift; glyph: Glyph }[] = [];
  // A line of a crooked page climbs, so each glyph is held against the last.
  let level = span.baseline;
  for (const glyph of hasRightToLeft(seen) ? asRead(seen) : seen) {
    const run = runs.at(-1);
    if (glyph.text === " ") {
      if (run) run.text += " ";
      continue;
    }
    const shift = shiftOf(glyph, span, level);
    if (!shift && glyph.size > span.size * 0.92 && glyph.size < span.size * 1.05) level = glyph.baseline;
    const last = run?.glyph;
    if (
      run &&
      run.shift === shift &&
      last?.link === glyph.link &&
      last?.struck === glyph.struck &&
      last.hidden === glyph.hidden &&
      last.label === glyph.label
    )
      run.text += glyph.text;
    else runs.push({ text: glyph.text, shift, glyph });
  }
  return runs
    .map(({ text, shift, glyph }) => {
      const plain = text
        .replace(/\p{Cc}|\uFFFE/gu, "")
        .replace(/(?:\. ?){6,}/g, "… ")
        .replace(/\uFFFD{4,}/g, UNKNOWN.repeat(3))
        // Ligatures, Arabic's shaped letters, and the radicals that some Chinese fonts give for their look-alikes.
        .replace(/[\u2F00-\u2FDF\uFB00-\uFDFF\uFE70-\uFEFC]/g, (character) => character.normalize("NFKC"))
        .toWellFormed();
      return link(marked(plain, { shift, struck: glyph.struck, hidden: glyph.hidden, label: glyph.label }), glyph.link);
    })
    .join("");
}

/**
 * Joins the words that the end of a line broke. The hyphen stays unless the text shows that it is no part of the word:
 * the word is also there whole, the rest is only an ending, or many plain words are broken and this is no known compound.
 */
export function joinBrokenWords(text: string): string {
  const isHyphenated = (text.match(/\p{Ll}[-‐]\n\p{Ll}/gu)?.length ?? 0) >= FEWEST_BREAKS;
  return text.replace(
    /(?<!\S)(\S{0,200}[\p{L}\d])([-‐\u00AD])\n(?=([\p{L}\d]\S*))/gu,
    (_, start: string, hyphen: string, rest: string) => {
      if (hyphen === "\u00AD") return start;
      if (CONJUNCTION.test(rest)) return `${start}${hyphen} `;
      const before = /^[^\p{L}\d]*(\p{L}[\p{Ll}’']+)$/u.exec(start)?.[1];
      const after = /^(\p{Ll}[\p{Ll}’']+)[^\p{L}\d@]*$/u.exec(rest)?.[1];
      if (!before || !after) return start + hyphen;
      if (text.includes(before + hyphen + after)) return start + hyphen;
      const isBroken = text.includes(before + after) || ENDING.test(after) || (isHyphenated && !PREFIX.test(before));
      return isBroken ? start : start + hyphen;
    },
  );
}
