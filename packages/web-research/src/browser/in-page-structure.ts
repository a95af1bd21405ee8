// Runs inside the page, so it can use nothing from outside its own body.
import type { DomNode } from "./dom.ts";

interface StructureReader {
  /** What stands before an element's content: a cell's edge, an item's number, or the mark of a picture. */
  startOf(element: DomNode, style: Record<string, string>): string;
  /** What stands for the columns that a cell or a row leaves covered. `line` is the text so far. */
  endOf(element: DomNode, line: string): string;
}

/** Follows tables and numbered lists through one survey, which gives it their elements in reading order. */
export function structureReader(
  tagged: (how: string, text: string) => string,
  tidy: (text?: string | null) => string,
): StructureReader {
  /** Each list's last number. */
  const counts = new Map<unknown, number>();
  /** For each group of a table's rows, the row up to which each column is covered by a cell above. */
  const grids = new Map<unknown, { row: number; column: number; until: number[] }>();

  function cellStart(cell: DomNode): string {
    const grid = grids.get(cell.parentNode?.parentNode);
    if (!grid) return " | ";
    let text = "";
    for (; (grid.until[grid.column] ?? 0) > grid.row; grid.column++) text += ` | ${tagged("above", "")}`;
    for (let more = Math.min(cell.colSpan ?? 1, 64); more > 0; more--)
      grid.until[grid.column++] = grid.row + (cell.rowSpan ?? 1);
    return `${text} | `;
  }

  function startOf(element: DomNode, style: Record<string, string>): string {
    const { localName: tag, parentNode: parent } = element;
    if (style.display === "table-cell") return cellStart(element);
    if (tag === "tr") {
      const { row = 0, until = [] } = grids.get(parent) ?? {};
      grids.set(parent, { row: row + 1, column: 0, until });
    }
    if (tag === "img") {
      const { width, height } = element.getBoundingClientRect();
      const description = tidy(element.getAttribute("alt"));
      return style.visibility === "visible" && (description || Math.min(width, height) > 32)
        ? tagged("picture", description)
        : "";
    }
    if (style.display !== "list-item" || /^(none|disc|circle|square|")/.test(style.listStyleType ?? "none")) return "";
    const step = parent?.reversed ? -1 : 1;
    const first = Number(parent?.getAttribute("start") ?? (step < 0 ? parent?.childElementCount : 1));
    counts.set(parent, Number(element.getAttribute("value") ?? (counts.get(parent) ?? first - step) + step));
    return tagged("item", `${counts.get(parent)} ${style.listStyleType}`);
  }

  function endOf(element: DomNode, line: string): string {
    if (element.localName === "tr") {
      const { row = 0, column = 0, until = [] } = grids.get(element.parentNode) ?? {};
      return until
        .slice(column)
        .map((last) => (last > row ? ` | ${tagged("above", "")}` : ""))
        .join("");
    }
    const more = Math.min(element.colSpan ?? 1, 64) - 1;
    return more > 0 && /[^\s|]\s*$/.test(line) ? ` | ${tagged("left", "")}`.repeat(more) : "";
  }

  return { startOf, endOf };
}
