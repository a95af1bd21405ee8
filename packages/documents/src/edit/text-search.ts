// Finds a replacement's old text in a passage, and the words of it that really change.
import { clip } from "@lyra/platform";
import type { Span, Splice } from "./xml-spans.ts";

// Words, line ends, and single characters. Chinese and Japanese have no spaces between words.
const TOKEN = /[^\S\n]*\n\s*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|./gsu;
const LINE_ENDS = /([^\S\n]*\n\s*)/;
// What people and models type for each other.
const LOOKALIKES = ["'‘’‚ʼ", '"“”„', "-‐‑–—−", "µμ"];
const INVISIBLE = "[\u00ad\u200b\u200e\u200f\u2060\ufeff]*";

export interface Match extends Span {
  /** What changes in it, in order. */
  splices: Splice[];
}

/** A stretch of the old text, and what takes its place if it changes. */
interface Stretch {
  old: string;
  next?: string;
}

/** The words that both texts start and end with stay as they are, with their formatting, links and fields. */
function narrowed(old: string, next: string): Stretch[] {
  if (old === next) return [{ old }];
  const before = old.match(TOKEN) ?? [];
  const after = next.match(TOKEN) ?? [];
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = (tokens: string[]): string => tokens.slice(head, tokens.length - tail).join("");
  return [
    { old: before.slice(0, head).join("") },
    { old: middle(before), next: middle(after) },
    { old: before.slice(before.length - tail).join("") },
  ];
}

/** With as many lines in both, each line changes by itself, so that its paragraph stays. */
function stretchesOf(old: string, next: string): Stretch[] {
  const before = old.split(LINE_ENDS);
  const after = next.split(LINE_ENDS);
  if (before.length !== after.length) return narrowed(old, next);
  return before.flatMap((line, at) => narrowed(line, after[at] ?? ""));
}

function patternOf(text: string, isLoose: boolean, endsMatch: boolean): string {
  const exact = (letters: string): string => letters.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  function loose(each: string): string {
    // `read_document` shows a line break in a heading as a space.
    if (/\s/.test(each)) return "\\s{1,40}";
    const alike = LOOKALIKES.find((group) => group.includes(each));
    const forms = new Set([each, each.normalize("NFC"), each.normalize("NFD")]);
    return alike ? `[${alike}]` : `(?:${[...forms].map(exact).join("|")})`;
  }
  const lines = text.split(LINE_ENDS);
  const patterns = lines.map((line, at) => {
    if (at % 2 === 0) return isLoose ? (line.match(/\s+|.\p{M}*/gsu) ?? []).map(loose).join(INVISIBLE) : exact(line);
    // `read_document` shows no empty paragraph, and no space at either end of one.
    const keepsIndent = endsMatch && at === lines.length - 2 && !lines.at(-1) && line.endsWith("\n");
    return keepsIndent ? "(?:(?:[^\\S\\n]*\\n)+|[^\\S\\n]*$)" : "[^\\S\\n]*\\n\\s*";
  });
  return patterns.join("");
}

/** The last paragraph of a text, a cell or a shape has no end to remove, so the end of the one before it goes. */
function atLastParagraph(match: Match, text: string): Match {
  const last = match.splices.at(-1);
  if (last?.end !== text.length || text.endsWith("\n")) return match;
  const start = last.start - Number(!last.text && text[last.start - 1] === "\n");
  const splice = { start, end: last.end, text: last.text.replace(/\n+$/, "") };
  return { ...match, start: Math.min(match.start, start), splices: match.splices.with(-1, splice) };
}

/** A `loose` search takes any kind of space, quotation mark, hyphen or way to write an accent for another. */
export function searcher(old: string, next: string, isLoose: boolean): (text: string) => Match[] {
  const stretches = stretchesOf(old, next).filter((each) => each.old || each.next);
  const last = stretches.findLastIndex((each) => each.old);
  const groups = stretches.map((each, at) => `(${patternOf(each.old, isLoose, at === last)})`);
  const pattern = new RegExp(groups.join(isLoose ? INVISIBLE : ""), "dg");
  return (text) =>
    Array.from(
      text.matchAll(pattern),
      ({ index, indices, 0: whole }): Match => ({
        start: index,
        end: index + whole.length,
        splices: stretches.flatMap(({ next }, at) => {
          const [start = 0, end = 0] = indices?.[at + 1] ?? [];
          return next === undefined ? [] : { start, end, text: next };
        }),
      }),
    )
      .filter(({ start, end }) => start < end)
      .map((match) => (old.endsWith("\n") ? atLastParagraph(match, text) : match));
}

/** The line that has most of the words of `old`, if one has half of them. */
export function nearestLine(texts: string[], old: string): string | undefined {
  const words = [...new Set(old.toLowerCase().match(TOKEN))].filter((word) => /[\p{L}\p{N}]/u.test(word)).slice(0, 50);
  let best: { line?: string; count: number } = { count: words.length / 2 - 0.1 };
  for (const line of texts.flatMap((text) => text.split("\n"))) {
    const lower = line.toLowerCase();
    const count = words.filter((word) => lower.includes(word)).length;
    if (count > 0 && count > best.count) best = { line, count };
  }
  return best.line && clip(best.line, 2000);
}
