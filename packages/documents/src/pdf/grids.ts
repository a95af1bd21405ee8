// A table with borders, whose cells are the boxes that its rules make.
import { type Box, widthOf } from "./geometry.ts";
import { bordersAt, type Line, plainText, type Span } from "./spans.ts";

// In points. A double border is one.
const SAME_RULE = 4;
export const FIGURE = /^\P{L}*\d\P{L}*$/u;

const distinct = (values: number[]): number[] =>
  values
    .toSorted((one, other) => one - other)
    .filter((value, at, all) => !(value - (all[at - 1] as number) < SAME_RULE));

/** The borders beside and between a line's spans, if it has one on each side. */
function bordersOf(line: Line, rules: Box[]): number[] {
  const borders = distinct(bordersAt(line, rules));
  const isBoxed =
    (borders[0] as number) < (line.spans[0] as Span).left + 1 &&
    (borders.at(-1) as number) > (line.spans.at(-1) as Span).right - 1;
  return isBoxed ? borders : [];
}

/** The grid that starts at this line, as rows of cells of spans, and how many lines it takes. */
export function gridAt(lines: Line[], start: number, rules: Box[]): { rows: Span[][][]; length: number } | undefined {
  const first = bordersOf(lines[start] as Line, rules);
  if (first.length < 3) return undefined;
  const placed: { span: Span; line: number; left: number; top: number }[] = [];
  let end = start;
  for (let line = lines[end]; line; line = lines[++end]) {
    const borders = bordersOf(line, rules);
    if (![0, -1].every((side) => Math.abs((borders.at(side) as number) - (first.at(side) as number)) < SAME_RULE))
      break;
    for (const span of line.spans) {
      const x = span.left + span.size / 3;
      let top = Number.POSITIVE_INFINITY;
      for (const rule of rules)
        if (
          rule.left < x &&
          rule.right > x &&
          rule.bottom > span.baseline + span.size * 0.6 &&
          widthOf(rule) > SAME_RULE &&
          !isUnderline(rule, borders, x)
        )
          top = Math.min(top, rule.top);
      placed.push({ span, line: end, left: borders.findLast((border) => border < x) ?? 0, top: Math.min(top, 1e6) });
    }
  }
  // Where the borders do not part all the columns, the text shows them better.
  const crowded = placed.filter(({ line, left }, at) => placed[at - 1]?.line === line && placed[at - 1]?.left === left);
  const lefts = distinct(placed.map(({ left }) => left));
  if (lefts.length < 2 || end - start < 2 || crowded.length > (end - start) / 2) return undefined;
  const tops = distinct(placed.map(({ top }) => -top));
  const cellsOf = (row: typeof placed): Span[][] => {
    const cells = lefts.map((): Span[] => []);
    for (const { span, left } of row) cells[lefts.findLastIndex((each) => each <= left)]?.push(span);
    return cells;
  };
  const boxed = Map.groupBy(placed, ({ top }) => tops.findLastIndex((each) => each <= -top));
  const rows = [...tops.keys()].flatMap((at) => {
    const row = boxed.get(at) ?? [];
    const cells = cellsOf(row);
    // A statement often has no rule between its entries.
    const isList =
      cells.some((cell) => cell.filter((span) => FIGURE.test(plainText(span))).length > 1) ||
      (tops.length <= 2 && cells.every(({ length }) => length > 1));
    return isList ? [...Map.groupBy(row, ({ line }) => line).values()].map(cellsOf) : [cells];
  });
  return { rows, length: end - start };
}

/** A cell's border starts at its corner, or before it. */
const isUnderline = (rule: Box, borders: number[], x: number): boolean =>
  rule.left > (borders.findLast((border) => border < x) ?? 0) + SAME_RULE / 2;
