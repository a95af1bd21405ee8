// The cells that Lyra writes, into a new workbook or into one that is there.
import { addressOf, inSheet, rangeOf, sizeOf } from "../formulas/address.ts";
import { arrayUse } from "../formulas/arrays.ts";
import { type Book, Formula, type Grid, type Value } from "../formulas/book.ts";
import { referencesOf, resolvedTokens } from "../formulas/references.ts";
import { expressionOf, isCall, withoutSpaces } from "../formulas/syntax.ts";
import { badCells, type CellInput, formulaOf, serialOf } from "./cells.ts";
import { NOT_XML, OFFICE, xml } from "./office-zip.ts";

const LONGEST_TEXT = 32_767;
const MOST_NAMED = 20;
const DAYS_TO_1904 = 1462;

export const MAIN = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;

/** The part that makes the array formula of a cell with `cm="1"` one that takes the size of its result. */
const font = (more: string): string => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;

/** A styles part. Each of `formats` is what follows the shared attributes of an `xf`. Font 1 is bold. */
export const stylesXml = (formats: string[], numberFormats = ""): string =>
  [
    `<styleSheet ${MAIN}>${numberFormats}<fonts count="2">${font("")}${font("<b/>")}</fonts>`,
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${formats.length}">`,
    ...formats.map((format) => `<xf fillId="0" borderId="0" xfId="0" ${format}</xf>`),
    '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join("");

export const ARRAY_METADATA = [
  `<metadata ${MAIN} xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">`,
  '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1" cellMeta="1"/></metadataTypes>',
  '<futureMetadata name="XLDAPR" count="1"><bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}"><xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>',
  '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>',
].join("");

/** Excel's own escapes carry what XML cannot, so text that looks like one is escaped too. */
export function escapedText(text: string): string {
  const escaped = (character: string): string => `_x${character.charCodeAt(0).toString(16).padStart(4, "0")}_`;
  return xml(
    text
      .replace(/\r\n?/g, "\n")
      .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_")
      .toWellFormed()
      .replace(NOT_XML, escaped),
  );
}

export const placeOf = (grid: Grid, row: number, column: number): string => inSheet(grid.name, addressOf(row, column));

function newFormula(book: Book, grid: Grid, row: number, column: number, typed: string): Formula {
  const sheets = new Set(book.grids.map(({ name }) => name.toLowerCase()));
  const formula = new Formula(grid, row, column, formulaOf(typed, placeOf(grid, row, column), sheets));
  formula.isNew = true;
  if (arrayUse(expressionOf(resolvedTokens(book, formula))).needsMark)
    formula.array = { area: formula.area, isDynamic: true, values: [] };
  book.formulas.push(formula);
  return formula;
}

function dateSerial({ from1904 }: Book, typed: string, place: string): number {
  const serial = serialOf(typed, place) - (from1904 ? DAYS_TO_1904 : 0);
  if (serial < 0) throw badCells(`${place}: this workbook has no dates before 1904. Give it as text.`);
  return serial;
}

/** Checks a cell as the model gave it, and puts it in the book. */
export function putCell(book: Book, grid: Grid, row: number, column: number, cell: CellInput): void {
  if (typeof cell === "string" && cell.length > LONGEST_TEXT)
    throw badCells(`${placeOf(grid, row, column)} has over 32,767 characters. Split it among cells.`);
  if (cell === null || cell === "") grid.set(row, column, undefined);
  else if (typeof cell !== "object") grid.set(row, column, cell);
  else if ("date" in cell) grid.set(row, column, dateSerial(book, cell.date, placeOf(grid, row, column)));
  else grid.set(row, column, newFormula(book, grid, row, column, cell.formula));
}

/** A cell's `t` attribute and its content. */
export type Content = [type: string, content: string];

export function calculatedContent(value: Value | undefined): Content {
  if (value === undefined) return ["", ""];
  if (typeof value === "object") return [' t="e"', `<v>${xml(value.error)}</v>`];
  if (typeof value === "string")
    return [' t="str"', `<v${/^\s|\s$/.test(value) ? ' xml:space="preserve"' : ""}>${escapedText(value)}</v>`];
  return [typeof value === "boolean" ? ' t="b"' : "", `<v>${Number(value)}</v>`];
}

export const storedContent = (value: Value | undefined): Content =>
  typeof value === "string"
    ? [' t="inlineStr"', `<is><t xml:space="preserve">${escapedText(value)}</t></is>`]
    : calculatedContent(value);

export const formulaElement = ({ array, text }: Formula): string =>
  `<f${array ? ` t="array" ref="${rangeOf(array.area)}"` : ""}>${xml(text)}</f>`;

export type DateTest = (grid: Grid, row: number, column: number) => boolean;

/** Whether a formula is a date, plus or less some days. Excel gives such a cell a date's format as it is typed. */
export function givesDate(book: Book, formula: Formula, isDateAt: DateTest): boolean {
  const [first, ...rest] = withoutSpaces(expressionOf(formula.tokens));
  function isDate(part: typeof first): boolean {
    if (!part) return false;
    if (!isCall(part))
      return referencesOf(book, part, formula.grid).some(
        ({ grid, area }) =>
          isDateAt(grid, area.bottom, area.left) || (sizeOf(area) > 1 && isDateAt(grid, area.top, area.left)),
      );
    return /^(MIN|MAX)$/.test(part.name)
      ? isDate(part.args[0]?.[0])
      : /^(DATE|EDATE|EOMONTH|TODAY|NOW|WORKDAY)$/.test(part.name);
  }
  return isDate(first) && !rest.some((part) => isDate(part) || (!isCall(part) && /^[*/^&<>=]$/.test(part.text)));
}

/** Names the formulas that have no value, or an error. */
export function formulaNotes(formulas: Formula[]): string[] {
  function listed(list: Formula[], more = (_: Formula): string => ""): string {
    const names = list.slice(0, MOST_NAMED).map((each) => placeOf(each.grid, each.row, each.column) + more(each));
    return names.join(", ") + (list.length > MOST_NAMED ? ` and ${list.length - MOST_NAMED} more` : "");
  }
  const unknown = formulas.filter(({ state }) => state !== "known");
  const failed = formulas.filter(({ state, value }) => state === "known" && typeof value === "object");
  return [
    unknown.length > 0 &&
      `Lyra could not calculate ${listed(unknown)}: no value is stored until a spreadsheet program opens the file. Check for a misspelt name, text where a number belongs, a circular reference, a huge range or an array with no room.`,
    failed.length > 0 &&
      `An error is the result of ${listed(failed, ({ value }) => ` (${(value as { error: string }).error})`)}.`,
  ].filter((note) => note !== false);
}
