// Which cells a formula reads.
import { areaOf, type CellArea, overlaps, quotedSheet, rangeOf } from "./address.ts";
import type { Book, Formula, Grid } from "./book.ts";
import { functionName, shifted, type Token, tokensOf, unquoted } from "./syntax.ts";

const DEEPEST_NAME = 8;
const MOST_TOKENS = 20_000;

export interface Reference {
  grid: Grid;
  area: CellArea;
}

export const rangeToken = ({ grid, area }: Reference): Token => ({
  kind: "range",
  sheet: quotedSheet(grid.name),
  text: rangeOf(area),
});

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The sheets of a range: several for `Jan:Dec!B2`, and none if it lies in another file. */
function gridsOf(book: Book, sheet: string | undefined, own: Grid): Grid[] {
  if (!sheet) return [own];
  const ends = unquoted(sheet)
    .split(":")
    .map((name) => book.grids.findIndex((grid) => isSame(grid.name, name)));
  return ends.includes(-1) ? [] : book.grids.slice(Math.min(...ends), Math.max(...ends) + 1);
}

export function referencesOf(book: Book, token: Token, own: Grid): Reference[] {
  const area = token.kind === "range" ? areaOf(token.text) : undefined;
  return area ? gridsOf(book, token.sheet, own).map((grid) => ({ grid, area })) : [];
}

/** The cells of `Sales`, `Sales[Sum]` or `Sales[[#This Row],[From]:[To]]`. */
function tableReference(book: Book, text: string, formula: Formula): Reference | undefined {
  const [, name, inside = ""] = /^([^[]*)(?:\[(.*)\])?$/s.exec(text) ?? [];
  const table = book.tables.find((each) =>
    name ? isSame(each.name, name) : each.grid === formula.grid && overlaps(each.area, formula.area),
  );
  if (!table) return undefined;
  // Among items in brackets, a script may leave a column's name bare.
  const items = inside.startsWith("[")
    ? [...inside.matchAll(/\[((?:[^\]']|'.)*)\]|[^\s,:[][^,:[]*/g)].map(([bare, item]) => item ?? bare)
    : [inside].filter(Boolean);
  const { top, bottom, left, right } = table.area;
  const data = [top + table.headerRows, bottom - table.totalRows];
  const parts: Record<string, number[]> = {
    "#all": [top, bottom],
    "#data": data,
    "#headers": [top],
    "#totals": [bottom],
    "#this row": [formula.row],
  };
  const rows = items.flatMap((item) => (item.startsWith("#") ? (parts[item.toLowerCase()] ?? []) : []));
  const columns = items
    .filter((item) => !item.startsWith("#"))
    .map((item) => table.columns.findIndex((column) => isSame(column, item.replace(/'(.)/g, "$1"))));
  if (columns.includes(-1)) return undefined;
  const ys = rows.length > 0 ? rows : data;
  const xs = columns.length > 0 ? columns.map((column) => left + column) : [left, right];
  const area = { top: Math.min(...ys), bottom: Math.max(...ys), left: Math.min(...xs), right: Math.max(...xs) };
  return { grid: table.grid, area };
}

/** A formula's tokens, with each defined name and each part of a table replaced by what it stands for. */
export function resolvedTokens(book: Book, formula: Formula): Token[] {
  let count = 0;
  function resolve(tokens: Token[], depth: number): Token[] {
    count += tokens.length;
    if (depth > DEEPEST_NAME || count > MOST_TOKENS) return tokens;
    if (!tokens.some(({ kind }) => kind === "name" || kind === "table")) return tokens;
    return tokens.flatMap((token) => {
      if (token.kind !== "name" && token.kind !== "table") return token;
      const [scope] = gridsOf(book, token.sheet, formula.grid);
      if (!scope) return token;
      const name = token.text.toLowerCase();
      const meaning = book.names.get(`${scope.index}!${name}`) ?? book.names.get(name);
      if (meaning === undefined) {
        const reference = tableReference(book, token.text, formula);
        return reference ? rangeToken(reference) : token;
      }
      // A name's relative references are stored as seen from A1.
      const inner = resolve(shifted(tokensOf(meaning), formula.row, formula.column), depth + 1);
      return inner.length === 1 ? inner : [{ kind: "call", text: "(" }, ...inner, { kind: "other", text: ")" }];
    });
  }
  return resolve(formula.tokens, 0);
}

export interface Inputs {
  references: Reference[];
  /** It reads cells that only calculating it would tell. */
  isOpaque: boolean;
}

export function inputsOf(book: Book, formula: Formula): Inputs {
  const tokens = resolvedTokens(book, formula);
  const references: Reference[] = [];
  let isOpaque = false;
  let hasRangeOperator = false;
  let call = "";
  for (const token of tokens) {
    // ROW(A1) asks where a cell is, and may well stand in it.
    if (!/^(ROW|COLUMN)S?$/.test(call)) references.push(...referencesOf(book, token, formula.grid));
    call = token.kind === "call" ? functionName(token.text) : "";
    // A call of a defined name is one of a LAMBDA.
    isOpaque ||= call === "INDIRECT" || call === "OFFSET" || book.names.has(call.toLowerCase());
    hasRangeOperator ||= token.text === ":";
  }
  // A1:INDEX(C1:C9,3) also reads what lies between its ends.
  for (const grid of hasRangeOperator ? new Set(references.map((each) => each.grid)) : []) {
    const areas = references.filter((each) => each.grid === grid).map(({ area }) => area);
    const side = (name: keyof CellArea, pick: typeof Math.min): number => pick(...areas.map((area) => area[name]));
    const [top, left] = [side("top", Math.min), side("left", Math.min)];
    references.push({ grid, area: { top, left, bottom: side("bottom", Math.max), right: side("right", Math.max) } });
  }
  return { references, isOpaque };
}
