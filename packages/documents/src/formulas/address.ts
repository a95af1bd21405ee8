export const MOST_COLUMNS = 16_384;
export const MOST_ROWS = 1_048_576;

/** A rectangle of cells. Rows and columns count from 0, and both ends are included. */
export interface CellArea {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** The column of a reference such as `AB12`, or -1 for none. */
export function columnOf(reference = ""): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

export const addressOf = (row: number, column: number): string => `${columnName(column)}${row + 1}`;

export const cellArea = (row: number, column: number): CellArea => ({
  top: row,
  left: column,
  bottom: row,
  right: column,
});

export const sizeOf = ({ top, left, bottom, right }: CellArea): number => (bottom - top + 1) * (right - left + 1);

export const overlaps = (a: CellArea, b: CellArea): boolean =>
  a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;

export function rangeOf(area: CellArea): string {
  const start = addressOf(area.top, area.left);
  return sizeOf(area) === 1 ? start : `${start}:${addressOf(area.bottom, area.right)}`;
}

const RANGE = /^\$?([A-Z]{1,3})?\$?(\d+)?(?::\$?([A-Z]{1,3})?\$?(\d+)?)?$/i;

/** The cells of `B2`, `$B$2:C9`, `B:C` or `2:9`, or nothing if it is none of these or lies off the sheet. */
export function areaOf(range = ""): CellArea | undefined {
  const [, column, row, lastColumn, lastRow] = RANGE.exec(range) ?? [];
  const isWhole = range.includes(":") ? (column || row) && !column === !lastColumn && !row === !lastRow : column && row;
  if (!isWhole) return undefined;
  const rows = row ? [Number(row) - 1, Number(lastRow ?? row) - 1] : [0, MOST_ROWS - 1];
  const columns = column ? [columnOf(column), columnOf(lastColumn ?? column)] : [0, MOST_COLUMNS - 1];
  const area = {
    top: Math.min(...rows),
    left: Math.min(...columns),
    bottom: Math.max(...rows),
    right: Math.max(...columns),
  };
  return area.top >= 0 && area.bottom < MOST_ROWS && area.right < MOST_COLUMNS ? area : undefined;
}

export const quotedSheet = (name: string): string => `'${name.replaceAll("'", "''")}'`;

/** Such as `Costs!B2`, with quotes only where the name needs them. */
export const inSheet = (name: string, range: string): string =>
  `${/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : quotedSheet(name)}!${range}`;
