import { clip, fold, formatBytes } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { MAX_TEXT_BYTES } from "../disk/read.ts";
import { changedParts } from "./changed-parts.ts";
import { finder } from "./find.ts";
import { countLines, endOfLine, lineAt, type Splice, startOfLine, withLineEnds } from "./lines.ts";

const MAX_LISTED = 10;
const MAX_REPLACEMENTS = 100_000;

const tooLarge = (): LyraError =>
  new LyraError("too_large", say`The edit would make the file over ${formatBytes(MAX_TEXT_BYTES)}.`, {
    instruction: "Use a command.",
  });

/** A result that could not be read or edited again is refused. */
export function checkEdited<Edited extends { bytes: Buffer }>(edited: Edited): Edited {
  if (edited.bytes.length > MAX_TEXT_BYTES) throw tooLarge();
  return edited;
}

const shifted = (splices: Splice[], by: number): Splice[] =>
  splices.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));

/** Carries splices over to `text` from its form with only line feeds. New lines end like their own. */
function inOriginal(text: string, splices: Splice[]): Splice[] {
  let [pair, pairs] = [text.indexOf("\r\n"), 0];
  function original(offset: number): number {
    for (; pair !== -1 && pair < offset + pairs; pair = text.indexOf("\r\n", pair + 2)) pairs++;
    return offset + pairs;
  }
  const lineEnds = /\r\n?|\n/g;
  let near = { end: "\n", at: -1 };
  return splices.map((splice) => {
    const start = original(splice.start);
    if (near.at < start) {
      lineEnds.lastIndex = start;
      const next = lineEnds.exec(text);
      near = next ? { end: next[0], at: next.index } : { end: lastLineEnd(text), at: text.length };
    }
    return { start, end: original(splice.end), text: withLineEnds(splice.text, near.end) };
  });
}

export function lastLineEnd(text: string): string {
  const [feed, carriage] = [text.lastIndexOf("\n"), text.lastIndexOf("\r")];
  if (carriage > feed) return "\r";
  return carriage !== -1 && carriage === feed - 1 ? "\r\n" : "\n";
}

/** Replaces whole lines, counted from 1. No `replacement` deletes them, with their last line end. */
export async function replaceLines(
  text: string,
  first: number,
  last: number,
  replacement: string | undefined,
): Promise<Splice[]> {
  const plain = withLineEnds(text, "\n");
  const total = countLines(plain);
  if (last > total)
    throw new LyraError("bad_arguments", say`end_line is ${last}, but the file has ${total} line(s). Read it again.`);
  const start = startOfLine(plain, first);
  const end = replacement === undefined ? startOfLine(plain, last + 1) : endOfLine(plain, startOfLine(plain, last));
  const parts = await changedParts(plain.slice(start, end), withLineEnds(replacement ?? "", "\n"));
  return inOriginal(text, shifted(parts, start));
}

export interface Search {
  old: string;
  replacement: string;
  expected: number;
}

/** Replaces exact matches, in which any line end stands for any other. */
export async function replaceMatches(text: string, { old, replacement, expected }: Search): Promise<Splice[]> {
  if (expected > MAX_REPLACEMENTS)
    throw new LyraError("too_large", say`An edit makes at most ${MAX_REPLACEMENTS} replacements.`, {
      instruction: "Use a command.",
    });
  const plain = withLineEnds(text, "\n");
  const wanted = withLineEnds(old, "\n");
  const find = finder(plain, wanted);
  const starts: number[] = [];
  let found = 0;
  for (let at = find(); at !== -1; at = find(at + wanted.length))
    if (found++ < Math.max(expected, MAX_LISTED)) starts.push(at);
  const [first] = starts;
  if (first === undefined)
    throw new LyraError("no_match", say`old_content was not found.`, { instruction: nearestMiss(plain, wanted) });
  // A lone match that overlaps another could mean either.
  const overlap = found === 1 ? find(first + 1) : -1;
  if (overlap !== -1 || found !== expected) {
    const listed = overlap === -1 ? starts.slice(0, MAX_LISTED) : [first, overlap];
    const numbers = [...new Set(listed.map((start) => lineAt(plain, start)))].join(", ");
    const lines = found > MAX_LISTED ? say`${numbers} and more` : numbers;
    const advice = "Include more of the text around it";
    if (overlap !== -1)
      throw new LyraError("no_match", say`old_content has overlapping matches, at line ${lines}.`, {
        instruction: `${advice}.`,
      });
    throw new LyraError("no_match", say`old_content matches ${found} time(s), not ${expected}, at line ${lines}.`, {
      instruction: `${advice}, or set expected_replacements to ${found}.`,
    });
  }
  const added = withLineEnds(replacement, "\n");
  if (plain.length + found * (added.length - wanted.length) > MAX_TEXT_BYTES) throw tooLarge();
  const parts = await changedParts(wanted, added);
  return inOriginal(
    text,
    starts.flatMap((start) => shifted(parts, start)),
  );
}

/** Points to where the longest start or end of `wanted` is, setting aside spaces, letter case and width. */
function nearestMiss(plain: string, wanted: string): string {
  const loosen = (text: string): string => fold(text).replace(/[^\S\n]+/g, "");
  const [file, sought] = [loosen(plain), loosen(wanted).trim().slice(0, 2000)];
  function longest(part: (length: number) => string): string {
    let [low, high] = [0, sought.length];
    while (low < high) {
      const length = Math.ceil((low + high) / 2);
      if (finder(file, part(length))() !== -1) low = length;
      else high = length - 1;
    }
    return part(low);
  }
  const head = longest((length) => sought.slice(0, length));
  const tail = longest((length) => sought.slice(sought.length - length));
  const best = head.length >= tail.length ? head : tail;
  if (best === "" || best.length < Math.min(3, sought.length)) return "Nothing like it is there. Read the file again.";
  const linesBefore = best === head ? 0 : lineAt(sought, sought.length - best.length) - 1;
  const line = Math.max(1, lineAt(file, finder(file, best)()) - linesBefore);
  const why = best === loosen(wanted).trim() ? ", and differs in spaces, letter case or the form of a character" : "";
  const miss = plain.slice(startOfLine(plain, line), startOfLine(plain, line + countLines(wanted)));
  const next = `Copy it exactly:\n${clip(miss.replace(/\n$/, ""), 2000)}`;
  return `The nearest miss is at line ${line}${why}. ${next}`;
}
