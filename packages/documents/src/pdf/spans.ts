// From glyphs to spans, and from spans to the lines of the page.
import { type Box, heightOf, widthOf } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";
import { asSeen, hasRightToLeft, isRightToLeft } from "./right-to-left.ts";

// In sizes of the type. A space is about 0.3, and 0.6 on a typewriter.
const COLUMN_GAP = 0.7;
const WIDEST_JUSTIFIED_SPACE = 4;
const SAME_LINE = 0.45;
// In characters.
const LONG_LINE = 25;

/** A stretch of one line with no wide gap in it: a cell, or a line of one column. */
export interface Span {
  glyphs: Glyph[];
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** Its place in the order of writing. A picture or a form field has none. */
  order?: number;
}

/** Spans on one baseline, from left to right. */
export interface Line {
  spans: Span[];
  baseline: number;
  size: number;
}

/** Where a link lies, or an editor's stroke through text. */
export interface Region extends Box {
  link?: string;
}

export const plainText = ({ glyphs }: Span): string =>
  glyphs.map(({ text, space }, at) => (space && at > 0 ? ` ${text}` : text)).join("");

export const readsFromTheRight = (spans: Span[]): boolean =>
  spans.some(({ glyphs }) => hasRightToLeft(glyphs)) && isRightToLeft(spans.flatMap(({ glyphs }) => glyphs));

export function spanOf(glyphs: Glyph[], order?: number): Span {
  // The largest type is the line's own, unless it is an initial that is several lines high.
  const usual = (glyphs[glyphs.length >> 1] as Glyph).size;
  let main: Glyph | undefined;
  let left = Number.POSITIVE_INFINITY;
  let right = Number.NEGATIVE_INFINITY;
  for (const glyph of glyphs) {
    if (glyph.size <= usual * 2 && glyph.size > (main?.size ?? 0) * 1.05) main = glyph;
    left = Math.min(left, glyph.left);
    right = Math.max(right, glyph.right);
  }
  const { baseline, size } = main ?? (glyphs[0] as Glyph);
  return { glyphs, left, right, baseline, size, order };
}

/** Where upright rules cross a line. */
export function bordersAt({ baseline, size }: Pick<Line, "baseline" | "size">, rules: Box[]): number[] {
  const y = baseline + size / 3;
  const crossing = rules.filter(
    (rule) => rule.bottom < y && rule.top > y && heightOf(rule) > size && widthOf(rule) < size / 3,
  );
  return crossing.map(({ left, right }) => (left + right) / 2);
}

const isParted = (last: { right: number }, next: { left: number }, size: number, borders: number[]): boolean =>
  next.left - last.right > size / 8 && borders.some((x) => x > last.right - 0.5 && x < next.left + 0.5);

/** Cuts a list before each item that `isNew`. */
export function cut<Item>(items: Item[], isNew: (item: Item, last: Item) => boolean): Item[][] {
  const pieces: Item[][] = [];
  let start = 0;
  for (let at = 1; at <= items.length; at++) {
    if (at < items.length && !isNew(items[at] as Item, items[at - 1] as Item)) continue;
    pieces.push(items.slice(start, at));
    start = at;
  }
  return pieces;
}

/** The widest gap that is still a space. Justifying a line of words widens all its spaces alike. */
function widestSpace(glyphs: Glyph[], isFull: boolean): number {
  const gaps: number[] = [];
  let letters = 0;
  for (let at = 1; at < glyphs.length; at++) {
    const { space, left, size, text } = glyphs[at] as Glyph;
    if (space) gaps.push((left - (glyphs[at - 1] as Glyph).right) / size);
    if (text.charCodeAt(0) >= 0x61) letters++;
  }
  const widest = gaps.reduce((most, gap) => Math.max(most, gap), 0);
  const isEven =
    (isFull || (gaps.length >= 3 && widest < WIDEST_JUSTIFIED_SPACE)) && gaps.every((gap) => gap > widest - 0.15);
  return isEven && letters > glyphs.length * 0.75 ? Math.max(widest + 0.01, COLUMN_GAP) : COLUMN_GAP;
}

/** Glyphs that were written one after another, cut at the ends of lines and at wide gaps. */
export function spansOf(glyphs: Glyph[], rules: Box[]): Span[] {
  let prose: Glyph[] = [];
  const written = cut(
    glyphs,
    (next, last) => Math.abs(next.baseline - last.baseline) > Math.min(next.size, last.size) * 0.8,
  );
  return written
    .flatMap((line) => {
      const seen = hasRightToLeft(line) ? asSeen(line) : line;
      const isFull =
        Math.abs((seen[0]?.left as number) - (prose[0]?.left as number)) < 1 &&
        Math.abs((seen.at(-1)?.right as number) - (prose.at(-1)?.right as number)) < 1;
      const widest = widestSpace(seen, isFull);
      const borders = bordersAt(line[0] as Glyph, rules);
      const pieces = cut(seen, (next, last) => {
        const size = Math.max(next.size, last.size);
        // The letters of a ligature share one box, and an accent steps back over its letter.
        return (
          next.left - last.right > widest * size ||
          next.left < last.left - size ||
          (next.space !== undefined && isParted(last, next, size * 2, borders))
        );
      });
      if (pieces.length === 1 && seen.length > LONG_LINE) prose = seen;
      return pieces;
    })
    .map(spanOf);
}

