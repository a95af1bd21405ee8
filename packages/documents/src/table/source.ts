// The rows of a file, whichever kind of table it is. The bytes decide, since a bank's `.xls` may be any of them.
import { clip } from "@lyra/platform";
import { fileKind } from "@lyra/platform/file-kind";
import { unescapedCell } from "@lyra/platform/markdown";
import { Refusal } from "../parser/protocol.ts";
import type { Facts } from "../read/part.ts";
import type { TableValue } from "./column.ts";

export interface Source {
  batches: AsyncIterable<TableValue[][]> | Iterable<TableValue[][]>;
  delimiter?: string;
  /** Asked for after the rows, with each column's name. */
  notes?(names: Map<number, string>): string[];
}

/** The longest table of a document's Markdown. */
function longestTable(markdown: string): string[][] {
  const tables = (markdown.match(/(^\|.*\|(\n|$))+/gm) ?? []).map((table) => table.trim().split("\n").toSpliced(1, 1));
  const lines = tables.reduce((longest, each) => (each.length > longest.length ? each : longest), []);
  const plain = (cell: string): string => unescapedCell(cell.replace(/^ \[merged .\] $/, ""));
  return lines.map((line) =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map(plain),
  );
}

export async function openSource(
  request: { bytes: Uint8Array; sheet?: string; encoding?: string },
  facts: Facts,
): Promise<Source> {
  const bytes = Buffer.from(request.bytes.buffer, request.bytes.byteOffset, request.bytes.length);
  const start = bytes.toString("latin1", 0, 1024).replaceAll("\0", "");
  const isMarkup =
    /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(\?xml|!doctype|!--|html|head|body|meta|style|table|div|Workbook)/i.test(
      start,
    );
  if (!fileKind(bytes) && !isMarkup) return (await import("./csv.ts")).openCsv(bytes, request.encoding);

  const { readParts } = await import("../read/formats.ts");
  const { sheetRows } = await import("./sheet-rows.ts");
  let markdown = "";
  let hasHidden = false;
  for await (const { text, sheet } of readParts(bytes, { sheet: request.sheet, facts, picture: () => "[Picture]" })) {
    if (sheet && (request.sheet !== undefined || !sheet.isHidden))
      return sheetRows(sheet, request.sheet === undefined && Number(facts.sheets?.length) > 1);
    hasHidden ||= sheet !== undefined;
    if (!isMarkup && !hasHidden) break;
    if (!hasHidden) markdown += text;
  }
  if (hasHidden)
    throw new Refusal(
      "bad_arguments",
      `has only hidden sheets. Give one as sheet: ${clip(facts.sheets?.join(", ") ?? "", 300)}`,
    );
  const rows = longestTable(markdown);
  if (rows.length > 0) return { batches: [rows] };
  throw new Refusal("not_text", "is no CSV, TSV or workbook. Read it with read_document.");
}
