import { type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import { unpackRows } from "../table/batches.ts";
import type { Dependencies } from "./dependencies.ts";
import { LARGEST_DOCUMENT, refuseOver } from "./load.ts";

const PAGE_ROWS = 1000;
const PAGE_LENGTH = 30_000;
const MOST_SHEET_NAMES = 200;

interface Arguments {
  path: string;
  sheet?: string;
  encoding?: string;
  offset?: number;
  limit?: number;
}

/** The rows that fit a model's page, and at least one. */
function page(rows: object[]): object[] {
  let length = 0;
  return rows.filter((row, index) => {
    length += JSON.stringify(row).length;
    return index === 0 || length <= PAGE_LENGTH;
  });
}

function rowsOf(columns: string[], batches: Uint8Array[]): object[] {
  // A copy of this has every name as its own, even `__proto__`.
  const empty: Record<string, unknown> = Object.fromEntries(columns.map((name) => [name, null]));
  const rows: object[] = [];
  for (const batch of batches)
    for (const values of unpackRows(batch)) {
      const row = { ...empty };
      columns.forEach((name, at) => {
        row[name] = values[at];
      });
      rows.push(row);
    }
  return rows;
}

export async function plan(deps: Dependencies, args: Arguments, context: ToolContext): Promise<Plan> {
  const { encoding, offset = 0 } = args;
  const file = await deps.files.source(args.path, context);
  refuseOver(LARGEST_DOCUMENT, file);
  // A call that works in a draft is a script's, whose results no model has to hold.
  const isWhole = context.draft !== undefined;
  const limit = Math.min(args.limit || Number.POSITIVE_INFINITY, isWhole ? Number.POSITIVE_INFINITY : PAGE_ROWS);
  return file.readPlan(say`Read`, async () => {
    const request = { file: await file.onDisk(), sheet: args.sheet || undefined, encoding, offset, limit };
    const table = await (await deps.parser()).run("readTable", request, { name: file.shown, signal: context.signal });
    const { columns, total, sheets = [], notes } = table;
    const all = rowsOf(columns, table.batches);
    const rows = isWhole ? all : page(all);
    return {
      content: {
        columns,
        rows,
        total_rows: total,
        ...(offset + rows.length < total && { next_offset: offset + rows.length }),
        ...(sheets.length > 1 && { sheets: sheets.slice(0, MOST_SHEET_NAMES) }),
        ...(notes.length > 0 && { note: notes.join(" ") }),
      },
    };
  });
}
