// IronCalc, as WebAssembly. It is given a few formulas at a time, and only the cells that they read.
import { setFlagsFromString } from "node:v8";
import { initSync, Model } from "@ironcalc/wasm";
import { isMemoryShort } from "../parser/memory.ts";
import { wasmModule } from "../wasm.ts";
import {
  addressOf,
  type CellArea,
  MOST_COLUMNS,
  MOST_ROWS,
  overlaps,
  quotedSheet,
  rangeOf,
  sizeOf,
} from "./address.ts";
import { type Book, Formula, type Grid, type Value } from "./book.ts";
import { withoutResidue } from "./corrections.ts";
import { type Engine, type EngineText, engineText } from "./engine-text.ts";

const MOST_CELLS = 300_000;
// The engine looks through all formulas of a sheet for each new one.
const FORMULAS_A_MODEL = 1000;
const LARGEST_RESIDUE = 1e-4;
const [NUMBER, BOOLEAN, ERROR] = [1, 4, 16];
// The engine gives #VALUE!, #NUM! and #NAME? also for what it merely lacks.
const SURE_ERRORS = /^#(DIV\/0!|N\/A|REF!)$/;
const WHOLE_SHEET: CellArea = { top: 0, left: 0, bottom: MOST_ROWS - 1, right: MOST_COLUMNS - 1 };

/** A formula's values by row and column, or nothing if it could not be calculated. */
export type Result = Value[][] | undefined;

let isStarted = false;
let isBroken = false;
// The engine keeps the memory of its largest model, and uses it again.
let mostGiven = 0;
const functions = new Map<string, boolean>();

/**
 * V8 takes 120 MB and seconds of a core to optimise the engine's largest functions, so it is never optimised. A module
 * keeps the tiering that it was compiled with, and the others are still optimised where they run for long.
 */
function startEngine(): void {
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
  initSync({ module: wasmModule("@ironcalc/wasm/wasm_bg.wasm") as never });
  setFlagsFromString("--wasm-dynamic-tiering");
  isStarted = true;
}

function newModel(): Model {
  if (!isStarted) startEngine();
  const model = new Model("book", "en", "UTC", "en");
  model.pauseEvaluation();
  return model;
}

/** IFERROR would hide that a function is missing. The engine spells in capitals only those that it has. */
function knows(name: string): boolean {
  if (!functions.has(name)) {
    const model = newModel();
    model.setUserInput(0, 1, 1, `=${name.toLowerCase()}(1)`);
    functions.set(name, model.getCellContent(0, 1, 1).startsWith(`=${name}`) || name === "LAMBDA");
    model.free();
  }
  return functions.get(name) as boolean;
}

const inputOf = (value: Value): string =>
  typeof value === "string" ? `'${value}` : typeof value === "object" ? value.error : String(value).toUpperCase();

/** Excel joins a number to text with 15 digits, and the engine with 17. */
const withExcelDigits = (text: string): string =>
  text.replace(/(?<![\d.])(?=[\d.]{17})\d+\.\d+/g, (digits) =>
    String(Number(digits)) === digits ? String(Number(Number(digits).toPrecision(15))) : digits,
  );

/** One model of the engine's, with the sheets of a workbook and a second sheet for each to read results from. */
class Batch {
  readonly formulas = new Set<Formula>();
  cells = 0;
  private isFull = false;
  private readonly book: Book;
  private readonly model = newModel();
  private readonly given = new Set<string | number>();
  private readonly engine: Engine;
  private readonly texts = new Map<Formula, EngineText>();
  private readonly mirrors = new Map<Grid, number>();

  constructor(book: Book, isOpaque: boolean) {
    this.book = book;
    // The engine loses the quotes of a name such as P&L, and only INDIRECT needs the real names.
    const nameOf = ({ name, index }: Grid): string => (isOpaque ? name : `Sheet ${index}`);
    this.engine = { knows, nameOf, keys: new Map() };
    for (const grid of book.grids) {
      if (grid.index > 0) this.model.newSheet();
      this.model.renameSheet(grid.index, nameOf(grid));
    }
  }

  /** Gives the engine the values of an area. False if one is not to be had, or they are too many. */
  give(grid: Grid, area: CellArea): boolean {
    const key = `${grid.index}!${rangeOf(area)}`;
    if (this.given.has(key)) return true;
    let filled = 0;
    if (sizeOf(area) > MOST_CELLS) grid.forEach(area, () => filled++);
    if (filled > MOST_CELLS) return false;
    let isWhole = true;
    grid.forEach(area, (cell, row, column) => {
      const place = (grid.index * MOST_COLUMNS + column) * MOST_ROWS + row;
      if (!isWhole || this.given.has(place) || (cell instanceof Formula && this.formulas.has(cell))) return;
      const value = grid.valueAt(row, column);
      isWhole = value !== undefined && this.cells < MOST_CELLS && !this.isFull;
      if (value === undefined || !isWhole) return;
      this.given.add(place);
      this.model.setUserInput(grid.index, row + 1, column + 1, inputOf(value));
      if (++this.cells % 1000 > 0) return;
      this.model.flushSendQueue();
      this.isFull = this.cells > mostGiven && isMemoryShort();
      if (!this.isFull) mostGiven = Math.max(mostGiven, this.cells);
    });
    if (isWhole && sizeOf(area) > 1) this.given.add(key);
    return isWhole;
  }

