// The cells of a workbook that cannot be changed safely, and what a change leaves for the person to do.
import { areaOf, type CellArea, cellArea, overlaps, rangeOf, sizeOf } from "../formulas/address.ts";
import { type Book, Formula, type Grid } from "../formulas/book.ts";
import { targetsOf } from "../read/package.ts";
import { child, findAll } from "../read/tree.ts";
import { afterCells, isTrue, type Workbook } from "../read/xlsx-workbook.ts";
import { badCells, type CellInput } from "../write/cells.ts";
import { placeOf } from "../write/xlsx-cells.ts";

export interface CellEdit {
  grid: Grid;
  row: number;
  column: number;
  cell: CellInput;
  /** The style that the cell has, or would have if it were typed in. */
  style: number;
}

/** Throws for the first edit that would damage the sheet or go unseen, and gives notes on the others. */
export async function checkEdits(workbook: Workbook, book: Book, grid: Grid, edits: CellEdit[]): Promise<string[]> {
  const { zip } = workbook;
  const part = workbook.sheets[grid.index]?.part ?? "";
  const rest = await afterCells(zip, part);
  if (!rest.name) throw badCells(`${grid.name} is a chart, or is missing from the file. Give another sheet.`);
  const isProtected = isTrue(child(rest, "sheetProtection")?.attributes.sheet);
  const merges = findAll(rest, "mergeCell").flatMap(({ attributes }) => areaOf(attributes.ref) ?? []);
  const tables = book.tables.filter((table) => table.grid === grid);
  const pivots: CellArea[] = [];
  for (const target of targetsOf(await zip.relations(part), "pivotTable")) {
    const area = areaOf(child(await zip.xml(target), "location")?.attributes.ref);
    if (area) pivots.push(area);
  }
  const edited = new Set(edits.map(({ row, column }) => `${row} ${column}`));
  const checked = new Set<Formula>();
  const notes = new Set<string>();

  function isReplacedWhole(formula: Formula): boolean {
    let isWhole = true;
    grid.forEach(formula.array?.isDynamic ? cellArea(formula.row, formula.column) : formula.area, (_, row, column) => {
      isWhole &&= edited.has(`${row} ${column}`);
    });
    return isWhole;
  }

  for (const { row, column, cell, style } of edits) {
    const here = cellArea(row, column);
    const old = grid.at(row, column);
    const refuse = (problem: string): never => {
      throw badCells(`${placeOf(grid, row, column)} ${problem}`);
    };
    if (isProtected && workbook.styles[style]?.isLocked !== false)
      refuse("is locked, and its sheet is protected. Lift the protection in a spreadsheet program first.");
    if (old instanceof Formula && sizeOf(old.area) > 1 && !checked.has(old)) {
      if (!isReplacedWhole(old))
        refuse(
          `is part of the array formula in ${rangeOf(old.area)}. Replace all of that range, or change the cells that it reads.`,
        );
      checked.add(old);
    }
    const merge = merges.find((area) => overlaps(area, here) && (area.top !== row || area.left !== column));
    if (merge && cell !== null && cell !== "")
      refuse(`lies under the merged cell ${rangeOf(merge)}, and would not show. Write to its first cell.`);
    const pivot = pivots.find((area) => overlaps(area, here));
    if (pivot) refuse(`is part of the pivot table in ${rangeOf(pivot)}. Change its source instead.`);
    for (const { name, area, headerRows, totalRows } of tables) {
      if (overlaps(area, here) && (row < area.top + headerRows || row > area.bottom - totalRows))
        refuse(
          `is in the header or the totals of the table ${name}, which Excel also stores elsewhere. Change it in a spreadsheet program.`,
        );
      if (!overlaps(area, here) && overlaps({ ...area, bottom: area.bottom + 1, right: area.right + 1 }, here))
        notes.add(
          `The table ${name} still covers only ${rangeOf(area)}, so what refers to it leaves the new cells out.`,
        );
    }
    if (grid.hiddenRows.has(row)) notes.add(`Some of the changed cells of ${grid.name} are in hidden rows.`);
  }
  const isEdited = (area: CellArea): boolean =>
    sizeOf(area) === 1
      ? edited.has(`${area.top} ${area.left}`)
      : edits.some(({ row, column }) => overlaps(area, cellArea(row, column)));
  const links = findAll(rest, "hyperlink").flatMap(({ attributes }) => areaOf(attributes.ref) ?? []);
  const [link, ...more] = links.filter(isEdited);
  if (link)
    notes.add(
      `The link in ${placeOf(grid, link.top, link.left)} still leads to the same address${more.length > 0 ? `, as do those in ${more.length} more of the changed cells` : ""}.`,
    );
  if (targetsOf(workbook.relations, "pivotCacheDefinition").length > 0)
    notes.add("Pivot tables show the old values until they are refreshed.");
  return [...notes];
}