/** From the top of the page down. */
export function linesOf(spans: Span[]): Line[] {
  const lines: Line[] = [];
  for (const span of spans.toSorted((one, other) => other.baseline - one.baseline)) {
    const line = lines.at(-1);
    const reach = line ? Math.min(Math.max(line.size, span.size), 1.5 * Math.min(line.size, span.size)) * SAME_LINE : 0;
    if (line && line.baseline - span.baseline <= reach) line.spans.push(span);
    else lines.push({ spans: [span], baseline: span.baseline, size: span.size });
  }
  for (const { spans } of lines) spans.sort((one, other) => one.left - other.left);
  return lines;
}

/** Puts a span into one that it touches or lies on, as a value that was typed on a form's line. */
function merged(base: Span, added: Span): Span {
  const { size } = base;
  const kept = base.glyphs.filter(({ text, left, right }) => text !== "_" || right < added.left || left > added.right);
  const found = kept.findIndex(
    (glyph, at) =>
      glyph.left > added.left - size / 4 &&
      (glyph.space || glyph.text === "_" || kept[at - 1]?.text === "_" || glyph.left >= added.right - size / 4),
  );
  const at = found < 0 ? kept.length : found;
  const separate = (last?: Glyph, next?: Glyph): void => {
    if (!last || !next) return;
    const isApart = Math.abs(next.left - last.right) > size * 0.2 || last.text === "_" || next.text === "_";
    next.space = isApart || last.text.length > 2 || next.text.length > 2 ? "written" : undefined;
  };
  const space = kept[at]?.space;
  separate(kept[at - 1], added.glyphs[0]);
  (added.glyphs[0] as Glyph).space ??= space;
  separate(added.glyphs.at(-1), kept[at]);
  const glyphs = [...kept.slice(0, at), ...added.glyphs, ...kept.slice(at)];
  return spanOf(
    hasRightToLeft(glyphs) && added.order !== undefined ? asSeen(glyphs) : glyphs,
    base.order ?? added.order,
  );
}

/** Joins the spans that stand together, though they were written apart. */
export function joinNeighbours(spans: Span[], rules: Box[]): Span[] {
  return linesOf(spans).flatMap((line) => {
    const joined: Span[] = [];
    for (const span of line.spans) {
      const last = joined.at(-1);
      const isNear = last && span.left - last.right < Math.min(last.size, span.size) * COLUMN_GAP * 0.8;
      if (isNear && !isParted(last, span, span.size, bordersAt(line, rules)))
        joined[joined.length - 1] = merged(last, span);
      else joined.push(span);
    }
    return joined;
  });
}

const isWithin = ({ left, right }: Glyph, box: Box): boolean =>
  left + right > 2 * box.left && left + right < 2 * box.right;

/** Notes on each glyph the link that it is part of, and whether a line runs through it. */
export function markGlyphs(spans: Span[], rules: Box[], regions: Region[]): void {
  const across = rules.filter((rule) => widthOf(rule) > 1.5 * heightOf(rule));
  if (across.length + regions.length === 0) return;
  for (const { spans: own, baseline, size } of linesOf(spans)) {
    const within = (box: Box): Glyph[] => own.flatMap(({ glyphs }) => glyphs.filter((glyph) => isWithin(glyph, box)));
    for (const region of regions) {
      if (baseline + size * 0.3 < region.bottom || baseline + size * 0.3 > region.top) continue;
      for (const glyph of within(region)) Object.assign(glyph, region.link ? { link: region.link } : { struck: true });
    }
    for (const rule of across) {
      const middle = (rule.bottom + rule.top) / 2;
      if (middle < baseline || middle > baseline + size) continue;
      const crossed = within(rule).filter(({ baseline, size }) => Math.abs((middle - baseline) / size - 0.33) < 0.17);
      const { left, right } = crossed.length > 0 ? spanOf(crossed) : { left: rule.right + size, right: 0 };
      // A chart's grid runs through its labels too, but far past them.
      if (left - rule.left < size && rule.right - right < size)
        for (const glyph of crossed) glyph.struck = !glyph.isFraction && !(crossed.length === 1 && glyph.text === "−");
    }
  }
}
