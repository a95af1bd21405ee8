// The CondFmt and CF records of [MS-XLS].
import { rangeOf } from "../formulas/address.ts";
import type { Font } from "./cell.ts";
import type { ConditionalFormat } from "./conditional-formats.ts";
import { areasFrom, Cursor } from "./xls-records.ts";

const HAS = { numberFormat: 1 << 25, font: 1 << 26, alignment: 1 << 27, border: 1 << 28, fill: 1 << 29 };
const KEEPS_BACKGROUND = 1 << 18;
const STRUCK = 0x80;

/** The cells that the rules after this record apply to. */
export const conditionRanges = (data: Buffer): string[] => Array.from(areasFrom(data, 14), (area) => rangeOf(area));

type Look = Pick<ConditionalFormat, "font" | "numberFormat">;

/** A rule's style is a row of blocks, each there only if its flag is set. */
function lookOf(data: Buffer, colourAt: (index: number) => string): Look {
  const flags = data.length < 12 ? 0 : data.readUInt32LE(6);
  const font: Font = {};
  let numberFormat: string | undefined;
  let at = 12;
  if (flags & HAS.numberFormat) {
    const isSpelledOut = data.readUInt16LE(10) & 1;
    numberFormat = isSpelledOut ? new Cursor([data], at + 2).text() : "another kind of number";
    at += isSpelledOut ? data.readUInt16LE(at) : 2;
  }
  if (flags & HAS.font) {
    font.struck = (data.readUInt8(at + 68) & ~data.readUInt8(at + 88) & STRUCK) > 0;
    font.colour = colourAt(data.readUInt32LE(at + 80));
    at += 118;
  }
  at += (flags & HAS.alignment ? 8 : 0) + (flags & HAS.border ? 8 : 0);
  if (flags & HAS.fill && !(flags & KEEPS_BACKGROUND)) font.ground = colourAt((data.readUInt16LE(at + 2) >> 7) & 0x7f);
  return { font, numberFormat };
}

/** A rule's condition is compiled, and is not read. */
export function xlsCondition(data: Buffer, ranges: string[], colourAt: (index: number) => string): ConditionalFormat {
  const rule = { ranges, condition: "a condition holds that cannot be read in an xls file" };
  try {
    return { ...rule, ...lookOf(data, colourAt) };
  } catch {
    // A style that is cut short changes no cell, and must not keep the workbook from being read.
    return { ...rule, font: {} };
  }
}
