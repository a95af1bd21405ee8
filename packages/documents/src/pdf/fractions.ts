import { type Box, heightOf, widthOf } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";
import { bordersAt } from "./spans.ts";

// In characters.
const LONGEST_PART = 24;
// In points.
const LONGEST_BAR = 150;

function partText(glyphs: Glyph[]): string {
  const text = glyphs.map(({ text, space }, at) => (space && at > 0 ? ` ${text}` : text)).join("");
  return /^([\d.,]+|\p{L})$/u.test(text) ? text : `(${text})`;
}

/** The fraction whose lower part starts at `at`, as one glyph on its line, with the glyphs that it replaces. */
function fractionAt(glyphs: Glyph[], at: number, bar: Box): { glyph: Glyph; start: number; end: number } | undefined {
  const isUnderBar = ({ left, right }: Glyph): boolean => left > bar.left - 1 && right < bar.right + 1;
  const goesWith = (glyph: Glyph | undefined, { baseline }: Glyph): boolean =>
    !!glyph && isUnderBar(glyph) && Math.abs(glyph.baseline - baseline) < 0.5;
  const [upper, lower] = [glyphs[at - 1] as Glyph, glyphs[at] as Glyph];
  let [start, end] = [at, at];
  while (at - start < LONGEST_PART && goesWith(glyphs[start - 1], upper)) start--;
  while (end - at < LONGEST_PART && goesWith(glyphs[end], lower)) end++;
  const neighbours = [glyphs[start - 1], glyphs[end]].filter((glyph) => glyph !== undefined);
  // Something else over or under the bar, such as an exponent, would be parted from its base.
  const isInside = (glyph: Glyph): boolean =>
    isUnderBar(glyph) && Math.abs(glyph.baseline - bar.top) < 1.5 * glyph.size;
  if (start === at || end === at || neighbours.some(isInside)) return undefined;
  // A bar is as long as the longer part. A table's rule is longer.
  const isFilled = (first: number, last: number): boolean =>
    glyphs
      .slice(first, last)
      .reduce((sum, glyph, index) => sum + widthOf(glyph) + (index && glyph.space ? glyph.size / 3 : 0), 0) >
    widthOf(bar) - lower.size * 0.75;
  if (!isFilled(start, at) && !isFilled(at, end)) return undefined;
  // A sum under a column of figures has a bar too, but no text runs on at the height of it.
  const middle = (bar.top + bar.bottom) / 2;
  const line = neighbours.find(
    ({ left, right, baseline, size }) =>
      Math.max(left - bar.right, bar.left - right) < size && Math.abs((middle - baseline) / size - 0.3) < 0.15,
  );
  if (!line) return undefined;
  const text = `${partText(glyphs.slice(start, at))}/${partText(glyphs.slice(at, end))}`;
  const { baseline, size } = line;
  return {
    glyph: { ...upper, text, left: bar.left, right: bar.right, baseline, size, space: "written", isFraction: true },
    start,
    end,
  };
}

/** Sets each fraction that is stacked within a line of text as `1/2`. Its parts would pass for raised or lowered text. */
export function withFractions(glyphs: Glyph[], rules: Box[]): Glyph[] {
  const bars = rules.filter((rule) => widthOf(rule) > heightOf(rule) && widthOf(rule) < LONGEST_BAR);
  if (bars.length === 0) return glyphs;
  const joined: Glyph[] = [];
  let done = 0;
  for (let at = 1; at < glyphs.length; at++) {
    const [upper, lower] = [glyphs[at - 1] as Glyph, glyphs[at] as Glyph];
    const drop = (upper.baseline - lower.baseline) / lower.size;
    if (drop < 0.7 || drop > 2) continue;
    const bar = bars.find(
      ({ left, right, top }) =>
        top < upper.baseline && top > lower.baseline && left < lower.right && right > lower.left,
    );
    const isBorder = bar && bordersAt(lower, rules).some((x) => x > bar.left - 2 && x < bar.right + 2);
    const found = bar && !isBorder && fractionAt(glyphs, at, bar);
    if (!found || found.start < done) continue;
    for (; done < found.start; done++) joined.push(glyphs[done] as Glyph);
    joined.push(found.glyph);
    done = found.end;
    const next = glyphs[done];
    if (next && /^[\p{L}\d(]/u.test(next.text)) next.space = "written";
  }
  return done === 0 ? glyphs : joined.concat(glyphs.slice(done));
}
