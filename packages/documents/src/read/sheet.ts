// What the readers of workbooks share.
import { heading, joinBlocks, table, tableRow, widthOf } from "./markdown.ts";
import type { Parts } from "./part.ts";

export const MOST_COLUMNS = 16_384;
// A title often stands alone above the table, so the width is taken from this many rows.
const ROWS_FOR_WIDTH = 200;

export interface Sheet {
  name: string;
  isHidden?: boolean;
  /** The cells by column, some rows at a time. */
  rows: AsyncIterable<string[][]> | Iterable<string[][]>;
  /** Comments and the like, asked for after the rows. */
  more?(): Promise<string[]>;
}

/** As a sheet shows it: to 15 digits, which hides the error of binary fractions. */
export const numberText = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** `2026-03-08`, with the time of day if it has one. */
export const dateText = (iso: string): string =>
  iso
    .replace(/(\.\d+)?Z?$/, "")
    .replace(/T00:00(:00)?$/, "")
    .replace(/(T\d\d:\d\d):00$/, "$1")
    .replace("T", " ");

/** `08:30`, or `36:00:05` for a span of time. */
export function timeText(seconds: number): string {
  const whole = Math.round(Math.abs(seconds));
  const fields = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, ...(whole % 60 ? [whole % 60] : [])];
  return (seconds < 0 ? "-" : "") + fields.map((field) => String(field).padStart(2, "0")).join(":");
}

function trimmed(row: string[]): string[] {
  row.length = row.findLastIndex((cell) => cell?.trim()) + 1;
  return row;
}

/** A sheet as a heading and one table, less its empty rows. */
export async function* sheetParts({ name, isHidden, rows, more }: Sheet): Parts {
  const place = { sheet: name };
  yield { text: `${heading(2, `Sheet: ${name}${isHidden ? " (hidden)" : ""}`)}\n\n`, place };
  let first: string[][] = [];
  let width = 0;
  for await (const batch of rows) {
    const filled = batch.map(trimmed).filter((row) => row.length > 0);
    if (width === 0) {
      first = first.concat(filled.splice(0, ROWS_FOR_WIDTH - first.length));
      if (first.length < ROWS_FOR_WIDTH) continue;
      width = widthOf(first);
      yield { text: `${table(first)}\n`, place };
    }
    yield { text: filled.map((row) => `${tableRow(row, width)}\n`).join(""), place };
  }
  if (width === 0) yield { text: `${table(first) || "[This sheet has no filled cell.]"}\n`, place };
  const rest = joinBlocks((await more?.()) ?? []);
  yield { text: rest ? `\n${rest}\n\n` : "\n", place };
}
