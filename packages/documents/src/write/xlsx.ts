import { badArguments, type Cell, checkSheetNames, columnName, formulaOf, type Sheet, serialOf } from "./cells.ts";
import { NOT_XML, OFFICE, officeZip, RELATIONSHIPS, xml } from "./office-zip.ts";

const MAIN = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
const MOST_COLUMNS = 16_384;
const LONGEST_TEXT = 32_767;
const [NARROWEST, WIDEST] = [10, 60];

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

const font = (more: string): string => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;

const STYLES = [
  `<styleSheet ${MAIN}><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/>`,
  '<numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>',
  `<fonts count="2">${font("")}${font("<b/>")}</fonts>`,
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
  `<cellXfs count="${Object.keys(FORMATS).length}">`,
  ...Object.values(FORMATS).map((format) => `<xf fillId="0" borderId="0" xfId="0" ${format}</xf>`),
  '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
].join("");

const FROZEN_ROW = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';

/** Excel's own escapes carry what XML cannot, so text that looks like one is escaped too. */
function cellText(text: string): string {
  const escaped = (character: string): string => `_x${character.charCodeAt(0).toString(16).padStart(4, "0")}_`;
  return xml(
    text
      .replace(/\r\n?/g, "\n")
      .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_")
      .toWellFormed()
      .replace(NOT_XML, escaped),
  );
}

/** A Chinese character is as wide as two letters. */
const widthOf = (text: string): number => text.length + (text.match(/[\u1100-\uFFFF]/g)?.length ?? 0);

interface Book {
  strings: Map<string, number>;
  /** In lower case. */
  sheets: Set<string>;
}

function cellOf(cell: NonNullable<Cell>, where: string, book: Book, isHeading: boolean): [body: string, width: number] {
  if (typeof cell === "boolean") return [` t="b"><v>${Number(cell)}</v>`, 5];
  // A long number such as an order's would show as 1.2E+11.
  if (typeof cell === "number")
    return [`${Number.isSafeInteger(cell) && cell >= 1e11 ? STYLE.whole : ""}><v>${cell}</v>`, `${cell}`.length];
  if (typeof cell === "string") {
    if (cell.length > LONGEST_TEXT) throw badArguments(`${where} has over 32,767 characters. Split it among cells.`);
    if (!book.strings.has(cell)) book.strings.set(cell, book.strings.size);
    const width = widthOf(cell);
    const style = width > WIDEST || /[\r\n]/.test(cell) ? STYLE.long : isHeading ? STYLE.heading : STYLE.text;
    return [`${style} t="s"><v>${book.strings.get(cell)}</v>`, width];
  }
  if ("formula" in cell) return [`><f>${xml(formulaOf(cell.formula, where, book.sheets))}</f>`, 12];
  const serial = serialOf(cell.date, where);
  return Number.isInteger(serial) ? [`${STYLE.day}><v>${serial}</v>`, 10] : [`${STYLE.moment}><v>${serial}</v>`, 19];
}

function sheetOf({ name, rows }: Sheet, book: Book): string {
  const [first = []] = rows;
  const hasHeading = rows.length > 1 && first.length > 1 && first.every((cell) => typeof cell === "string");
  const widths: number[] = [];
  const lines = rows.map((row, y) => {
    if (row.length > MOST_COLUMNS) throw badArguments(`Row ${y + 1} of ${name} has over 16,384 cells. Split it.`);
    const cells = row.map((cell, x) => {
      if (cell === null || cell === "") return "";
      const address = `${columnName(x)}${y + 1}`;
      const [body, width] = cellOf(cell, `${name}!${address}`, book, hasHeading && y === 0);
      widths[x] = Math.min(WIDEST, Math.max(widths[x] ?? NARROWEST, width + 2));
      return `<c r="${address}"${body}</c>`;
    });
    return `<row r="${y + 1}">${cells.join("")}</row>`;
  });
  const columns = widths.map((width, x) => `<col min="${x + 1}" max="${x + 1}" width="${width}" customWidth="1"/>`);
  return [
    `<worksheet ${MAIN}><dimension ref="A1:${columnName(Math.max(0, widths.length - 1))}${rows.length || 1}"/>`,
    `<sheetViews><sheetView workbookViewId="0">${hasHeading ? FROZEN_ROW : ""}</sheetView></sheetViews>`,
    columns.length > 0 ? `<cols>${columns.join("")}</cols>` : "",
    `<sheetData>${lines.join("")}</sheetData></worksheet>`,
  ].join("");
}

/** A workbook. Its formulas have no stored values, and ask to be worked out when it is opened. */
export function writeXlsx(sheets: Sheet[]): Promise<Buffer> {
  checkSheetNames(sheets);
  const book: Book = { strings: new Map(), sheets: new Set(sheets.map(({ name }) => name.toLowerCase())) };
  const worksheets = sheets.map((sheet, index) => ({
    name: `worksheets/sheet${index + 1}.xml`,
    kind: "worksheet",
    content: sheetOf(sheet, book),
  }));
  const list = sheets.map(
    ({ name }, index) => `<sheet name="${cellText(name)}" sheetId="${index + 1}" r:id="part${index}"/>`,
  );
  const strings = [...book.strings.keys()].map((text) => `<si><t xml:space="preserve">${cellText(text)}</t></si>`);
  const content = `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>${list.join("")}</sheets><calcPr fullCalcOnLoad="1"/></workbook>`;
  return officeZip({
    folder: "xl",
    family: "spreadsheetml",
    main: { name: "workbook.xml", kind: "sheet.main", content },
    parts: [
      ...worksheets,
      { name: "styles.xml", kind: "styles", content: STYLES },
      { name: "sharedStrings.xml", kind: "sharedStrings", content: `<sst ${MAIN}>${strings.join("")}</sst>` },
    ],
  });
}
