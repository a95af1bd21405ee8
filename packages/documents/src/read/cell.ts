// One model of a cell for every format of workbook: its value, and its text as a person sees it.

import { blending, inFont, joinRuns, type Marks, marked, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import type { Value } from "../formulas/book.ts";

/** Plain text and a plain number are their own value and text. */
export type Cell = string | number | ShownCell;

export interface ShownCell {
  /** A date or time is text here, such as `2026-03-08`. */
  value: string | number | boolean | null;
  text: string;
  /** The number behind a date or a time. */
  serial?: number;
  isStruck?: boolean;
  /** It is a formula with no result. */
  isUnknown?: boolean;
}

export interface Font extends Marks {
  name?: string;
  colour?: string;
  /** The colour that its cell is filled with. */
  ground?: string;
}

/** Text whose runs have fonts of their own. A run with none has the cell's. */
export type RichText = { text: string; font?: Font }[];

export const DAY_SECONDS = 86_400;

/** As a sheet shows it: to 15 digits, which hides the error of binary fractions. */
export const numberText = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

export const cellText = (cell: Cell = ""): string =>
  typeof cell === "string" ? cell : typeof cell === "number" ? numberText(cell) : cell.text;

export const shownCell = (cell: Cell): ShownCell =>
  typeof cell === "object" ? cell : { value: cell, text: cellText(cell) };

export function cellOf(value: Value, format?: (value: number) => Cell): Cell {
  if (typeof value === "number") return format ? format(value) : value;
  if (typeof value === "boolean") return { value, text: value ? "TRUE" : "FALSE" };
  return typeof value === "string" ? value : value.error;
}

export function unknownCell(formula?: string): ShownCell {
  const text = `${formula ? `=${formula} ` : ""}[formula with no result]`;
  return { value: text, text, isUnknown: true };
}

/** A colour of Excel's usual palette, which starts with black and white twice. Those from 64 on are automatic. */
export const paletteColour = (index: number): string =>
  index < 64 ? (["000000", "ffffff"][index < 8 ? index : index - 8] ?? `palette ${index}`) : UNKNOWN_COLOUR;

/** A font with the mark that it gets if it cannot be told from the fill of its cell. */
export function onFill(font: Font, ground = font.ground): Font {
  const unseen = blending(font.colour, ground);
  return unseen ? { ...font, ...unseen } : font;
}

/** A cell's font, if it or the fill can change what the cell says. */
export function cellFont({ colour, ...font }: Font = {}, ground?: string): Font | undefined {
  const own = { ...font, ground, ...blending(colour, ground) };
  return Object.values(own).some(Boolean) ? own : undefined;
}

export const richText = (runs: RichText, usual: Font = {}): string =>
  joinRuns(
    runs.map(({ text, font }) => ({
      ...(font ? onFill(font, usual.ground) : usual),
      text: inFont(text, (font ?? usual).name),
    })),
  );

/** A cell in a font that changes what it says. */
export function inCellFont(cell: Cell, font?: Font): Cell {
  if (!font || !(font.struck || font.shift || font.name || font.hidden || font.label)) return cell;
  if (typeof cell !== "string")
    return { ...shownCell(cell), text: marked(cellText(cell), font), isStruck: font.struck };
  const text = richText([{ text: cell }], font);
  // A white heading is still the name of its column.
  return cell && (font.hidden || font.label) && !font.struck ? { value: cell, text } : text;
}

/** `2026-03-08`, with the time of day if it has one. */
export const dateText = (iso: string): string =>
  iso
    .replace(/(\.0+)?Z?$/, "")
    .replace(/(\.\d*[1-9])0+$/, "$1")
    .replace(/T00:00(:00)?$/, "")
    .replace(/(T\d\d:\d\d):00$/, "$1")
    .replace("T", " ");

/** `08:30`, or `36:00:05.25` for a span of time with two `decimals`. */
export function timeText(seconds: number, decimals = 0): string {
  const [digits, fraction = ""] = Math.abs(seconds).toFixed(decimals).split(".");
  const whole = Number(digits);
  const part = Number(fraction) ? `.${fraction}` : "";
  const fields = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, ...(whole % 60 || part ? [whole % 60] : [])];
  return (seconds < 0 ? "-" : "") + fields.map((field) => String(field).padStart(2, "0")).join(":") + part;
}

export const timeCell = (text: string, serial: number): ShownCell => ({ value: text, text, serial });

/** A number with its currency, unit or leading zeros. Where that rounds or hides it, the number itself follows. */
export function numberShownAs(value: number, shown: string): ShownCell {
  const text = shown.replace(/\s+/g, " ").trim();
  if (!text) return { value, text: marked(numberText(value), { hidden: true }) };
  // Such as a postcode or a phone number, whose zeros and dashes belong to it.
  if (/^0\d[\d -]*$|^\(?\d+\)?[\d ]*-[\d -]*\d$/.test(text) && Number.isInteger(value)) return { value: text, text };
  const significant = (digits: string): string => digits.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  const hasDigits = significant(text).includes(significant(Math.abs(value).toExponential(14).split("e")[0] ?? ""));
  const isWhole = hasDigits && (value >= 0 || /[-−(]/.test(text));
  return { value, text: isWhole ? text : `${text} [${numberText(value)}]` };
}
