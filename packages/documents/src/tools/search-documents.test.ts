import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { pdf } from "../../test/pdf.ts";
import { documentGate, sample } from "../../test/reading.ts";
import { forgetDocuments } from "../index.ts";

function searcher(files: Record<string, string | Uint8Array>) {
  const gate = documentGate(files);
  const search = async (query: string, args = {}, options = {}) =>
    (await gate.call("search_documents", { query, ...args }, options)).content;
  const paths = async (query: string, args = {}) => (await search(query, args)).results.map((each: any) => each.path);
  const stored = () =>
    fs
      .readdirSync(gate.indexFolder)
      .map((name) => fs.readFileSync(path.join(gate.indexFolder, name), "utf8"))
      .join();
  return { ...gate, search, paths, stored };
}

test("passages are ranked, and say where they are", async () => {
  const { search, paths, call } = searcher({
    "a/tides.pdf": pdf("", ["The harbour", "Ferries leave the harbour at six"]),
    "b.xlsx": sample("budget.xlsx"),
    "c.pptx": sample("talk.pptx"),
    "d.md": "Nothing to see.",
  });
  const [best, ...rest] = (await search("when does the ferry leave?")).results;
  expect(best).toMatchObject({ path: "a/tides.pdf", page: 2, text: "Ferries leave the harbour at six" });
  expect(rest).toContainEqual(expect.objectContaining({ path: "b.xlsx", sheet: "April" }));
  expect((await call("read_document", { path: best.path, offset: best.offset })).content.text).toMatch(/^## Page 2/);
  expect((await search("barges")).results).toMatchObject([{ path: "c.pptx", slide: 2 }]);
  expect([await paths("ferry", { path: "a" }), await paths("ferry", { path: "b.xlsx" })]).toEqual([
    ["a/tides.pdf"],
    ["b.xlsx"],
  ]);
});

test("a model gets the best few passages and is told of more, and a script gets all", async () => {
  const { search, access } = searcher(
    Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`${at}.txt`, "ferry"])),
  );
  expect(await search("ferry")).toMatchObject({ results: { length: 8 }, note: expect.stringContaining("more match") });
  const draft = await access.openDraft();
  onTestFinished(draft.close);
  const whole = await search("ferry", {}, { draft });
  expect([whole.results.length, whole.note]).toEqual([60, undefined]);
  expect((await search("ferry", { limit: 2 }, { draft })).results).toHaveLength(2);
});

test("words are found in any script and form, and none is an operator", async () => {
  const { search, paths } = searcher({
    "a.docx": sample("lease.docx"),
    "b.txt": "Le cafe\u0301 ＡＢ１２ 金押",
    "c.txt": "NOT near",
  });
  for (const query of ["押金", "押金是多少？", "租"]) expect(await paths(query), query).toEqual(["a.docx"]);
  for (const query of ["CAFÉ", "cafe", "ab12"]) expect(await paths(query), query).toEqual(["b.txt"]);
  expect(await paths('NOT "near* (')).toEqual(["c.txt"]);
  expect((await search("押金")).results[0].text).toContain("押金为两个月租金。The notice");
});

test("only what is new is read, with progress", async () => {
  const { search, paths, at } = searcher({ "a.txt": "rope", "b.txt": "sail" });
  const totals: number[] = [];
  const options = { progress: ({ total }: any) => totals.push(total) };
  await search("rope", {}, options);
  await search("rope", {}, options);
  fs.writeFileSync(at("a.txt"), "mast");
  await search("rope", {}, options);
  expect(totals).toEqual([2, 2, 1]);
  expect([await paths("rope"), await paths("mast")]).toEqual([[], ["a.txt"]]);
});

test("no word of a deleted or changed file stays in the index, whatever folder is searched next", async () => {
  const filler = Array.from({ length: 3000 }, (_, at) => `word${at}`).join(" ");
  const { search, stored, at, indexFolder } = searcher({
    "a/gone.txt": `${filler} zebrafinch`,
    "a/b.txt": "quagga",
    "c/d.txt": filler,
    "e/f.txt": "okapi",
  });
  await search("zebrafinch");
  expect(stored()).toMatch(/zebrafinch/);
  fs.rmSync(at("a/gone.txt"));
  fs.writeFileSync(at("a/b.txt"), "horse");
  await search("word1", { path: "c" });
  expect(stored()).not.toMatch(/ebrafinch|uagga|gone\.txt/);
  fs.rmSync(at("e"), { recursive: true });
  await forgetDocuments(indexFolder, [at("e")]);
  expect(stored()).not.toMatch(/kapi/);
});

test("it says which files it could not read, each time, and follows no link", async () => {
  const { search, at } = searcher({
    "locked.pdf": sample("locked.pdf"),
    "scan.pdf": sample("scan.pdf"),
    "x.dat": "\0\0",
    ".hidden/a.txt": "boathouse",
  });
  fs.symlinkSync(documentGate({ "b.txt": "boathouse" }).at("b.txt"), at("link.txt"));
  for (const _ of [1, 2]) {
    expect(await search("boathouse")).toMatchObject({
      results: [],
      unread: [
        { path: "locked.pdf", reason: expect.stringContaining("password") },
        { path: "scan.pdf", reason: expect.stringContaining("scanned") },
      ],
    });
  }
});

test("an index that is damaged or deleted is made again", async () => {
  const { paths, indexFolder } = searcher({ "a.txt": "rope" });
  fs.writeFileSync(path.join(indexFolder, "index.db"), "not a database".repeat(100));
  expect(await paths("rope")).toEqual(["a.txt"]);
  fs.rmSync(indexFolder, { recursive: true });
  expect(await paths("rope")).toEqual(["a.txt"]);
});

test("on a full disk the search still answers, and says that it keeps no index", async () => {
  const { search, stored } = searcher({ "a.md": "Ferries leave at six. ".repeat(5000) });
  const { exec } = DatabaseSync.prototype;
  const full = vi.spyOn(DatabaseSync.prototype, "exec").mockImplementation(function (this: DatabaseSync, sql) {
    exec.call(this, this.location() ? `PRAGMA max_page_count = 12; ${sql}` : sql);
  });
  onTestFinished(() => full.mockRestore());
  const { results, note } = await search("ferry");
  expect([results[0].path, note, stored()]).toEqual(["a.md", expect.stringContaining("disk is full"), ""]);
});
