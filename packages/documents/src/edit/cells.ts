// `edit_document` with `cells`: sets cells of an xlsx file, and stores the new values of the formulas that follow.
import { clip } from "@lyra/platform";
import { fileKind } from "@lyra/platform/file-kind";
import { areaOf, type CellArea, MOST_COLUMNS, MOST_ROWS, rangeOf } from "../formulas/address.ts";
import { type Book, compareFormulas, Formula, type Grid, type Value } from "../formulas/book.ts";
import { calculate, type Outcome } from "../formulas/calculate.ts";
import type { Reference } from "../formulas/references.ts";
import { Refusal } from "../parser/protocol.ts";
import { cellOf, cellText } from "../read/cell.ts";
import { isTimeFormat, numberFormat } from "../read/number-formats.ts";
import { openPackage, targetsOf } from "../read/package.ts";
import { chosenSheets } from "../read/part.ts";
import { loadBook } from "../read/xlsx-book.ts";
import { openWorkbook, type Workbook } from "../read/xlsx-workbook.ts";
import { badCells } from "../write/cells.ts";
import {
  calculatedContent,
  formulaElement,
  formulaNotes,
  givesDate,
  placeOf,
  putCell,
  storedContent,
} from "../write/xlsx-cells.ts";
import { type CellEdit, checkEdits } from "./cell-guards.ts";
import { CellStyles } from "./cell-styles.ts";
import { chartsOf, withCurrentValues } from "./chart-caches.ts";
import type { Change, Edits, Patched } from "./patchers.ts";
import { rewriteZip } from "./rewrite-zip.ts";
import { type CellPatch, patchedSheet, type SheetPatch } from "./sheet-xml.ts";
import { WorkbookParts } from "./workbook-parts.ts";

const MOST_CELLS = 100_000;
const MOST_FOLLOWING = 40;
// Excel's own formats, which follow the reader's region, and the widths that they need.
const DAY = { format: 14, width: 12 };
const MOMENT = { format: 22, width: 18 };

async function workbookOf(bytes: Buffer): Promise<Workbook> {
  const kind = fileKind(bytes);
  const zip = kind === "zip" || kind === "zipped document" ? await openPackage(bytes) : undefined;
  const main = zip && [...targetsOf(await zip.relations(""), "officeDocument"), "xl/workbook.xml"].find(zip.has);
  const workbook = zip && main && !main.endsWith(".bin") ? await openWorkbook(zip, main) : undefined;
  if (workbook?.root.name === "workbook") return workbook;
  const cause = kind === "old office" ? "is locked with a password, or is an old .xls" : "is no .xlsx workbook inside";
  throw new Refusal("not_text", `${cause}. Save a plain .xlsx copy in a spreadsheet program.`);
}

/** The cells that would differ. Of two blocks that set one cell, the later counts. */
function editsOf(workbook: Workbook, book: Book, styles: CellStyles, blocks: Edits["cells"]): CellEdit[] {
  const edits = new Map<string, CellEdit>();
  for (const { sheet, at, rows } of blocks) {
    const [, named, address] = /^(?:'?(.+?)'?!)?(.*)$/s.exec(at.normalize("NFKC").trim()) ?? [];
    const name = sheet || named?.replaceAll("''", "'") || workbook.sheets.find(({ isHidden }) => !isHidden)?.name;
    const [grid] = chosenSheets({ sheet: name, facts: {} }, book.grids);
    const start = /^\$?[A-Z]+\$?\d+(:|$)/i.test(address ?? "") ? areaOf(address) : undefined;
    if (!grid || !start) throw badCells(`at is "${clip(at, 40)}". Give the block's first cell, such as C2.`);
    if (named && chosenSheets({ sheet: named.replaceAll("''", "'"), facts: {} }, book.grids)[0] !== grid)
      throw badCells(`at and sheet name two sheets, ${named} and ${grid.name}. Give one.`);
    rows.forEach((cells, y) => {
      for (const [x, cell] of cells.entries()) {
        const [row, column] = [start.top + y, start.left + x];
        if (row >= MOST_ROWS || column >= MOST_COLUMNS)
          throw badCells(`The block at ${at} runs off the sheet. Start it earlier.`);
        edits.set(placeOf(grid, row, column), {
          grid,
          row,
          column,
          cell,
          style: styles.forNew(grid, row, column, cell),
        });
        if (edits.size > MOST_CELLS)
          throw new Refusal("too_large", "would change in over 100,000 cells. Change fewer at a time.");
      }
    });
  }
  return [...edits.values()].filter(
    ({ grid, row, column, cell }) => grid.at(row, column) !== (cell === "" ? undefined : (cell ?? undefined)),
  );
}

