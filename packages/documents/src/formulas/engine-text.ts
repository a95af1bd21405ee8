// A formula as the engine must be given it, to come to Excel's result.
import { MOST_ROWS, quotedSheet, rangeOf, sizeOf } from "./address.ts";
import { arrayUse } from "./arrays.ts";
import { type Book, Formula } from "./book.ts";
import { type Reference, referencesOf, resolvedTokens } from "./references.ts";
import { type Call, type Expression, expressionOf, isCall, type Token, withoutSpaces } from "./syntax.ts";

/** Each cell that the engine is given costs it 800 bytes, so the sum of a longer range is taken here. */
export const LONG_RANGE = 1000;
// The engine counts days from 1900 only.
const CALENDAR = /DATE|DAY|WEEK|MONTH|YEAR|^(NOW|TEXT)$/;

export interface EngineText {
  text: string;
  /** The cells that the engine needs for it. */
  references: Reference[];
}

/** Where whole columns are cut, since each would be a million items of an array. */
const rowsUsed = ({ grids }: Book): number =>
  grids.reduce((most, { columns }) => columns.reduce((rows, { length }) => Math.max(rows, length), most), 1);

/** Nothing if the engine cannot be trusted with it. The formulas that it reads in a long range must have their values. */
export function engineText(book: Book, formula: Formula, knows: (name: string) => boolean): EngineText | undefined {
  const references: Reference[] = [];
  const whole = expressionOf(resolvedTokens(book, formula));
  let isPossible = arrayUse(whole).isReliable;
  const needsEmptyRows = /COUNTBLANK|COUNTIF|INDEX|OFFSET/i.test(formula.text);

  function given(list: Reference[]): string {
    references.push(...list);
    return list
      .map(({ grid, area }) => {
        const isColumn = area.top === 0 && area.bottom === MOST_ROWS - 1;
        const bottom = isColumn && !needsEmptyRows ? Math.min(rowsUsed(book), area.bottom) : area.bottom;
        return `${quotedSheet(grid.name)}!${rangeOf({ ...area, bottom })}`;
      })
      .join(",");
  }

  function rangesOf(argument: Expression): Reference[] {
    const [only, ...rest] = withoutSpaces(argument);
    return only && rest.length === 0 && !isCall(only) ? referencesOf(book, only, formula.grid) : [];
  }

  function sumOf(argument: Expression): string {
    const ranges = rangesOf(argument);
    if (!ranges.some(({ area }) => sizeOf(area) > LONG_RANGE)) return textOf(argument);
    let sum = 0;
    let error: string | undefined;
    let isWhole = true;
    for (const { grid, area } of ranges)
      grid.forEach(area, (cell, row, column) => {
        const value = cell instanceof Formula ? cell.valueAt(row, column) : cell;
        if (typeof value === "number") sum += value;
        else if (typeof value === "object") error ??= value.error;
        else if (value === undefined) isWhole = false;
      });
    return isWhole ? (error ?? String(sum)) : textOf(argument);
  }

  /** SUBTOTAL passes over other subtotals and over filtered rows, and from 101 over all hidden rows. */
  function subtotalOf(argument: Expression, skipsHidden: boolean): string {
    const pieces = rangesOf(argument).flatMap(({ grid, area }) => {
      const skipped = new Set<string>();
      grid.forEach(area, (cell, row, column) => {
        const isHidden = (skipsHidden || grid.hasFilter) && grid.hiddenRows.has(row);
        if (isHidden || (cell instanceof Formula && /SUBTOTAL\(/i.test(cell.text))) skipped.add(`${row} ${column}`);
      });
      if (skipped.size === 0) return { grid, area };
      const runs: Reference[] = [];
      grid.forEach(area, (_, row, column) => {
        if (skipped.has(`${row} ${column}`)) return;
        const last = runs.at(-1)?.area;
        if (last?.left === column && last.bottom === row - 1) last.bottom = row;
        else runs.push({ grid, area: { top: row, bottom: row, left: column, right: column } });
      });
      isPossible &&= runs.length > 0;
      return runs;
    });
    return pieces.length > 0 ? given(pieces) : textOf(argument);
  }

  function callText({ name, args }: Call): string {
    if (name === "SUM") return `SUM(${args.map(sumOf)})`;
    if (name === "SUBTOTAL") {
      const kind = textOf(args[0] ?? []);
      return `SUBTOTAL(${[kind, ...args.slice(1).map((argument) => subtotalOf(argument, Number(kind) > 100))]})`;
    }
    if (name === "ANCHORARRAY") {
      const [anchor] = rangesOf(args[0] ?? []);
      const cell = anchor?.grid.at(anchor.area.top, anchor.area.left);
      return cell instanceof Formula && cell.array ? given([{ grid: cell.grid, area: cell.area }]) : "#REF!";
    }
    // A place is all that these need of a range.
    if (/^(ROW|COLUMN)S?$/.test(name) && rangesOf(args[0] ?? []).length === 1) {
      const [{ area }] = rangesOf(args[0] ?? []) as [Reference];
      const [first, last] = name.startsWith("ROW") ? [area.top, area.bottom] : [area.left, area.right];
      return String(name.endsWith("S") ? last - first + 1 : first + 1);
    }
    const texts = args.map(textOf);
    const [first, second] = texts;
    // Excel rounds the decimal number that it shows, so 1.005 goes up, though the binary one is a little less.
    if (name === "ROUND" && texts.length === 2) return `(ROUND((${first})*10^(${second}),0)/10^(${second}))`;
    if (/^(INT|TRUNC)$/.test(name) && texts.length === 1) return `${name}(ROUND(${first},15))`;
    // Its formats know no letters but English ones.
    if (name === "TEXT" && /(?![ -~])\p{L}/u.test(second ?? "")) isPossible = false;
    if (name === "HYPERLINK") return `(${second ?? first})`;
    if (name && (!knows(name) || (book.from1904 && CALENDAR.test(name)))) isPossible = false;
    return `${name}(${texts})`;
  }

  function tokenText(token: Token): string {
    const ranges = referencesOf(book, token, formula.grid);
    if (ranges.length > 0) return given(ranges);
    const isUnknownName = token.kind === "name" && !/^(TRUE$|FALSE$|_xlpm\.)/i.test(token.text);
    const hasQuote = token.kind === "constants" && /[^{,;]""|""[^},;]/.test(token.text);
    if (token.sheet || isUnknownName || hasQuote || token.kind === "table" || token.text === ":") isPossible = false;
    return token.text;
  }

  function textOf(expression: Expression): string {
    const text = expression.map((part) => (isCall(part) ? callText(part) : tokenText(part))).join("");
    // The engine drops two minus signs, which are the usual way to turn TRUE into 1.
    return text.replace(/^\s*--/, "1*");
  }

  const text = `=${textOf(whole)}`;
  return isPossible ? { text, references } : undefined;
}
