// A formula as the engine must be given it, to come to Excel's result.
import { cellArea, MOST_ROWS, quotedSheet, rangeOf, sizeOf } from "./address.ts";
import { arrayUse, isRangePlace } from "./arrays.ts";
import { type Book, Formula, type Grid, type Value } from "./book.ts";
import { asShown, atNearestSecond, catchingSureErrors, formatted, rounded, withValue } from "./corrections.ts";
import { type Reference, referencesOf, resolvedTokens } from "./references.ts";
import { type Keys, sortedKeys } from "./sorted-keys.ts";
import { type Call, type Expression, expressionOf, isCall, type Token, withoutSpaces } from "./syntax.ts";

/** Each cell that the engine is given costs it 800 bytes, so the sum of a longer range is taken here. */
export const LONG_RANGE = 1000;
// The engine counts days from 1900 only.
const CALENDAR = /DATE|DAY|WEEK|MONTH|YEAR|^(NOW|TEXT)$/;
const MOST_CALLS = 8;
const TAKES_TEXT =
  /^(LEN|LEFT|RIGHT|MID|FIND|SEARCH|SUBSTITUTE|REPLACE|EXACT|CONCAT|CONCATENATE|TEXTJOIN|TRIM|REPT|UPPER|LOWER)$/;
const CATCHES_ERRORS = /^(IFERROR|ISERROR|ISERR|ISNUMBER)$/;
/** The engine fails in these only where Excel does. */
const FAILS_AS_EXCEL =
  /^(|IF|SUM|MIN|MAX|AVERAGE|ABS|ROUND|FIND|SEARCH|LEFT|RIGHT|MID|LEN|TRIM|UPPER|LOWER|INDEX|MATCH|[VH]LOOKUP)$/;

export interface Engine {
  knows(name: string): boolean;
  nameOf(grid: Grid): string;
  /** By range, since a column of lookups has the same keys. */
  keys: Map<string, Keys | undefined>;
}

const isOperator = (part: Token | Call, operators: RegExp): boolean => !isCall(part) && operators.test(part.text);
function hasOnlyTexts({ grid, area }: Reference): boolean {
  let count = 0;
  grid.forEach(area, (_, row, column) => {
    if (typeof grid.valueAt(row, column) === "string") count++;
  });
  return count === sizeOf(area);
}

const isSingle = (expression: Expression): boolean => arrayUse(expression).isSingle;

export interface EngineText {
  text: string;
  /** The cells that the engine needs for it. */
  references: Reference[];
  /** It makes text of a range or an array, whose numbers cannot be shortened beforehand. */
  joinsArray: boolean;
  /** The last operand, if it ends in an addition or a subtraction. */
  lastTerm?: string;
}

/** Where whole columns are cut, since each would be a million items of an array. */
const rowsUsed = ({ grids }: Book): number =>
  grids.reduce((most, { columns }) => columns.reduce((rows, { length }) => Math.max(rows, length), most), 1);

