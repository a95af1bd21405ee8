// A chart has its own copy of the cells that it draws, and a phone's preview draws that copy.
import { cellArea, overlaps, sizeOf } from "../formulas/address.ts";
import { type Book, Formula, type Grid } from "../formulas/book.ts";
import { inputsOf, type Reference } from "../formulas/references.ts";
import { cellOf, cellText } from "../read/cell.ts";
import { targetsOf } from "../read/package.ts";
import { parseXml, textOf } from "../read/tree.ts";
import type { Workbook } from "../read/xlsx-workbook.ts";
import { escapedText } from "../write/xlsx-cells.ts";
import type { CellStyles } from "./cell-styles.ts";
import { attributeOf, elementPattern, inserted, prefixOf, type SheetPatch } from "./sheet-xml.ts";

const REFERENCE = elementPattern("(?:num|str|multiLvlStr)Ref", "g");
const CACHE = elementPattern("(?:num|str|multiLvlStr)Cache");
const [RANGE, COUNT, POINT] = [elementPattern("f"), elementPattern("ptCount"), elementPattern("pt", "g")];

export async function chartsOf({ zip, sheets }: Workbook): Promise<Set<string>> {
  const charts = new Set<string>();
  for (const { part } of sheets)
    for (const drawing of targetsOf(await zip.relations(part), "drawing"))
      for (const chart of targetsOf(await zip.relations(drawing), "chart")) if (zip.has(chart)) charts.add(chart);
  return charts;
}

function isPatched({ grid, area }: Reference, patches: Map<Grid, SheetPatch>): boolean {
  for (const [row, columns] of patches.get(grid)?.cells ?? [])
    for (const column of columns.keys()) if (overlaps(area, cellArea(row, column))) return true;
  return false;
}

function pointsOf({ grid, area }: Reference, isText: boolean, styles: CellStyles): string {
  let points = "";
  grid.forEach(area, (_, row, column) => {
    const value = grid.valueAt(row, column);
    if (value === undefined || (!isText && typeof value !== "number")) return;
    const text = isText ? cellText(cellOf(value, styles.formatAt(grid, row, column))) : String(value);
    points += `<pt idx="${row - area.top + column - area.left}"><v>${escapedText(text)}</v></pt>`;
  });
  return points;
}

/** A chart's XML, as Latin-1, with new copies of the ranges that changed. A copy that is not cell for cell is removed. */
export async function withCurrentValues(
  chart: string,
  book: Book,
  styles: CellStyles,
  patches: Map<Grid, SheetPatch>,
): Promise<string> {
  const renewed = new Map<string, string>();
  for (const [whole] of chart.matchAll(REFERENCE)) {
    const [cache, tag = ""] = CACHE.exec(whole) ?? [];
    if (!cache) continue;
    const text = textOf(await parseXml([Buffer.from(`<f>${RANGE.exec(whole)?.[2] ?? ""}</f>`, "latin1")]));
    // A chart names this workbook as [0] before a defined name.
    const { references, isOpaque } = inputsOf(book, new Formula(book.grids[0] as Grid, 0, 0, text.replace("[0]!", "")));
    if (!isOpaque && !references.some((range) => isPatched(range, patches))) continue;
    const [range] = references;
    const [count = "", countTag = ""] = COUNT.exec(cache) ?? [];
    const isCellForCell =
      range !== undefined &&
      references.length === 1 &&
      !isOpaque &&
      !tag.includes("multiLvl") &&
      (range.area.top === range.area.bottom || range.area.left === range.area.right) &&
      Number(attributeOf(countTag, "val")) === sizeOf(range.area);
    const points = isCellForCell && inserted(pointsOf(range, tag.includes("strCache"), styles), prefixOf(tag));
    const next = points === false ? "" : cache.replace(POINT, "").replace(count, () => count + points);
    renewed.set(
      whole,
      whole.replace(cache, () => next),
    );
  }
  return chart.replace(REFERENCE, (whole) => renewed.get(whole) ?? whole);
}
