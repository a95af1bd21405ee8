// A table with borders, whose cells are the boxes that its rules make.
import { MERGED_ABOVE, MERGED_LEFT } from "@lyra/platform/markdown";
import { type Box, holds, widthOf } from "./geometry.ts";
import { bordersAt, type Line, plainText, type Span } from "./spans.ts";

// In points. A double border is one.
const SAME_RULE = 4;
const FAR = 1e6;
export const FIGURE = /^\P{L}*\d\P{L}*$/u;

/** Its spans, or the mark of a merged cell that covers it. */
export type GridCell = Span[] | string;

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

function cellAround({ left: start, baseline, size }: Span, borders: number[], rules: Box[]): Box {
  const x = start + size / 3;
  const left = borders.findLast((border) => border < x) ?? 0;
  const cell = { left, right: borders.find((border) => border > x) ?? x, bottom: -FAR, top: FAR };
  for (const rule of rules) {
    // A border starts at the cell's corner or before it, and an underline does not.
    if (rule.left > left + SAME_RULE / 2 || rule.right < x || widthOf(rule) <= SAME_RULE) continue;
    if (rule.bottom > baseline + size * 0.6) cell.top = Math.min(cell.top, rule.top);
    else if (rule.top < baseline) cell.bottom = Math.max(cell.bottom, rule.top);
  }
  return cell;
}

/** The grid that starts at this line, as rows of cells of spans, and how many lines it takes. */
export function gridAt(lines: Line[], start: number, rules: Box[]): { rows: GridCell[][]; length: number } | undefined {
  const first = bordersOf(lines[start] as Line, rules);
  if (first.length < 3) return undefined;
  const placed: (Box & { span: Span; line: number })[] = [];
  let end = start;
  for (let line = lines[end]; line; line = lines[++end]) {
    const borders = bordersOf(line, rules);
    if (![0, -1].every((side) => Math.abs((borders.at(side) as number) - (first.at(side) as number)) < SAME_RULE))
      break;
    for (const span of line.spans) placed.push({ span, line: end, ...cellAround(span, borders, rules) });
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
  const rows = [...tops.keys()].flatMap((at): GridCell[][] => {
    const row = boxed.get(at) ?? [];
    const cells = cellsOf(row);
    // A statement often has no rule between its entries.
    const isList =
      cells.some((cell) => cell.filter((span) => FIGURE.test(plainText(span))).length > 1) ||
      (tops.length <= 2 && cells.every(({ length }) => length > 1));
    if (isList) return [...Map.groupBy(row, ({ line }) => line).values()].map(cellsOf);
    const corner = (column: number): [number, number] => [
      (lefts[column] as number) + SAME_RULE,
      -(tops[at] as number) - SAME_RULE,
    ];
    return [
      cells.map((cell, column): GridCell => {
        const cover = cell.length === 0 && placed.find((box) => box.bottom > -FAR && holds(box, ...corner(column)));
        return cover ? (row.includes(cover) ? MERGED_LEFT : MERGED_ABOVE) : cell;
      }),
    ];
  });
  return { rows, length: end - start };
}
