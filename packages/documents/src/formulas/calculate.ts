// Finds the formulas that need a value, and the order in which the engine can give it.
import { type CellArea, cellArea, MOST_COLUMNS, MOST_ROWS, rangeOf, sizeOf } from "./address.ts";
import { type Book, compareFormulas, Formula, type Grid, type Value } from "./book.ts";
import type { Result } from "./engine.ts";
import { LONG_RANGE } from "./engine-text.ts";
import { type Inputs, inputsOf, type Reference } from "./references.ts";

// Half of what a job may take. Formulas that are left then count as unknown.
const MOST_MS = 30_000;
const SHARED_RANGE = 64;
const MOST_ROUNDS = 10;

/** A range is one node for all that read it, or a column of lookups would cost its length squared. */
type Node = Formula | Reference;

export type Outcome = Pick<Formula, "state" | "value" | "array">;

interface Visit {
  node: Node;
  inputs: Inputs;
  children: Node[];
  next: number;
}

/**
 * Calls `finish` for each root and all that it reads through formulas that are `followed`, inputs first. In a circle,
 * an input is not finished yet. It keeps its own stack, since a running balance is as deep as its sheet is long.
 */
function walk(
  book: Book,
  roots: Formula[],
  follows: (formula: Formula) => boolean,
  finish: (visit: Visit) => void,
): void {
  const seen = new Set<Node>();
  const ranges = new Map<string, Reference>();

  function addFormulas({ grid, area }: Reference, found: Node[]): void {
    for (const column of grid.formulaColumns) {
      if (column < area.left || column > area.right) continue;
      const cells = grid.columns[column] ?? [];
      for (let row = area.top; row <= area.bottom && row < cells.length; row++) {
        const cell = cells[row];
        if (cell instanceof Formula && follows(cell)) found.push(cell);
      }
    }
  }

  function start(node: Node): Visit {
    seen.add(node);
    const inputs = node instanceof Formula ? inputsOf(book, node) : { references: [], isOpaque: false };
    const children: Node[] = [];
    if (!(node instanceof Formula)) addFormulas(node, children);
    for (const reference of inputs.references) {
      if (sizeOf(reference.area) <= SHARED_RANGE) addFormulas(reference, children);
      else {
        const key = `${reference.grid.index}!${rangeOf(reference.area)}`;
        if (!ranges.has(key)) ranges.set(key, reference);
        children.push(ranges.get(key) as Reference);
      }
    }
    return { node, inputs, children, next: 0 };
  }

  for (const root of roots) {
    const stack = seen.has(root) || !follows(root) ? [] : [start(root)];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const child = top.children[top.next++];
      if (!child) finish(stack.pop() as Visit);
      else if (!seen.has(child)) stack.push(start(child));
    }
  }
}

/** Tells whether a range has one of the `changed` cells, by a search of each column's changed rows. */
function overlapTest(changed: Reference[]): (reference: Reference) => boolean {
  const rowsIn = new Map<Grid, Map<number, number[]>>();
  for (const { grid, area } of changed) {
    const columns = rowsIn.get(grid) ?? new Map<number, number[]>();
    rowsIn.set(grid, columns);
    for (let column = area.left; column <= area.right; column++) {
      const rows = columns.get(column) ?? [];
      columns.set(column, rows);
      for (let row = area.top; row <= area.bottom; row++) rows.push(row);
    }
  }
  for (const columns of rowsIn.values()) for (const rows of columns.values()) rows.sort((a, b) => a - b);
  return ({ grid, area }) => {
    for (const [column, rows] of rowsIn.get(grid) ?? []) {
      if (column < area.left || column > area.right) continue;
      let first = 0;
      for (let end = rows.length; first < end; ) {
        const middle = (first + end) >> 1;
        if ((rows[middle] as number) < area.top) first = middle + 1;
        else end = middle;
      }
      if ((rows[first] ?? MOST_ROWS) <= area.bottom) return true;
    }
    return false;
  };
}

/** The formulas that read a changed cell, directly or through others. */
function dependents(book: Book, changed: Reference[]): Formula[] {
  const affected = new Set<Node>();
  const isChanged = overlapTest(changed);
  for (let isOpen = changed.length > 0; isOpen; ) {
    const finished = new Set<Node>();
    const before = affected.size;
    let hasCircle = false;
    walk(book, book.formulas, Boolean, ({ node, inputs, children }) => {
      hasCircle ||= children.some((child) => !finished.has(child));
      finished.add(node);
      if (inputs.isOpaque || inputs.references.some(isChanged) || children.some((child) => affected.has(child)))
        affected.add(node);
    });
    isOpen = hasCircle && affected.size > before;
  }
  return book.formulas.filter((formula) => affected.has(formula));
}

