import type { Grid } from "../formulas/book.ts";
import { isTimeFormat, type NumberFormat } from "../read/number-formats.ts";
import type { Watcher } from "../read/xlsx-book.ts";
import { isTrue, type StoredRow, type Workbook } from "../read/xlsx-workbook.ts";
import type { CellInput } from "../write/cells.ts";

interface SheetStyles {
  /** By column and row. */
  cells: number[][];
  rows: Map<number, number>;
  columns: Record<string, string>[];
}

/** The style of each cell of a workbook, noted while it is loaded. */
export class CellStyles implements Watcher {
  private readonly workbook: Workbook;
  /** The cells that are being given a date. */
  private readonly dates = new Set<string>();
  private readonly sheets: SheetStyles[];

  constructor(workbook: Workbook) {
    this.workbook = workbook;
    this.sheets = workbook.sheets.map(() => ({ cells: [], rows: new Map(), columns: [] }));
  }

  private of(grid: Grid): SheetStyles {
    return this.sheets[grid.index] as SheetStyles;
  }

  private columnAt(grid: Grid, column: number): Record<string, string> | undefined {
    return this.of(grid).columns.find(({ min, max }) => Number(min) <= column + 1 && column < Number(max));
  }

  column(grid: Grid, attributes: Record<string, string>): void {
    this.of(grid).columns.push(attributes);
  }

  row(grid: Grid, { index, cells, attributes }: StoredRow): void {
    const sheet = this.of(grid);
    if (attributes.s && isTrue(attributes.customFormat)) sheet.rows.set(index, Number(attributes.s));
    for (const { column, style } of cells) {
      sheet.cells[column] ??= [];
      sheet.cells[column][index] = style;
    }
  }

  formatAt(grid: Grid, row: number, column: number): NumberFormat {
    return this.workbook.styles[this.of(grid).cells[column]?.[row] ?? 0]?.format;
  }

  isDateAt(grid: Grid, row: number, column: number): boolean {
    if (this.dates.has(`${grid.index} ${row} ${column}`)) return true;
    const code = this.workbook.styles[this.of(grid).cells[column]?.[row] ?? 0]?.code ?? 0;
    return (
      isTimeFormat(code) && (typeof code === "number" ? code !== 46 && (code < 18 || code > 21) : /[yd]/i.test(code))
    );
  }

  hasWidth(grid: Grid, column: number): boolean {
    return this.columnAt(grid, column) !== undefined;
  }

  /** A cell that is not there yet takes the style of its row or column, or goes on as the two above it, as in Excel. */
  forNew(grid: Grid, row: number, column: number, cell: CellInput): number {
    const { cells, rows } = this.of(grid);
    const above = cells[column] ?? [];
    const own = above[row] ?? rows.get(row) ?? (Number(this.columnAt(grid, column)?.style) || undefined);
    const isDate = typeof cell === "object" && cell !== null && "date" in cell;
    if (isDate) this.dates.add(`${grid.index} ${row} ${column}`);
    const fits = typeof cell !== "number" || !this.isDateAt(grid, row - 1, column);
    const goesOn = cell !== null && fits && above[row - 1] === above[row - 2];
    const style = own ?? (goesOn ? above[row - 1] : undefined) ?? 0;
    cells[column] = above;
    if (cell !== null) above[row] = style;
    return style;
  }
}
