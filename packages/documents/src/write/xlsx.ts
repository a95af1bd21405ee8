import { addressOf, columnName, MOST_COLUMNS, MOST_ROWS } from "../formulas/address.ts";
import { type Book, emptyBook, Formula, type Grid, type Value } from "../formulas/book.ts";
import { calculate } from "../formulas/calculate.ts";
import { badCells, type CellInput, checkSheetNames, type Sheet } from "./cells.ts";
import { chartParts } from "./chart.ts";
import { officeZip, RELATIONSHIPS } from "./office-zip.ts";
import {
  ARRAY_METADATA,
  calculatedContent,
  escapedText,
  formulaElement,
  formulaNotes,
  givesDate,
  MAIN,
  putCell,
  storedContent,
  stylesXml,
} from "./xlsx-cells.ts";

const [NARROWEST, WIDEST] = [10, 60];
const MOST_SHARED = 100_000;

// Text has the format "text", so that it stays text when someone edits the cell.
const FORMATS = {
  plain: 'numFmtId="0" fontId="0">',
  text: 'numFmtId="49" fontId="0" applyNumberFormat="1">',
  heading: 'numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1">',
  long: 'numFmtId="0" fontId="0" quotePrefix="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/>',
  day: 'numFmtId="164" fontId="0" applyNumberFormat="1">',
  moment: 'numFmtId="165" fontId="0" applyNumberFormat="1">',
  whole: 'numFmtId="1" fontId="0" applyNumberFormat="1">',
};
const STYLE = Object.fromEntries(Object.keys(FORMATS).map((name, index) => [name, ` s="${index}"`])) as typeof FORMATS;

const NUMBER_FORMATS =
  '<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/><numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>';
const STYLES = stylesXml(Object.values(FORMATS), NUMBER_FORMATS);

const FROZEN_ROW = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';

/** A Chinese character is as wide as two letters. */
const widthOf = (text: string): number => text.length + (text.match(/[\u1100-\uFFFF]/g)?.length ?? 0);

/** What follows a cell's address, and how wide its column must be. */
type Written = [body: string, width: number];

/** Numbers the texts that cells share. Past `MOST_SHARED` of them, a cell holds its own, so the list takes little memory. */
function textCell(text: string, strings: Map<string, number>, isHeading: boolean): Written {
  if (!strings.has(text) && strings.size < MOST_SHARED) strings.set(text, strings.size);
  const width = widthOf(text);
  const style = width > WIDEST || /[\r\n]/.test(text) ? STYLE.long : isHeading ? STYLE.heading : STYLE.text;
  const index = strings.get(text);
  return [style + (index === undefined ? storedContent(text).join(">") : ` t="s"><v>${index}</v>`), width];
}

function numberStyle(value: number, isDate: boolean): Written {
  if (isDate) return Number.isInteger(value) ? [STYLE.day, 10] : [STYLE.moment, 19];
  // A long number such as an order's would show as 1.2E+11.
  return [Number.isSafeInteger(value) && value >= 1e11 ? STYLE.whole : "", Math.min(`${value}`.length, 17)];
}

function formulaCell(formula: Formula, row: number, column: number, isDate: boolean): Written {
  const value = formula.valueAt(row, column);
  const isFirst = row === formula.row && column === formula.column;
  const [style, width] =
    typeof value === "number" ? numberStyle(value, isDate) : ["", widthOf(typeof value === "string" ? value : "")];
  const [type, content] = calculatedContent(value);
  return [
    `${style}${type}${isFirst && formula.array ? ' cm="1"' : ""}>${isFirst ? formulaElement(formula) : ""}${content}`,
    Math.max(width, 10),
  ];
}

