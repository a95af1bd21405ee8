import { link } from "@lyra/platform/markdown";
import { areaOf, MOST_COLUMNS, rangeOf, sizeOf } from "../formulas/address.ts";
import { type Book, Formula } from "../formulas/book.ts";
import {
  type Cell,
  cellOf,
  cellText,
  dateText,
  inCellFont,
  richText,
  shownCell,
  timeCell,
  unknownCell,
} from "./cell.ts";
import { type Package, targetsOf } from "./package.ts";
import { chosenSheets, type Parts, type Picture, type Reading } from "./part.ts";
import { commentText, marginText, type Row, type Sheet, sheetParts } from "./sheet.ts";
import { child, childrenOf, type Element, findAll, textOf } from "./tree.ts";
import { xlsxConditions } from "./xlsx-conditions.ts";
import { cellPictures, drawingText } from "./xlsx-pictures.ts";
import {
  afterCells,
  isTrue,
  lacksResult,
  openWorkbook,
  plainValue,
  type StoredCell,
  type StoredRow,
  storedRows,
  storedText,
  type Workbook,
} from "./xlsx-workbook.ts";

// The start of a long sheet should not wait for all of its formulas.
const FORMULAS_AHEAD = 5000;

/** Calculates formulas that have no result, as the reading reaches them. The whole workbook is loaded for the first. */
function calculator(workbook: Workbook): { book?: Book; reach(sheet: number, rows: StoredRow[]): Promise<void> } {
  return {
    async reach(sheet, rows) {
      for (const { index, cells } of rows)
        for (const cell of cells) {
          if (!lacksResult(workbook, cell)) continue;
          const isFirst = !this.book;
          this.book ??= await (await import("./xlsx-book.ts")).loadBook(workbook);
          const { formulas, grids } = this.book;
          const formula = grids[sheet]?.at(index, cell.column);
          if (!(formula instanceof Formula) || formula.state !== "stale") continue;
          const start = formulas.indexOf(formula);
          // Arrays may fill cells that others read.
          const arrays = isFirst ? formulas.filter(({ array }) => array?.isDynamic) : [];
          const { calculate } = await import("../formulas/calculate.ts");
          await calculate(this.book, [formula, ...arrays, ...formulas.slice(start, start + FORMULAS_AHEAD)]);
        }
    },
  };
}

function storedCell({ styles }: Workbook, { value, style, attributes }: StoredCell): Cell | undefined {
  if (value === undefined) return undefined;
  const { format, font } = styles[style] ?? {};
  if (Array.isArray(value)) return richText(value, font);
  if (attributes.t === "d" && typeof value === "number" && !format)
    return timeCell(dateText(new Date(Date.UTC(1899, 11, 30) + Math.round(value * 86_400_000)).toISOString()), value);
  return inCellFont(cellOf(value, format), font);
}

function calculatedCell(workbook: Workbook, formula: Formula, row: number, cell: StoredCell): Cell | undefined {
  const isFirst = cell.formula !== undefined;
  if (formula.state !== "known") return isFirst ? unknownCell(formula.text) : undefined;
  const { array } = formula;
  // The file has no cells for a result that is larger than it says.
  if (array && isFirst && sizeOf(array.area) > sizeOf(areaOf(cell.formula?.attributes.ref) ?? array.area)) {
    const lines = array.values.map((line) => line.map((value = "") => cellText(cellOf(value))).join(", "));
    return `${lines.join("\n")} [fills ${rangeOf(array.area)}]`;
  }
  return storedCell(workbook, { ...cell, value: formula.valueAt(row, cell.column) });
}

/** Comments, what lies over the cells, and what is printed at the top and foot of each page. */
async function besideCells(
  zip: Package,
  part: string,
  rest: Element,
  mark: (picture: Picture) => string,
): Promise<string[]> {
  const relations = await zip.relations(part);
  const blocks = findAll(await zip.xml(targetsOf(relations, "comments")[0]), "comment").map((comment) =>
    commentText(comment.attributes.ref ?? "", plainValue(storedText(child(comment, "text")))),
  );
  for (const drawing of targetsOf(relations, "drawing")) blocks.push(...(await drawingText(zip, drawing, mark)));
  for (const margin of childrenOf(child(rest, "headerFooter")))
    blocks.push(marginText(margin.name.endsWith("Header") ? "Header" : "Footer", textOf(margin)));
  return blocks;
}

export async function* readXlsx(zip: Package, main: string, reading: Reading): Parts {
  const workbook = await openWorkbook(zip, main);
  const pictureOf = await cellPictures(workbook);
  const calculation = calculator(workbook);

  for (const chosen of chosenSheets(reading, workbook.sheets)) {
    const { name, isHidden, part } = chosen;
    const index = workbook.sheets.indexOf(chosen);
    const mark = (picture: Picture): string => reading.picture({ ...picture, page: index + 1 });
    const rest = await afterCells(zip, part);
    const relations = await zip.relations(part);
    const links = new Map(
      findAll(rest, "hyperlink").map(({ attributes }) => [
        attributes.ref?.split(":")[0],
        relations.get(attributes[":id"] ?? "")?.target,
      ]),
    );
    const hiddenColumns = new Set<number>();

    function onColumn({ hidden, width, min, max }: Record<string, string>): void {
      if (!isTrue(hidden) && Number(width ?? 1) !== 0) return;
      for (let column = Math.max(Number(min), 1); column <= Math.min(Number(max), MOST_COLUMNS); column++)
        hiddenColumns.add(column - 1);
    }

    function shown(row: number, stored: StoredCell): Cell | undefined {
      const picture = pictureOf(stored);
      if (picture) return typeof picture === "string" ? picture : mark(picture);
      const formula = calculation.book?.grids[index]?.at(row, stored.column);
      const isCalculated = formula instanceof Formula && (formula.array || lacksResult(workbook, stored));
      const cell = isCalculated ? calculatedCell(workbook, formula, row, stored) : storedCell(workbook, stored);
      const target = links.size > 0 && links.get(stored.attributes.r ?? "");
      return target && cell !== undefined ? { ...shownCell(cell), text: link(cellText(cell), target) } : cell;
    }

    async function* rows(): AsyncGenerator<Row[]> {
      if (!zip.has(part)) return yield [{ index: 0, cells: ["[This sheet is missing from the file.]"] }];
      for await (const batch of storedRows(workbook, part, onColumn)) {
        await calculation.reach(index, batch);
        yield batch.map((row) => {
          const cells: Cell[] = [];
          for (const stored of row.cells) {
            const cell = shown(row.index, stored);
            if (cell !== undefined) cells[stored.column] = cell;
          }
          return { index: row.index, isHidden: row.isHidden, cells };
        });
      }
    }

    const merges = findAll(rest, "mergeCell").flatMap(({ attributes }) => areaOf(attributes.ref) ?? []);
    const sheet: Sheet = {
      name,
      isHidden,
      rows: rows(),
      hiddenColumns,
      merges,
      conditions: xlsxConditions(workbook, rest),
      more: () => besideCells(zip, part, rest, mark),
    };
    yield* sheetParts(sheet);
  }
}