/**
 * Stale formulas in rounds. The engine goes through a model from its first cell and has little stack, so a formula
 * that reads a later one waits for the next round. Those that may read any cell come last, and a circle is in none.
 */
function rounds(book: Book, targets: Formula[]): { ordered: Formula[][]; opaque: Formula[] } {
  const roundOf = new Map<Node, number>();
  const lastIn = new Map<Node, Formula>();
  const ordered: Formula[][] = [];
  const opaque: Formula[] = [];
  const circular: Formula[] = [];
  const isStale = (formula: Formula): boolean => formula.state === "stale";
  walk(book, targets, isStale, ({ node, inputs, children }) => {
    let round = inputs.isOpaque ? Number.POSITIVE_INFINITY : 0;
    for (const child of children) {
      const input = child instanceof Formula ? child : lastIn.get(child);
      const isLong = !(child instanceof Formula) && sizeOf(child.area) > LONG_RANGE;
      const waits =
        input &&
        (input.array || isLong || (node instanceof Formula && (node.array || compareFormulas(input, node) > 0)));
      round = Math.max(round, (roundOf.get(child) ?? Number.NaN) + (waits ? 1 : 0));
      const last = lastIn.get(node);
      if (input && !(node instanceof Formula) && !(last && compareFormulas(last, input) > 0)) lastIn.set(node, input);
    }
    roundOf.set(node, round);
    if (!(node instanceof Formula)) return;
    if (Number.isNaN(round)) circular.push(node);
    else if (!Number.isFinite(round)) opaque.push(node);
    else {
      const peers = ordered[round] ?? [];
      peers.push(node);
      ordered[round] = peers;
    }
  });
  for (const formula of circular) formula.state = "unknown";
  return { ordered: Object.values(ordered), opaque };
}

/** Gives a dynamic array the cells of its result, unless one of them is taken. */
function spill(formula: Formula, values: Value[][]): CellArea | undefined {
  const { grid, row, column } = formula;
  const area = {
    ...cellArea(row, column),
    bottom: row + values.length - 1,
    right: column + (values[0]?.length ?? 1) - 1,
  };
  let isFree = area.bottom < MOST_ROWS && area.right < MOST_COLUMNS;
  grid.forEach(area, (cell) => {
    isFree &&= cell === formula;
  });
  if (!isFree) return undefined;
  grid.forEach(formula.area, (cell, y, x) => cell === formula && grid.set(y, x, undefined));
  for (let y = row; y <= area.bottom; y++) for (let x = column; x <= area.right; x++) grid.set(y, x, formula);
  return area;
}

/**
 * Calculates `targets` that are stale, and every formula that depends on a `changed` cell. Gives all of those, each
 * now `known` or `unknown`, with what it had before.
 */
export async function calculate(
  book: Book,
  targets: Formula[],
  changed: Reference[] = [],
): Promise<Map<Formula, Outcome>> {
  const all = new Map<Formula, Outcome>();
  function include(formula: Formula): void {
    const { state, value, array } = formula;
    if (!all.has(formula)) all.set(formula, { state, value, array });
  }
  targets.forEach(include);
  const deadline = Date.now() + MOST_MS;

  function settle(formula: Formula, values: Result): void {
    if (values && values.flat().length > 1) formula.array ??= { area: formula.area, isDynamic: true, values: [] };
    const { grid, array } = formula;
    const area = values && array?.isDynamic ? spill(formula, values) : formula.area;
    formula.state = values && area ? "known" : "unknown";
    formula.value = values?.[0]?.[0];
    if (!array || !values || !area) return;
    if (rangeOf(area) !== rangeOf(array.area)) resized.push({ grid, area }, { grid, area: array.area });
    formula.array = { ...array, area, values };
  }

  // An array that grows or shrinks changes more cells, which others may read.
  let resized = changed;
  for (let round = 0; round === 0 || resized.length > 0; round++) {
    for (const formula of dependents(book, resized)) {
      include(formula);
      formula.state = round < MOST_ROUNDS ? "stale" : "unknown";
    }
    resized = [];
    const { ordered, opaque } = rounds(book, [...all.keys()]);
    if (ordered.length + opaque.length === 0) break;
    const { evaluate } = await import("./engine.ts");
    const run = (formulas: Formula[], isOpaque: boolean): void =>
      evaluate(book, formulas.sort(compareFormulas), { isOpaque, deadline, settle });
    for (const formulas of ordered) run(formulas, false);
    if (opaque.length === 0) continue;
    // Any cell may be read, so each needs its value.
    const rest = rounds(book, book.formulas);
    for (const formulas of rest.ordered) run(formulas, false);
    run(rest.opaque, true);
  }
  return all;
}
