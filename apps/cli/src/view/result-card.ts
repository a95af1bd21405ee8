import { clip, escapeLine, plural } from "@lyra/platform";
import { commandOutput } from "@lyra/runtime/internal";
import type { FileChange, ToolResult } from "@lyra/tool-schemas";
import { fit, hangingIndent, visible } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";

const INDENT = "  ";
const MOST_FILES = 8;
const OUTPUT_LINES = 4;
const TOTALLED = /^((global_)?change_files|undo|redo)$/;

/** The last lines of a program's output, as a terminal would have left them, less colours and other codes. */
export function lastLines(output: string, count: number, width: number): string[] {
  const { stripVTControlCharacters } = process.getBuiltinModule("node:util");
  const lines = stripVTControlCharacters(output.slice(-4000)).split("\n");
  return lines
    .map((line) => line.trimEnd().split("\r").at(-1) ?? "")
    .filter(Boolean)
    .slice(-count)
    .map((line) => INDENT + paint("dim", fit(visible(line), width - INDENT.length)));
}

export function changeLine({ path, added, removed, action, from, lost }: FileChange): string {
  if (action === "deleted") return `${escapeLine(path)} ${paint("red", lost ? "deleted for good" : "deleted")}`;
  if (from) return `${escapeLine(from)} → ${escapeLine(path)}${action === "moved" ? "" : " (copy)"}`;
  const counts = [added && paint("green", `+${added}`), removed && paint("red", `-${removed}`)];
  return [escapeLine(path), ...counts].filter(Boolean).join(" ");
}

/** A line for each item of a list, or each field of an object. */
function valueLines(value: unknown): string[] {
  const plain = (item: unknown): string => (typeof item === "string" ? item : JSON.stringify(item));
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return [plain(value)];
  return Array.isArray(value) ? value.map(plain) : Object.entries(value).map(([key, item]) => `${key}: ${plain(item)}`);
}

/** What a script printed, what it did, and with `showsValue` what it returned. */
function scriptLines({ tool, content }: ToolResult, showsValue: boolean): string[] {
  if (tool !== "run_script") return [];
  const { value = null, output = "", done = [], note = "", model_requests: requests } = Object(content);
  const returned = value === null ? "" : valueLines(value).join("\n");
  return [
    ...(showsValue ? [output.trimEnd(), returned, note].filter(Boolean).map(visible) : []),
    ...done.slice(0, MOST_FILES).map(escapeLine),
    ...(done.length > MOST_FILES ? ["and more"] : []),
    ...(requests ? [paint("dim", `Asked the model ${plural(requests, "time")}.`)] : []),
  ];
}

/** A long list of files that a card has already shown by its totals is given as those totals. */
function changeLines({ tool, content, file_changes }: ToolResult, brief: boolean): string[] {
  const changes = file_changes.filter(({ to }) => !to);
  if (changes.length <= MOST_FILES) return changes.map(changeLine);
  if (tool === "run_script") return [];
  if (TOTALLED.test(tool) && typeof content === "string") {
    // A single call prints its content whole.
    return brief ? [visible(content.split("\n", 1)[0] ?? "")] : [];
  }
  return [...changes.slice(0, MOST_FILES).map(changeLine), `and ${changes.length - MOST_FILES} more paths`];
}

/** A few rows: the tool, ok or the error, a command's exit code, and the files changed. `brief` suits a long run. */
export function resultCard(
  result: ToolResult,
  width: number,
  { target = "", brief = true, showsValue = false } = {},
): string[] {
  const { ok, error, error_code, file_changes: changes } = result;
  const output = commandOutput(result.content);
  const code = output?.exit_code;
  const colour = !ok ? "red" : code ? "yellow" : "green";
  const outcome = `${ok ? "ok" : error_code}${typeof code === "number" ? `, exit code ${code}` : ""}`;
  const head = `${paint("bold", escapeLine(clip(result.tool, 80)))} ${paint(colour, outcome)}`;
  const details = [...scriptLines(result, showsValue), ...changeLines(result, brief)];
  if (error) details.push(visible(brief ? clip(error, 300) : error));
  if (result.warning) details.push(paint("yellow", visible(result.warning)));
  if (output?.encoding_note) details.push(paint("dim", "Some of the output is not UTF-8."));
  if (output?.output_file) details.push(paint("dim", `Whole output: ${escapeLine(output.output_file)}`));
  return [
    ...hangingIndent(paint(colour, !ok ? "✗ " : code ? "! " : "✓ "), head, width),
    ...(target && (changes.length === 0 || output) ? [INDENT + fit(target, width - INDENT.length)] : []),
    ...(output && brief ? lastLines(`${output.stdout}\n${output.stderr}`, OUTPUT_LINES, width) : []),
    ...details.flatMap((text) => hangingIndent(INDENT, text, width)),
  ];
}

/** Writes laid-out rows to standard error, for when there is no screen. Off a terminal nothing is wrapped. */
export function printRows(layOut: (width: number) => string[]): void {
  const rows = layOut(process.stderr.columns || Number.POSITIVE_INFINITY);
  if (rows.length > 0) process.stderr.write(`${rows.join("\n")}\n`);
}