function* sheetXml(
  { rows, chart }: Sheet,
  grid: Grid,
  strings: Map<string, number>,
  isDate: (cell: Formula) => boolean,
): Generator<string> {
  const [first = []] = rows;
  const hasHeading = rows.length > 1 && first.length > 1 && first.every((cell) => typeof cell === "string");
  function written(cell: Value | Formula, y: number, x: number): Written {
    if (cell instanceof Formula) return formulaCell(cell, y, x, isDate(cell));
    if (typeof cell === "string") return textCell(cell, strings, hasHeading && y === 0);
    const [style, width] = typeof cell === "number" ? numberStyle(cell, typeof rows[y]?.[x] === "object") : ["", 5];
    return [`${style}${storedContent(cell).join(">")}`, width];
  }

  // The widths stand before the cells, so each cell is written twice and never kept.
  const widths: number[] = [];
  const lengths = new Uint16Array(grid.columns.reduce((most, { length }) => Math.max(most, length), 0));
  grid.forEach({ top: 0, left: 0, bottom: MOST_ROWS, right: MOST_COLUMNS }, (cell, y, x) => {
    widths[x] = Math.min(WIDEST, Math.max(widths[x] ?? NARROWEST, written(cell, y, x)[1] + 2));
    lengths[y] = x + 1;
  });
  const columns = widths.map((width, x) => `<col min="${x + 1}" max="${x + 1}" width="${width}" customWidth="1"/>`);
  const lastRow = lengths.findLastIndex(Boolean) + 1;
  yield `<worksheet ${MAIN}><dimension ref="A1:${columnName(Math.max(0, widths.length - 1))}${lastRow || 1}"/>`;
  yield `<sheetViews><sheetView workbookViewId="0">${hasHeading ? FROZEN_ROW : ""}</sheetView></sheetViews>`;
  yield `${columns.length > 0 ? `<cols>${columns.join("")}</cols>` : ""}<sheetData>`;
  for (const [y, length] of lengths.entries()) {
    if (length === 0) continue;
    let cells = "";
    for (let x = 0; x < length; x++) {
      const cell = grid.at(y, x);
      if (cell !== undefined) cells += `<c r="${addressOf(y, x)}"${written(cell, y, x)[0]}</c>`;
    }
    yield `<row r="${y + 1}">${cells}</row>`;
  }
  yield `</sheetData>${chart ? `<drawing xmlns:r="${RELATIONSHIPS}" r:id="drawing"/>` : ""}</worksheet>`;
}

function* stringsXml(strings: Map<string, number>): Generator<string> {
  yield `<sst ${MAIN}>`;
  for (const text of strings.keys()) yield `<si><t xml:space="preserve">${escapedText(text)}</t></si>`;
  yield "</sst>";
}

function bookOf(sheets: Sheet[]): Book {
  const book = emptyBook(sheets.map(({ name }) => name));
  for (const grid of book.grids)
    sheets[grid.index]?.rows.forEach((row, y) => {
      if (row.length > MOST_COLUMNS) throw badCells(`Row ${y + 1} of ${grid.name} has over 16,384 cells. Split it.`);
      for (const [x, cell] of row.entries()) putCell(book, grid, y, x, cell);
    });
  return book;
}

/** A workbook with the value of each formula, and what the model should know of those. */
export async function writeXlsx(sheets: Sheet[]): Promise<{ bytes: Uint8Array; notes: string[] }> {
  checkSheetNames(sheets);
  const book = bookOf(sheets);
  await calculate(book, book.formulas);
  const isDateAt = (grid: Grid, row: number, column: number): boolean => {
    const cell: CellInput | undefined = sheets[grid.index]?.rows[row]?.[column];
    return typeof cell === "object" && cell !== null && "date" in cell;
  };
  const strings = new Map<string, number>();
  const worksheets = sheets.map((sheet, index) => ({
    name: `worksheets/sheet${index + 1}.xml`,
    kind: "worksheet",
    content: sheetXml(sheet, book.grids[index] as Grid, strings, (formula) => givesDate(book, formula, isDateAt)),
  }));
  const list = sheets.map(
    ({ name }, index) => `<sheet name="${escapedText(name)}" sheetId="${index + 1}" r:id="part${index}"/>`,
  );
  const content = `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>${list.join("")}</sheets><calcPr fullCalcOnLoad="1"/></workbook>`;
  const bytes = await officeZip({
    folder: "xl",
    family: "spreadsheetml",
    main: { name: "workbook.xml", kind: "sheet.main", content },
    parts: [
      ...worksheets,
      { name: "styles.xml", kind: "styles", content: STYLES },
      { name: "sharedStrings.xml", kind: "sharedStrings", content: stringsXml(strings) },
      ...(book.formulas.some(({ array }) => array)
        ? [{ name: "metadata.xml", kind: "sheetMetadata", content: ARRAY_METADATA }]
        : []),
    ],
    others: sheets.flatMap((sheet, index) => chartParts(sheet, book.grids[index] as Grid, isDateAt)),
  });
  return { bytes, notes: formulaNotes(book.formulas) };
}