  add(formula: Formula): boolean {
    const { grid, row, column, array, area } = formula;
    const prepared = engineText(this.book, formula, this.engine);
    if (!prepared?.references.every((each) => this.give(each.grid, each.area))) return false;
    const place = [grid.index, row + 1, column + 1] as const;
    if (!array || array.isDynamic) this.model.setUserInput(...place, prepared.text);
    else this.model.setUserArrayFormula(...place, area.right - column + 1, area.bottom - row + 1, prepared.text);
    this.formulas.add(formula);
    this.texts.set(formula, prepared);
    this.mirror(grid, row, column);
    return true;
  }

  /** The engine gives out a number only as it would show it, so a cell of the second sheet spells it in full. */
  private mirror(grid: Grid, row: number, column: number): void {
    if (!this.mirrors.has(grid)) {
      this.model.newSheet();
      this.mirrors.set(grid, this.book.grids.length + this.mirrors.size);
    }
    const text = `=${quotedSheet(this.engine.nameOf(grid))}!${addressOf(row, column)}&""`;
    this.model.setUserInput(this.mirrors.get(grid) as number, row + 1, column + 1, text);
  }

  private valueAt(formula: Formula, row: number, column: number): Value | undefined {
    const { grid } = formula;
    const type = this.model.getCellType(grid.index, row + 1, column + 1);
    const text = this.model.getFormattedCellValue(this.mirrors.get(grid) as number, row + 1, column + 1);
    if (type === ERROR) return SURE_ERRORS.test(text) ? { error: text } : undefined;
    if (type === NUMBER) return Number.isFinite(Number(text)) ? Number(text) : undefined;
    return type === BOOLEAN ? text === "TRUE" : this.texts.get(formula)?.joinsArray ? withExcelDigits(text) : text;
  }

  private sizeOf({ grid, row, column }: Formula): [width: number, height: number] {
    const structure = this.model.getCellArrayStructure(grid.index, row + 1, column + 1);
    if (typeof structure === "string") return [1, 1];
    return "DynamicAnchor" in structure
      ? structure.DynamicAnchor
      : "ArrayAnchor" in structure
        ? structure.ArrayAnchor
        : [1, 1];
  }

  results(): Map<Formula, Result> {
    const results = this.evaluated();
    let hasResidue = false;
    for (const [formula, { text, lastTerm }] of this.texts) {
      const value = results.get(formula)?.[0]?.[0];
      if (!lastTerm || typeof value !== "number" || value === 0 || Math.abs(value) > LARGEST_RESIDUE) continue;
      const exact = `=${withoutResidue(text.slice(1), lastTerm)}`;
      this.model.setUserInput(formula.grid.index, formula.row + 1, formula.column + 1, exact);
      hasResidue = true;
    }
    return hasResidue ? this.evaluated() : results;
  }

  private evaluated(): Map<Formula, Result> {
    this.model.evaluate();
    const results = new Map<Formula, Result>();
    for (const formula of this.formulas) {
      const { grid, row, column } = formula;
      const [width, height] = this.sizeOf(formula);
      const map = <Item>(each: (row: number, column: number) => Item): Item[][] =>
        Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => each(row + y, column + x)));
      if (width * height > 1) {
        // In a plain formula, Excel would have taken one item of a range.
        if (!(formula.array || formula.isNew) || width * height > MOST_CELLS / 3) continue;
        map((y, x) => this.mirror(grid, y, x));
        this.model.evaluate();
      }
      const values = map((y, x) => this.valueAt(formula, y, x));
      if (!values.some((line) => line.includes(undefined))) results.set(formula, values as Value[][]);
    }
    this.dropUnfounded(results);
    return results;
  }

  /** IFERROR or COUNT makes a value of an error that counts as no result. */
  private dropUnfounded(results: Map<Formula, Result>): void {
    const failed = [...this.formulas].filter((formula) => !results.has(formula));
    for (const { grid, area } of failed)
      for (const formula of results.keys())
        if (this.texts.get(formula)?.references.some((input) => input.grid === grid && overlaps(input.area, area))) {
          results.delete(formula);
          failed.push(formula);
        }
  }

  close(): void {
    // Freeing a model after a crash crashes again, and would do so when it is collected.
    if (isBroken) (this.model as unknown as { __destroy_into_raw(): void }).__destroy_into_raw();
    else this.model.free();
  }
}

export interface Calculation {
  /** They may read any cell, and each other in any order. */
  isOpaque: boolean;
  deadline: number;
  settle(formula: Formula, result: Result): void;
}

/** Calculates formulas that are in the order of their places, and read only those before them or with a value. */
export function evaluate(book: Book, formulas: Formula[], { isOpaque, deadline, settle }: Calculation): void {
  for (let next = 0; next < formulas.length; ) {
    const start = next;
    let results = new Map<Formula, Result>();
    let batch: Batch | undefined;
    try {
      if (isBroken || Date.now() > deadline || (isOpaque && formulas.length > 5 * FORMULAS_A_MODEL)) throw new Error();
      batch = new Batch(book, isOpaque);
      if (isOpaque) for (const formula of formulas) batch.formulas.add(formula);
      if (isOpaque && !book.grids.every((grid) => batch?.give(grid, WHOLE_SHEET))) throw new Error();
      // A large table to look things up in is worth keeping for more formulas.
      while (next < formulas.length && (isOpaque || next - start < Math.max(FORMULAS_A_MODEL, batch.cells / 20)))
        if (!batch.add(formulas[next++] as Formula) && isOpaque) throw new Error();
      results = batch.results();
    } catch (error) {
      // Its stack is small, and once it has overflowed, the engine is of no use until its process ends.
      isBroken ||= /RuntimeError|RangeError/.test(String((error as Error).name));
      next = formulas.length;
    } finally {
      batch?.close();
    }
    for (const formula of formulas.slice(start, next)) settle(formula, results.get(formula));
  }
}