/** Nothing if the engine cannot be trusted with it. The formulas that it reads in a long range must have their values. */
export function engineText(book: Book, formula: Formula, { knows, nameOf, keys }: Engine): EngineText | undefined {
  const references: Reference[] = [];
  const whole = expressionOf(resolvedTokens(book, formula));
  let isPossible = arrayUse(whole).isReliable;
  let joinsArray = false;
  const needsEmptyRows = /COUNTBLANK|COUNTIF|INDEX|OFFSET/i.test(formula.text);

  function given(list: Reference[]): string {
    references.push(...list);
    return list
      .map(({ grid, area }) => {
        const isColumn = area.top === 0 && area.bottom === MOST_ROWS - 1;
        const bottom = isColumn && !needsEmptyRows ? Math.min(rowsUsed(book), area.bottom) : area.bottom;
        return `${quotedSheet(nameOf(grid))}!${rangeOf({ ...area, bottom })}`;
      })
      .join(",");
  }

  /** Where it wants a range, the engine takes A1:A1, and finds nothing in A1. */
  const givenAsRange = (range: Reference): string =>
    given([range]) + (sizeOf(range.area) === 1 ? `:${rangeOf(range.area)}` : "");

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

  /** Excel passes over a text or TRUE in a cell, but takes one that is given directly as a number. */
  function numberOf(argument: Expression): string {
    const isDirect = argument.some((part) => isOperator(part, /^([&<=>]|".*|TRUE|FALSE)$/is));
    return isDirect && isSingle(argument) ? `1*IF(TRUE,${textOf(argument)})` : textOf(argument);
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

  /** The value of a plain cell or a text in quotes. */
  function constantOf(operand: Expression): Value | undefined {
    const [only, ...rest] = withoutSpaces(operand);
    if (only && rest.length === 0 && isOperator(only, /^"/)) return (only as Token).text.slice(1, -1);
    const [cell] = rangesOf(operand);
    if (!cell || sizeOf(cell.area) > 1) return undefined;
    return cell.grid.at(cell.area.top, cell.area.left) === undefined
      ? ""
      : cell.grid.valueAt(cell.area.top, cell.area.left);
  }

  /** An operand that is taken as text. */
  function shownOf(operand: Expression): string {
    const text = textOf(operand);
    const value = constantOf(operand);
    const isExact = typeof value === "string" || /^\s*\d{0,15}\s*$/.test(String(value ?? text));
    if (isExact) return text;
    if (isSingle(operand)) return asShown(text);
    joinsArray = true;
    return text;
  }

  /** Whether the engine may fail where Excel would not, as Excel can calculate with more kinds of text, such as 12:30. */
  function mayFailAlone(expression: Expression): boolean {
    const calculates = expression.some((part) => isOperator(part, /^[-+*/^]$/));
    return expression.some((part) => {
      if (isCall(part))
        return (
          !FAILS_AS_EXCEL.test(part.name) ||
          (calculates && /^(LEFT|RIGHT|MID|TRIM)$/.test(part.name)) ||
          part.args.some(mayFailAlone)
        );
      const value = calculates && constantOf([part]);
      return typeof value === "string" && /\d/.test(value);
    });
  }

  /** A lookup of the nearest key. The engine's search goes astray at a heading or an empty cell, so it gets neither. */
  function nearestOf({ name, args }: Call): string | undefined {
    const [sought = [], range = [], third, fourth] = args;
    const mode = name === "LOOKUP" ? undefined : name === "MATCH" ? third : fourth;
    const order = mode ? textOf(mode).trim() : "1";
    const [table] = rangesOf(range);
    if (/^(0|FALSE(\(\))?|)$/i.test(order) || !table) return undefined;
    const { grid, area } = table;
    const isAcross = name === "HLOOKUP" || (name !== "VLOOKUP" && area.right - area.left > area.bottom - area.top);
    const line = { grid, area: isAcross ? { ...area, bottom: area.top } : { ...area, right: area.left } };
    const key = `${grid.index}!${rangeOf(line.area)}`;
    if (!keys.has(key)) keys.set(key, sortedKeys(line));
    const found = keys.get(key);
    isPossible &&= found !== undefined && /^(-?1|TRUE(\(\))?)$/i.test(order);
    if (!found) return "";
    const all = givenAsRange({ grid, area: found.area });
    const search = (x: string): string => `MATCH(${x},${all},${order === "-1" ? -1 : 1})`;
    const place = withValue(
      textOf(sought),
      (x) =>
        `IF(ISTEXT(${x})=ISTEXT(${given([{ grid, area: cellArea(found.area.top, found.area.left) }])}),${search(x)}+${found.offset},IF(ISERROR(${x}),${x},NA()))`,
    );
    if (name === "MATCH") return place;
    if (name === "LOOKUP" && third) return `INDEX(${textOf(third)},${place})`;
    const other = third ? textOf(third) : 1 + (isAcross ? area.bottom - area.top : area.right - area.left);
    return `INDEX(${given([table])},${isAcross ? [other, place] : [place, other]})`;
  }

  /** SUMIF and its kin. For the engine, only a text is "<>Paid", so empty cells and numbers are added apart. */
  function conditionalOf({ name, args }: Call, texts: string[]): string {
    let calls = [texts];
    args.forEach((argument, place) => {
      if (isRangePlace(name, place)) return;
      const values = withoutSpaces(argument).flatMap((part) => (isOperator(part, /^&$/) ? [] : [constantOf([part])]));
      const [, excluded] = /^<>(.*)/s.exec(values.join("")) ?? [];
      const [range] = rangesOf(args[place - 1] ?? []);
      if (excluded === undefined || (range && hasOnlyTexts(range))) return;
      if (values.includes(undefined)) isPossible = false;
      else if (!/[*?]|^([-+\d.,/: ]*|true|false)$/i.test(excluded) && isPossible) {
        calls = calls.flatMap((call) => [call, call.with(place, '"<>*"')]);
        isPossible = /^(SUM|COUNT)/.test(name) && calls.length <= MOST_CALLS;
      }
    });
    return calls.length === 1 ? `${name}(${texts})` : `SUM(${calls.map((call) => `${name}(${call})`)})`;
  }

  function callText({ name, args }: Call): string {
    const nearest = /^([VH]?LOOKUP|MATCH)$/.test(name) ? nearestOf({ name, args }) : undefined;
    if (nearest !== undefined) return nearest;
    if (/^(SUM|AVERAGE)IF$/.test(name)) {
      // Excel gives the second range the size of the first.
      const [tested, added] = [args[0], args[2]].map((argument) => rangesOf(argument ?? [])[0]?.area);
      if (tested && added && sizeOf(tested) !== sizeOf(added)) isPossible = false;
    }
    if (/^(MIN|MAX)$/.test(name)) return `${name}(${args.map(numberOf)})`;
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
    const texts = args.map((argument, place) => {
      const [range, other] = isRangePlace(name, place) ? rangesOf(argument) : [];
      return range && !other ? givenAsRange(range) : TAKES_TEXT.test(name) ? shownOf(argument) : textOf(argument);
    });
    const [first = "", second] = texts;
    // For the engine, an empty cell matches another.
    const [sought] = /^([VH]LOOKUP|MATCH)$/.test(name) ? rangesOf(args[0] ?? []) : [];
    if (sought && sizeOf(sought.area) === 1 && sought.grid.at(sought.area.top, sought.area.left) === undefined)
      return "NA()";
    const isOfOne = (): boolean => args.every(isSingle);
    // The engine drops some brackets that matter, as in (A1&B1)+1 and (A1+B1)%.
    if (name === "" && texts.length === 1 && args[0]?.some((part) => isOperator(part, /^[-+*/^&<=>]$/)))
      return `IF(TRUE,${first})`;
    if (/^(ROUND(UP|DOWN)?|TRUNC)$/.test(name) && second !== undefined)
      return rounded(name === "TRUNC" ? "ROUNDDOWN" : name, first, second.trim() || "0");
    if (/^(HOUR|MINUTE|SECOND)$/.test(name)) return `${name}(${atNearestSecond(first)})`;
    if (/^(INT|TRUNC)$/.test(name) && texts.length === 1) return `${name}(ROUND(${first},15))`;
    if (CATCHES_ERRORS.test(name) && mayFailAlone(args[0] ?? [])) {
      isPossible &&= isOfOne();
      return catchingSureErrors(first, (value) => `${name}(${[value, ...texts.slice(1)]})`);
    }
    if (name === "HYPERLINK") return `(${second ?? first})`;
    if (name && (!knows(name) || name === "SHEETS" || (book.from1904 && CALENDAR.test(name)))) isPossible = false;
    if (/^(SUM|COUNT|AVERAGE|MIN|MAX)IFS?$/.test(name)) return conditionalOf({ name, args }, texts);
    if (name === "TEXT") {
      const text = isOfOne() ? formatted(first, second ?? "") : undefined;
      isPossible &&= text !== undefined;
      return text ?? "";
    }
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
    if (expression.some((part) => isOperator(part, /^&$/))) {
      // Only comparisons bind less tightly than &.
      const at = expression.findIndex((part) => isOperator(part, /^[<=>]$/));
      if (at >= 0)
        return textOf(expression.slice(0, at)) + (expression[at] as Token).text + textOf(expression.slice(at + 1));
      const operands: Expression[] = [[]];
      for (const part of expression)
        if (isOperator(part, /^&$/)) operands.push([]);
        else operands.at(-1)?.push(part);
      return operands.map(shownOf).join("&");
    }
    const text = expression.map((part) => (isCall(part) ? callText(part) : tokenText(part))).join("");
    // The engine drops two minus signs, which are the usual way to turn TRUE into 1.
    return text.replace(/^\s*--/, "1*");
  }

  const text = `=${textOf(whole)}`;
  const isSum = !formula.array && !whole.some((part) => isOperator(part, /^[&<=>]$/));
  const sign = isSum ? whole.findLastIndex((part) => isOperator(part, /^[-+]$/)) : -1;
  const lastTerm = sign > 0 ? textOf(whole.slice(sign + 1)) : undefined;
  return isPossible ? { text, references, joinsArray, lastTerm } : undefined;
}
