// Controls, direction marks, line separators and invisible fillers can hide or reorder what a person reads.
// The joiners (U+200C, U+200D) stay, since emoji and several scripts need them.
const UNSEEN = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Zl}\p{Zp}\u200B\u2060-\u2064\uFEFF\u{E0000}-\u{E007F}]/gu;

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16).toUpperCase()}}`;

/** Makes untrusted text safe to show: all control and direction characters but line feed and tab become visible. */
export function escapeControls(text: string): string {
  return text.replace(UNSEEN, (character) => (character === "\r" ? "\\r" : escaped(character)));
}

/** As `escapeControls`, for text that must stay on one line. */
export function escapeLine(text: string): string {
  return escapeControls(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** The start of `text`, at most `length` long, ending in an ellipsis if it was cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** As "1 row" or "3 rows", for text that is not translated. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

/** The form in which names and search words are compared, so that letter case and composition do not matter. */
export function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** As `fold`, for paths: Android's storage ignores letter case, and some phones ignore zero-width characters too. */
export function foldPath(path: string): string {
  return fold(path).replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

/** Quotes one word for a POSIX shell, where it needs quotes. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why JSON did not parse, less the text that V8 quotes from around the fault, which could be a secret. */
export function jsonProblem(error: unknown): string {
  return messageOf(error).replace(/(^|, )(\.\.\.)?".*/s, "") || "unexpected text";
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** The names of variables that hold a key or a password. */
export const SECRET_NAME = /(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)?|CREDENTIALS?)(_|$)|PASSWORD$/i;

/** Parts a run of Chinese, which has no spaces, into its words. Lone characters stay together, as in a name. */
export function splitChinese(text: string): string[] {
  if (!/\p{sc=Han}{3}/u.test(text)) return [text];
  const words = new Intl.Segmenter("zh", { granularity: "word" });
  const parted = text.replace(/\p{sc=Han}{3,}/gu, (run) =>
    Array.from(words.segment(run), ({ segment }) => ([...segment].length > 1 ? `\0${segment}\0` : segment)).join(""),
  );
  return parted.split("\0").filter(Boolean);
}
