import { openZip } from "@lyra/platform/zip";
import { expect, test } from "vitest";
import { relations, sample, textOf, zipOf } from "../../test/reading.ts";
import { sheetData, workbookOf } from "../../test/workbooks.ts";
import { patchCells } from "./cells.ts";

async function partsOf(bytes) {
  const parts: Record<string, string> = {};
  for await (const entry of (await openZip(bytes)).entries())
    parts[entry.name] = Buffer.concat(await Array.fromAsync(entry.read())).toString("latin1");
  return parts;
}

async function edited(file, ...blocks) {
  const bytes = await file;
  const patched = await patchCells(bytes, blocks);
  const [before, after] = [await partsOf(bytes), await partsOf(patched.bytes)];
  const touched = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
  return { ...patched, before, after, touched, sheet: after["xl/sheet0.xml"] };
}

test("a cell keeps its format, and no other byte of its sheet changes", async () => {
  const { touched, before, after, changes } = await edited(sample("trip.xlsx"), { at: "b2", rows: [[99.5]] });
  const part = "xl/worksheets/sheet1.xml";
  expect(touched).toEqual([part, "xl/charts/chart1.xml"]);
  expect(after[part]).toBe(before[part].replace(' t="n"><v>120</v>', "><v>99.5</v>"));
  expect(changes).toEqual([{ place: "Trip!B2", before: "€120.00", after: "€99.50" }]);
});

test("a changed cell's link is said to keep its address", async () => {
  const links = '<hyperlinks><hyperlink ref="A1" r:id="a"/><hyperlink ref="B1:C1" r:id="b"/></hyperlinks>';
  const file = workbookOf({ A: sheetData(["ann@old.example", "Shop", "Pay", "Plain"]) + links });
  const notesOf = async (at, ...row) => (await edited(file, { at, rows: [row] })).notes;
  expect(await notesOf("A1", "ann@new.example")).toEqual(["The link in A!A1 still leads to the same address."]);
  expect(await notesOf("A1", null, "Shop", "Paid")).toEqual([expect.stringContaining("those in 1 more")]);
  expect(await notesOf("D1", "Other")).toEqual([]);
});

test("formulas follow through names, tables and sheets, and one that cannot be calculated loses its value", async () => {
  const file = workbookOf(
    {
      A: sheetData(["N", "Twice"], [1, "<f>T[[#This Row],[N]]*2</f><v>2</v>"], [2, "<f>[[#This Row],N]*2</f><v>4</v>"]),
      B: sheetData(["<f>SUM(Doubles)</f><v>6</v>", "<f>NOSUCH(A1)</f><v>7</v>", "<f>NOSUCH(1)</f><v>8</v>"]),
      C: sheetData(["<f>A!A3</f><v>2</v>"]),
    },
    {
      book: '<definedNames><definedName name="Doubles">T[Twice]</definedName></definedNames>',
      parts: {
        "xl/_rels/sheet0.xml.rels": relations(["t", "table", "table.xml"]),
        "xl/table.xml":
          '<table displayName="T" ref="A1:B3"><tableColumns><c name="N"/><c name="Twice"/></tableColumns></table>',
      },
    },
  );
  const { following, touched, after, notes } = await edited(
    file,
    { at: "A2", rows: [[10]] },
    { at: "A4", rows: [[5]] },
  );
  expect(following.changes.map((change) => Object.values(change).join(" "))).toEqual([
    "A!B2 2 20",
    "B!A1 6 24",
    "B!B1 7 ?",
  ]);
  expect(after["xl/sheet1.xml"]).toContain('<f>NOSUCH(A1)</f></c><c r="C1"><f>NOSUCH(1)</f><v>8</v>');
  expect(touched).toEqual(["xl/workbook.xml", "xl/sheet0.xml", "xl/sheet1.xml"]);
  expect(notes).toEqual([
    expect.stringContaining("T still covers only A1:B3"),
    expect.stringContaining("could not calculate B!B1"),
  ]);
  await expect(edited(file, { at: "A1", rows: [["Count"]] })).rejects.toThrow(/header.*table T/);
});

test("the copies of a shared formula outlive its first cell, and the order of calculation is dropped", async () => {
  const rows = sheetData(
    [1, '<f t="shared" si="0" ref="B1:B2">A1+$A$1</f><v>2</v>'],
    [2, '<f t="shared" si="0"/><v>3</v>'],
  );
  const file = workbookOf(
    { A: rows },
    { links: [["c", "calcChain", "calcChain.xml"]], parts: { "xl/calcChain.xml": "<calcChain/>" } },
  );
  const { sheet, after } = await edited(file, { at: "B1", rows: [[null]] });
  expect(sheet).toMatch(/<c r="B1"\/>.*<c r="B2"><f>A2\+\$A\$1<\/f><v>3<\/v>/);
  expect(JSON.stringify(after)).not.toContain("calcChain");
});

