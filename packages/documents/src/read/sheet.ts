// What the readers of workbooks share: a sheet, and its Markdown.

import {
  heading,
  joinBlocks,
  MERGED_ABOVE,
  MERGED_LEFT,
  marked,
  oneLine,
  tableRow,
  widthOf,
} from "@lyra/platform/markdown";
import type { CellArea } from "../formulas/address.ts";
import { type Cell, cellText, shownCell } from "./cell.ts";
import { type ConditionalFormat, conditionalFormatLines } from "./conditional-formats.ts";
import type { Parts } from "./part.ts";

// A title often stands alone above the table, so the width is taken from this many rows.
const ROWS_FOR_WIDTH = 200;
const WIDEST_MERGE = 64;
const NUMBERED_EVERY = 50;

export interface Row {
  /** From 0. */
  index: number;
  /** By column, with holes. */
  cells: Cell[];
  isHidden?: boolean;
}

export interface Sheet {
  name: string;
  isHidden?: boolean;
  /** Some rows at a time. */
  rows: AsyncIterable<Row[]> | Iterable<Row[]>;
  /** Both are whole by the time the first rows come. */
  hiddenColumns: Set<number>;
  merges: CellArea[];
  conditions?: ConditionalFormat[];
  /** Comments and the like, asked for after the rows. */
  more?(): Promise<string[]>;
}

/** A header or footer of Excel's, less its codes for fonts and fields. */
export function marginText(kind: "Header" | "Footer", code: string): string {
  // A code for the page's number or the sheet's name leaves only words like "Page" behind.
  if (/^(&C)?(&"[^"]*"|&\d+|&K\w{6})*(&A|Page &P)$/.test(code)) return "";
  const text = oneLine(code.replace(/&(&|"[^"]*"|K[\w+-]{6}|\d+|.)/g, (_, sign) => (sign === "&" ? "&" : " ")));
  return text && `${kind}: ${text}`;
}

export const commentText = (address: string, text: string): string => `- Comment on ${address}: ${oneLine(text)}`;

/** A sheet's rows that hold something. A cell that a merged one covers is marked, and repeats a text or date above. */
export async function* filledRows({ rows, merges }: Sheet): AsyncGenerator<Row[]> {
  let waiting: CellArea[] | undefined;
  let open: { area: CellArea; first: Cell }[] = [];

  function cover({ index, cells }: Row): void {
    waiting ??= merges.toSorted((a, b) => b.top - a.top);
    for (let area = waiting.at(-1); area && area.top <= index; area = waiting.at(-1)) {
      const first = waiting.pop()?.top === index ? cells[area.left] : undefined;
      if (first !== undefined) open.push({ area, first });
    }
    if (open.length > 0) open = open.filter(({ area }) => area.bottom >= index);
    for (const { area, first } of open) {
      const { value } = shownCell(first);
      for (let column = area.left; column <= Math.min(area.right, area.left + WIDEST_MERGE); column++) {
        if (index === area.top && column === area.left) continue;
        const mark = column === area.left ? MERGED_ABOVE : MERGED_LEFT;
        const text = `${mark} ${marked(cellText(cells[column]), { hidden: true })}`;
        // A number would count twice.
        cells[column] = { value: column === area.left && typeof value !== "number" ? value : null, text };
      }
    }
  }

  for await (const batch of rows) {
    const filled = batch.filter(({ cells }) => {
      cells.length = cells.findLastIndex((cell) => typeof cell === "number" || cellText(cell).trim()) + 1;
      return cells.length > 0;
    });
    if (merges.length > 0) filled.forEach(cover);
    yield filled;
  }
}

/** A sheet as a heading and one table. Its empty rows are left out, so the row after them says its number. */
export async function* sheetParts(sheet: Sheet): Parts {
  const place = { sheet: sheet.name };
  yield { text: `${heading(2, `Sheet: ${sheet.name}${sheet.isHidden ? " (hidden)" : ""}`)}\n\n`, place, sheet };
  let last = -1;
  let width = 0;

  function line({ index, cells, isHidden }: Row): string {
    const texts = cells.map((cell) => cellText(cell));
    // A column is marked once, in its first filled cell.
    if (sheet.hiddenColumns.size > 0)
      texts.forEach((text, column) => {
        if (text && sheet.hiddenColumns.delete(column)) texts[column] = `${text} [hidden column]`;
      });
    const isNumbered = isHidden || index !== last + 1 || (index + 1) % NUMBERED_EVERY === 0;
    const rule =
      last < 0 ? `${tableRow(Array(Math.max(texts.length, Math.min(width, WIDEST_MERGE))).fill("---"), 0)}\n` : "";
    last = index;
    return `${tableRow(texts, width)}${isNumbered ? ` [row ${index + 1}${isHidden ? ", hidden" : ""}]` : ""}\n${rule}`;
  }

  let waiting: Row[] = [];
  function lines(): string {
    width ||= widthOf(waiting.slice(0, ROWS_FOR_WIDTH).map(({ cells }) => cells as string[]));
    return waiting.splice(0).map(line).join("");
  }
  for await (const batch of filledRows(sheet)) {
    waiting = waiting.concat(batch);
    if (width > 0 || waiting.length >= ROWS_FOR_WIDTH) yield { text: lines(), place };
  }
  if (width === 0) yield { text: lines() || "[This sheet has no filled cell.]\n", place };
  const rest = joinBlocks([...conditionalFormatLines(sheet.conditions), ...((await sheet.more?.()) ?? [])]);
  yield { text: rest ? `\n${rest}\n\n` : "\n", place };
}