const resultsOf = ({ state, value, array }: Outcome): string =>
  JSON.stringify(
    state === "known" && [
      value,
      array && rangeOf(array.area),
      array?.values.flat().slice(array.values[0]?.[0] === undefined ? 0 : 1),
    ],
  );

/** Gathers the patches of each sheet, and what they mean to a person. */
class Revision {
  readonly sheets = new Map<Grid, SheetPatch>();
  readonly parts: WorkbookParts;
  private readonly workbook: Workbook;
  private readonly book: Book;
  private readonly styles: CellStyles;

  constructor(workbook: Workbook, book: Book, styles: CellStyles) {
    this.workbook = workbook;
    this.book = book;
    this.styles = styles;
    this.parts = new WorkbookParts(workbook);
  }

  private sheet(grid: Grid): SheetPatch {
    if (!this.sheets.has(grid)) this.sheets.set(grid, { cells: new Map(), widths: new Map() });
    return this.sheets.get(grid) as SheetPatch;
  }

  patch(grid: Grid, row: number, column: number, patch: CellPatch): void {
    const { cells } = this.sheet(grid);
    const line = cells.get(row) ?? new Map<number, CellPatch>();
    cells.set(row, line.set(column, { ...line.get(column), ...patch }));
  }

  /** Gives the cells of an area what the book now has there. */
  storeValues(grid: Grid, { top, left, bottom, right }: CellArea): void {
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) {
        const toContent = grid.at(row, column) instanceof Formula ? calculatedContent : storedContent;
        this.patch(grid, row, column, { content: toContent(grid.valueAt(row, column)) });
      }
  }

  async storeFormula(formula: Formula): Promise<void> {
    const metadata = formula.array?.isDynamic ? await this.parts.arrayMetadata() : undefined;
    this.patch(formula.grid, formula.row, formula.column, { formula: formulaElement(formula), metadata });
  }

  /** Text is quoted where it could be taken for a number or a formula. */
  shown(value: Value | undefined, format = this.workbook.styles[0]?.format): string {
    const isMistakable = typeof value === "string" && /^[="\s]|\s$|^[-+\d.,:/ ]+$|^(true|false)$|\n/i.test(value);
    return isMistakable ? JSON.stringify(value) : cellText(cellOf(value ?? "", format));
  }

  shownCell(grid: Grid, row: number, column: number, format = this.styles.formatAt(grid, row, column)): string {
    const cell = grid.at(row, column);
    const value = this.shown(grid.valueAt(row, column), format);
    if (!(cell instanceof Formula)) return value;
    const text = `=${cell.text.replace(/_xl(fn|ws|pm)\./g, "")}${cell.array?.values[1] || cell.array?.values[0]?.[1] !== undefined ? ` [${rangeOf(cell.area)}]` : ""}`;
    return cell.state === "known" ? `${value} (${text})` : text;
  }

  /** Stores an edited cell, and gives it as a person will see it. Only a date changes a format, if it must. */
  async store({ grid, row, column, cell, style }: CellEdit): Promise<string> {
    const now = grid.at(row, column);
    const value = grid.valueAt(row, column);
    const { code = 0, format } = this.workbook.styles[style] ?? {};
    const isFormula = now instanceof Formula && now.row === row && now.column === column;
    const isDate = isFormula
      ? /^(0|general)$/i.test(String(code)) &&
        typeof value === "number" &&
        givesDate(this.book, now, (...place) => this.styles.isDateAt(...place))
      : typeof cell === "object" && cell !== null;
    const look = isDate && !isTimeFormat(code) ? (Number.isInteger(value) ? DAY : MOMENT) : undefined;
    const dated = look && (await this.parts.styleWithFormat(style, look.format));
    if (look && dated === undefined && !isFormula)
      throw badCells(
        `${placeOf(grid, row, column)} cannot show a date, since the workbook lacks the cell's style. Give it as text.`,
      );
    if (look && !this.styles.hasWidth(grid, column)) this.sheet(grid).widths.set(column, look.width);
    this.patch(grid, row, column, { formula: "", style: dated ?? (style || undefined) });
    this.storeValues(grid, now instanceof Formula ? now.area : { top: row, left: column, bottom: row, right: column });
    if (isFormula) await this.storeFormula(now);
    return this.shownCell(
      grid,
      row,
      column,
      look && dated ? await numberFormat(look.format, this.book.from1904) : (format ?? ((number) => number)),
    );
  }
}

