// A sheet's cells as the values of a table, and what a table cannot show of them.
import { addressOf, columnName } from "../formulas/address.ts";
import type { ShownCell } from "../read/cell.ts";
import { CONDITIONS_LABEL, conditionalFormatTexts } from "../read/conditional-formats.ts";
import { filledRows, type Sheet } from "../read/sheet.ts";
import type { TableValue } from "./column.ts";

const MOST_NAMED = 10;

/** `isOneOfSeveral` says that nobody chose it. */
export function sheetRows(
  sheet: Sheet,
  isOneOfSeveral: boolean,
): {
  batches: AsyncGenerator<TableValue[][]>;
  notes(names: Map<number, string>): string[];
} {
  const hidden: string[] = [];
  const struck: string[] = [];
  const unknown: string[] = [];
  const units = new Map<number, Map<string, string>>();

  function notedValue({ value, text, isStruck, isUnknown }: ShownCell, row: number, column: number): TableValue {
    if (isStruck) struck.push(addressOf(row, column));
    if (isUnknown) unknown.push(addressOf(row, column));
    if (typeof value !== "number") return value;
    const unit = text.replace(/\[(Hidden|White text).*|\]\(.*|[-−\d\s.,'()[\]~%/]/g, "");
    const known = units.get(column) ?? new Map<string, string>();
    if (unit && !known.has(unit)) units.set(column, known.set(unit, addressOf(row, column)));
    return value;
  }

  async function* batches(): AsyncGenerator<TableValue[][]> {
    for await (const rows of filledRows(sheet))
      yield rows.map(({ index, cells, isHidden }) => {
        if (isHidden) hidden.push(String(index + 1));
        return Array.from(cells, (cell = "", column) => {
          const value = typeof cell === "object" ? notedValue(cell, index, column) : cell;
          // To 15 digits, as the sheet shows it.
          return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(15)) : value;
        });
      });
  }

  function notes(names: Map<number, string>): string[] {
    const listed = (what: string, list: string[]): string[] =>
      list.length > 0
        ? [
            `${what}: ${list.slice(0, MOST_NAMED).join(", ")}${list.length > MOST_NAMED ? ` and ${list.length - MOST_NAMED} more` : ""}.`,
          ]
        : [];
    const nameOf = (column: number): string => names.get(column) ?? columnName(column);
    return [
      ...(isOneOfSeveral ? [`This is the sheet ${sheet.name}. Give sheet for another.`] : []),
      ...[...units].flatMap(([column, found]) =>
        found.size === 1
          ? `${nameOf(column)} is in ${[...found.keys()]}.`
          : listed(
              `${nameOf(column)} mixes units, which read_document shows for each cell`,
              [...found].map(([unit, first]) => `${unit} (first in ${first})`),
            ),
      ),
      ...listed("Hidden rows of the sheet are included", hidden),
      ...listed(
        "Hidden columns are included",
        [...sheet.hiddenColumns].filter((column) => names.has(column)).map(nameOf),
      ),
      ...listed("Struck-out numbers and dates are included", struck),
      ...listed("Formulas with no result are given as text", unknown),
      ...listed(CONDITIONS_LABEL, conditionalFormatTexts(sheet.conditions)),
    ];
  }
  return { batches: batches(), notes };
}
