// As nodes, a cell takes fifty times the room of its source, and the reader copies its tree several times. So the
// later rows of a long table go back to being source as they are parsed, and are unfolded a batch at a time.
import { type Element, isTag } from "domhandler";
import { existsOne, getOuterHTML, removeElement } from "domutils";

/** Enough for the table to be judged by. */
const ROWS_KEPT = 200;
const LONGEST_ROW = 20_000;
const LONGEST_BATCH = 10_000;
// No attribute that a page writes can have a space in its name.
const FOLDED = "folded rows";
const LAYOUT = /^(table|pre|blockquote|h[1-3]|style|script|main|article)$/;

/** The source of the rows that this one stands for. */
export const foldedRows = ({ attribs }: Element): string | undefined => attribs[FOLDED];

/** Makes the function to call with each row as it ends. That says whether the row's nodes are gone. */
export function rowFolder(): (row: Element) => boolean {
  const counts = new WeakMap<object, number>();
  return (row) => {
    const count = (counts.get(row.parent ?? row) ?? 0) + 1;
    counts.set(row.parent ?? row, count);
    if (count <= ROWS_KEPT || existsOne(({ name }) => LAYOUT.test(name), row.children)) return false;
    // The copy is one flat string. The original is a chain of its pieces, as large as the nodes were.
    const source = Buffer.from(getOuterHTML(row, { encodeEntities: "utf8" })).toString();
    if (source.length > LONGEST_ROW) return false;
    while (row.prev?.type === "text" && !row.prev.data.trim()) removeElement(row.prev);
    const batch = row.prev && isTag(row.prev) ? row.prev : undefined;
    if (batch && (foldedRows(batch)?.length ?? LONGEST_BATCH) < LONGEST_BATCH) {
      batch.attribs[FOLDED] += source;
      removeElement(row);
    } else Object.assign(row, { attribs: { [FOLDED]: source }, children: [] });
    return true;
  };
}
