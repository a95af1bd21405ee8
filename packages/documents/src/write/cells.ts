// Excel offers to repair a whole workbook over one bad formula or name, so each is checked before it is written.
import { clip } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import { withPrefixes } from "../formulas/prefixes.ts";
import { Refusal } from "../parser/protocol.ts";

export type CellInput = string | number | boolean | null | { date: string } | { formula: string };

export interface Sheet {
  name: string;
  rows: CellInput[][];
  chart?: Chart;
}

export interface Chart {
  type: "column" | "line" | "pie";
  labels: string;
  values: string;
  title?: string;
}

const DAY_MS = 86_400_000;
const LONGEST_FORMULA = 8192;
const DATE =
  /^(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*日?(?:[T ]*(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?:Z|[+-]\d\d:?\d\d)?)?$/i;
const QUOTED = /("(?:[^"]|"")*"|'(?:[^']|'')*')/;

export const badArguments = (message: string): LyraError => new LyraError("bad_arguments", message);

/** Turns a workbook down from inside the parser's process. */
export const badCells = (message: string): Refusal => new Refusal("bad_arguments", `was not written. ${message}`);

export function checkSheetNames(sheets: Sheet[]): void {
  const taken = new Set<string>();
  for (const { name } of sheets) {
    if (!name.trim() || name.length > 31 || /[[\]:*?/\\\p{Cc}]|^'|'$|^history$/iu.test(name))
      throw badCells(
        `Excel takes no sheet named "${clip(name, 60)}". Give 1 to 31 characters without [ ] : * ? / \\ or an outer ', and not "History".`,
      );
    if (taken.has(name.toLowerCase())) throw badCells(`Two sheets are named "${name}". Rename one.`);
    taken.add(name.toLowerCase());
  }
}

/** Days as Excel counts them. A sheet has no time zones, so a time stays as it is written. */
export function serialOf(typed: string, where: string): number {
  const [, ...fields] = DATE.exec(typed.normalize("NFKC").trim()) ?? [];
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = fields.map((field) => Number(field ?? 0));
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute, second));
  if (!year || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day || minute > 59 || second > 59)
    throw badCells(`${where}: "${clip(typed, 40)}" is no date. Give it as 2026-03-08 or 2026-03-08 14:30.`);
  if (year < 1900) throw badCells(`${where}: Excel has no dates before 1900. Give it as text.`);
  const days = (date.getTime() - Date.UTC(1899, 11, 30)) / DAY_MS;
  // Excel believes in 29 February 1900.
  return days < 61 ? days - 1 : days;
}

function isBalanced(code: string): boolean {
  let depth = 0;
  for (const character of code) {
    if (character === "(") depth++;
    if (character === ")" && --depth < 0) return false;
  }
  return depth === 0;
}

/** A formula as a file spells it. `sheets` are the workbook's, in lower case. */
export function formulaOf(typed: string, where: string, sheets: Set<string>): string {
  const refuse = (problem: string): never => {
    throw badCells(`${where}: the formula "${clip(typed, 80)}" ${problem}`);
  };
  if (typed.length > LONGEST_FORMULA) refuse(`is over ${LONGEST_FORMULA} characters. Split it among cells.`);
  // The pieces at odd places are quoted. A Chinese keyboard gives wide brackets and commas.
  const pieces = typed
    .trim()
    .replace(/^[=＝]\s*/, "")
    .split(QUOTED)
    .map((piece, index) => (index % 2 ? piece : piece.normalize("NFKC")));
  const code = pieces.map((piece, index) => (index % 2 ? "_" : piece)).join("");
  if (/["']/.test(code) || !isBalanced(code)) refuse("has a quote or a bracket with no partner. Close it.");
  if (code.replace(/\{[^{}]*\}/g, "").includes(";")) refuse("has a semicolon. Put commas between arguments.");
  if (/[|[\]\\]|\b(WEBSERVICE|RTD|IMAGE|IMPORT(CSV|TEXT|XML|DATA|HTML|FEED|RANGE))\s*\(/i.test(code))
    refuse("reaches for another file, a table's name or a program. Refer to cells of this workbook.");
  if (
    /^\s*([*/^&,:=<>]|$)|[-+*/^&=<>,:(]\s*[*/^&]|[-+*/^&=<>:]\s*([),]|$)|[^\p{L}\p{N}\p{M}\s_.$!:,;(){}#?%&^*/+<>=-]/u.test(
      code,
    )
  )
    refuse("is not complete, or has a sign that Excel does not know. Correct it.");
  pieces.forEach((piece, index) => {
    const quoted = index % 2 && pieces[index + 1]?.startsWith("!") ? [piece.slice(1, -1).replaceAll("''", "'")] : [];
    const bare = index % 2 ? [] : (piece.match(/(?<![#/\p{L}\p{N}_.])[\p{L}\p{N}_.]+(?=!)/gu) ?? []);
    const missing = [...quoted, ...bare]
      .flatMap((name) => name.split(":"))
      .find((name) => !sheets.has(name.toLowerCase()));
    if (missing) refuse(`names no sheet of this workbook: ${missing}. A name with spaces goes in single quotes.`);
  });
  return withPrefixes(pieces.join(""));
}

// Measured: the arguments are parsed, checked, masked and sent, and each step makes a copy.
const HOST_BYTES_A_CELL = 200;

/** About the memory that these cells take in the host, where a row costs as much as a cell. */
export const hostBytesOf = (blocks: { rows: unknown[][] }[] = []): number =>
  blocks.flatMap(({ rows }) => rows).reduce((sum, row) => sum + row.length + 1, 0) * HOST_BYTES_A_CELL;
