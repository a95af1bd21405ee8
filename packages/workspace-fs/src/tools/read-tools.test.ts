import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { onFuse } from "../../../../test/shared-storage.ts";
import { hex, utf16, workspace } from "../../test/workspace.ts";

test("reads text without its mark, and without asking", async () => {
  const w = workspace({ bom: "\uFEFFa\r\n", wide: utf16("好"), gbk: hex("bac3") });
  const read = async (path: string, encoding?: string) => (await w.call("read_file", { path, encoding })).content;
  expect([await read("bom"), await read("wide", "gbk"), await read("gbk", " GB2312 ")]).toEqual(["a\r\n", "好", "好"]);
  expect(w.asked).toEqual([]);
});

test("a document, a picture or an archive of any size names the tool that reads it", async () => {
  const pdf = `%PDF-1.4\n${" ".repeat(2 << 20)}`;
  const w = workspace({ pdf, "a.docx": hex("504b0304"), jpeg: hex("ffd8ffe0"), zip: hex("504b0304"), gz: hex("1f8b") });
  const tools = {
    pdf: "read_document",
    "a.docx": "read_document",
    jpeg: "view_image",
    zip: "list_archive",
    gz: "list_archive",
  };
  for (const [path, tool] of Object.entries(tools))
    expect(await w.call("read_file", { path })).toMatchObject({
      error_code: "not_text",
      error: expect.stringContaining(tool),
    });
});

test("pages through a file that is too large to read at once", async () => {
  const w = workspace({ log: "entry\r\n".repeat(200_000), wide: "x".repeat(200_000), empty: "" });
  const lines = async (args: object) => (await w.call("read_file_lines", { path: "log", ...args })).content;
  expect((await w.call("read_file", { path: "log" })).error).toMatch(/read_file_lines/);
  expect(await lines({ start_line: 7, line_count: 1 })).toBe(
    "7\tentry\n[Lines 7-7 of 200000. Go on with start_line 8.]",
  );
  expect((await lines({ line_count: 1e9 })).length).toBeLessThan(140_000);
  expect(await lines({ path: "wide" })).toMatch(/Cut: it has 200000 characters/);
  expect(await lines({ path: "empty" })).toMatch(/0 lines/);
  for (const start_line of [0, 200_001])
    expect(await w.outcome("read_file_lines", { path: "log", start_line })).toBe("bad_arguments");
});

test("lists and describes", async () => {
  const many = Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`many/${index}`, ""]));
  const w = workspace({ "a.txt": "abc", ...many });
  expect((await w.call("list_directory", { path: "." })).content.entries).toMatchObject([
    { name: "a.txt", kind: "file", size: 3 },
    { name: "many", kind: "folder" },
  ]);
  expect((await w.call("list_directory", { path: "many" })).content.note).toMatch(/500 of 501/);
  expect((await w.call("get_file_info", { path: "a.txt" })).content).toMatchObject({ kind: "file", size: 3 });
  expect(await w.outcome("list_directory", { path: "a.txt" })).toBe("invalid_path");
});

test("names the real spelling of a missing file", async () => {
  const w = workspace({ "Cafe\u0301/a": "" });
  expect(await w.call("read_file", { path: "café/a" })).toMatchObject({
    error_code: "not_found",
    error: expect.stringContaining('"Cafe\u0301"'),
  });
});

test("knows a picture by its bytes", async () => {
  const w = workspace({ "photo.png": hex("ffd8ffe0"), "fake.png": "text" });
  expect((await w.call("view_image", { path: "photo.png" })).media).toEqual([
    { mime_type: "image/jpeg", data: "/9j/4A==", name: "photo.png" },
  ]);
  expect(await w.outcome("view_image", { path: "fake.png" })).toBe("bad_arguments");
});

test.skipIf(onFuse)("never opens a FIFO", async () => {
  const w = workspace();
  execFileSync("mkfifo", [w.at("pipe"), w.at(".gitignore")]);
  const path = "pipe";
  const calls = {
    read_file: { path },
    read_file_lines: { path },
    view_image: { path },
    search_text: { path, query: "a" },
    write_file: { path, content: "" },
    append_file: { path, content: "" },
    edit_file: { path, old_content: "a", new_content: "" },
    copy_file: { from: path, to: "copy" },
  };
  for (const [tool, args] of Object.entries(calls)) expect(await w.outcome(tool, args), tool).toBe("invalid_path");
  expect((await w.call("search_text", { query: "a" })).content).toEqual({ matches: [] });
});

test("get_file_info gives a photo's date and upright size, a hash on request, and a folder's totals", async () => {
  const photo = fs.readFileSync(new URL("../../../documents/test/pictures/dated.heic", import.meta.url));
  const w = workspace({ "a/b.heic": photo, "a/.git/c": "abc" });
  const info = async (args) => (await w.call("get_file_info", args)).content;
  expect(await info({ path: "a/b.heic" })).toMatchObject({ taken: "2019-07-14T09:30:00+02:00", width: 96, height: 64 });
  expect((await info({ path: "a/.git/c", sha256: true })).sha256).toMatch(/^ba7816bf8f01cfea/);
  expect(await info({ path: "a" })).toMatchObject({ files: 2, size: photo.length + 3 });
});

test.each([
  ["Asia/Shanghai", "2026-03-01T07:30:00.000+08:00"],
  ["America/St_Johns", "2026-02-28T20:00:00.000-03:30"],
  ["UTC", "2026-02-28T23:30:00.000Z"],
])("in %s, get_file_info dates a file on the same day as a listing", async (zone, modified) => {
  vi.stubEnv("TZ", zone);
  onTestFinished(() => void vi.unstubAllEnvs());
  const w = workspace({ a: "" });
  fs.utimesSync(w.at("a"), new Date(modified), new Date(modified));
  expect((await w.call("get_file_info", { path: "a" })).content.modified).toBe(modified);
  const [listed] = (await w.call("list_directory", { path: "." })).content.entries;
  expect(listed.modified).toBe(modified.slice(0, 16).replace("T", " "));
});