test("new cells go in order among those of a script, with its prefix", async () => {
  const xml =
    '<x:dimension ref="A2"/><x:sheetData><x:row r="2" odd="é"><x:c><x:v>1</x:v><x:extLst/></x:c></x:row><x:row/></x:sheetData><x:odd><y:row>1</y:row></x:odd>';
  const { sheet, bytes } = await edited(workbookOf({ A: xml }), {
    at: "A1",
    rows: [["<林&"], [2, true], [], [{ formula: "A2*2" }]],
  });
  expect(await textOf(bytes)).toContain("| <林& |  |\n| --- | --- |\n| 2 | TRUE |\n| 4 |  | [row 4]");
  expect(Buffer.from(sheet, "latin1").toString()).toMatch(
    /ref="A1:B4".*odd="é"><x:c><x:v>2<\/x:v><x:extLst\/>.*<x:row\/><x:row r="4">.*<x:odd><y:row>1</,
  );
});

test("a date gets a date's format, counted as the workbook counts", async () => {
  const { bytes } = await edited(sample("budget.xlsx"), {
    sheet: "april",
    at: "B1",
    rows: [[{ date: "2026-04-01" }, { formula: "B1+1" }]],
  });
  expect(await textOf(bytes)).toContain("| Ferry pass | 2026-04-01 | 2026-04-02 |");
});

test("an array that Lyra wrote grows and shrinks with its source", async () => {
  const first = await edited(workbookOf({ A: sheetData([3]) }), {
    at: "B1",
    rows: [[{ formula: "SEQUENCE(A1)" }, { formula: "SUM(B:B)" }]],
  });
  expect(first.sheet).toContain('cm="1"><f t="array" ref="B1:B3">_xlfn.SEQUENCE(A1)</f>');
  const second = await edited(first.bytes, { at: "A1", rows: [[2]] });
  expect(second.sheet).toContain('ref="B1:B2"');
  expect(await textOf(second.bytes)).toMatch(/\| 2 \| 1 \| 3 \|\n.*\n\| {2}\| 2 \| {2}\|$/);
});

test("a chart's copy of the cells follows them, and a chart of other cells stays as it is", async () => {
  const copy = (kind, range, count = 2) =>
    `<c:${kind}Ref><c:f>'R&amp;D'!${range}</c:f><c:${kind}Cache><c:ptCount val="${count}"/><c:pt idx="0"><c:v>old</c:v></c:pt></c:${kind}Cache></c:${kind}Ref>`;
  const parts = {
    "xl/_rels/sheet0.xml.rels": relations(["d", "drawing", "drawing.xml"]),
    "xl/_rels/drawing.xml.rels": relations(["a", "chart", "a.xml"], ["b", "chart", "b.xml"]),
    "xl/a.xml": copy("str", "$A$1:$A$2") + copy("num", "$B$1:$B$2") + copy("num", "$B$1:$B$3"),
    "xl/b.xml": copy("num", "$C$1:$C$2"),
  };
  const file = workbookOf({ "R&amp;D": sheetData(["a", 1, 7], ["b", "<f>B1*2</f><v>2</v>", 8]) }, { parts });
  const { after, touched } = await edited(file, { at: "A1", rows: [["$&林", 5]] });
  const chart = Buffer.from(after["xl/a.xml"], "latin1").toString();
  expect([...chart.matchAll(/<c:v>(.*?)</g)].map(([, value]) => value)).toEqual(["$&amp;林", "b", "5", "10"]);
  expect(touched).toEqual(["xl/sheet0.xml", "xl/a.xml"]);
});

test("a what-if table loses its values when its formula changes", async () => {
  const table = '<f t="dataTable" ref="B2:B3" r1="C1"/><v>10</v>';
  const rows = sheetData([null, "<f>C1*D1</f><v>5</v>", 1, 5], [2, table], [3, 15]);
  const { sheet, notes } = await edited(workbookOf({ A: rows }), { at: "D1", rows: [[6]] });
  expect(sheet).toMatch(/r1="C1"\/><\/c>.*<c r="B3"\/>/);
  expect(notes).toEqual([expect.stringContaining("could not calculate A!B2")]);
});

const ARRAY = sheetData([1, '<f t="array" ref="B1:B2">A1:A2*2</f><v>2</v>'], [2, 4]);

