// The ways in which text may be a number or a date. Which way holds is decided for its whole column.
import { isIPv4 } from "node:net";

export interface NumberText {
  /** Its value if a dot marks decimals, and if a comma does. */
  dot?: number;
  comma?: number;
  /** A currency, or `%`. */
  unit: string;
}

export interface DateText {
  /** In ISO 8601, if the day comes before the month, and if after. */
  dayFirst?: string;
  monthFirst?: string;
}

const PLAIN = /^-?(0|[1-9]\d{0,14})$|^-?(?=.{3,16}$)(0|[1-9]\d*)\.(\d\d?|\d{4,})$/;
const UNIT = String.raw`[A-Z]{0,2}\p{Sc}|%|元|kr\.?|zł|Kč|${Intl.supportedValuesOf("currency").join("|")}|RMB`;
const NUMBER = new RegExp(
  String.raw`^(\()?([-+])?(?:(${UNIT}) ?)?(\()?([-+])? ?([\d.,][\d.,' ]*?)([eE][-+]\d{1,3})? ?(${UNIT})?(-|\))?$`,
  "u",
);
const grouped = (decimal: string, groups: string): RegExp =>
  new RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${groups}]\d{3})+|[1-9]\d?(?:[${groups}]\d\d)+[${groups}]\d{3})(?:${decimal}(\d+))?$`,
  );
const [DOT, COMMA] = [grouped("\\.", ",' "), grouped(",", ".' ")];
const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME = String.raw`(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(Z|[+-]\d\d:?\d\d)?)?$`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?${TIME}`, "i");
const YEAR_LAST = new RegExp(
  String.raw`^(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ]) ?(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]{1,2}(\d{4}|\d\d)${TIME}`,
  "i",
);

/** Wide digits, spaces that do not break and the like, as their plain forms. */
const plain = (text: string): string =>
  /[^ -~]/.test(text) ? text.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'") : text;

/** Digits that name something and do not count: with a leading zero, too long for a number, or a phone's. */
export const isId = (text: string): boolean => /^(0\d+|\d{16,}|\+\d{9,})$/.test(text);

export function numberIn(text: string): NumberText | undefined {
  if (PLAIN.test(text)) return { dot: Number(text), comma: text.includes(".") ? undefined : Number(text), unit: "" };
  const match = text.length < 40 && NUMBER.exec(plain(text));
  if (!match || isId(text) || isIPv4(text)) return undefined;
  const [, open, sign, before, innerOpen, innerSign, digits = "", exponent = "", after, end] = match;
  if (Boolean(open ?? innerOpen) !== (end === ")") || (before && after) || (sign && innerSign) || !/\d/.test(digits))
    return undefined;
  if (sign === "+" && digits.includes(" ") && !/[.,]/.test(digits)) return undefined;
  const unit = before ?? after ?? "";
  const minus = end || (sign ?? innerSign) === "-" ? "-" : "";
  function valueBy(pattern: RegExp): number | undefined {
    const [, whole, fraction = "0"] = pattern.exec(digits) ?? [];
    const integer = whole?.replace(/\D/g, "");
    if (integer === undefined || integer.length > 15 || /^0\d/.test(integer)) return undefined;
    const value = Number(`${minus}${integer}.${fraction}e${Number(exponent.slice(1)) - (unit === "%" ? 2 : 0)}`);
    return Number.isFinite(value) ? value : undefined;
  }
  const [dot, comma] = [valueBy(DOT), valueBy(COMMA)];
  return dot === undefined && comma === undefined ? undefined : { dot, comma, unit };
}

const two = (number: number | string): string => String(number).padStart(2, "0");

function isoOf(year: number, month: number, day: number, time: (string | undefined)[]): string | undefined {
  if (!(month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= new Date(Date.UTC(year, month, 0)).getUTCDate())))
    return undefined;
  const date = `${year}-${two(month)}-${two(day)}`;
  const [hours, minutes, seconds = "00", half, zone = ""] = time;
  if (hours === undefined) return date;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59) return undefined;
  const clock = `${two(hour)}:${minutes}${Number(seconds) ? `:${seconds}` : ""}`;
  return clock === "00:00" && !zone ? date : `${date} ${clock}${zone}`;
}

export function dateIn(typed: string): DateText | undefined {
  if (typed.length < 6 || typed.length > 40) return undefined;
  const text = plain(typed);
  const iso = YEAR_FIRST.exec(text);
  if (iso) {
    const date = isoOf(Number(iso[1]), Number(iso[2]), Number(iso[3]), iso.slice(4));
    return date ? { dayFirst: date, monthFirst: date } : undefined;
  }
  const [, first = "", separator, second = "", digits, ...time] = YEAR_LAST.exec(text) ?? [];
  if (!digits) return undefined;
  const year = Number(digits) + (digits.length === 4 ? 0 : Number(digits) < 69 ? 2000 : 1900);
  const monthOf = (name: string): number =>
    Number(name) || MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
  const dayFirst = isoOf(year, monthOf(second), Number(first), time);
  const monthFirst = isoOf(year, monthOf(first), Number(second), time);
  // A month's name leaves no doubt, and no country writes the month first with dots.
  const only =
    /[a-z]/i.test(first + second) || separator === "."
      ? (dayFirst ?? (separator === "." ? undefined : monthFirst))
      : undefined;
  if (only) return { dayFirst: only, monthFirst: only };
  if (separator === " " || !(dayFirst ?? monthFirst)) return undefined;
  return { dayFirst, monthFirst };
}
