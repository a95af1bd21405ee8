// Finds columns of running text, which are read one after another. A table's columns are not: it is read across.
import { widthOf } from "./geometry.ts";
import { type Line, linesOf, plainText, readsFromTheRight, type Span } from "./spans.ts";

// In sizes of the type.
const NARROWEST_GUTTER = 0.6;
const SHORTEST_PROSE = 9;
const FEWEST_LINES = 3;
// No cell of a table is as long.
const MANY_LINES = 12;
const DEEPEST = 12;

const spansIn = (lines: Line[]): Span[] => lines.flatMap(({ spans }) => spans);
const isLong = (span: Span): boolean => widthOf(span) >= SHORTEST_PROSE * span.size;
const share = <Item>(items: Item[], is: (item: Item) => boolean): number => items.filter(is).length / items.length;
const ordersIn = (lines: Line[]): number[] => spansIn(lines).flatMap(({ order }) => order ?? []);

/** Where a gutter may lie: beside an edge that several spans share, with text on its other side. */
function gutters(spans: Span[]): [from: number, to: number][] {
  const firstEnd = spans.reduce((least, { right }) => Math.min(least, right), Number.POSITIVE_INFINITY);
  const lastStart = spans.reduce((most, { left }) => Math.max(most, left), Number.NEGATIVE_INFINITY);
  const long = spans.filter(isLong);
  const edges = (side: "left" | "right"): Span[] =>
    [...Map.groupBy(long, (span) => Math.round(span[side] / 2)).values()].flatMap((same) => same[1] ?? []);
  return [
    ...edges("left").map(({ left, size }): [number, number] => [left - size * NARROWEST_GUTTER, left - size * 0.3]),
    ...edges("right").map(({ right, size }): [number, number] => [right + size * 0.3, right + size * NARROWEST_GUTTER]),
  ].filter(([from, to]) => from > firstEnd && to < lastStart);
}

/** Cuts lines wherever all above was written before all below. That parts a table's rows, and leaves columns whole. */
function cutByWriting(lines: Line[]): Line[][] {
  const firstBelow = lines.map(() => Number.POSITIVE_INFINITY);
  for (let at = lines.length - 1; at > 0; at--)
    firstBelow[at - 1] = Math.min(firstBelow[at] as number, ...ordersIn(lines.slice(at, at + 1)));
  const pieces: Line[][] = [[]];
  let lastAbove = -1;
  for (const [at, line] of lines.entries()) {
    pieces.at(-1)?.push(line);
    lastAbove = Math.max(lastAbove, ...ordersIn([line]));
    if (lastAbove < (firstBelow[at] as number) && at < lines.length - 1) pieces.push([]);
  }
  return pieces;
}

function sides(lines: Line[], x: number): [Span[], Span[]] {
  const spans = spansIn(lines);
  return [spans.filter(({ left }) => left < x), spans.filter(({ left }) => left >= x)];
}

const isOnBothSides = ({ spans }: Line, x: number): boolean =>
  (spans[0] as Span).left < x && (spans.at(-1) as Span).left >= x;

function isWordy(spans: Span[]): boolean {
  const length = (some: Span[]): number => some.reduce((sum, { glyphs }) => sum + glyphs.length, 0);
  return length(spans.filter(isLong)) > length(spans) / 2;
}

/** Most lines go on with the sentence of the line above. */
function runsOn(spans: Span[]): boolean {
  const texts = spans.map(plainText);
  const goesOn = texts.filter(
    (text, at) =>
      (at > 0 && /^\p{Ll}/u.test(text)) ||
      (at > 0 &&
        /^\p{Lo}/u.test(text) &&
        /[\p{Lo}，、]$/u.test(texts[at - 1] ?? "") &&
        /[，。،.]/.test(text + texts[at - 1])),
  );
  return spans.length >= FEWEST_LINES && share(spans, isLong) >= 0.7 && goesOn.length >= (spans.length - 1) / 2;
}

/** Each side was written on its own, and they are either both prose, or out of step as a sidebar is. */
function wereWrittenAsColumns(lines: Line[], x: number): boolean {
  const both = sides(lines, x);
  const shorter = Math.min(...both.map((side) => linesOf(side).length));
  if (shorter === 0) return false;
  // Long labels and long values pair off, and are no sentences.
  const arePairs =
    lines.every((line) => isOnBothSides(line, x)) &&
    !both.flat().some((span) => /^\p{Ll}|[，。،]|\p{Ll}{2}\.$/u.test(plainText(span)));
  if (both.every(isWordy)) return !arePairs && (shorter >= 2 || lines.length >= MANY_LINES);
  const inStep = lines.filter(
    (line) =>
      isOnBothSides(line, x) &&
      Math.abs((line.spans[0] as Span).baseline - (line.spans.at(-1) as Span).baseline) < line.size / 3,
  );
  const isSidebar = shorter > FEWEST_LINES && inStep.length < shorter * 0.7;
  return isSidebar && both.some((side) => share(side, isLong) >= 0.5);
}

/** The stretches of these lines that are columns on either side of `x`. */
function columnsAt(lines: Line[], x: number): Line[][] {
  // A page's header and footer stand apart, and may have been written at any time.
  const isApart = (upper?: Line, lower?: Line): boolean =>
    !!upper && !!lower && upper.baseline - lower.baseline > 3 * lower.size;
  const body = lines.slice(isApart(lines[0], lines[1]) ? 1 : 0, isApart(lines.at(-2), lines.at(-1)) ? -1 : undefined);
  const pieces = cutByWriting(body).filter((piece) => sides(piece, x).every((side) => side.length > 0));
  if (pieces.every((piece) => piece.length === 1)) {
    const across = body.slice(body.indexOf(pieces[0]?.[0] as Line));
    return pieces.length > 0 && sides(across, x).every(runsOn) ? [across] : [];
  }
  const total = pieces.flat().length;
  return pieces.filter(
    (piece) => (piece.length >= MANY_LINES || piece.length > total * 0.7) && wereWrittenAsColumns(piece, x),
  );
}

/** A page's spans as blocks in the order of reading, each of which is read line by line. */
export function blocksOf(spans: Span[], depth = 0): Line[][] {
  const lines = linesOf(spans);
  let best: { lines: Line[]; x: number } | undefined;
  for (const [from, to] of depth < DEEPEST ? gutters(spans) : []) {
    let start = 0;
    for (let at = 0; at <= lines.length; at++) {
      if (lines[at]?.spans.every(({ left, right }) => right <= from || left >= to)) continue;
      if (at - start > (best?.lines.length ?? 1))
        for (const found of columnsAt(lines.slice(start, at), to))
          if (found.length > (best?.lines.length ?? 1)) best = { lines: found, x: to };
      start = at + 1;
    }
  }
  if (!best) return lines.length > 0 ? [lines] : [];
  const first = lines.indexOf(best.lines[0] as Line);
  const columns = sides(best.lines, best.x);
  if (readsFromTheRight(columns.flat())) columns.reverse();
  const parts = [spansIn(lines.slice(0, first)), ...columns, spansIn(lines.slice(first + best.lines.length))];
  return parts.flatMap((part) => blocksOf(part, depth + 1));
}
