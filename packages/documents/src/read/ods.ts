import { oneLine } from "@lyra/platform/markdown";
import { addressOf, MOST_COLUMNS, MOST_ROWS } from "../formulas/address.ts";
import { emptyBook, Formula, type Grid } from "../formulas/book.ts";
import { Refusal } from "../parser/protocol.ts";
import { type Cell, cellOf, type Font, shownCell, unknownCell } from "./cell.ts";
import { allLinesOf, excelFormula, fontOf, odsCell, type Styles } from "./ods-cells.ts";
import { odsConditions } from "./ods-conditions.ts";
import type { Package } from "./package.ts";
import { chosenSheets, type Parts, type Picture, type Reading } from "./part.ts";
import { commentText, type Row, type Sheet, sheetParts } from "./sheet.ts";
import { type Chunks, child, childrenOf, countOf, type Element, findAll, streamXml, textOf } from "./tree.ts";

// A sheet ends in one empty row that is said to repeat a million times. Filled ones may repeat up to this many cells.
const MOST_REPEATED = 4_000_000;
const CELLS_A_ROW = 30;

interface OdsSheet extends Sheet {
  rows: [Row[]];
  /** The style of each column's cells that name none. */
  columnStyles: (string | undefined)[];
  rowCount: number;
  /** Comments as text, and shapes with the words for their place. */
  beside: (string | [place: string, shape: Element])[];
  conditionalFormats: Element[];
  /** Those that have no result. */
  formulas: { row: Row; column: number; text: string }[];
}

const isHidden = ({ attributes }: Element): boolean => /^(collapse|filter)$/.test(attributes.visibility ?? "");

function addColumns(sheet: OdsSheet, element: Element): void {
  const { columnStyles, hiddenColumns } = sheet;
  const end = Math.min(
    columnStyles.length + countOf(element.attributes["number-columns-repeated"], MOST_COLUMNS),
    MOST_COLUMNS,
  );
  while (columnStyles.length < end) {
    if (isHidden(element)) hiddenColumns.add(columnStyles.length);
    columnStyles.push(element.attributes["default-cell-style-name"]);
  }
}

function addRows(
  sheet: OdsSheet,
  element: Element,
  styles: Styles,
  fontNamed: (name?: string) => Font,
  room: { cells: number },
): void {
  const row: Row = { index: sheet.rowCount, cells: [], isHidden: isHidden(element) };
  let column = 0;
  for (const each of childrenOf(element)) {
    const { attributes } = each;
    const style =
      attributes["style-name"] ?? element.attributes["default-cell-style-name"] ?? sheet.columnStyles[column];
    let cell: Cell = odsCell(each, styles, fontNamed(style));
    if (attributes.formula && cell === "" && !child(each, "p")) {
      sheet.formulas.push({ row, column, text: excelFormula(attributes.formula) });
      cell = unknownCell(excelFormula(attributes.formula));
    }
    for (const inner of childrenOf(each)) {
      if (inner.name === "p" || inner.name === "h") continue;
      const address = addressOf(row.index, column);
      sheet.beside.push(
        inner.name === "annotation" ? commentText(address, allLinesOf(inner, styles)) : [`At ${address}: `, inner],
      );
    }
    const height = countOf(attributes["number-rows-spanned"], MOST_ROWS);
    const width = countOf(attributes["number-columns-spanned"], MOST_COLUMNS);
    if (height * width > 1)
      sheet.merges.push({ top: row.index, left: column, bottom: row.index + height - 1, right: column + width - 1 });
    const end = Math.min(column + countOf(attributes["number-columns-repeated"], MOST_COLUMNS), MOST_COLUMNS);
    for (; cell !== "" && column < end; column++) row.cells[column] = cell;
    column = end;
  }
  const count = countOf(element.attributes["number-rows-repeated"], MOST_ROWS);
  if (row.cells.length > 0)
    room.cells -=
      (count - 1) * (row.cells.length + CELLS_A_ROW) +
      Math.max(row.cells.length - CELLS_A_ROW * element.children.length, 0);
  if (room.cells < 0)
    throw new Refusal(
      "too_large",
      `repeats filled cells millions of times, from row ${row.index + 1} of ${sheet.name}. Clear those in a spreadsheet program.`,
    );
  for (let copy = 0; row.cells.length > 0 && copy < count; copy++)
    sheet.rows[0].push(copy === 0 ? row : { ...row, index: row.index + copy, cells: row.cells.slice() });
  sheet.rowCount += count;
}

