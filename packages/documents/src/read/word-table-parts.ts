// Which parts of its table a cell lies in, by the names under which a table's style formats them.
import { child, countOf, type Element } from "./tree.ts";

const FLAGS = { firstRow: 0x20, lastRow: 0x40, firstColumn: 0x80, lastColumn: 0x100, noHBand: 0x200, noVBand: 0x400 };
// What Word takes for a table that does not say.
const USUAL_FLAGS = "04A0";
const WIDEST_BAND = 64;

export type TableParts = (row: number, column: number, columns: number) => string[];

/** Makes the function that gives a cell's parts, from the weakest to the strongest. */
export function tableParts(properties: Element | undefined, rows: number): TableParts {
  const stated = child(properties, "tblLook")?.attributes ?? {};
  const flags = Number.parseInt(stated.val ?? USUAL_FLAGS, 16);
  const [firstRow, lastRow, firstColumn, lastColumn, noHBand, noVBand] = Object.entries(FLAGS).map(([name, bit]) =>
    stated[name] ? /^(1|true|on)$/.test(stated[name]) : (flags & bit) > 0,
  );
  const sizeOf = (name: string): number => countOf(child(properties, name)?.attributes.val, WIDEST_BAND);
  const height = sizeOf("tblStyleRowBandSize");
  const width = sizeOf("tblStyleColBandSize");
  const band = (at: number, size: number): string => (Math.floor(at / size) % 2 ? "band2" : "band1");
  return (row, column, columns) => {
    const end = firstRow && row === 0 ? "n" : lastRow && row === rows - 1 ? "s" : "";
    const side = firstColumn && column === 0 ? "w" : lastColumn && column === columns - 1 ? "e" : "";
    const parts = ["wholeTable"];
    if (!noVBand && !side) parts.push(`${band(column - Number(firstColumn), width)}Vert`);
    if (!noHBand && !end) parts.push(`${band(row - Number(firstRow), height)}Horz`);
    if (side) parts.push(side === "w" ? "firstCol" : "lastCol");
    if (end) parts.push(end === "n" ? "firstRow" : "lastRow");
    if (end && side) parts.push(`${end}${side}Cell`);
    return parts;
  };
}
