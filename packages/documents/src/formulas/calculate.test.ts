import { expect, test } from "vitest";
import { putCell } from "../write/xlsx-cells.ts";
import { areaOf } from "./address.ts";
import { emptyBook } from "./book.ts";
import { calculate } from "./calculate.ts";
import { withPrefixes } from "./prefixes.ts";

const ROWS = [
  [1, 10.5, "a"],
  [2, 1234.1, "b"],
  [3, 30, "a"],
];

async function calculated(rows, prepare = (_book) => {}) {
  const book = emptyBook(["It's", "Two"]);
  const [grid] = book.grids;
  prepare(book);
  for (const [y, row] of rows.entries())
    for (const [x, cell] of row.entries()) putCell(book, grid, y, x, `${cell}`[0] === "=" ? { formula: cell } : cell);
  await calculate(book, book.formulas);
  return grid;
}

test.each([
  ["1/3", 1 / 3],
  ["ROUND(1.005,2)", 1.01],
  ["INT(4.35*100)", 435],
  ['"Sum: "&B2*3', "Sum: 3702.3"],
  ["SUMPRODUCT(--(A1:A3>1),B1:B3)", 1264.1],
  ['SUMIF(C:C,"A",B:B)', 40.5],
  ["XLOOKUP(2,A1:A3,C1:C3)", "b"],
  ["SUM(FILTER(A1:A3,A1:A3>1))", 5],
  ["LET(x,A2,x*x)", 4],
  ["SUM(OFFSET(A1,1,0,2))", 5],
  ['INDIRECT("B"&A3)', 30],
  ["SUM('It''s:Two'!A1)", 1],
  ["ROWS(E$1:E4)+ROW()", 8],
  ["A1=1", true],
  ["1/0", { error: "#DIV/0!" }],
  // The engine would give a wrong number for each of these.
  ["IFERROR(NOSUCH(1),3)", undefined],
  ["IFERROR(Unnamed,3)", undefined],
  ['SUMPRODUCT(1*ISNUMBER(SEARCH("a",C1:C3)))', undefined],
  ["AVERAGE(IF(A1:A3>1,A1:A3))", undefined],
  ["IFERROR(SUM(-A1:A3),7)", undefined],
  ["E4+1", undefined],
])("%s is %j", async (formula, value) => {
  expect((await calculated([...ROWS, [null, null, null, null, `=${formula}`]])).valueAt(3, 4)).toEqual(value);
});

test("what reads a formula with no value has none", async () => {
  expect((await calculated([["=NOSUCH()", "=IFERROR(A1,0)", "=2"]])).columns.map(([{ state }]) => state)).toEqual([
    "unknown",
    "unknown",
    "known",
  ]);
});

test("a balance that runs upward, and a long sum of it", async () => {
  const rows = Array.from({ length: 1200 }, (_, at) => [`=A${at + 2}+1`]);
  const grid = await calculated([...rows, [0, "=SUM(A:A)"]]);
  expect([grid.valueAt(0, 0), grid.valueAt(1200, 1)]).toEqual([1200, 720_600]);
}, 60_000);

test("an array fills the cells that others read, unless one is taken", async () => {
  const grid = await calculated([
    ["=SUM(B2:B9)", "=SEQUENCE(3)", "=SUM(B1#)", "=SEQUENCE(2)"],
    [null, null, null, "x"],
  ]);
  expect([0, 1, 2, 3].map((column) => grid.valueAt(0, column))).toEqual([5, 1, 6, undefined]);
});

test("a subtotal leaves out other subtotals, and from 101 hidden rows", async () => {
  const rows = [[1], [2], ["=SUBTOTAL(9,A1:A2)"], [4], ["=SUBTOTAL(9,A1:A4)", "=SUBTOTAL(109,A1:A4)"]];
  const grid = await calculated(rows, (book) => book.grids[0].hiddenRows.add(1));
  expect([grid.valueAt(4, 0), grid.valueAt(4, 1)]).toEqual([7, 5]);
});

test("a table's name stands for its data", async () => {
  const table = (book) =>
    book.tables.push({
      name: "T",
      grid: book.grids[0],
      area: areaOf("A1:A3"),
      columns: ["N"],
      headerRows: 1,
      totalRows: 0,
    });
  expect((await calculated([[100, "=SUM(T)"], [2], [3]], table)).valueAt(0, 1)).toBe(5);
});

test.each([
  ["sum(filter(A1:A3,A1:A3>5))", "SUM(_xlfn._xlws.FILTER(A1:A3,A1:A3>5))"],
  ['NORM.S.DIST(1,TRUE)&"UNIQUE("&WORKDAY.INTL(1,2)', '_xlfn.NORM.S.DIST(1,TRUE)&"UNIQUE("&WORKDAY.INTL(1,2)'],
  [
    "LET(x, 2, f, LAMBDA(n,n*X), f(x))",
    "_xlfn.LET(_xlpm.x, 2, _xlpm.f, _xlfn.LAMBDA(_xlpm.n,_xlpm.n*_xlpm.X), _xlpm.f(_xlpm.x))",
  ],
  ["_xlfn.UNIQUE(Two!A1#)", "_xlfn.UNIQUE(_xlfn.ANCHORARRAY(Two!A1))"],
])("%s is stored as %s", (typed, stored) => expect(withPrefixes(typed)).toBe(stored));
