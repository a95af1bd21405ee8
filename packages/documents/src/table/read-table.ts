// The parser's job for `read_table`. It reads and types all of a table, and keeps the rows that are asked for.
import { clip } from "@lyra/platform";
import { Refusal } from "../parser/protocol.ts";
import type { Facts } from "../read/part.ts";
import { packRows, unpackRows } from "./batches.ts";
import { Column, type Decimal, type TableValue } from "./column.ts";
import { columnNames, findHeader, ROWS_FOR_HEADER } from "./header.ts";
import { openSource } from "./source.ts";

export interface TableRequest {
  bytes: Uint8Array;
  sheet?: string;
  encoding?: string;
  offset: number;
  limit: number;
}

export interface Table {
  columns: string[];
  /** For `unpackRows`. */
  batches: Uint8Array[];
  total: number;
  sheets?: string[];
  notes: string[];
}

const ROWS_A_BATCH = 1000;
const MOST_TOTALS = 10;
const TOTAL = /^((grand |sub-?)?totals?|summe|gesamt|合计|总计|小计)[:：]?$/i;

function tidy(row: TableValue[]): boolean {
  let length = 0;
  for (let at = 0; at < row.length; at++) {
    const value = row[at] ?? null;
    row[at] = typeof value === "string" ? value.trim() || null : value;
    if (row[at] !== null) length = at + 1;
  }
  row.length = length;
  // A table that was copied from a chat has a fence around it.
  return length > 1 || (length === 1 && !/^```\w*$/.test(String(row[0])));
}

/** Banks write `="00417"` so that Excel keeps the zeros. */
const unguarded = (value: TableValue): TableValue =>
  typeof value === "string" && value.startsWith('="') ? (/^="([^"]*)"$/.exec(value)?.[1] ?? value) : value;

export async function readTable({ offset, limit, ...request }: TableRequest): Promise<Table> {
  const facts: Facts = {};
  const source = await openSource(request, facts);
  const columns: Column[] = [];
  const kept: Uint8Array[] = [];
  const notes: string[] = [];
  let first: TableValue[][] | undefined = [];
  let header: TableValue[] = [];
  let batch: TableValue[][] = [];
  let total = 0;
  const totals: number[] = [];

  function add(row: TableValue[]): void {
    for (let at = 0; at < row.length; at++) {
      if (row[at] === null) continue;
      const column = columns[at] ?? new Column();
      columns[at] = column;
      if (typeof row[at] === "string") column.see(row[at] as string);
      else if (typeof row[at] === "number") column.storedNumbers++;
    }
    if (row.some((value) => typeof value === "string" && TOTAL.test(value)) && totals.length < MOST_TOTALS)
      totals.push(total + 1);
    if (
      source.delimiter &&
      row.length > header.length &&
      header.length > 0 &&
      !notes.some((note) => note.startsWith("Row"))
    )
      notes.push(
        `Row ${total + 1} has more fields than the header. If a "${source.delimiter}" lacks its quotes there, its values are in the wrong columns.`,
      );
    if (total >= offset && total < offset + limit) batch.push(row);
    if (batch.length === ROWS_A_BATCH) kept.push(packRows(batch.splice(0)));
    total++;
  }

  function start(rows: TableValue[][]): void {
    const found = findHeader(rows);
    const above = rows
      .slice(0, Math.max(found.start - 1, 0))
      .map((row) => row.filter((value) => value !== null).join(" "));
    if (above.length > 0) notes.push(`Left out above the header: ${clip(above.join(" / "), 300)}`.replace(/\.?$/, "."));
    if (!found.header && rows.length > 0) notes.push("No row names the columns, so they have their letters.");
    header = found.header ?? [];
    first = undefined;
    rows.slice(found.start).forEach(add);
  }

  for await (const rows of source.batches)
    for (const row of rows) {
      if (!tidy(row)) continue;
      if (!first) add(row);
      else if (first.push(row) === ROWS_FOR_HEADER) start(first);
    }
  if (first) start(first);
  kept.push(packRows(batch));
  batch = [];
  if (offset > total)
    throw new Refusal("bad_arguments", `has ${total} row(s), and offset is ${offset}. Start earlier.`);

  const used = Array.from({ length: Math.max(header.length, columns.length) }, (_, at) => at).filter(
    (at) => columns[at] || (header[at] ?? null) !== null,
  );
  const names = columnNames(header.map(unguarded), used);
  const marks = new Set(columns.flatMap((column) => column.decimal ?? []));
  // Between commas, a quoted "1,5" may as well be a list, so it does not make 1250 of another column's 1.250.
  if (source.delimiter === ",") marks.add("dot");
  const decimal: Decimal | undefined = marks.size === 1 ? [...marks][0] : undefined;
  const converters = used.map((at, index) => (columns[at] ?? new Column()).converter(names[index] as string, decimal));
  const converted = (row: TableValue[]): TableValue[] =>
    converters.map(({ convert }, index) => {
      const value = row[used[index] as number] ?? null;
      return typeof value === "string" ? unguarded(convert(value)) : value;
    });
  for (const [at, packed] of kept.entries()) kept[at] = packRows(unpackRows(packed).map(converted));
  notes.push(
    ...converters.flatMap(({ note }) => note ?? []),
    ...(source.notes?.(new Map(used.map((at, index) => [at, names[index] as string]))) ?? []),
  );
  notes.push(...used.flatMap((at, index) => columns[at]?.warning(names[index] as string) ?? []));
  if (totals.length > 0) notes.push(`A total stands in row ${totals.join(", ")}, so leave that out of a sum.`);
  return { columns: names, batches: kept, total, sheets: facts.sheets, notes };
}
