// A formula's text as a file spells it: with commas, English names and no leading "=".
import { columnName, columnOf, MOST_COLUMNS, MOST_ROWS } from "./address.ts";

export interface Token {
  /** A `call` is a function's name with its opening bracket, or that bracket alone. A `table` is `Sales[Sum]`. */
  kind: "range" | "name" | "table" | "call" | "constants" | "other";
  /** What stands before the `!`, with its quotes. */
  sheet?: string;
  text: string;
}

export interface Call {
  /** In capitals and without a prefix. Empty for plain brackets. */
  name: string;
  args: Expression[];
}

/** Operands and operators in the order of the text. Only brackets nest. */
export type Expression = (Token | Call)[];

const STRING = '"(?:[^"]|"")*"';
const LETTER = String.raw`[\p{L}\p{N}\p{M}_.]`;
const WORD = String.raw`[\p{L}_\\]${LETTER}*`;
const CELL = String.raw`\$?[A-Za-z]{1,3}\$?\d+`;
const TOKEN = new RegExp(
  [
    String.raw`(?:('(?:[^']|'')+'|(?:\[\d+\])?(?:(?!${CELL}:)${LETTER}+:)?${LETTER}+|\[\d+\])!)?(?:` +
      String.raw`(${CELL}(?::${CELL})?|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?\d+:\$?\d+)(?!${LETTER}|[(\[!])` +
      String.raw`|((?:${WORD})?\()` +
      String.raw`|((?:${WORD})?\[(?:[^\[\]']|'.|\[(?:[^\]']|'.)*\])*\])` +
      `|(${WORD}))`,
    String.raw`(\{(?:${STRING}|[^}"])*\})`,
    String.raw`${STRING}|#[A-Z][A-Z/0_]+[!?]?|[\d.]+(?:[eE][+-]?\d+)?|\s+|[^]`,
  ].join("|"),
  "gu",
);

export function tokensOf(formula: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(formula); match; match = TOKEN.exec(formula)) {
    const [whole, sheet, range, call, table, name, constants] = match;
    const kind = range ? "range" : call ? "call" : table ? "table" : name ? "name" : constants ? "constants" : "other";
    tokens.push({ kind, sheet, text: range ?? call ?? table ?? name ?? whole });
  }
  return tokens;
}

export const spelled = ({ sheet, text }: Token): string => (sheet ? `${sheet}!${text}` : text);

export const unquoted = (sheet: string): string =>
  sheet.startsWith("'") ? sheet.slice(1, -1).replaceAll("''", "'") : sheet;

export const functionName = (call: string): string =>
  call
    .slice(0, -1)
    .toUpperCase()
    .replace(/^(_XLFN\.|_XLWS\.)+/, "");

/** A range as it reads after its formula is copied some rows down and columns right. It wraps at the sheet's edge. */
export function shiftedRange(range: string, rows: number, columns: number): string {
  return range.replace(/(\$?)([A-Z]+|\d+)/gi, (part, isFixed, place) => {
    if (isFixed) return part;
    if (/\d/.test(place)) return String(((Number(place) - 1 + rows + MOST_ROWS) % MOST_ROWS) + 1);
    return columnName((columnOf(place) + columns + MOST_COLUMNS) % MOST_COLUMNS);
  });
}

export function shifted(tokens: Token[], rows: number, columns: number): Token[] {
  if (rows === 0 && columns === 0) return tokens;
  return tokens.map((token) =>
    token.kind === "range" ? { ...token, text: shiftedRange(token.text, rows, columns) } : token,
  );
}

export function expressionOf(tokens: Token[]): Expression {
  const whole: Call = { name: "", args: [[]] };
  const open = [whole];
  for (const token of tokens) {
    const { args } = open.at(-1) as Call;
    if (token.kind === "call") {
      const call = { name: functionName(token.text), args: [[]] };
      args.at(-1)?.push(call);
      open.push(call);
    } else if (token.text === ")" && open.length > 1) open.pop();
    else if (token.text === "," && open.length > 1) args.push([]);
    else args.at(-1)?.push(token);
  }
  return whole.args[0] ?? [];
}

export const isCall = (part: Token | Call): part is Call => "args" in part;

export const withoutSpaces = (expression: Expression): Expression =>
  expression.filter((part) => isCall(part) || part.text.trim());
