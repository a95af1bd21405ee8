// How Excel's number formats show a number, in xlsx, xls and Excel's XML.
import { type Cell, DAY_SECONDS, dateText, numberShownAs, timeCell, timeText } from "./cell.ts";

// The day after 9999-12-31.
const LAST_SERIAL = 2_958_466;
// A time of day on an earlier day than this is a span of time that its format shows without the days.
const LONGEST_SPAN = 1000;

/** A number as its cell shows it. A format of digits alone has none, and the number is given in full. */
export type NumberFormat = ((value: number) => Cell) | undefined;

const among = (id: number, ...ranges: [number, number][]): boolean =>
  ranges.some(([from, to]) => id >= from && id <= to);

/** The dates and times that a file names only by number. Those from 27 are Chinese, Japanese, Korean and Thai. */
function builtInTime(id: number): string | undefined {
  if (id === 46 || id === 79) return "[h]";
  if (id === 47 || id === 80) return "mm:ss.0";
  if (among(id, [18, 21], [32, 35], [45, 45], [55, 56], [75, 78])) return "h";
  return among(id, [14, 22], [27, 36], [50, 58], [71, 81]) ? "d" : undefined;
}

/** The format's first section, less its literal text, colours and conditions. */
const signsOf = (code: string): string =>
  code.replace(/"[^"]*"|[\\_*].|\[(?!(h+|m+|s+)\])[^\]]*\]|general|G\/\p{L}+/giu, "").split(";")[0] ?? "";

export const isTimeFormat = (code: string | number): boolean =>
  typeof code === "number"
    ? builtInTime(code) !== undefined
    : /[ymdhs]|aaa/i.test(signsOf(code)) && !/[#?]|(?<![s.0])0/i.test(signsOf(code));

/** Dates come in one spelling whatever their format, since `03/04` means two days. */
function timeFormat(code: string, from1904: boolean): NumberFormat {
  const signs = signsOf(code);
  const decimals = Math.min(/s\]?\.(0+)/i.exec(signs)?.[1]?.length ?? 0, 3);
  const hasDay = /[yd]/i.test(signs) || !/[hs]/i.test(signs);
  const span = (value: number): string => timeText(value * DAY_SECONDS, decimals);
  if (/\[[hms]/i.test(signs)) return (value) => (Math.abs(value) < LAST_SERIAL ? timeCell(span(value), value) : value);
  return (value) => {
    if (!hasDay && value < 0 && value > -LONGEST_SPAN) return timeCell(span(value), value);
    if (value < 0 || value >= LAST_SERIAL) return value;
    if (value < 1 && !(hasDay && from1904)) return timeCell(span(value), value);
    if (!hasDay && value < LONGEST_SPAN)
      return { ...timeCell(span(value), value), text: `${span(value % 1)} [${span(value)}]` };
    // Excel counts a 29 February 1900, which never was.
    const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, value < 60 ? 31 : 30);
    const step = 1000 / 10 ** decimals;
    const iso = new Date(start + Math.round((value * DAY_SECONDS * 1000) / step) * step).toISOString();
    return timeCell(Number.isInteger(value) ? iso.slice(0, 10) : dateText(iso), value);
  };
}

/** Whether a format adds nothing to a number but separators, spaces, colours and a way to show the minus. */
function isPlain(code: string): boolean {
  const [first = "", ...rest] = code
    .replace(/[_*].|\[(?!\$[^-\]])[^\]]*\]|general|G\/\p{L}+|E[+-]0+|[\\"\s]/giu, "")
    .split(";");
  const isEmpty = (section: string): boolean => section === "" && rest.length > 0 && !/general/i.test(code);
  const isDigits = /^(?!00)[#0?,.@]*$/.test(first) && rest.every((section) => /^[-#0?,.@()]*$/.test(section));
  return isDigits && ![first, ...rest.slice(0, 1)].some(isEmpty);
}

/** `code` is the format's text, or the number of one that Excel has built in. The library loads only if it is needed. */
export async function numberFormat(code: string | number, from1904: boolean): Promise<NumberFormat> {
  if (isTimeFormat(code)) return timeFormat(typeof code === "number" ? (builtInTime(code) as string) : code, from1904);
  if (typeof code === "number" ? !among(code, [5, 10], [12, 13], [42, 42], [44, 44]) : isPlain(code)) return undefined;
  const { format, getFormatFromId } = await import("numfmt");
  const pattern = typeof code === "number" ? getFormatFromId(code) : code;
  return (value) => {
    try {
      return numberShownAs(value, format(pattern, value, { nbsp: false }));
    } catch {
      return { value, text: `${value} [format: ${pattern}]` };
    }
  };
}
