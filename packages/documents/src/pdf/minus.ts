// A negative amount that has no minus among its characters: the sign is a line, or the amount is only red.
import { type Box, heightOf, widthOf } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";
import { bordersAt, cut, plainText, type Span } from "./spans.ts";

// In points.
const LONGEST_MINUS = 30;
const AMOUNT = /^(\p{Sc}|[A-Z]{3})? ?\d[\d.,'’ ]*(\p{Sc}|%|[A-Z]{3})?[.,;]?$/u;

/** Puts a minus where a short line of its own stands just before a figure, at half its height. */
export function withDrawnMinus(glyphs: Glyph[], rules: Box[]): Glyph[] {
  const short = rules.filter((rule) => widthOf(rule) < LONGEST_MINUS && widthOf(rule) > heightOf(rule));
  if (short.length === 0) return glyphs;
  const byHeight = Map.groupBy(short, ({ bottom, top }) => Math.round((bottom + top) / 2));
  return glyphs.flatMap((glyph, at) => {
    const { text, left, baseline, size } = glyph;
    if (!/^[\d\p{Sc}]$/u.test(text)) return glyph;
    const last = glyphs[at - 1];
    const isBehind = last && last.left < left && Math.abs(last.baseline - baseline) < size / 2;
    const near: Box[] = [];
    for (let y = Math.round(baseline + size * 0.2); y <= baseline + Math.min(size, LONGEST_MINUS) * 0.5; y++)
      near.push(...(byHeight.get(y) ?? []).filter(({ right }) => right < left + size / 5 && right > left - 2 * size));
    // Several in a row are a dashed line.
    const [bar, other] = near;
    if (!bar || other || left - bar.right > size * 0.6 || widthOf(bar) < size * 0.2 || widthOf(bar) > size * 1.1)
      return glyph;
    // One over the character before strikes that out, and one that starts at an upright line is a tick on an axis.
    const isTick = bordersAt(glyph, rules).some((x) => Math.abs(x - bar.left) < 1.5);
    if (isTick || (isBehind && last.right > (bar.left + bar.right) / 2)) return glyph;
    return [
      { ...glyph, text: "−", left: bar.left, right: left },
      { ...glyph, space: undefined },
    ];
  });
}

/** Labels an amount that is red and has no sign. Within a sentence, a bare whole number is more often a reference. */
export function markRedAmounts(span: Span): void {
  if (!span.glyphs.some(({ isRed }) => isRed)) return;
  const pieces = cut(span.glyphs, (next, last) => next.isRed !== last.isRed);
  for (const glyphs of pieces) {
    const text = plainText({ ...span, glyphs });
    const isAmount = AMOUNT.test(text) && (pieces.length === 1 || /\d[.,]\d\d|\p{Sc}|%/u.test(text));
    if (isAmount && glyphs[0]?.isRed) for (const glyph of glyphs) glyph.label = "Red";
  }
}
