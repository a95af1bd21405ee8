import { dateText, numberText, timeText } from "./sheet.ts";
import { child, childrenOf, type Element } from "./tree.ts";

const DAY_SECONDS = 86_400;
// The day after 9999-12-31.
const LAST_SERIAL = 2_958_466;

/** The formats that a file names only by number. Those from 27 are the Chinese, Japanese, Korean and Thai ones. */
function builtIn(id: number): string {
  const among = (...ranges: [number, number][]): boolean => ranges.some(([from, to]) => id >= from && id <= to);
  if (id === 46 || id === 79) return "[h]";
  if (among([18, 21], [32, 35], [45, 47], [55, 56], [75, 80])) return "h";
  return among([14, 22], [27, 36], [50, 58], [71, 81]) ? "d" : "";
}

function dayText(serial: number, from1904: boolean): string {
  // Excel counts a 29 February 1900, which never was.
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
  return dateText(new Date(start + Math.round(serial * DAY_SECONDS) * 1000).toISOString());
}

function formatter(code: string, from1904: boolean): (value: number) => string {
  // Such as a postcode, whose zeros belong to it.
  if (/^0{2,}$/.test(code))
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(code.length, "0") : numberText(value);
  const [signs = ""] = code.replace(/"[^"]*"|[\\_*].|\[(?!(h+|m+|s+)\])[^\]]*\]|general|G\/\p{L}+/giu, "").split(";");
  if (/\[[hms]/i.test(signs)) return (value) => timeText(value * DAY_SECONDS);
  if (!/[ymdhs]|aaa/i.test(signs) || /[#?]|(?<![s.0])0/i.test(signs)) return numberText;
  const hasDay = /[yd]/i.test(signs) || !/[hs]/i.test(signs);
  return (value) => {
    if (value < 0 || value >= LAST_SERIAL) return numberText(value);
    return value < 1 && !(hasDay && from1904) ? timeText(value * DAY_SECONDS) : dayText(value, from1904);
  };
}

/** How each of a workbook's styles shows a number. A date is a number too, and only its style tells. */
export function numberFormats(styles: Element, from1904: boolean): ((value: number) => string)[] {
  const codes = new Map(
    childrenOf(child(styles, "numFmts")).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return childrenOf(child(styles, "cellXfs")).map(({ attributes: { numFmtId } }) =>
    formatter(codes.get(numFmtId) ?? builtIn(Number(numFmtId)), from1904),
  );
}
