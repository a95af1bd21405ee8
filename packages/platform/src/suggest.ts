import { fold } from "./text.ts";

/** Edits from one word to the other, where swapping two neighbours is one edit. */
function distance(from: string, to: string): number {
  const rows = [Array.from({ length: to.length + 1 }, (_, column) => column)];
  const at = (row: number, column: number): number => rows[row]?.[column] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= to.length; j++) {
      const replaced = at(i - 1, j - 1) + (from[i - 1] === to[j - 1] ? 0 : 1);
      const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1] ? at(i - 2, j - 2) + 1 : replaced;
      row.push(Math.min(replaced, swapped, at(i - 1, j) + 1, at(i, j - 1) + 1));
    }
  }
  return at(from.length, to.length);
}

/** A question that names the word most like `typed`, or nothing if none is close. */
export function didYouMean(typed: string, words: readonly string[], prefix = ""): string | undefined {
  const word = fold(typed.slice(0, 100));
  const [best] = words
    .map((known) => ({ known, edits: word.length > 2 && known.startsWith(word) ? 1 : distance(word, fold(known)) }))
    .filter(({ edits }) => edits <= Math.max(1, Math.round(word.length / 3)))
    .sort((a, b) => a.edits - b.edits);
  return best && `Did you mean "${prefix}${best.known}"?`;
}
