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
  ["LEN(B2*3)", 6],
  ['LEN("x"&B2*3)&RIGHT(0.1+0.2)&D1', "73"],
  ['COUNTIF(B1:B3,">="&(0.1+0.2)*100)', 2],
  ['A1&A2<>"12"', false],
  ["(A1&A2)+1", 13],
  ["SUMPRODUCT((A1:A3&1)*1)", 63],
  ["0.1+0.2-0.3", 0],
  ["1E-9-0", 1e-9],
  ['"0.30000000000000004"', "0.30000000000000004"],
  ["MATCH(2,A1:A1)", 1],
  ["VLOOKUP(D1,A1:B9,2,FALSE)", { error: "#N/A" }],
  ['SUMIF(D1:D3,"<>Paid",A1:A3)', 6],
  ['COUNTIFS(C1:C4,"<>"&C1,B1:B4,"<>x")', 2],
  ['COUNTIF(A1:A4,"<>2")', 3],
  ['AVERAGEIF(C1:C3,"<>b",A1:A3)', 2],
  ['COUNTIF(C1,"a*")', 1],
  ["(A1+A2)%", 0.03],
  ["ROUNDDOWN(4.35,2)", 4.35],
  ["ROUNDUP(1.1,2)", 1.1],
  ["MAX(TRUE,0)", 1],
  ["MAX(A2>1,0)", 1],
  ['MIN(A1:C3,"0")', 0],
  ["MIN(C1,A3)", 3],
  ["TRUNC(1.15,2)", 1.15],
  ["HOUR(0.7083333333333333)", 17],
  ['TEXT(0.999,"0.00")&TEXT(2.5,"0")', "1.003"],
  ['TEXT(46089.7083333333,"YYYY-MM-DD HH:MM")', "2026-03-08 17:00"],
  ["VLOOKUP(9,A:C,2)", 30],
  ["MATCH(2.5,A1:A20)", 2],
  ["LOOKUP(9,A1:A20,C1:C20)", "a"],
  ['VLOOKUP("x",A1:C3,2,TRUE)', { error: "#N/A" }],
  ['IFERROR(C1*2,"none")', "none"],
  ["IFERROR(SQRT(4)/0,5)", 5],
  // The engine would give a wrong number for each of these.
  ["IFERROR(NOSUCH(1),3)", undefined],
  ["IFERROR(Unnamed,3)", undefined],
  ['SUMPRODUCT(1*ISNUMBER(SEARCH("a",C1:C3)))', undefined],
  ["AVERAGE(IF(A1:A3>1,A1:A3))", undefined],
  ["IFERROR(SUM(-A1:A3),7)", undefined],
  ['IFERROR(VALUE("12:30"),0)', undefined],
  ['IF(ISERROR("12:30"+0),1,2)', undefined],
  ['SUMIF(A1:A3,">1",B1:B2)', undefined],
  ['TEXT(0.999,"0.0E+00")', undefined],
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

test("an error that may be the engine's own is not caught in another cell", async () => {
  const grid = await calculated([['=VALUE("12:30")', "=IFERROR(A1,0)", "=B1+1"]]);
  expect([grid.valueAt(0, 1), grid.valueAt(0, 2)]).toEqual([undefined, undefined]);
});

test("the nearest key is found below a heading, and not guessed across a gap", async () => {
  const rows = [
    ["From", "Rate", "Gaps"],
    [0, 0.1, 1],
    [100, 0.2],
    [null, null, 3],
  ];
  const grid = await calculated([
    ...rows,
    [null, null, null, "=VLOOKUP(50,A:B,2)", "=MATCH(100,A:A)", "=MATCH(2,C:C)"],
  ]);
  expect([3, 4, 5].map((column) => grid.valueAt(4, column))).toEqual([0.1, 3, undefined]);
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
