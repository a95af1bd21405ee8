// Which row of a table names its columns.
import { columnName } from "../formulas/address.ts";
import { NAMES_DATES, type TableValue } from "./column.ts";
import { dateIn, numberIn } from "./typed-text.ts";

/** A bank may put this many rows of title and account details above the table. */
export const ROWS_FOR_HEADER = 100;
const ROWS_OF_DETAILS = 8;

const isData = (value: TableValue): boolean =>
  value !== null && (typeof value !== "string" || numberIn(value) !== undefined || dateIn(value) !== undefined);

const filled = (row: TableValue[]): TableValue[] => row.filter((value) => value !== null);

/** Where the header is among a table's first rows, and where the data starts. Some tables have no header. */
export function findHeader(rows: TableValue[][]): { header?: TableValue[]; start: number } {
  const counts = rows.map((row) => filled(row).length);
  const sorted = counts.toSorted((a, b) => b - a);
  // One row with a remark at its side does not set the width.
  const width = sorted[Math.floor(sorted.length / 10)] ?? 0;
  const wide = rows.filter((_, at) => (counts[at] as number) * 2 > width);
  const isFull = (row: TableValue[]): boolean => filled(row).length >= width;
  // Account details may be as wide as the table. Its header is the one that says "Date" over a date.
  const isDate = (value?: TableValue): boolean => typeof value === "string" && dateIn(value) !== undefined;
  const dated = rows.findIndex(
    (row, at) =>
      at < ROWS_OF_DETAILS &&
      isFull(row) &&
      !row.some(isData) &&
      row.some((name, column) => NAMES_DATES.test(String(name)) && isDate(rows[at + 1]?.[column])),
  );
  if (dated >= 0) return { header: rows[dated], start: dated + 1 };
  const firstData = rows.findIndex(
    (row) => wide.includes(row) && row.some(isData) && (isFull(row) || filled(row).filter(isData).length > 1),
  );
  // With only text below, nothing tells a header from the rows but that it comes first.
  const before =
    firstData < 0
      ? rows.slice(0, rows.findIndex((row) => filled(row).length >= width - 1 && wide.includes(row)) + 1)
      : rows.slice(0, firstData);
  const named = before.filter((row) => wide.includes(row) && !row.some(isData));
  const most = Math.max(...named.map((row) => filled(row).length));
  const header = named.find((row) => filled(row).length >= Math.min(most, width) - (row[0] === null ? 1 : 0));
  if (header) return { header, start: rows.indexOf(header) + 1 };
  // A row of data with many empty cells may come before the first full one.
  const [first = [], second = []] = wide;
  const start = Math.max(rows.indexOf(first), 0);
  const isName = (value: TableValue, at: number): boolean =>
    !isData(value) ||
    (/^(19|20)\d\d$/.test(String(value)) && !/^(19|20)\d\d$/.test(String(second[at]))) ||
    (at > 0 && dateIn(String(value)) !== undefined && dateIn(String(second[at])) === undefined);
  const namesSome = first.some((value, at) => value !== null && !isData(value) && isData(second[at] ?? null));
  if (first.every(isName) || namesSome) return { header: first, start: start + 1 };
  const narrow = rows[start - 1];
  return narrow && filled(narrow).length > 1 && !narrow.some(isData) ? { header: narrow, start } : { start: 0 };
}

/** A column with no name has its letter, and a name that is taken gets a number. */
export function columnNames(header: TableValue[], used: number[]): string[] {
  const taken = new Set<string>();
  return used.map((column) => {
    const base = String(header[column] ?? columnName(column)).replace(/\s+/g, " ");
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} ${copy}`;
    taken.add(name);
    return name;
  });
}
