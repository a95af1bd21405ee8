// A cell of an OpenDocument workbook, which stores its shown text beside its value.

import { inFont, isSymbolFont, joinRuns, link, type TextRun } from "@lyra/platform/markdown";
import {
  type Cell,
  cellOf,
  DAY_SECONDS,
  dateText,
  type Font,
  inCellFont,
  numberShownAs,
  onFill,
  timeCell,
  timeText,
} from "./cell.ts";
import { coloursOf } from "./odf-styles.ts";
import { child, childrenOf, countOf, type Element, findAll } from "./tree.ts";

/** Styles by name. */
export type Styles = Map<string | undefined, Element>;

/** What a style, with those that it is based on, changes of `outer`. */
export function fontOf(styles: Styles, name: string | undefined, outer: Font = {}, depth = 0): Font {
  const style = styles.get(name);
  if (!style || depth > 20) return outer;
  const font = { ...fontOf(styles, style.attributes["parent-style-name"], outer, depth + 1) };
  const {
    "text-line-through-style": line,
    "text-line-through-type": lineType,
    "text-position": position,
    "font-name": face,
  } = child(style, "text-properties")?.attributes ?? {};
  if (line ?? lineType) font.struck = line !== "none" && lineType !== "none";
  if (position)
    font.shift = /^(super|[1-9])/.test(position) ? "raised" : /^(sub|-)/.test(position) ? "lowered" : undefined;
  if (face) font.name = isSymbolFont(face) ? face : undefined;
  const { colour, ground } = coloursOf(style);
  if (colour) font.colour = colour;
  if (ground !== undefined) font.ground = ground ?? outer.ground;
  return font;
}

function runsOf(node: Element | string, styles: Styles, font: Font): TextRun[] {
  if (typeof node === "string") return [{ ...onFill(font), text: inFont(node.replace(/[ \t\r\n]+/g, " "), font.name) }];
  const { name, attributes, children } = node;
  if (name === "s") return [{ ...font, text: " ".repeat(countOf(attributes.c, 100)) }];
  if (name === "tab" || name === "line-break") return [{ text: name === "tab" ? "\t" : "\n" }];
  const inner = name === "span" ? fontOf(styles, attributes["style-name"], font) : font;
  const runs = children.flatMap((each) => runsOf(each, styles, inner));
  return name === "a" ? [{ text: link(joinRuns(runs), attributes.href) }] : runs;
}

export const linesOf = (paragraphs: Element[], styles: Styles, font: Font = {}): string =>
  paragraphs.map((each) => joinRuns(runsOf(each, styles, font))).join("\n");

export const allLinesOf = (parent: Element, styles: Styles): string => linesOf(findAll(parent, "p", "h"), styles);

function storedValue({ attributes }: Element, shown: string): Cell | undefined {
  const {
    "value-type": type,
    "date-value": date,
    "time-value": time,
    "boolean-value": truth,
    value,
    currency,
  } = attributes;
  if (type === "string") return undefined;
  if (truth) return cellOf(truth === "true");
  const decimals = Math.min(/:\d\d[.,](\d+)/.exec(shown)?.[1]?.length ?? 0, 3);
  const moment = Date.parse(date?.includes("T") ? `${date.replace(/Z$/, "")}Z` : (date ?? ""));
  if (!Number.isNaN(moment)) {
    const step = 1000 / 10 ** decimals;
    const text = dateText(new Date(Math.round(moment / step) * step).toISOString());
    return timeCell(text, (moment - Date.UTC(1899, 11, 30)) / 1000 / DAY_SECONDS);
  }
  const span = /^(-)?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?$/.exec(time ?? "");
  if (span) {
    const seconds =
      [DAY_SECONDS, 3600, 60, 1].reduce((sum, unit, at) => sum + unit * Number(span[at + 2] ?? 0), 0) *
      (span[1] ? -1 : 1);
    return timeCell(timeText(seconds, decimals), seconds / DAY_SECONDS);
  }
  const number = Number(value || undefined);
  if (!Number.isFinite(number) || /^(#|Err:)[^#]/.test(shown)) return undefined;
  // A script leaves the shown text out.
  if (!shown) return currency ? numberShownAs(number, `${number} ${currency}`) : number;
  return /^(?!\s*0\d)[-−(\s]*[\d\s.,'’#]*(E[+-]?\d+)?[)\s]*$/.test(shown) ? number : numberShownAs(number, shown);
}

export function odsCell(element: Element, styles: Styles, font: Font): Cell {
  const paragraphs = childrenOf(element).filter(({ name }) => name === "p" || name === "h");
  const type = element.attributes["value-type"];
  const cell = type && type !== "string" ? storedValue(element, linesOf(paragraphs, styles)) : undefined;
  const own = onFill(font);
  if (cell !== undefined) return own.struck || own.shift || own !== font ? inCellFont(cell, own) : cell;
  const text = linesOf(paragraphs, styles, font) || (element.attributes["string-value"] ?? "");
  return own === font || !text ? text : { value: linesOf(paragraphs, styles, { ...font, colour: undefined }), text };
}

/** OpenFormula, such as `of:=SUM([.B2:.B9];[$Loans.A1])`, as Excel spells it. */
export const excelFormula = (formula: string): string =>
  formula
    .replace(/^\w*:?=/, "")
    .replace(/"(?:[^"]|"")*"|\[\$?('(?:[^']|'')*'|[^.\]]*)\.([^\]]*)\]|;|COM\.MICROSOFT\./g, (whole, sheet, range) => {
      if (range !== undefined) return `${sheet && `${sheet}!`}${range.replace(":.", ":")}`;
      return whole === ";" ? "," : whole.startsWith('"') ? whole : "";
    });
