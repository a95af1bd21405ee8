import { clip, escapeLine } from "@lyra/platform";
import type { FileChange } from "@lyra/tool-schemas";
import { countLines, endOfLine, lineAt, sharedEnds, startOfLine } from "./lines.ts";

const NO_NEWLINE = "\\ No newline at end of file";
const CONTEXT_LINES = 3;
const MAX_DIFF_LENGTH = 128 * 1024;
const MAX_LINE_LENGTH = 16 * 1024;
// Limits on work, not on time, so that the same change always has the same preview.
const MAX_EDITS = 1500;
const MAX_COMPARISONS = 10_000_000;
const MAX_COMPARED_LINES = 1_000_000;

interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  lines: string[];
}

type Comparison = Pick<FileChange, "added" | "removed"> & { hunks: Hunk[] };

/** The parts of both texts from just above the first difference to just below the last. */
function changedRegion(before: string, after: string): { old: string; now: string; skipped: number } {
  const { head, tail } = sharedEnds(before, after);
  const skipped = Math.max(0, lineAt(before, head) - 1 - CONTEXT_LINES);
  const start = startOfLine(before, skipped + 1);
  const rest = tail - startOfLine(before.slice(before.length - tail), CONTEXT_LINES + 2);
  return { old: before.slice(start, before.length - rest), now: after.slice(start, after.length - rest), skipped };
}

async function compare(old: string, now: string): Promise<Comparison | undefined> {
  if (old === "" || now === "" || countLines(old) + countLines(now) > MAX_COMPARED_LINES) return;
  const { structuredPatch } = await import("diff/lib/patch/create.js");
  let comparisons = 0;
  // Past the limit nothing is equal, which soon uses up the edits.
  const comparator = (a: string, b: string): boolean => comparisons++ < MAX_COMPARISONS && a === b;
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS, comparator };
  const hunks = structuredPatch("", "", old, now, undefined, undefined, options)?.hunks;
  if (!hunks) return;
  const count = (sign: string): number => hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === sign).length;
  return { hunks, added: count("+"), removed: count("-") };
}

/** Compares line with line, which is exact where many lines change in place, as after a replacement throughout. */
function lineByLine(old: string, now: string): Comparison | undefined {
  const total = countLines(old);
  if (total !== countLines(now) || old.endsWith("\n") !== now.endsWith("\n")) return;
  const hunks: Hunk[] = [];
  let [left, right, changed] = [0, 0, 0];
  for (let line = 1; line <= total; line++) {
    const [a, b] = [old.slice(left, endOfLine(old, left)), now.slice(right, endOfLine(now, right))];
    left += a.length + 1;
    right += b.length + 1;
    // Past this many, the text is cut anyway.
    if (a === b || changed++ > MAX_DIFF_LENGTH / 16) continue;
    const ending = left > old.length ? [NO_NEWLINE] : [];
    const lines = [`-${a}`, ...ending, `+${b}`, ...ending];
    hunks.push({ oldStart: line, oldLines: 1, newStart: line, newLines: 1, lines });
  }
  return { hunks, added: changed, removed: changed };
}

/** Shows all of `old` as replaced by `now`, with room for the start of each. */
function replacement(old: string, now: string): Comparison {
  const room = (MAX_DIFF_LENGTH / (old && now ? 2 : 1)) * 0.9;
  function side(sign: string, text: string): string[] {
    if (text === "") return [];
    const signed = sign + text.slice(0, room).replace(/\n$/, "").replaceAll("\n", `\n${sign}`);
    const lines = signed.slice(0, room).split("\n");
    if (signed.length > room) return [...lines, `\\ Cut: ${lines.length} of ${countLines(text)} lines are shown`];
    return text.endsWith("\n") ? lines : [...lines, NO_NEWLINE];
  }
  const [removed, added] = [countLines(old), countLines(now)];
  const lines = [...side("-", old), ...side("+", now)];
  return { added, removed, hunks: [{ oldStart: 1, oldLines: removed, newStart: 1, newLines: added, lines }] };
}

/** A very long line is shown around its first difference from the other side. */
function shortened(line: string, hunk: Hunk): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const sign = line.charAt(0);
  const otherSign = { "+": "-", "-": "+" }[sign];
  const other = hunk.lines.find((candidate) => candidate[0] === otherSign);
  if (otherSign && !other) return line;
  const start = Math.max(0, sharedEnds(line.slice(1), other?.slice(1) ?? "").head - 200);
  const part = clip(line.slice(1 + start).toWellFormed(), other ? MAX_LINE_LENGTH : 200);
  return `${sign}${start > 0 ? "…" : ""}${part}\n\\ Cut: part of a line of ${line.length - 1} characters`;
}

const header = (path: string): string => `--- ${escapeLine(path)}\n+++ ${escapeLine(path)}\n`;

/** The same change, under the name that its file has come to have. */
export const renamedChange = (change: FileChange, path: string): FileChange =>
  change.path === path ? change : { ...change, path, diff: change.diff.split(header(change.path)).join(header(path)) };

/** The unified diff of one file, in bounded time and size. The counts cover all of it, even if the text is cut. */
export async function describeChange(path: string, before: string, after: string): Promise<FileChange> {
  if (before === after) return { path, added: 0, removed: 0, diff: "" };
  const onlyReturns = !before.includes("\n") && !after.includes("\n");
  const inLines = (text: string): string => (onlyReturns ? text.replaceAll("\r", "\n") : text);
  const { old, now, skipped } = changedRegion(inLines(before), inLines(after));
  const { hunks, added, removed } = (await compare(old, now)) ?? lineByLine(old, now) ?? replacement(old, now);
  const range = (start: number, lines: number): string => `${start + skipped - (lines === 0 ? 1 : 0)},${lines}`;
  let diff = header(path);
  for (const hunk of hunks) {
    diff += `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n`;
    for (const line of hunk.lines) if (diff.length <= MAX_DIFF_LENGTH) diff += `${shortened(line, hunk)}\n`;
  }
  if (diff.length > MAX_DIFF_LENGTH)
    diff = `${clip(diff, MAX_DIFF_LENGTH)}\n\\ Cut: in all, ${added} lines are added and ${removed} removed\n`;
  return { path, added, removed, diff };
}

/** The entry for a change with no text to compare. */
export const opaqueChange = (path: string): FileChange => ({ path, added: 0, removed: 0, diff: "" });
