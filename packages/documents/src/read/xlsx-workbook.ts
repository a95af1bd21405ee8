// What an xlsx file stores, for reading, calculating and editing it.

import { colourOf, isSymbolFont, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import { columnOf, MOST_COLUMNS, MOST_ROWS } from "../formulas/address.ts";
import type { Value } from "../formulas/book.ts";
import { cellFont, type Font, paletteColour, type RichText } from "./cell.ts";
import { unescaped } from "./drawing.ts";
import { type NumberFormat, numberFormat } from "./number-formats.ts";
import { type Package, type Relation, targetsOf } from "./package.ts";
import { child, childrenOf, type Element, findAll, parseXml, streamXml, textOf } from "./tree.ts";

export interface Style {
  /** The number format's text, or its number if it is built in. */
  code: string | number;
  format: NumberFormat;
  /** Only if it changes what a cell says. */
  font?: Font;
  isLocked: boolean;
}

export interface Workbook {
  zip: Package;
  main: string;
  root: Element;
  relations: Map<string, Relation>;
  sheets: { name: string; isHidden: boolean; part: string }[];
  strings: (string | RichText)[];
  styles: Style[];
  /** The `dxf` elements, which conditional formats refer to by place. */
  conditionalStyles: Element[];
  from1904: boolean;
  /** The program that wrote it could not calculate, and stored 0 for each formula. */
  hasStandIns: boolean;
}

export interface StoredCell {
  column: number;
  style: number;
  value?: Value | RichText;
  /** The `f` element. */
  formula?: Element;
  attributes: Record<string, string>;
}

export interface StoredRow {
  index: number;
  isHidden: boolean;
  cells: StoredCell[];
  attributes: Record<string, string>;
}

const HOLDS_ROWS = new Set<string | undefined>(["sheetData", "Choice", "Fallback"]);

export const isTrue = (flag = ""): boolean => /^(1|true)$/i.test(flag);

/** The first two colours of a theme are white and black in nearly every workbook. */
export function colourIn(element?: Element): string | undefined {
  if (!element) return undefined;
  const { rgb, theme, indexed, tint } = element.attributes;
  const base = rgb?.slice(-6) ?? (theme ? (["white", "black"][Number(theme)] ?? `theme ${theme}`) : undefined);
  const colour = base ? colourOf(base) : paletteColour(Number(indexed));
  return Number(tint) ? `${colour} ${tint}` : colour;
}

function fillOf(fill: Element): string | undefined {
  const pattern = child(fill, "patternFill");
  const type = pattern?.attributes.patternType ?? "none";
  if (pattern && type === "none") return undefined;
  return (type === "solid" && colourIn(child(pattern, "fgColor"))) || UNKNOWN_COLOUR;
}

export function fontOf(element?: Element): Font {
  const stated = (name: string): string | undefined => child(element, name)?.attributes.val;
  const name = stated("name") ?? stated("rFont");
  return {
    struck: child(element, "strike") && isTrue(stated("strike") ?? "1"),
    shift:
      stated("vertAlign") === "superscript" ? "raised" : stated("vertAlign") === "subscript" ? "lowered" : undefined,
    name: isSymbolFont(name) ? name : undefined,
    colour: colourIn(child(element, "color")),
  };
}

/** Text, plain or in runs, less the pronunciation that Japanese Excel keeps beside it. */
export function storedText(parent?: Element): string | RichText {
  if (!child(parent, "r")) return unescaped(textOf(child(parent, "t")));
  return childrenOf(parent).flatMap((each) => {
    if (each.name !== "r") return each.name === "t" ? { text: unescaped(textOf(each)) } : [];
    const look = child(each, "rPr");
    return { text: unescaped(textOf(child(each, "t"))), font: look && fontOf(look) };
  });
}

export const plainValue = <Other>(value: Other | RichText): Other | string =>
  Array.isArray(value) ? value.map(({ text }) => text).join("") : value;

async function stylesOf(root: Element, from1904: boolean): Promise<Style[]> {
  const codes = new Map(
    childrenOf(child(root, "numFmts")).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const fonts = childrenOf(child(root, "fonts")).map((each) => fontOf(findAll(each, "font")[0] ?? each));
  const fills = childrenOf(child(root, "fills")).map(fillOf);
  const formats = new Map<string | number, NumberFormat>();
  const styles: Style[] = [];
  for (const each of childrenOf(child(root, "cellXfs"))) {
    const look = findAll(each, "xf")[0] ?? each;
    const code = codes.get(look.attributes.numFmtId) ?? Number(look.attributes.numFmtId ?? 0);
    if (!formats.has(code)) formats.set(code, await numberFormat(code, from1904));
    const font = fonts[Number(look.attributes.fontId ?? 0)];
    const isLocked = isTrue(child(look, "protection")?.attributes.locked ?? "1");
    styles.push({
      code,
      format: formats.get(code),
      font: cellFont(font, fills[Number(look.attributes.fillId ?? 0)]),
      isLocked,
    });
  }
  return styles;
}

export const partOf = ({ relations }: Pick<Workbook, "relations">, type: string): string =>
  targetsOf(relations, type)[0] ?? `xl/${type}.xml`;

export async function openWorkbook(zip: Package, main: string): Promise<Workbook> {
  const root = await zip.xml(main);
  const relations = await zip.relations(main);
  const sheets = findAll(child(root, "sheets"), "sheet").map(({ attributes }) => ({
    name: unescaped(attributes.name ?? ""),
    isHidden: /hidden/i.test(attributes.state ?? ""),
    part: relations.get(attributes[":id"] ?? "")?.target ?? "",
  }));
  const from1904 = isTrue(child(root, "workbookPr")?.attributes.date1904);
  const styleSheet = await zip.xml(partOf({ relations }, "styles"));
  const styles = await stylesOf(styleSheet, from1904);
  const conditionalStyles = childrenOf(child(styleSheet, "dxfs"));
  const strings: Workbook["strings"] = [];
  for await (const items of streamXml(zip.chunks(partOf({ relations }, "sharedStrings")), ({ name }) => name === "si"))
    for (const item of items) strings.push(storedText(item));
  const hasStandIns = isTrue(child(root, "calcPr")?.attributes.fullCalcOnLoad);
  return { zip, main, root, relations, sheets, strings, styles, conditionalStyles, from1904, hasStandIns };
}

function storedValue(cell: Element, { strings, from1904 }: Workbook): StoredCell["value"] {
  const type = cell.attributes.t;
  const stored = child(cell, "v");
  const text = textOf(stored);
  if (!text) return child(cell, "is") ? storedText(child(cell, "is")) : stored && type === "str" ? "" : undefined;
  if (type === "s") return strings[Number(text)];
  if (type === "b") return isTrue(text);
  if (type === "e") return { error: text };
  if (type === "d") {
    const time = Date.parse(
      `${text.includes("-") ? "" : "1899-12-30T"}${text.replace(/Z$/, "")}${text.includes(":") ? "Z" : ""}`,
    );
    const days = (time - Date.UTC(1899, 11, 30)) / 86_400_000;
    return Number.isNaN(time) ? text : days - (from1904 && days >= 1 ? 1462 : 0);
  }
  // An id of more digits than a number can hold stays as it was written.
  const isText = (type && type !== "n") || !Number.isFinite(Number(text)) || (text.length > 15 && /^\d+$/.test(text));
  return isText ? unescaped(text) : Number(text);
}

/** Whether a formula has never been calculated. */
export const lacksResult = ({ hasStandIns }: Workbook, { formula, value }: StoredCell): boolean =>
  formula !== undefined && (value === undefined || (value === 0 && hasStandIns));

/** A sheet's rows, some at a time. `onColumn` gets each `col` element before them. */
export async function* storedRows(
  workbook: Workbook,
  part: string,
  onColumn?: (attributes: Record<string, string>) => void,
): AsyncGenerator<StoredRow[]> {
  let index = -1;
  function rowOf(row: Element): StoredRow {
    const { r, hidden, ht } = row.attributes;
    index = Number.isInteger(Number(r)) && Number(r) > 0 && Number(r) <= MOST_ROWS ? Number(r) - 1 : index + 1;
    const cells: StoredCell[] = [];
    let column = -1;
    for (const cell of row.children) {
      if (typeof cell === "string" || cell.name !== "c") continue;
      const { attributes } = cell;
      const stated = columnOf(attributes.r);
      column = stated < 0 ? column + 1 : stated;
      if (column >= MOST_COLUMNS) continue;
      const style = Number(attributes.s ?? 0);
      cells.push({ column, style, value: storedValue(cell, workbook), formula: child(cell, "f"), attributes });
    }
    return {
      index,
      isHidden: ht === "0" || (hidden !== undefined && isTrue(hidden)),
      cells,
      attributes: row.attributes,
    };
  }
  function wanted({ name, attributes }: Element, parent?: Element): boolean {
    if (name === "col") onColumn?.(attributes);
    return name === "row" && HOLDS_ROWS.has(parent?.name);
  }
  for await (const rows of streamXml(workbook.zip.chunks(part), wanted)) yield rows.map(rowOf);
}

/** What a sheet has after its cells, such as which are merged. The cells are passed over unparsed. */
export async function afterCells(zip: Package, part: string): Promise<Element> {
  const rest: Buffer[] = [];
  let before = "";
  for await (const chunk of zip.chunks(part)) {
    if (rest.length > 0) {
      rest.push(chunk);
      continue;
    }
    // As text, since passed buffers are freed only when the heap is collected, and text makes that happen.
    const text = before + chunk.toString("latin1");
    before = text.slice(-64);
    const end = text.includes("sheetData") && /<\/(?:[\w.-]+:)?sheetData\s*>|sheetData\s*\/>/.exec(text);
    if (end) rest.push(Buffer.from(`<rest>${text.slice(end.index + end[0].length)}`, "latin1"));
  }
  return parseXml(rest);
}
