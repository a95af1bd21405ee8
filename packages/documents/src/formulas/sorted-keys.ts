import type { CellArea } from "./address.ts";
import { Formula } from "./book.ts";
import type { Reference } from "./references.ts";

export interface Keys {
  area: CellArea;
  /** How many cells of the row or column come before them. */
  offset: number;
}

/** The keys in a row or column, less a heading above numbers and the empty cells at its ends. Nothing if they have gaps. */
export function sortedKeys({ grid, area }: Reference): Keys | undefined {
  let keys: CellArea | undefined;
  let type = "";
  let count = 0;
  let isMixed = false;
  grid.forEach(area, (cell, row, column) => {
    // A formula that is yet to be calculated is taken for a number.
    const next = typeof (cell instanceof Formula ? (cell.valueAt(row, column) ?? 0) : cell);
    if (!keys || (type === "string" && next === "number" && count === 1)) {
      keys = { top: row, left: column, bottom: row, right: column };
      [type, count] = [next, 0];
    }
    isMixed ||= next !== type;
    [keys.bottom, keys.right] = [row, column];
    count++;
  });
  if (!keys || isMixed || count !== keys.bottom - keys.top + keys.right - keys.left + 1) return undefined;
  return { area: keys, offset: keys.top - area.top + keys.left - area.left };
}
