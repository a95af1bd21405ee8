import { relations, zipOf } from "./reading.ts";

/** A workbook whose sheets have this XML inside `worksheet`. `book` goes after the list of sheets. */
export function workbookOf(
  sheets: Record<string, string>,
  { book = "", styles = "", parts = {}, links = [] }: any = {},
) {
  const names = Object.keys(sheets);
  return zipOf({
    "[Content_Types].xml": "<Types></Types>",
    "xl/workbook.xml": `<workbook><sheets>${names.map((name, at) => `<sheet name="${name}" r:id="s${at}"/>`).join("")}</sheets>${book}</workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      ...names.map((_, at): any => [`s${at}`, "worksheet", `sheet${at}.xml`]),
      ...links,
    ),
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/sheet${at}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
    ...parts,
  });
}

/** Rows of numbers, texts and, where a text starts with `<`, a cell's own XML. */
export function sheetData(...rows: (string | number | null)[][]) {
  const cell = (value, at) => {
    if (value === null) return "";
    if (typeof value === "number") return `<c r="${at}"><v>${value}</v></c>`;
    return value[0] === "<" ? `<c r="${at}">${value}</c>` : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const row = (values, y) =>
    `<row r="${y + 1}">${values.map((value, x) => cell(value, "ABCDEFGH"[x] + (y + 1))).join("")}</row>`;
  return `<sheetData>${rows.map(row).join("")}</sheetData>`;
}
