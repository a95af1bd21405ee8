import { expect, test } from "vitest";
import { sample } from "../../test/reading.ts";
import { unpackRows } from "./batches.ts";
import { readTable } from "./read-table.ts";

async function read(content, options = {}) {
  const { columns, batches, notes, total } = await readTable({
    bytes: Buffer.from(content),
    offset: 0,
    limit: 1e9,
    ...options,
  });
  return { rows: [columns, ...batches.flatMap(unpackRows)], note: notes.join(" "), total };
}

const ROWS = [
  ["Date", "Shop", "Account", "Amount"],
  ["2026-03-18", "Café, bar", "00417", -1234.5],
  ["2026-03-05", "Tar", "90210", null],
];
const CLEAN = 'Date,Shop,Account,Amount\n2026-03-18,"Café, bar",00417,-1234.50\n2026-03-05,Tar,90210,\n';

test.each([
  CLEAN,
  Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
  "\ufeffStatement\r\nAccount;DE02\r\n;;;\r\nDate;Shop;Account;Amount\r\n18.03.2026;Café, bar;00417;-1.234,50\r\n\r\n05.03.2026;Tar;90210;\r\n",
  'Date\tShop\tAccount\tAmount\t\r3/18/2026\t Café, bar \t="00417"\t($1,234.50)\t\r3/5/26\tTar\t="90210"',
  "sep=|\nDate|Shop|Account|Amount\n18 Mar 2026|Café, bar|00417|1 234,50-\n2026年3月5日|Tar|90210|",
  `<table>${ROWS.map((row) => `<tr>${row.map((cell) => `<td>${cell ?? ""}`).join("")}`).join("")}</table>`,
])("each form gives the same rows: %#", async (content) => expect((await read(content)).rows).toEqual(ROWS));

test.each([
  ["A;B\n03/04/2026;x", "03/04/2026", /A stays text.*day or the month/],
  ["A;B\n1.234;x", "1.234", /A stays text.*decimals or for thousands/],
  ["A;B\n1.234;2,5", 1234, /^$/],
  ["A,B\n1.234,x", 1.234, /^$/],
  ["A,B\n€5,x\n£5,y", "€5", /both € and £/],
  ["A,B\n12.5%,x", 0.125, /^$/],
  ["A,B\n110101199003078888,x", "110101199003078888", /^$/],
  ["A,B\n+4917612345678,x", "+4917612345678", /^$/],
  ["A,B\n192.168.100.200,x", "192.168.100.200", /^$/],
  ["A,B\n5,x\nn/a,y", 5, /A also holds text, such as "n\/a"/],
  ["A,B\nx,－５\nTotal,-5", "x", /total stands in row 2/],
  ["A,B\n5,x\n5,Total", 5, /total stands in row 2/],
  ['A,B\n1.250,"1,5"', "1.250", /A stays text/],
  ["Born,B\n14/03/55,x", "2055-03-14", /two digits, as in 14\/03\/55/],
  ["Account,Main,Currency,EUR\nDate,Text,Out,In\n2026-03-08,a,5,", "2026-03-08", /Left out.*Account Main/],
  ["Account,123456\nFrom,2026-03-01\nDate,Amount\n2026-03-08,5", "2026-03-08", /Left out.*123456/],
  ["Date,B\n46089,x", 46089, /numbers, not dates/],
  ["A\n1,5\n2,25", 1.5, /^$/],
  ["2026-03-08,4.5\n2026-03-09,2", "2026-03-08", /No row names the columns/],
  ["A,B,C\n1,Rope, tar,5\n2,Oil,6", 1, /Row 1 has more fields/],
])("%j starts with %j", async (content, value, note) => {
  const table = await read(content);
  expect([table.rows[1][0], table.note]).toEqual([value, expect.stringMatching(note)]);
});

test("a page is typed by the whole column, also past a field that spans two pieces of the text", async () => {
  const content = `Day,Text\n03/04/2026,"${"a\n".repeat(200_000)}"\n05/04/2026,b\n13/04/2026,c\n`;
  expect(await read(content, { offset: 1, limit: 1 })).toMatchObject({
    rows: [
      ["Day", "Text"],
      ["2026-04-05", "b"],
    ],
    total: 3,
  });
});

test("years may name columns, and each name is its own", async () => {
  expect((await read("Item,2025,2026,,Item\nRope,1,2,3,x")).rows[0]).toEqual(["Item", "2025", "2026", "D", "Item 2"]);
});

test("what cannot be read names the cause", async () => {
  const gbk = Buffer.from("c4e3bac30a31", "hex");
  await expect(read(gbk)).rejects.toThrow("Give its encoding");
  expect((await read(gbk, { encoding: "gbk" })).rows).toEqual([["你好"], [1]]);
  await expect(read('A,B\n1,"open\n2,x')).rejects.toThrow("line 2");
  await expect(read(sample("lease.docx"))).rejects.toThrow("read_document");
});

test.each(["xlsx", "xls", "ods"])("a sheet in %s gives values, and says what they do not show", async (format) => {
  const { rows, note } = await read(sample(`trip.${format}`));
  expect(rows.map((row) => row[1])).toEqual([
    "Paid",
    120,
    120.456,
    300,
    "38:30",
    "00:01:02.37",
    0.15,
    900,
    "Window",
    "Window",
    null,
  ]);
  expect(note).toMatch(/Paid mixes units.*€.*£.*Hidden rows.*: 4\. Hidden columns.*: Cost\. Struck.*: B9\./);
});
