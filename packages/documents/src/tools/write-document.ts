import { formatBytes } from "@lyra/platform";
import { joined, LyraError, type Plan, say, type Text, type ToolContext, type Words } from "@lyra/tool-schemas";
import { badArguments, type CellInput, hostBytesOf, type Sheet } from "../write/cells.ts";
import type { Dependencies } from "./dependencies.ts";
import { textReader } from "./replacing.ts";

const LONGEST_MARKDOWN = 4 << 20;
// What is written is held several times over, in two processes. These keep both under 400 MiB.
const MOST_CELLS = 500_000;
const CELLS_A_FORMULA = 10;
const MOST_CHARACTERS = 8_000_000;
const MOST_MARKS = 200_000;

interface Arguments {
  path: string;
  markdown?: string;
  sheets?: Sheet[];
}

interface Rendered {
  bytes: Uint8Array;
  /** All of the content, for the card. */
  shown: Text;
  size: Words;
  note?: string;
}

/** Text is quoted where it could be taken for a formula, a number or two cells. */
function cellShown(cell: CellInput): string {
  if (cell === null) return "";
  if (typeof cell === "object") return "date" in cell ? cell.date : `=${cell.formula.replace(/^\s*=/, "")}`;
  if (typeof cell !== "string") return String(cell);
  return /^[="\s]|^[-+\d.:/ ]+$|^(true|false)$|[|\r\n]/i.test(cell) ? JSON.stringify(cell) : cell;
}

/** A thousand at a time, so that the lines of a long sheet are never all there beside their text. */
function rowsShown(rows: CellInput[][]): string {
  const blocks: string[] = [];
  for (let top = 0; top < rows.length; top += 1000) {
    const lines = rows.slice(top, top + 1000).map((row, y) => `${top + y + 1}  ${row.map(cellShown).join(" | ")}`);
    blocks.push(lines.join("\n"));
  }
  return blocks.join("\n");
}

function chartShown({ chart }: Sheet): Words[] {
  if (!chart) return [];
  const kind = { column: say`Column chart`, line: say`Line chart`, pie: say`Pie chart` }[chart.type];
  return [say`${kind} of ${chart.values}, labelled by ${chart.labels}${chart.title ? `: ${chart.title}` : ""}`];
}

function refuseLarge(rows: CellInput[][]): void {
  let cells = 0;
  let characters = 0;
  for (const row of rows) {
    cells += row.length + 1;
    for (const cell of row) {
      const formula = cell && typeof cell === "object" && "formula" in cell ? cell.formula : undefined;
      if (cell && typeof cell === "object") cells += formula === undefined ? 1 : CELLS_A_FORMULA - 1;
      characters += (typeof cell === "string" ? cell : formula)?.length ?? 0;
    }
  }
  const cause =
    cells > MOST_CELLS
      ? say`500,000 cells, counting one more for each row and date, and ${CELLS_A_FORMULA} for a formula`
      : characters > MOST_CHARACTERS && say`8 million characters`;
  if (cause)
    throw new LyraError("too_large", say`That is over ${cause}.`, {
      instruction: "Write several workbooks, or a CSV file.",
    });
}

async function workbook(
  deps: Dependencies,
  sheets: Sheet[],
  options: { name: string; signal: AbortSignal },
): Promise<Rendered> {
  const rows = sheets.flatMap((sheet) => sheet.rows);
  refuseLarge(rows);
  const { bytes, notes } = await (await deps.parser()).run("writeXlsx", sheets, {
    ...options,
    hostBytes: hostBytesOf(sheets),
  });
  const tables = sheets.map((sheet) =>
    joined([say`Sheet: ${sheet.name}`, rowsShown(sheet.rows), ...chartShown(sheet)], "\n"),
  );
  return {
    bytes,
    shown: joined(tables, "\n\n"),
    size: say`${sheets.length === 1 ? say`1 sheet` : say`${sheets.length} sheets`}, ${rows.length === 1 ? say`1 row` : say`${rows.length} rows`}`,
    note: notes.join(" "),
  };
}

async function wordFile(
  deps: Dependencies,
  markdown: string,
  options: { name: string; signal: AbortSignal },
): Promise<Rendered> {
  if (markdown.length > LONGEST_MARKDOWN)
    throw new LyraError("too_large", say`markdown is over ${formatBytes(LONGEST_MARKDOWN)}.`, {
      instruction: "Write several documents.",
    });
  // Each becomes several objects, however short it is. A line counts at its start and at its end.
  if (
    !markdown
      .matchAll(/\n(?!\n)|^(?=.)|\||[*_`~]+|\[/gm)
      .drop(MOST_MARKS)
      .next().done
  )
    throw new LyraError(
      "too_large",
      say`markdown has over 100,000 lines, or twice as many table cells and marks of emphasis.`,
      { instruction: "Write several documents, or an .xlsx for a long table." },
    );
  return {
    bytes: await (await deps.parser()).run("writeDocx", markdown, options),
    shown: markdown,
    size: markdown.length === 1 ? say`1 character` : say`${markdown.length} characters`,
    note: /!\[[^[\]]*\]\(/.test(markdown) ? "Pictures are not put in: their Markdown stays as text." : undefined,
  };
}

export async function plan(
  deps: Dependencies,
  { path, markdown, sheets }: Arguments,
  context: ToolContext,
): Promise<Plan> {
  const staging = await deps.files.stage(context);
  const target = staging.target(path);
  const format = /\.(docx|xlsx)$/i.exec(target.shown)?.[1]?.toLowerCase();
  if (!format)
    throw new LyraError("bad_arguments", say`${target.shown} must end in .docx or .xlsx.`, {
      instruction: `For text or CSV use ${deps.files.private ? "global_" : ""}write_file.`,
    });
  let rendered: Rendered;
  // Some models fill in every argument, and leave the needless one empty.
  if (format === "xlsx" && sheets?.length && !markdown)
    rendered = await workbook(deps, sheets, { name: target.shown, signal: context.signal });
  else if (format === "docx" && markdown !== undefined && !sheets?.length)
    rendered = await wordFile(deps, markdown, { name: target.shown, signal: context.signal });
  else throw badArguments("Give markdown alone for a .docx, or sheets alone for an .xlsx.");
  const { bytes, shown, size, note } = rendered;
  staging.write(target, bytes, { details: { text: shown }, readText: textReader(deps, target) });
  const done = `${target.replaces ? "Replaced" : "Created"} ${target.shown} (${size}).`;
  const name = deps.files.label(target);
  return staging.plan({
    summary: target.replaces ? say`Replace all of ${name} (${size})` : say`Create ${name} (${size})`,
    result: note ? `${done} ${note}` : done,
    // Its diff shows the old text.
    readsPrivate: deps.files.private && target.replaces,
  });
}
