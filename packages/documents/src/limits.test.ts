// What keeps a job within a phone's memory, and what a small file could once make endless.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { pictureFacts } from "@lyra/platform/picture-facts";
import { expect, test } from "vitest";
import { partsOf } from "../test/mutations.ts";
import { pdf } from "../test/pdf.ts";
import { documentGate, sample, textOf, zipOf } from "../test/reading.ts";
import { workbookOf } from "../test/workbooks.ts";
import { failure } from "./parser/failure.ts";
import { createParser } from "./parser.ts";
import { convert } from "./picture/convert.ts";
import { decode } from "./picture/decode.ts";
import { asJpeg, asPng } from "./picture/encode.ts";
import { pngChunks } from "./picture/strip.ts";
import { openPackage } from "./read/package.ts";
import { loadBook } from "./read/xlsx-book.ts";
import { openWorkbook } from "./read/xlsx-workbook.ts";
import { readTable } from "./table/read-table.ts";
import { writeXlsx } from "./write/xlsx.ts";

const picture = (name: string) => fs.readFileSync(new URL(`../test/pictures/${name}`, import.meta.url));
const black = (width: number, height: number) => ({ width, height, rgb: new Uint8Array(width * height * 3) });
const SLOW = { timeout: 120_000 };

test("a PNG of 52 megapixels is shrunk with less memory than its pixels and the process take", SLOW, async () => {
  const { picture: bytes } = await asPng(black(8000, 6500), { level: 1 });
  const { pieces } = await createParser({ memory: 200 << 20 }).run("redraw", { bytes }, { name: "a.png" });
  expect(pictureFacts(pieces[0].picture)).toMatchObject({ width: 1600, height: 1300 });
});

test("large files reach the parser and come back whole, job after job", SLOW, async () => {
  const parser = createParser();
  for (const height of [400, 500]) {
    const rgb = randomBytes(600 * height * 3);
    const { picture: bytes } = await asPng({ width: 600, height, rgb });
    const made = await parser.run("convert", { bytes, format: "png" }, { name: "a.png" });
    expect(rgb.equals((await decode(Buffer.from(made.bytes), pictureFacts(made.bytes))).rgb)).toBe(true);
  }
});

test("a photo that is too large to encode anew keeps its pixels, date and turn, and nothing else", SLOW, async () => {
  const { picture: bare } = await asJpeg(black(6600, 5000), [50]);
  const turned = picture("turned-6.jpg");
  const start = turned.indexOf("Exif") - 4;
  const exif = turned.subarray(start, start + 2 + turned.readUInt16BE(start + 2));
  // XMP, MPF, IPTC and a comment; and after the end, a second picture and a film.
  const others = [0xe1, 0xe2, 0xed, 0xfe].map((code) =>
    Buffer.from([0xff, code, 0, 13, ...Buffer.from("SecretMaker")]),
  );
  const trailer = [turned, Buffer.from("ftypmp42 SecretMaker")];
  const bytes = Buffer.concat([bare.subarray(0, 20), exif, ...others, bare.subarray(20), ...trailer]);
  const taken = "2019-07-14T09:30:00";
  const made = await convert({ bytes, format: "jpeg", taken });
  expect(made).toMatchObject({ width: 5000, height: 6600 });
  expect(pictureFacts(made.bytes)).toMatchObject({ width: 6600, orientation: 6, taken });
  expect([bytes.includes("SecretMaker"), Buffer.from(made.bytes).includes("SecretMaker")]).toEqual([true, false]);
  await expect(convert({ bytes, format: "jpeg", quality: 50 })).rejects.toThrow(/max_side of \d+/);
});

test("a picture that must be held whole is refused at fewer pixels", async () => {
  const png = { format: "png", width: 10_000, height: 9000, orientation: 1 } as const;
  const small = { scale: 1 / 8, size: { width: 1000, height: 900 } };
  await expect(decode(picture("interlaced.png"), png, small)).rejects.toThrow("too much memory");
  await expect(decode(picture("small.png"), { ...png, width: 9e7, height: 1 }, small)).rejects.toThrow(
    "too much memory",
  );
  const progressive = picture("small.jpg");
  progressive[progressive.indexOf("ffc0", 0, "hex") + 1] = 0xc2;
  await expect(decode(progressive, { ...png, format: "jpeg" }, small)).rejects.toThrow("too much memory");
});

test("a GIF whose codes form a circle, or end early, counts as damaged", async () => {
  // Four pixels by four, in codes of three bits: clear, 0, and then 7, which is not defined yet.
  const head = "474946383961040004008000" + "00000000ffffff" + "2c000000000400040000" + "02";
  for (const blocks of ["04c4ffffff00", "010400"]) {
    const bytes = Buffer.from(`${head}${blocks}3b`, "hex");
    expect((await decode(bytes, pictureFacts(bytes))).isFlawed).toBe(true);
  }
});

test("millions of empty chunks are not all listed", () => {
  expect(pngChunks(Buffer.alloc(24 << 20)).reduce((count) => count + 1, 0)).toBe(100_000);
});

test("an OpenDocument workbook's repeated rows all count, until they are millions of cells", async () => {
  const ods = (rows: number, columns: number) =>
    zipOf({
      mimetype: "",
      "content.xml": `<d><body><spreadsheet><table name="S"><table-row number-rows-repeated="${rows}"><table-cell number-columns-repeated="${columns}" value-type="float" value="1"/></table-row></table></spreadsheet></body></d>`,
    });
  expect((await readTable({ bytes: await ods(10_500, 1), offset: 0, limit: 1 })).total).toBe(10_500);
  await expect(textOf(await ods(10_000, 16_000))).rejects.toThrow("repeats filled cells");
});

