import { formatBytes } from "@lyra/platform";
import { joined, LyraError, type Plan, say, type Text, type ToolContext, type Words } from "@lyra/tool-schemas";
import { badArguments, type CellInput, type Sheet } from "../write/cells.ts";
import type { Dependencies } from "./dependencies.ts";

const LONGEST_MARKDOWN = 4 << 20;
const MOST_CELLS = 1_000_000;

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

function chartShown({ chart }: Sheet): Words[] {
  if (!chart) return [];
  const kind = { column: say`Column chart`, line: say`Line chart`, pie: say`Pie chart` }[chart.type];
  return [say`${kind} of ${chart.values}, labelled by ${chart.labels}${chart.title ? `: ${chart.title}` : ""}`];
}

async function workbook(
  deps: Dependencies,
  sheets: Sheet[],
  options: { name: string; signal: AbortSignal },
): Promise<Rendered> {
  const rows = sheets.flatMap((sheet) => sheet.rows);
  if (rows.reduce((sum, row) => sum + (row.length || 1), 0) > MOST_CELLS)
    throw new LyraError("too_large", "That is over a million cells. Write several workbooks.");
  const { bytes, notes } = await (await deps.parser()).run("writeXlsx", sheets, options);
  const tables = sheets.map((sheet) =>
    joined(
      [
        say`Sheet: ${sheet.name}`,
        ...sheet.rows.map((row, y) => `${y + 1}  ${row.map(cellShown).join(" | ")}`),
        ...chartShown(sheet),
      ],
      "\n",
    ),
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
    throw new LyraError("too_large", `markdown is over ${formatBytes(LONGEST_MARKDOWN)}. Write several documents.`);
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
  staging.write(target, bytes, { details: { text: shown } });
  const done = `${target.replaces ? "Replaced" : "Created"} ${target.shown} (${size}).`;
  const name = deps.files.label(target);
  return staging.plan({
    summary: target.replaces ? say`Replace all of ${name} (${size})` : say`Create ${name} (${size})`,
    result: note ? `${done} ${note}` : done,
  });
}