export async function patchCells(bytes: Buffer, blocks: Edits["cells"]): Promise<Patched> {
  const workbook = await workbookOf(bytes);
  const styles = new CellStyles(workbook);
  const book = await loadBook(workbook, styles);
  const edits = editsOf(workbook, book, styles, blocks);
  const notes: string[] = [];
  for (const [grid, ofSheet] of Map.groupBy(edits, (edit) => edit.grid))
    notes.push(...(await checkEdits(workbook, book, grid, ofSheet)));

  const revision = new Revision(workbook, book, styles);
  const shownBefore = edits.map(({ grid, row, column }) => revision.shownCell(grid, row, column));
  const replaced = new Set(
    edits.map(({ grid, row, column }) => grid.at(row, column)).filter((cell) => cell instanceof Formula),
  );
  const changed: Reference[] = [...replaced].map(({ grid, area }) => ({ grid, area }));
  for (const { grid, area } of replaced) grid.forEach(area, (_, row, column) => grid.set(row, column, undefined));
  book.formulas = book.formulas.filter((formula) => !replaced.has(formula));
  for (const { grid, row, column, cell } of edits) {
    putCell(book, grid, row, column, cell);
    changed.push({ grid, area: { top: row, left: column, bottom: row, right: column } });
  }
  book.formulas.sort(compareFormulas);
  const written = book.formulas.filter(({ isNew }) => isNew);
  const before = await calculate(book, written, changed);
  const calculated = [...before.keys()].sort(compareFormulas);

  for (const { grid, area } of replaced) revision.storeValues(grid, area);
  const changes: Change[] = [];
  for (const [index, edit] of edits.entries())
    changes.push({
      place: placeOf(edit.grid, edit.row, edit.column),
      before: shownBefore[index] ?? "",
      after: await revision.store(edit),
    });
  // The copies of a shared formula have no text but that of the first.
  for (const formula of book.formulas)
    if (formula.source instanceof Formula && replaced.has(formula.source)) await revision.storeFormula(formula);
  const following = calculated.filter(
    (formula) => !formula.isNew && resultsOf(before.get(formula) as Outcome) !== resultsOf(formula),
  );
  for (const formula of following) {
    const old = before.get(formula)?.array?.area;
    revision.storeValues(formula.grid, formula.area);
    if (!old || rangeOf(old) === rangeOf(formula.area)) continue;
    revision.storeValues(formula.grid, old);
    await revision.storeFormula(formula);
  }
  // A stand-in 0 would pass for a result.
  const unknown = calculated.filter(({ state }) => state !== "known");
  for (const { grid, area } of unknown) revision.storeValues(grid, area);

  const { parts } = revision;
  if (replaced.size > 0) await parts.dropCalculationOrder();
  if (unknown.length > 0) await parts.calculateOnOpening();
  for (const chart of await chartsOf(workbook))
    await parts.edit(chart, (xml) => withCurrentValues(xml, book, styles, revision.sheets));
  for (const [grid, patch] of revision.sheets) {
    const part = workbook.sheets[grid.index]?.part ?? "";
    parts.changed.set(part, patchedSheet(workbook.zip.chunks(part), patch));
  }
  // Totals mostly stand first or last.
  const listed =
    following.length > MOST_FOLLOWING
      ? following.toSpliced(MOST_FOLLOWING / 2, following.length - MOST_FOLLOWING)
      : following;
  const changeOf = (formula: Formula): Change => {
    const { grid, row, column } = formula;
    const shown = ({ state, value }: Outcome): string =>
      state === "known" ? revision.shown(value, styles.formatAt(grid, row, column)) : "?";
    return { place: placeOf(grid, row, column), before: shown(before.get(formula) as Outcome), after: shown(formula) };
  };
  return {
    bytes: await rewriteZip(bytes, parts.changed),
    changes,
    following: { changes: listed.map(changeOf), count: following.length },
    notes: [...new Set(notes), ...formulaNotes([...new Set([...written, ...following, ...unknown])])],
  };
}
