import { escapeLine } from "@lyra/platform";
import { hangingIndent, widthOf } from "./terminal/layout.ts";

const GAP = "  ";
const NARROWEST_LAST_COLUMN = 24;

/** Aligns the columns and wraps the last one. Where too little room is left for it, it goes below the others. */
export function table(rows: string[][], width: number): string {
  const cells = rows.map((row) => row.map(escapeLine));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.slice(0, -1).entries())
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const padded = (cell: string, column: number): string =>
    cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)) + GAP;
  const lines = cells.flatMap((row) => {
    const last = row.pop() ?? "";
    const head = row.map(padded).join("");
    const room = width - widthOf(head);
    if (room >= NARROWEST_LAST_COLUMN) return hangingIndent(head, last, width);
    const fits = widthOf(head.trimEnd()) <= width;
    return [
      ...hangingIndent("", fits ? head.trimEnd() : row.join(GAP), width),
      ...(last ? hangingIndent("    ", last, width) : []),
    ];
  });
  return lines.map((line) => line.trimEnd()).join("\n");
}
