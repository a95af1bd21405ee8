import { type Splice, sharedEnds } from "./lines.ts";

// Limits on work, not on time, so that the same edit always has the same result.
const MAX_LINE_EDITS = 1500;
const MAX_CHARACTER_EDITS = 300;
const MAX_COMPARISONS = 5_000_000;
const MAX_COMPARED_LENGTH = 2_000_000;

interface Change {
  value: string;
  added: boolean;
  removed: boolean;
}

/** Leaves out what the old and the new text share at both ends. */
function narrowed(old: string, { start, end, text }: Splice): Splice {
  let { head, tail } = sharedEnds(old.slice(start, end), text);
  if (head > 0 && /[\uD800-\uDBFF]/.test(text.charAt(head - 1))) head--;
  if (tail > 0 && /[\uDC00-\uDFFF]/.test(text.charAt(text.length - tail))) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

function splicesOf(changes: Change[], start: number): Splice[] {
  const splices: Splice[] = [];
  let at = start;
  for (const { value, added, removed } of changes) {
    const from = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const splice = splices.at(-1)?.end === from ? splices.pop() : undefined;
    splices.push({ start: splice?.start ?? from, end: at, text: (splice?.text ?? "") + (added ? value : "") });
  }
  return splices;
}

/**
 * The splices that turn `old` into `now` and leave out what the two share. What stays then keeps its bytes: its own line
 * ends, and its own spelling of a character that has two. Texts that differ throughout give larger splices.
 */
export async function changedParts(old: string, now: string): Promise<Splice[]> {
  const whole = narrowed(old, { start: 0, end: old.length, text: now });
  if (whole.start === whole.end || !whole.text) return [whole];
  const { diffChars } = await import("diff/lib/diff/character.js");
  const { diffLines } = await import("diff/lib/diff/line.js");
  let comparisons = 0;
  // Past the limit nothing is equal, which soon uses up the edits.
  const comparator = (a: string, b: string): boolean => comparisons++ < MAX_COMPARISONS && a === b;

  function split(splice: Splice, diff: typeof diffChars, maxEditLength: number): Splice[] {
    const { start, end, text } = splice;
    if (comparisons >= MAX_COMPARISONS || Math.max(end - start, text.length) > MAX_COMPARED_LENGTH) return [splice];
    const options = { maxEditLength, comparator };
    const changes = diff(old.slice(start, end), text, options);
    return changes ? splicesOf(changes, start) : [splice];
  }
  const lines = split(whole, diffLines, MAX_LINE_EDITS);
  return lines.flatMap((splice) => split(narrowed(old, splice), diffChars, MAX_CHARACTER_EDITS));
}
