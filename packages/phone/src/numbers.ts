import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";

const SHORTEST_LOCAL = 7;

export const digitsOf = (text: string): string => text.normalize("NFKC").replace(/\D/g, "");

/** Whether `text` is a number, or part of one, and not a name. */
export const isNumber = (text: string): boolean => !/\p{L}/u.test(text) && digitsOf(text) !== "";

/** Digits and `+` only: `#` and `*` would let service codes through, and a comma would add a recipient. */
export function dialable(typed: string): string {
  // A number copied from the contacts app comes between invisible direction marks.
  const number = typed.normalize("NFKC").replace(/[\s\p{Pd}\p{Cf}]/gu, "");
  if (/^\+?\d{2,20}$/.test(number)) return number;
  const next = "Give one number, as digits with an optional + in front. search_contacts finds it from a name.";
  throw new LyraError("bad_arguments", say`"${clip(typed, 40)}" is not a phone number.`, { instruction: next });
}

/** Whether two spellings can be one number, when one of them may lack the country code or have a trunk zero. */
export function sameNumber(a: string, b: string): boolean {
  const bare = (text: string): string => digitsOf(text).replace(/^0+/, "");
  const [short, long] = bare(a).length <= bare(b).length ? [a, b] : [b, a];
  if (bare(short) === bare(long)) return bare(short) !== "";
  return !/[+＋]/.test(short) && bare(short).length >= SHORTEST_LOCAL && bare(long).endsWith(bare(short));
}
