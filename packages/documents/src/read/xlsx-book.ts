import { areaOf, cellArea, rangeOf, sizeOf } from "../formulas/address.ts";
import { type Book, emptyBook, Formula, type Grid } from "../formulas/book.ts";
import { unescaped } from "./drawing.ts";
import { targetsOf } from "./package.ts";
import { child, childrenOf, textOf } from "./tree.ts";
import {
  lacksResult,
  plainValue,
  type StoredCell,
  type StoredRow,
  storedRows,
  type Workbook,
} from "./xlsx-workbook.ts";

// Of all array formulas together. A file of a few bytes may state any range.
const MOST_ARRAY_CELLS = 2_000_000;

async function addTables({ zip }: Workbook, part: string, book: Book, grid: Grid): Promise<void> {
  for (const target of targetsOf(await zip.relations(part), "table")) {
    const table = await zip.xml(target);
    const { displayName = "", ref, headerRowCount = 1, totalsRowCount = 0 } = table.attributes;
    const area = areaOf(ref);
    const columns = childrenOf(child(table, "tableColumns")).map(({ attributes }) => unescaped(attributes.name ?? ""));
    grid.hasFilter ||= child(table, "autoFilter", "filterColumn") !== undefined;
    if (area)
      book.tables.push({
        name: displayName,
        grid,
        area,
        columns,
        headerRows: Number(headerRowCount),
        totalRows: Number(totalsRowCount),
      });
  }
}

/** A what-if table has no formula in the file. It follows the row above it and the column to its left. */
function whatIfText(ref?: string): string {
  const area = areaOf(ref);
  if (!area || area.top === 0 || area.left === 0) return "";
  const [top, left] = [area.top - 1, area.left - 1];
  return `TABLE(${rangeOf({ ...area, top, left, bottom: top })},${rangeOf({ ...area, left, right: left })})`;
}

export interface Watcher {
  row?(grid: Grid, row: StoredRow): void;
  column?(grid: Grid, attributes: Record<string, string>): void;
}

/** All of a workbook's values and formulas. A formula with no real result is `stale`. */
export async function loadBook(workbook: Workbook, watcher: Watcher = {}): Promise<Book> {
  const book = emptyBook(
    workbook.sheets.map(({ name }) => name),
    workbook.from1904,
  );
  for (const each of childrenOf(child(workbook.root, "definedNames"))) {
    const { name = "", localSheetId } = each.attributes;
    book.names.set(`${localSheetId ? `${localSheetId}!` : ""}${name.toLowerCase()}`, textOf(each));
  }
  let arrayCells = 0;
  for (const grid of book.grids) {
    const part = workbook.sheets[grid.index]?.part ?? "";
    const shared = new Map<string | undefined, Formula>();
    grid.hasFilter = book.names.has(`${grid.index}!_xlnm._filterdatabase`);

    function add(row: number, cell: StoredCell): void {
      const { column, formula: element, attributes } = cell;
      const value = plainValue(cell.value);
      const owner = grid.at(row, column);
      if (owner instanceof Formula && owner.array) {
        const line = owner.array.values[row - owner.row] ?? [];
        line[column - owner.column] = value;
        owner.array.values[row - owner.row] = line;
        return;
      }
      if (!element) {
        if (value !== undefined) grid.set(row, column, value);
        return;
      }
      const { t: type, si, ref } = element.attributes;
      // A copy, since a piece of the XML would keep all of it in memory.
      const text = type === "dataTable" ? whatIfText(ref) : Buffer.from(unescaped(textOf(element))).toString();
      const formula = new Formula(grid, row, column, text || (shared.get(si) ?? ""));
      if (type === "shared" && text) shared.set(si, formula);
      formula.value = value;
      formula.state = lacksResult(workbook, cell) ? "stale" : "known";
      const stated = type === "array" || type === "dataTable" ? (areaOf(ref) ?? formula.area) : undefined;
      if (stated) {
        const isSound = stated.top === row && stated.left === column && arrayCells + sizeOf(stated) <= MOST_ARRAY_CELLS;
        if (isSound) arrayCells += sizeOf(stated) - 1;
        formula.array = {
          area: isSound ? stated : cellArea(row, column),
          isDynamic: attributes.cm !== undefined,
          values: [],
        };
      }
      const { bottom, right } = formula.area;
      for (let y = row; y <= bottom; y++) for (let x = column; x <= right; x++) grid.set(y, x, formula);
      book.formulas.push(formula);
    }

    for await (const rows of storedRows(workbook, part, (attributes) => watcher.column?.(grid, attributes)))
      for (const row of rows) {
        if (row.isHidden) grid.hiddenRows.add(row.index);
        for (const cell of row.cells) add(row.index, cell);
        watcher.row?.(grid, row);
      }
    await addTables(workbook, part, book, grid);
  }
  return book;
}