test("an array formula follows its source, and can be replaced whole", async () => {
  expect(await textOf((await edited(workbookOf({ A: ARRAY }), { at: "A2", rows: [[5]] })).bytes)).toContain(
    "| 5 | 10 |",
  );
  expect((await edited(workbookOf({ A: ARRAY }), { at: "B1", rows: [[7], [8]] })).sheet).not.toContain("<f");
});

test.each([
  [ARRAY, "B2", /A!B2 is part of the array formula in B1:B2/],
  [`${sheetData([1])}<mergeCells><mergeCell ref="A1:B1"/></mergeCells>`, "B1", /under the merged cell A1:B1/],
  [`${sheetData([1])}<sheetProtection sheet="1"/>`, "A1", /protected/],
  ['<sheetData><row r="2"/><row r="1"/></sheetData>', "A1", /out of order/],
  ['<sheetData><row r="1e99"/></sheetData>', "A1", /out of order/],
  ['<sheetData><row r="1"><c r="A1"/></sheetData>', "A2", /oddly nested/],
  ['<sheetData><row r="1"><c r="A1"><v>1</v></row></sheetData>', "B1", /oddly nested/],
  [sheetData([1]).repeat(2), "A1", /oddly nested/],
  [sheetData([`<is>${sheetData([1])}</is>`]), "A1", /oddly nested/],
  [`<!--${sheetData([1])}-->${sheetData([1])}`, "A1", /oddly nested/],
  ['<sheetData><row r="1"><!--<c r="A1"/>--></row></sheetData>', "A1", /oddly nested/],
  [sheetData(["<is><t><![CDATA[</c>]]></t></is>"]), "A1", /oddly nested/],
  [sheetData([1]), "B", /first cell/],
  [sheetData([1]), "Other!A1", /no sheet "Other"/],
])("an unsafe edit is refused with the reason: %#", async (xml, at, reason) => {
  await expect(edited(workbookOf({ A: xml }), { at, rows: [[9]] })).rejects.toThrow(reason);
});

test("a signed workbook, and one that is none, are refused", async () => {
  const block = { at: "A1", rows: [[9]] };
  await expect(
    edited(workbookOf({ A: sheetData([1]) }, { parts: { "_xmlsignatures/sig1.xml": "<a/>" } }), block),
  ).rejects.toThrow("signed");
  await expect(edited(sample("budget.xls"), block)).rejects.toThrow("old .xls");
  await expect(edited(sample("lease.docx"), block)).rejects.toThrow("no .xlsx workbook");
});

test("a chart's copy of a range that only calculation can find is removed", async () => {
  const series = (copy: string) => `<chart><numRef><f>Moving</f>${copy}</numRef></chart>`;
  const file = workbookOf(
    { A: sheetData([1]) },
    {
      book: '<definedNames><definedName name="Moving">INDIRECT("A!A1")</definedName></definedNames>',
      parts: {
        "xl/_rels/sheet0.xml.rels": relations(["d", "drawing", "drawing.xml"]),
        "xl/_rels/drawing.xml.rels": relations(["c", "chart", "chart.xml"]),
        "xl/chart.xml": series('<numCache><ptCount val="1"/><pt idx="0"><v>1</v></pt></numCache>'),
      },
    },
  );
  expect((await edited(file, { at: "A1", rows: [[2]] })).after["xl/chart.xml"]).toBe(series(""));
});

test("a row that stands outside the sheet's cells does not hide a change", async () => {
  const stray = '<headerFooter><row r="1"><c r="A1"><v>1</v></c></row></headerFooter>';
  const { bytes } = await edited(workbookOf({ A: sheetData([1]) + stray }), { at: "A1", rows: [[2]] });
  expect((await textOf(bytes)).match(/\| \d \|/g)).toEqual(["| 2 |"]);
});

test.each([
  ["no styles part", undefined],
  ["an empty one", "<styleSheet/>"],
])("a workbook with %s takes dates", async (_, styles) => {
  const { "xl/styles.xml": _own, ...parts } = await partsOf(await workbookOf({ A: sheetData([1]) }));
  const file = zipOf({ ...parts, ...(styles && { "xl/styles.xml": styles }) });
  const rows = [[{ date: "2026-03-08" }, { date: "2026-03-08T09:30" }, { date: "2026-03-09" }]];
  const { bytes, after } = await edited(file, { at: "B1", rows });
  expect(await textOf(bytes)).toMatch(/\| 1 \| 2026-03-08 \| 2026-03-08.09:30\S* \| 2026-03-09 \|/);
  expect(after["xl/_rels/workbook.xml.rels"].match(/Target="styles.xml"/g)).toHaveLength(1);
  expect(after["[Content_Types].xml"].match(/"\/xl\/styles.xml"/g)).toHaveLength(1);
});
