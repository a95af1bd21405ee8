// A document's text only looks like Markdown: its readers add headings and tables, and escape nothing. So these are
// all that is picked out of it, and every other character stands as it was written.
import { unescapedCell } from "@lyra/platform/markdown";

export interface TableRow {
  cells: string[];
  /** In a sheet. */
  number: number;
  hidden?: boolean;
}

export interface Table {
  kind: "table";
  rows: TableRow[];
  /** The row that names the columns. In a table that began in an earlier part, it is not among `rows`. */
  header?: TableRow;
}

export type Block = Table | { kind: "text"; text: string } | { kind: "heading"; marks: string; text: string };

/** The table in which a part ended. */
export interface OpenTable {
  header?: TableRow;
  lastNumber: number;
}

const ROW = /^\| (.*) \|(?: \[row (\d+)(, hidden)?\])?$/;
const RULE = /^\|( --- \|)+$/;
const ROWS_FOR_HEADER = 10;

function rowOf(line: string, lastNumber: number): TableRow | undefined {
  const [, inside, number, hidden] = ROW.exec(line) ?? [];
  if (inside === undefined) return;
  const cells = inside.split(" | ").map(unescapedCell);
  return { cells, number: number ? Number(number) : lastNumber + 1, hidden: !!hidden };
}

/** Titles often stand above the header, and fill fewer cells. */
function headerOf(rows: TableRow[]): TableRow | undefined {
  const filled = ({ cells }: TableRow): number => cells.filter((cell) => cell && !cell.startsWith("[merged ")).length;
  const first = rows.slice(0, ROWS_FOR_HEADER);
  const most = Math.max(...first.map(filled));
  return first.find((row) => filled(row) > most / 2);
}

/** One part of a document. `open` is what the part before it gave. */
export function documentBlocks(text: string, open?: OpenTable): { blocks: Block[]; open?: OpenTable } {
  const blocks: Block[] = [];
  const lines = text.replace(/\n$/, "").split("\n");
  let table: Table | undefined = open && { kind: "table", rows: [], header: open.header };
  let lastNumber = open?.lastNumber ?? 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const isFirstRow = ROW.test(line) && RULE.test(lines[at + 1] ?? "");
    if (isFirstRow) {
      table = { kind: "table", rows: [] };
      lastNumber = 0;
      at++;
    }
    const row = table && rowOf(line, lastNumber);
    if (table && row) {
      if (table.rows.push(row) === 1) blocks.push(table);
      lastNumber = row.number;
      continue;
    }
    table = undefined;
    const [, marks, heading] = /^(#{1,6}) (.*)$/.exec(line) ?? [];
    const last = blocks.at(-1);
    if (marks && heading) blocks.push({ kind: "heading", marks, text: heading });
    else if (last?.kind === "text" && line && lines[at - 1]) last.text += `\n${line}`;
    else if (line) blocks.push({ kind: "text", text: line });
  }
  for (const block of blocks) if (block.kind === "table") block.header ??= headerOf(block.rows);
  return { blocks, open: table && { header: table.header, lastNumber } };
}
