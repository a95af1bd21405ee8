// A PDF does not say what is a table. Here it is lines whose spans stand under one another.
import { table } from "@lyra/platform/markdown";
import { type Box, widthOf } from "./geometry.ts";
import { FIGURE, type GridCell, gridAt } from "./grids.ts";
import { joinBrokenWords, spanText } from "./span-text.ts";
import { bordersAt, cut, type Line, plainText, readsFromTheRight, type Span, spanOf } from "./spans.ts";

// In sizes of the type, from baseline to baseline.
const NEXT_LINE = 1.6;
const NEXT_BLOCK = 2.1;
const NEXT_TABLE = 4.5;
const LIST_MARK = /^([•◦▪■□●○‣·∙*\p{Pd}\p{Co}\uFFFD]|\(?(\d{1,3}|[a-z]|[ivx]+)[.)])$/iu;

export interface Column {
  left: number;
  right: number;
}

/** What one table leaves for the next, which may be the same one on a new page, with no header and a column empty. */
export interface TableMemory {
  columns: Column[];
}

const overlap = (one: Column, other: Column): boolean => one.left < other.right && other.left < one.right;
const drop = (upper: Line | Span, lower: Line | Span): number => (upper.baseline - lower.baseline) / lower.size;
const hasCells = ({ spans }: Line): boolean =>
  spans.length > 2 || (spans.length === 2 && !spans.some((span, at) => at === 0 && LIST_MARK.test(plainText(span))));

/** The narrowest spans come first, so that one which lies across two columns does not make them one. */
function columnsOf(lines: Line[]): Column[] {
  const rows = lines.filter(hasCells);
  const cells = rows.flatMap(({ spans }, row) => spans.map((span) => ({ span, row })));
  let columns: (Column & { rows: Set<number> })[] = [];
  for (const { span, row } of cells.sort((one, other) => widthOf(one.span) - widthOf(other.span))) {
    const met = columns.filter((column) => overlap(column, span));
    if (met.length === 1 && met[0] && !met[0].rows.has(row)) {
      Object.assign(met[0], {
        left: Math.min(met[0].left, span.left),
        right: Math.max(met[0].right, span.right),
      }).rows.add(row);
      continue;
    }
    const used = [row, ...met.flatMap(({ rows }) => [...rows])];
    if (new Set(used).size < used.length) continue;
    const left = Math.min(span.left, ...met.map(({ left }) => left));
    const right = Math.max(span.right, ...met.map(({ right }) => right));
    columns = [...columns.filter((column) => !met.includes(column)), { left, right, rows: new Set(used) }];
  }
  columns.sort((one, other) => one.left - other.left);
  return pairHeadings(columns);
}

/** A heading that is set to one side may touch none of the figures under it, which are set to the other. */
function pairHeadings(columns: (Column & { rows: Set<number> })[]): Column[] {
  const kindOf = ({ rows }: { rows: Set<number> }): string => (!rows.has(0) ? "F" : rows.size === 1 ? "H" : "-");
  const firsts = new Set<number>();
  // Headings mostly come first. They come second only where no figures would be left without one.
  for (const { index, 0: run } of columns
    .map(kindOf)
    .join("")
    .matchAll(/(?<!H)(?:FH)+(?![FH])|HF/g))
    for (let at = 0; at < run.length; at += 2) firsts.add(index + at);
  return columns.flatMap(({ left, right }, at) =>
    firsts.has(at - 1) ? [] : { left, right: firsts.has(at) ? (columns[at + 1] as Column).right : right },
  );
}

function columnOf(span: Span, columns: Column[]): number {
  const distances = columns.map(({ left, right }) => Math.max(left - span.right, span.left - right, 0));
  return distances.indexOf(Math.min(...distances));
}

/** In a tight table one space may be all that parts a figure from the cell before it. */
function cutAtFigures(span: Span, columns: Column[]): Span[] {
  if (columns.filter((column) => overlap(column, span)).length < 2) return [span];
  const words = cut(span.glyphs, ({ space }) => space !== undefined).map((glyphs) => spanOf(glyphs));
  const cells = cut(
    words,
    (word, last) => FIGURE.test(plainText(word)) && columnOf(word, columns) !== columnOf(last, columns),
  );
  return cells.map((cell) => spanOf(cell.flatMap(({ glyphs }) => glyphs)));
}

/** No span lies across two columns, and no two share one. */
function fits({ spans }: Line, columns: Column[]): boolean {
  const met = spans.map((span) => columns.filter((column) => overlap(column, span)));
  return met.every(({ length }) => length <= 1) && new Set(met.flat()).size === met.flat().length;
}

/** Where the table ends that starts at `start`. */
function tableEnd(lines: Line[], start: number, rules: Box[]): number {
  let end = start + 1;
  let columns: Column[] = (lines[start] as Line).spans;
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] as Line;
    const gap = drop(lines[at - 1] as Line, line);
    const usualGap = at > start + 1 ? drop(lines[at - 2] as Line, lines[at - 1] as Line) : 0;
    const isAfterGap = gap > NEXT_BLOCK && gap > usualGap * 1.25;
    if (gap > NEXT_TABLE && gap > usualGap * 1.25) break;
    if (bordersAt(line, rules).length > 2 && bordersAt(lines[at - 1] as Line, rules).length === 0) break;
    const isPlaced = line.spans.every((span) => columns.some((column) => overlap(column, span)));
    if (!fits(line, columns) && (!hasCells(line) || isAfterGap || at > end)) break;
    if (!hasCells(line)) {
      const isInner = columnOf(line.spans[0] as Span, columns) > 0;
      if (at === end && isInner && isPlaced && gap < NEXT_BLOCK) end++;
      if (at - end > 6 || !isPlaced) break;
      continue;
    }
    if (!isPlaced && isAfterGap && at > end) break;
    end = at + 1;
    if (!isPlaced || !fits(line, columns) || at < start + 3) columns = columnsOf(lines.slice(start, end));
  }
  return end;
}

