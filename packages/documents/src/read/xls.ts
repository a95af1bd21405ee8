// Excel 97 to 2003. The libraries for it give neither fonts nor pictures, so its records are read here.

import { isSymbolFont, link, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import CFB from "cfb";
import { addressOf, type CellArea } from "../formulas/address.ts";
import type { Value } from "../formulas/book.ts";
import {
  type Cell,
  cellFont,
  cellOf,
  cellText,
  type Font,
  inCellFont,
  paletteColour,
  type RichText,
  richText,
  shownCell,
  unknownCell,
} from "./cell.ts";
import type { ConditionalFormat } from "./conditional-formats.ts";
import { type NumberFormat, numberFormat } from "./number-formats.ts";
import { chosenSheets, type Parts, type Picture, type Reading } from "./part.ts";
import { locked, unsupported } from "./refusals.ts";
import { commentText, marginText, type Row, type Sheet, sheetParts } from "./sheet.ts";
import { conditionRanges, xlsCondition } from "./xls-conditions.ts";
import { areasFrom, Cursor, drawingRecords, recordsFrom, type XlsRecord } from "./xls-records.ts";

// biome-ignore format: a table
const RECORD = {
  formula: 0x6, end: 0xa, header: 0x14, footer: 0x15, note: 0x1c, dateMode: 0x22, password: 0x2f, font: 0x31,
  object: 0x5d, columns: 0x7d, sheet: 0x85, palette: 0x92,
  numbers: 0xbd, richLabel: 0xd6, style: 0xe0, merges: 0xe5, pictures: 0xeb,
  drawing: 0xec, strings: 0xfc, sharedLabel: 0xfd, conditionRanges: 0x1b0, condition: 0x1b1, textBox: 0x1b6,
  link: 0x1b8, number: 0x203, label: 0x204,
  boolean: 0x205, formulaText: 0x207, row: 0x208, shortNumber: 0x27e, format: 0x41e, start: 0x809, chartText: 0x100d,
};
const ERRORS: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};
const [PICTURE, COMMENT] = [8, 25];
const WEB_LINK = Buffer.from("e0c9ea79f9bace118c8200aa004ba90b", "hex");

interface Workbook {
  stream: Buffer;
  sheets: { name: string; isHidden: boolean; start: number }[];
  strings: (string | RichText)[];
  styles: { format: NumberFormat; font?: Font }[];
  pictures: Buffer[];
  /** A workbook may give the places of the palette other colours. */
  palette: Map<string | undefined, string>;
}

function fontOf({ data, pieces }: XlsRecord): Font {
  const name = new Cursor(pieces, 14).text(1);
  const shift = ([undefined, "raised", "lowered"] as const)[data.readUInt16LE(8)];
  return {
    struck: (data.readUInt16LE(2) & 8) > 0,
    shift,
    name: isSymbolFont(name) ? name : undefined,
    colour: paletteColour(data.readUInt16LE(4)),
  };
}

/** Each picture's file follows an entry of 36 bytes, a header, one or two ids and a tag. */
const picturesOf = (group: Buffer): Buffer[] =>
  [...drawingRecords(group)]
    .filter(({ type }) => type === 0xf007)
    .map(({ data }) => {
      const [picture] = drawingRecords(data.subarray(36 + (data[33] ?? 0)));
      return picture?.data.subarray(picture.instance % 2 ? 33 : 17) ?? Buffer.alloc(0);
    });

async function openWorkbook(stream: Buffer): Promise<Workbook> {
  const book: Workbook = { stream, sheets: [], strings: [], styles: [], pictures: [], palette: new Map() };
  const { palette } = book;
  const fonts: Font[] = [];
  const codes = new Map<number, string>();
  const styles: Buffer[] = [];
  const drawings: Buffer[] = [];
  let from1904 = false;
  for (const record of recordsFrom(stream, 0)) {
    const { type, data, pieces } = record;
    if (type === RECORD.end) break;
    if (type === RECORD.password) throw locked();
    if (type === RECORD.start && data.readUInt16LE(0) !== 0x600) throw unsupported("a workbook of Excel 95", "xlsx");
    if (type === RECORD.dateMode) from1904 = data[0] === 1;
    // No font has the number 4.
    if (type === RECORD.font) fonts[fonts.length === 4 ? 5 : fonts.length] = fontOf(record);
    if (type === RECORD.format) codes.set(data.readUInt16LE(0), new Cursor(pieces, 2).text());
    if (type === RECORD.style) styles.push(data);
    for (let at = 2; type === RECORD.palette && at + 4 <= data.length; at += 4)
      palette.set(paletteColour(8 + (at - 2) / 4), data.toString("hex", at, at + 3));
    if (type === RECORD.pictures) drawings.push(...pieces);
    // The last kind is a module of macros.
    if (type === RECORD.sheet && data[5] !== 6)
      book.sheets.push({
        name: new Cursor(pieces, 6).text(1),
        isHidden: (data.readUInt8(4) & 3) > 0,
        start: data.readUInt32LE(0),
      });
    if (type === RECORD.strings) {
      const cursor = new Cursor(pieces, 8);
      while (!cursor.isAtEnd && book.strings.length < data.readUInt32LE(4)) book.strings.push(cursor.richText(fonts));
    }
  }
  if (book.sheets.length === 0) throw new Error("it lists no sheet");
  for (const font of fonts) if (font) font.colour = palette.get(font.colour) ?? font.colour;
  for (const style of styles) {
    const pattern = (style[17] ?? 0) >> 2;
    const fill = pattern === 1 ? paletteColour((style[18] ?? 0) & 0x7f) : pattern > 0 ? UNKNOWN_COLOUR : undefined;
    const font = fonts[style.readUInt16LE(0)];
    const format = await numberFormat(codes.get(style.readUInt16LE(2)) ?? style.readUInt16LE(2), from1904);
    book.styles.push({ format, font: cellFont(font, palette.get(fill) ?? fill) });
  }
  return { ...book, pictures: picturesOf(Buffer.concat(drawings)) };
}