/** Gives values to the formulas that a script wrote without any. */
async function calculateMissing(sheets: OdsSheet[]): Promise<void> {
  const book = emptyBook(sheets.map(({ name }) => name));
  const rowOf = new Map<Formula, Row>();
  sheets.forEach(({ rows, formulas }, index) => {
    const grid = book.grids[index] as Grid;
    for (const row of rows[0]) {
      if (row.isHidden) grid.hiddenRows.add(row.index);
      row.cells.forEach((cell, column) => {
        const { value, serial } = shownCell(cell);
        grid.set(row.index, column, serial ?? value ?? undefined);
      });
    }
    for (const { row, column, text } of formulas) {
      const formula = new Formula(grid, row.index, column, text);
      grid.set(row.index, column, formula);
      book.formulas.push(formula);
      rowOf.set(formula, row);
    }
  });
  await (await import("../formulas/calculate.ts")).calculate(book, book.formulas);
  for (const [{ state, value, column }, { cells }] of rowOf) if (state === "known") cells[column] = cellOf(value ?? "");
}

async function shapeText(
  shape: Element,
  styles: Styles,
  zip: Package | undefined,
  mark: (picture: Picture) => string,
): Promise<string> {
  const object = child(shape, "object");
  const image = child(shape, "image");
  if (object) {
    const content = object.attributes.href && zip ? await zip.xml(`${object.attributes.href}/content.xml`) : object;
    const titles = findAll(content, "title").map((title) => oneLine(textOf(title)));
    return `[${findAll(content, "chart").length > 0 ? "Chart" : "Object"}${titles.length > 0 ? `: ${titles.join("; ")}` : ""}]`;
  }
  if (image) {
    const { href } = image.attributes;
    const load = () => (href && zip ? zip.bytes(href) : Buffer.from(textOf(child(image, "binary-data")), "base64"));
    return mark({ load, description: textOf(child(shape, "desc") ?? child(shape, "title")) });
  }
  if (shape.name !== "g" && shape.name !== "a") return allLinesOf(shape, styles);
  const inner: string[] = [];
  for (const each of childrenOf(shape)) inner.push(await shapeText(each, styles, zip, mark));
  return inner.filter(Boolean).join("\n");
}

/** An OpenDocument workbook. `sources` are the styles and the content of `zip`, or one flat file with both. */
export async function* readOds(sources: Chunks[], reading: Reading, zip?: Package): Parts {
  const sheets: OdsSheet[] = [];
  const styles: Styles = new Map();
  const fonts = new Map<string | undefined, Font>();
  const fontNamed = (name?: string): Font =>
    fonts.get(name) ?? (fonts.set(name, fontOf(styles, name)).get(name) as Font);
  // A sheet is taken row by row, since its XML is many times larger than its text.
  const sheetOf = new WeakMap<Element, OdsSheet>();
  const room = { cells: MOST_REPEATED };
  const styleOf = new Map<OdsSheet, string | undefined>();
  function wanted(element: Element, parent?: Element): boolean {
    const { name, attributes } = element;
    let sheet = parent && sheetOf.get(parent);
    if (parent?.name === "spreadsheet" && name === "table") {
      sheet = {
        name: attributes.name ?? "",
        rows: [[]],
        hiddenColumns: new Set(),
        merges: [],
        columnStyles: [],
        rowCount: 0,
        beside: [],
        conditionalFormats: [],
        formulas: [],
      };
      sheets.push(sheet);
      styleOf.set(sheet, attributes["style-name"]);
    }
    if (!sheet) return /^((number|currency|percentage|date|time|text)-)?style$/.test(name);
    sheetOf.set(element, sheet);
    return !/^table(-(row|column)-group|(-header)?-(rows|columns))?$/.test(name);
  }
  for (const source of sources)
    for await (const elements of streamXml(source, wanted))
      for (const element of elements) {
        const sheet = sheetOf.get(element);
        if (!sheet) styles.set(element.attributes.name, element);
        else if (element.name === "table-row") addRows(sheet, element, styles, fontNamed, room);
        else if (element.name === "table-column") addColumns(sheet, element);
        else if (element.name === "conditional-formats") sheet.conditionalFormats = childrenOf(element);
        else if (element.name === "shapes") for (const shape of childrenOf(element)) sheet.beside.push(["", shape]);
      }
  if (sheets.some(({ formulas }) => formulas.length > 0)) await calculateMissing(sheets);

  for (const sheet of chosenSheets(reading, sheets)) {
    const mark = (picture: Picture): string => reading.picture({ ...picture, page: sheets.indexOf(sheet) + 1 });
    async function more(): Promise<string[]> {
      const blocks: string[] = [];
      for (const each of sheet.beside) {
        const text = typeof each === "string" ? each : await shapeText(each[1], styles, zip, mark);
        if (text.trim()) blocks.push(typeof each === "string" ? text : each[0] + text);
      }
      return blocks;
    }
    const display = child(styles.get(styleOf.get(sheet)), "table-properties")?.attributes.display;
    const conditions = odsConditions(sheet.conditionalFormats, styles);
    yield* sheetParts({ ...sheet, isHidden: display === "false", conditions, more });
  }
}