test("array formulas fill two million cells at most, however many state such a range", async () => {
  const cells = [..."ABCD"].map((x) => `<c r="${x}1"><f t="array" ref="${x}1:${x}900000">1</f><v>1</v></c>`);
  const zip = await openPackage(await workbookOf({ S: `<sheetData><row>${cells.join("")}</row></sheetData>` }));
  const { grids } = await loadBook(await openWorkbook(zip, "xl/workbook.xml"));
  expect(grids[0].columns.map(({ length }) => length)).toEqual([900_000, 900_000, 1, 1]);
});

test("an old Office file with sectors of no real size is damaged", async () => {
  await expect(textOf(sample("lease.doc").fill(2, 30, 31))).rejects.toThrow("its header");
});

test("the engine's own errors are not passed on as a cause", () => {
  const pastEnd = Object.assign(new RangeError("Attempt to access memory"), { code: "ERR_BUFFER_OUT_OF_BOUNDS" });
  expect([new TypeError("Cannot read properties of undefined"), pastEnd].map(failure)).toMatchObject([
    { problem: expect.stringMatching(/^is damaged, or is built in a way.*Save it again/) },
    { damage: "a part of it is missing" },
  ]);
});

test("a workbook with more texts than it shares has them all", SLOW, async () => {
  const rows = Array.from({ length: 1001 }, (_, y) => Array.from({ length: 100 }, (_, x) => `${y}<${x}`));
  const parts = await partsOf((await writeXlsx([{ name: "S", rows }])).bytes);
  expect(String(parts.get("xl/sharedStrings.xml"))).toContain(">0&lt;0<");
  expect(String(parts.get("xl/worksheets/sheet1.xml").subarray(-200))).toMatch(/"CV1001".*inlineStr.*>1000&lt;99</);
});

test.each([
  ["cells", { sheets: [{ name: "S", rows: Array(50).fill(Array(10_000).fill(1)) }] }, "500,000 cells"],
  ["formulas", { sheets: [{ name: "S", rows: Array(5).fill(Array(10_000).fill({ formula: "1" })) }] }, "500,000 cells"],
  ["text", { sheets: [{ name: "S", rows: [Array(251).fill("a".repeat(32_000))] }] }, "8 million characters"],
  ["lines", { markdown: "- a\n".repeat(100_001) }, "100,000 lines"],
])("write_document refuses too many %s", SLOW, async (_, args, cause) => {
  const { call, at } = documentGate({});
  const path = "sheets" in args ? "a.xlsx" : "a.docx";
  expect(await call("write_document", { path, ...args })).toMatchObject({
    error_code: "too_large",
    error: expect.stringContaining(cause),
  });
  expect(fs.existsSync(at(path))).toBe(false);
});

test("a formula whose cells do not fit in the engine loses its value, and the edit is still made", {
  timeout: 600_000,
}, async () => {
  const rows = `<row>${"<c><v>1</v></c>".repeat(100)}</row>`.repeat(2800);
  const total = "<sheetData><row><c><f>COUNTIF(A!A1:CV2800,1)</f><v>280000</v></c></row></sheetData>";
  const bytes = await workbookOf({ A: `<sheetData>${rows}</sheetData>`, B: total });
  const request = { bytes, kind: "cells", edits: [{ at: "A1", rows: [[2]] }] };
  const { following } = await createParser({ memory: 256 << 20 }).run("edit", request, { name: "a", seconds: 600 });
  expect(following.changes).toEqual([{ place: "B!A1", before: "280000", after: "?" }]);
});

test("a large PDF is read from the disk", SLOW, async () => {
  const unused = `<</Length ${9 << 20}>>\nstream\n${" ".repeat(9 << 20)}\nendstream`;
  const { at } = documentGate({ "a.pdf": pdf("", ["High at six"], 0, { more: [unused] }) });
  const request = { file: at("a.pdf"), offset: 0, length: 1000, scans: 0 };
  const { pieces } = await createParser().run("read", request, { name: "a.pdf" });
  expect(pieces[0].text).toContain("High at six");
});

test("what a job's input takes in the host counts against its limit, and not the next job's", SLOW, async () => {
  const { picture: bytes } = await asPng(black(5000, 5000), { level: 1 });
  const run = (parser, hostBytes) => parser.run("convert", { bytes, format: "png" }, { name: "a.png", hostBytes });
  const parser = createParser({ memory: 255 << 20 });
  await expect(run(parser, 85 << 20)).rejects.toThrow("needs over 170");
  expect(await run(parser, 0)).toMatchObject({ width: 5000 });
});

test("many formulas are calculated without the memory that optimising the engine takes", SLOW, async () => {
  const rows = Array.from({ length: 30_000 }, (_, y) => [y, { formula: `A${y + 1}*2+1` }]);
  const options = { name: "a.xlsx", seconds: 120 };
  const { bytes } = await createParser({ memory: 256 << 20 }).run("writeXlsx", [{ name: "S", rows }], options);
  expect(String((await partsOf(bytes)).get("xl/worksheets/sheet1.xml"))).toContain("<f>A5*2+1</f><v>9</v>");
});