const scratch = Buffer.alloc(8);

/** Thirty bits of an integer or of a float, perhaps in hundredths. */
function shortNumber(bits: number): number {
  scratch.writeInt32LE(bits & ~3, 4);
  return (bits & 2 ? bits >> 2 : scratch.readDoubleLE(0)) / (bits & 1 ? 100 : 1);
}

const errorOf = (code = 0): Value => ({ error: ERRORS[code] ?? "#N/A" });
const finite = (value: number): Value => (Number.isFinite(value) ? value : { error: "#NUM!" });

/** Where a shape starts, and which picture it shows. */
function shapeOf(drawing: Buffer): { place: string; picture?: number } {
  const shape: ReturnType<typeof shapeOf> = { place: "" };
  for (const { type, instance, data } of drawingRecords(drawing)) {
    if (type === 0xf010 && data.length >= 8)
      shape.place = `At ${addressOf(data.readUInt16LE(6), data.readUInt16LE(2))}: `;
    for (let at = 0; type === 0xf00b && at + 6 <= Math.min(instance * 6, data.length); at += 6)
      if (data.readUInt16LE(at) === 0x4104) shape.picture = data.readUInt32LE(at + 2) - 1;
  }
  return shape;
}

/** Gathers what a sheet has beside its cells. */
function surroundings(book: Workbook, mark: (picture: Picture) => string) {
  const blocks: string[] = [];
  const comments = new Map<number, string>();
  const conditions: ConditionalFormat[] = [];
  const colourAt = (index: number): string => book.palette.get(paletteColour(index)) ?? paletteColour(index);
  let ranges: string[] = [];
  let shape = shapeOf(Buffer.alloc(0));
  let object = { kind: 0, id: 0 };
  return {
    blocks,
    conditions,
    addChart: (titles: string[]) =>
      blocks.push(`${shape.place}[Chart${titles.length > 0 ? `: ${titles.join("; ")}` : ""}]`),
    add({ type, data, pieces }: XlsRecord): void {
      if (type === RECORD.conditionRanges) ranges = conditionRanges(data);
      if (type === RECORD.condition) conditions.push(xlsCondition(data, ranges, colourAt));
      if (type === RECORD.drawing && data.length > 8) shape = shapeOf(Buffer.concat(pieces));
      if (type === RECORD.object && data.length >= 8) {
        object = { kind: data.readUInt16LE(4), id: data.readUInt16LE(6) };
        const file = book.pictures[shape.picture ?? -1] ?? Buffer.alloc(0);
        if (object.kind === PICTURE) blocks.push(shape.place + mark({ load: () => file }));
      }
      if (type === RECORD.textBox && pieces.length > 1) {
        const text = new Cursor(pieces, data.length).characters(data.readUInt16LE(10), 0);
        if (object.kind === COMMENT) comments.set(object.id, text);
        else if (text.trim()) blocks.push(shape.place + text);
      }
      if (type === RECORD.note)
        blocks.push(
          commentText(addressOf(data.readUInt16LE(0), data.readUInt16LE(2)), comments.get(data.readUInt16LE(6)) ?? ""),
        );
      if ((type === RECORD.header || type === RECORD.footer) && data.length > 2)
        blocks.push(marginText(type === RECORD.header ? "Header" : "Footer", new Cursor(pieces).text()));
    },
  };
}