/** Whether `lower` goes on with the cell that `upper` is in. */
function isWrapped(upper: Span, lower: Span, columns: Column[], rules: Box[]): boolean {
  const column = columnOf(upper, columns);
  if (column !== columnOf(lower, columns) || drop(upper, lower) < 0.5 || drop(upper, lower) > NEXT_LINE) return false;
  const crossing = rules.filter((rule) => widthOf(rule) > upper.size && overlap(rule, upper));
  if (crossing.some(({ top }) => top < upper.baseline - upper.size * 0.2 && top > lower.baseline)) return false;
  const [text, next] = [plainText(upper), plainText(lower)];
  if (FIGURE.test(text)) return false;
  const word = (widthOf(lower) * (/^\S*/.exec(next)?.[0].length ?? 0)) / next.length;
  const edge = columns[column + 1]?.left ?? (columns[column] as Column).right;
  return /^\p{Ll}/u.test(next) || (/ |\p{Lo}{4}/u.test(text) && upper.right + word + 3 * upper.size > edge);
}

/** A table's rows, each as its spans. Lines are one row if a cell wraps over them, and no column has two cells there. */
function rowsOf(lines: Line[], columns: Column[], rules: Box[]): Span[][] {
  const placed = lines.flatMap(({ spans }, line) => spans.map((span) => ({ span, line })));
  const byOrder = new Map(placed.map((each) => [each.span.order, each]));
  const continuations = new Set<Span>();
  const reach = lines.map((_, line) => line);
  for (const { span, line } of placed) {
    const next = span.order === undefined ? undefined : byOrder.get(span.order + 1);
    if (!next || !isWrapped(span, next.span, columns, rules)) continue;
    continuations.add(next.span);
    reach[line] = Math.max(reach[line] as number, next.line);
  }
  const rows: Span[][] = [];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    for (let at = start; at <= end; at++) end = Math.max(end, reach[at] as number);
    const group = lines.slice(start, end + 1).map(({ spans }) => spans);
    const cells = group.flat().flatMap((span) => (continuations.has(span) ? [] : columnOf(span, columns)));
    rows.push(...(new Set(cells).size === cells.length && group.length < lines.length ? [group.flat()] : group));
  }
  return rows;
}

/** The lines that belong together from `start` on, with their cells if they are a table. */
function tableAt(all: Line[], start: number, rules: Box[], memory: TableMemory): { rows?: Span[][][]; length: number } {
  if (!hasCells(all[start] as Line)) return { length: 1 };
  const lines = all.slice(start, tableEnd(all, start, rules));
  const own = columnsOf(lines);
  const places = own.map((column) => memory.columns.filter((known) => overlap(known, column)));
  const isInLine = ({ left, right }: Column, known?: Column): boolean =>
    !!known &&
    [known.left - left, known.right - right, (known.left + known.right - left - right) / 2].some(
      (off) => Math.abs(off) < 2,
    );
  const inLine = own.filter((column, at) => isInLine(column, places[at]?.[0]));
  const goesOn =
    inLine.length > (lines.length > 1 ? 1 : 2) &&
    places.every(({ length }) => length === 1) &&
    new Set(places.flat()).size === own.length;
  const columns = goesOn ? memory.columns : own;
  if (columns.length < 2 || (lines.filter(hasCells).length < 2 && !goesOn)) return { length: 1 };
  const rows = rowsOf(lines, columns, rules).map((spans) => {
    const cells = columns.map((): Span[] => []);
    for (const span of spans.flatMap((whole) => cutAtFigures(whole, columns)))
      cells[columnOf(span, columns)]?.push(span);
    return cells;
  });
  // The gaps in a formula or in a program's text line up here and there, by chance.
  const misfits = lines.filter(
    (line) => !fits({ ...line, spans: line.spans.flatMap((span) => cutAtFigures(span, columns)) }, columns),
  );
  if (misfits.length > Math.max(lines.length / 3, lines.length > 2 ? 1 : 0)) return { length: lines.length };
  memory.columns = columns;
  return { rows, length: lines.length };
}

function tableText(rows: GridCell[][]): string {
  const cellText = (cell: GridCell): string =>
    typeof cell === "string" ? cell : joinBrokenWords(cell.map(spanText).join("\n")).replaceAll("\n", " ");
  const isReversed = readsFromTheRight(rows.flat(2).filter((each) => typeof each !== "string"));
  return table(rows.map((row) => (isReversed ? row.toReversed() : row).map(cellText)));
}

function lineText(line: Line): string {
  const texts = line.spans.map(spanText);
  if (texts.length > 1 && readsFromTheRight(line.spans)) texts.reverse();
  return texts.join(hasCells(line) ? "  " : " ");
}

/** Lines as text, and as a Markdown table where they make one. */
export function blockText(lines: Line[], rules: Box[], memory: TableMemory): string {
  let text = "";
  for (let at = 0; at < lines.length; ) {
    const { rows, length } = gridAt(lines, at, rules) ?? tableAt(lines, at, rules, memory);
    text += rows
      ? `\n${tableText(rows)}\n\n`
      : `${lines
          .slice(at, at + length)
          .map(lineText)
          .join("\n")}\n`;
    at += length;
  }
  return text;
}
