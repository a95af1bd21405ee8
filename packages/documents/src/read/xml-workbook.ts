import { colourOf } from "@lyra/platform/markdown";
import { addressOf, type CellArea, MOST_COLUMNS, MOST_ROWS } from "../formulas/address.ts";
import {
  type Cell,
  cellFont,
  cellOf,
  dateText,
  type Font,
  inCellFont,
  type RichText,
  richText,
  timeCell,
  unknownCell,
} from "./cell.ts";
import { type NumberFormat, numberFormat } from "./number-formats.ts";
import { chosenSheets, type Parts, type Reading } from "./part.ts";
import { commentText, type Row, type Sheet, sheetParts } from "./sheet.ts";
import { child, childrenOf, countOf, type Element, findAll, parseXml, textOf } from "./tree.ts";

type Styles = Map<string | undefined, { format: NumberFormat; font?: Font }>;

const NAMED_FORMATS: Record<string, string> = { Percent: "0.00%", "Euro Currency": "€0.00", Currency: "¤0.00" };
const SHIFTS: Record<string, Font["shift"]> = {
  Superscript: "raised",
  Sup: "raised",
  Subscript: "lowered",
  Sub: "lowered",
};

async function stylesOf(root: Element): Promise<Styles> {
  const styles: Styles = new Map();
  for (const style of findAll(root, "Style")) {
    const code = child(style, "NumberFormat")?.attributes.Format ?? "";
    const { StrikeThrough, VerticalAlign = "", Color = "auto" } = child(style, "Font")?.attributes ?? {};
    const font = { struck: StrikeThrough === "1", shift: SHIFTS[VerticalAlign], colour: colourOf(Color) };
    const fill = child(style, "Interior")?.attributes.Color;
    // The other formats that have a name are of plain numbers, dates and times.
    const pattern = NAMED_FORMATS[code] ?? (/^[A-Z][a-z]+([ /][A-Z][a-z]+)?$/.test(code) ? "" : code);
    styles.set(style.attributes.ID, {
      format: await numberFormat(pattern, false),
      font: cellFont(font, fill && colourOf(fill)),
    });
  }
  return styles;
}

const runsOf = (node: Element | string, font: Font): RichText =>
  typeof node === "string"
    ? [{ text: node, font }]
    : node.children.flatMap((each) =>
        runsOf(each, { ...font, struck: font.struck || node.name === "S", shift: SHIFTS[node.name] ?? font.shift }),
      );

function dataOf(cell: Element, styles: Styles): Cell {
  const data = child(cell, "Data");
  const { format, font } = styles.get(cell.attributes.StyleID) ?? {};
  const text = textOf(data);
  if (!data) return cell.attributes.Formula ? unknownCell(cell.attributes.Formula.slice(1)) : "";
  const type = data.attributes.Type;
  const serial = (Date.parse(`${text}Z`) - Date.UTC(1899, 11, 30)) / 86_400_000;
  if (type === "DateTime" && !Number.isNaN(serial)) {
    // A time of day stands on the last day of 1899.
    const days = serial < 61 ? serial - 1 : serial;
    const shown = format?.(days);
    return inCellFont(
      typeof shown === "object" && shown.serial !== undefined
        ? shown
        : timeCell(dateText(text).replace("1899-12-31 ", ""), days),
      font,
    );
  }
  if (type === "Boolean") return cellOf(text === "1");
  const isNumber = type === "Number" && text.trim() && Number.isFinite(Number(text)) && !/^\d{16,}$/.test(text);
  if (isNumber) return inCellFont(cellOf(Number(text), format), font);
  return childrenOf(data).length > 0 ? richText(runsOf(data, font ?? {})) : inCellFont(text, font);
}

function sheetOf(element: Element, styles: Styles): Sheet {
  const hiddenColumns = new Set<number>();
  const merges: CellArea[] = [];
  const comments: string[] = [];
  const more = (stated: string | undefined, most: number): number => countOf(`${Number(stated) + 1}`, most) - 1;
  const next = (last: number, { attributes }: Element, most: number): number =>
    attributes.Index ? countOf(attributes.Index, most) - 1 : last + 1;
  let column = -1;
  for (const each of findAll(element, "Column")) {
    const first = next(column, each, MOST_COLUMNS);
    column = first + more(each.attributes.Span, MOST_COLUMNS);
    for (let at = first; each.attributes.Hidden === "1" && at <= column; at++) hiddenColumns.add(at);
  }
  let index = -1;
  const rows = findAll(element, "Row").map((row): Row => {
    const cells: Cell[] = [];
    index = next(index, row, MOST_ROWS);
    column = -1;
    for (const cell of childrenOf(row, "Cell")) {
      const left = next(column, cell, MOST_COLUMNS);
      const bottom = index + more(cell.attributes.MergeDown, MOST_ROWS);
      column = left + more(cell.attributes.MergeAcross, MOST_COLUMNS);
      if (left >= MOST_COLUMNS) break;
      cells[left] = dataOf(cell, styles);
      if (column > left || bottom > index) merges.push({ top: index, left, bottom, right: column });
      if (child(cell, "Comment")) comments.push(commentText(addressOf(index, left), textOf(child(cell, "Comment"))));
    }
    return { index, cells, isHidden: row.attributes.Hidden === "1" };
  });
  const isHidden = /Hidden/.test(textOf(child(element, "WorksheetOptions", "Visible")));
  return {
    name: element.attributes.Name ?? "",
    isHidden,
    rows: [rows],
    hiddenColumns,
    merges,
    more: async () => comments,
  };
}

/** Excel 2003's XML, which many banks and export scripts still send as `.xls`. */
export async function* readXmlWorkbook(bytes: Buffer, reading: Reading): Parts {
  const root = await parseXml([bytes]);
  const styles = await stylesOf(child(root, "Styles") ?? root);
  const all = childrenOf(root, "Worksheet").map((element) => ({ name: element.attributes.Name ?? "", element }));
  for (const { element } of chosenSheets(reading, all)) yield* sheetParts(sheetOf(element, styles));
}