function sheetOf(
  book: Workbook,
  { name, isHidden, start }: Workbook["sheets"][number],
  mark: (picture: Picture) => string,
): Sheet {
  const rows: Row[] = [];
  const hiddenColumns = new Set<number>();
  const merges: CellArea[] = [];
  const around = surroundings(book, mark);
  const emptyResults: Buffer[] = [];
  let hasResult = false;
  let formula: Buffer | undefined;
  let titles: string[] = [];
  let depth = 0;

  function rowAt(index: number): Row {
    rows[index] ??= { index, cells: [] };
    return rows[index];
  }

  /** A cell's record starts with its row, its column and its style. */
  function put(
    head: Buffer,
    value: Value | RichText = "",
    column = head.readUInt16LE(2),
    style = head.readUInt16LE(4),
  ): void {
    const { format, font } = book.styles[style] ?? {};
    if (column < 256)
      rowAt(head.readUInt16LE(0)).cells[column] = Array.isArray(value)
        ? richText(value, font)
        : inCellFont(cellOf(value, format), font);
  }

  function addFormula(data: Buffer): void {
    const kind = data.readUInt16LE(12) === 0xffff ? data[6] : undefined;
    formula = data;
    if (kind === undefined) put(data, finite(data.readDoubleLE(6)));
    if (kind === 1 || kind === 2) put(data, kind === 1 ? data[8] === 1 : errorOf(data[8]));
    // The last token is that of an empty text, which a formula that gives one mostly has.
    if (kind === 3 && !data.includes("1700", 22, "hex")) emptyResults.push(data);
    else hasResult = true;
  }

  function addLink(data: Buffer): void {
    const at = data.indexOf(WEB_LINK) + WEB_LINK.length;
    const cells = rows[data.readUInt16LE(0)]?.cells ?? [];
    const cell: Cell | undefined = cells[data.readUInt16LE(4)];
    if (at < WEB_LINK.length || cell === undefined) return;
    const [target] = data.toString("utf16le", at + 4).split("\0");
    cells[data.readUInt16LE(4)] = { ...shownCell(cell), text: link(cellText(cell), target) };
  }

  // A chart's records lie among the sheet's, between a start and an end of their own, and look like cells.
  let sheetDepth = 1;
  for (const record of recordsFrom(book.stream, start)) {
    const { type, data, pieces } = record;
    if (type === RECORD.start) {
      if (++depth === 1 && data.readUInt16LE(2) === 0x20) sheetDepth = 0;
      titles = [];
    } else if (depth === 0) throw new Error(`the sheet ${name} is not where it is said to be`);
    else if (type === RECORD.end) {
      if (depth > sheetDepth) around.addChart(titles);
      if (--depth === 0) break;
    } else if (depth > sheetDepth) {
      if (type === RECORD.chartText) titles.push(new Cursor(pieces, 2).text(1));
    } else if (type === RECORD.sharedLabel) put(data, book.strings[data.readUInt32LE(6)]);
    else if (type === RECORD.number) put(data, finite(data.readDoubleLE(6)));
    else if (type === RECORD.shortNumber) put(data, finite(shortNumber(data.readInt32LE(6))));
    else if (type === RECORD.numbers)
      for (let at = 4, column = data.readUInt16LE(2); at + 8 <= data.length; at += 6)
        put(data, finite(shortNumber(data.readInt32LE(at + 2))), column++, data.readUInt16LE(at));
    else if (type === RECORD.label || type === RECORD.richLabel) put(data, new Cursor(pieces, 6).text());
    else if (type === RECORD.boolean) put(data, data[7] ? errorOf(data[6]) : data[6] === 1);
    else if (type === RECORD.formula) addFormula(data);
    else if (type === RECORD.formulaText && formula) put(formula, new Cursor(pieces).text());
    else if (type === RECORD.row) rowAt(data.readUInt16LE(0)).isHidden = (data.readUInt8(12) & 0x20) > 0;
    else if (type === RECORD.columns && (data.readUInt8(8) & 1 || data.readUInt16LE(4) === 0))
      for (let column = data.readUInt16LE(0); column <= Math.min(data.readUInt16LE(2), 255); column++)
        hiddenColumns.add(column);
    else if (type === RECORD.merges)
      for (const area of areasFrom(data, 2)) merges.push({ ...area, right: Math.min(area.right, 255) });
    else if (type === RECORD.link) addLink(data);
    else around.add(record);
  }
  if (depth > 0 || start >= book.stream.length) throw new Error(`the sheet ${name} has no end`);
  // A script that writes formulas gives each an empty result.
  for (const data of hasResult ? [] : emptyResults)
    rowAt(data.readUInt16LE(0)).cells[data.readUInt8(2)] = unknownCell();
  const { blocks, conditions } = around;
  return { name, isHidden, rows: [rows.filter(Boolean)], hiddenColumns, merges, conditions, more: async () => blocks };
}

function streamOf(bytes: Buffer): Buffer {
  try {
    return Buffer.from(CFB.find(CFB.parse(bytes), "/Workbook")?.content as Buffer);
  } catch {
    throw unsupported("a workbook that is damaged, or in a rare form of .xls", "xlsx");
  }
}

export async function* readXls(bytes: Buffer, reading: Reading): Parts {
  const book = await openWorkbook(streamOf(bytes));
  for (const sheet of chosenSheets(reading, book.sheets)) {
    const page = book.sheets.indexOf(sheet) + 1;
    yield* sheetParts(sheetOf(book, sheet, (picture) => reading.picture({ ...picture, page })));
  }
}
