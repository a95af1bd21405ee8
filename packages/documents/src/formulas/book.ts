// A workbook's values and formulas, as far as calculation needs them.
import { type CellArea, cellArea } from "./address.ts";
import { shifted, spelled, type Token, tokensOf } from "./syntax.ts";

/** A date is its serial number. */
export type Value = string | number | boolean | { error: string };

export class Formula {
  readonly grid: Grid;
  readonly row: number;
  readonly column: number;
  /** The text, or the formula that this one is a copy of. */
  readonly source: string | Formula;
  /** `stale` until it is calculated, and `unknown` if that failed. */
  state: "known" | "stale" | "unknown" = "stale";
  value: Value | undefined;
  /** Lyra is writing it, so it becomes an array if its result is one. */
  isNew = false;
  /** Set if it fills several cells, or may: a `dynamic` array takes the size of its result. */
  array: { area: CellArea; isDynamic: boolean; values: (Value | undefined)[][] } | undefined;

  constructor(grid: Grid, row: number, column: number, source: string | Formula) {
    this.grid = grid;
    this.row = row;
    this.column = column;
    this.source = source;
  }

  get tokens(): Token[] {
    const { source, row, column } = this;
    return typeof source === "string"
      ? tokensOf(source)
      : shifted(source.tokens, row - source.row, column - source.column);
  }

  get text(): string {
    return typeof this.source === "string" ? this.source : this.tokens.map(spelled).join("");
  }

  get area(): CellArea {
    return this.array?.area ?? cellArea(this.row, this.column);
  }

  valueAt(row: number, column: number): Value | undefined {
    if (this.state !== "known") return undefined;
    return row === this.row && column === this.column
      ? this.value
      : this.array?.values[row - this.row]?.[column - this.column];
  }
}

/** One sheet. An array's formula stands in each of its cells. */
export class Grid {
  readonly name: string;
  readonly index: number;
  readonly columns: (Value | Formula | undefined)[][] = [];
  /** The columns that may hold a formula. */
  readonly formulaColumns = new Set<number>();
  readonly hiddenRows = new Set<number>();
  hasFilter = false;

  constructor(name: string, index: number) {
    this.name = name;
    this.index = index;
  }

  at(row: number, column: number): Value | Formula | undefined {
    return this.columns[column]?.[row];
  }

  valueAt(row: number, column: number): Value | undefined {
    const cell = this.at(row, column);
    return cell instanceof Formula ? cell.valueAt(row, column) : cell;
  }

  set(row: number, column: number, cell: Value | Formula | undefined): void {
    this.columns[column] ??= [];
    this.columns[column][row] = cell;
    if (cell instanceof Formula) this.formulaColumns.add(column);
  }

  /** Visits the filled cells of an area, column by column. */
  forEach(area: CellArea, visit: (cell: Value | Formula, row: number, column: number) => void): void {
    for (let column = area.left; column <= area.right && column < this.columns.length; column++) {
      const cells = this.columns[column] ?? [];
      for (let row = area.top; row <= area.bottom && row < cells.length; row++) {
        const cell = cells[row];
        if (cell !== undefined) visit(cell, row, column);
      }
    }
  }
}

/** A range that Excel knows by a name and by the names of its columns. */
export interface Table {
  name: string;
  grid: Grid;
  area: CellArea;
  columns: string[];
  headerRows: number;
  totalRows: number;
}

export interface Book {
  grids: Grid[];
  /** In the order of sheets, rows and columns. */
  formulas: Formula[];
  /** Defined names in lower case. That of one sheet starts with the sheet's index and `!`. */
  names: Map<string, string>;
  tables: Table[];
  from1904: boolean;
}

export const emptyBook = (sheets: string[], from1904 = false): Book => ({
  grids: sheets.map((name, index) => new Grid(name, index)),
  formulas: [],
  names: new Map(),
  tables: [],
  from1904,
});

export const compareFormulas = (a: Formula, b: Formula): number =>
  a.grid.index - b.grid.index || a.row - b.row || a.column - b.column;
