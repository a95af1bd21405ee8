import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { hex, join, utf16, workspace } from "../../test/workspace.ts";

const swap = (old_content: string, new_content: string, more = {}) => ({ old_content, new_content, ...more });
const range = (start_line: number, end_line: number, more: object) => ({ start_line, end_line, ...more });
const gbk = { encoding: "gbk" };
const sjis = { encoding: "Shift_JIS" };
const ensure = { ensure_trailing_newline: true };

type Row = [string, string | Buffer | undefined, object, string | Buffer];

const turns = (tool: string) => async (_name: string, before: Row[1], args: object, after: Row[3]) => {
  const w = workspace(before === undefined ? {} : { f: before });
  expect((await w.call(tool, { path: "f", ...args })).error).toBe("");
  expect(w.bytes("f")).toEqual(Buffer.from(after));
};

describe("edit_file", () => {
  test.each<Row>([
    ["dollar signs", "x", swap("x", "A$&B $$ $1"), "A$&B $$ $1"],
    ["CRLF file, LF arguments", "a\r\nb\r\nc\r\n", swap("a\nb", "x\ny\nz"), "x\r\ny\r\nz\r\nc\r\n"],
    ["LF file, CRLF arguments", "a\nb\n", swap("a\r\nb", "x\r\ny"), "x\ny\n"],
    ["CR file", "a\rb\r", swap("b\n", "x\ny\n"), "a\rx\ry\r"],
    ["mixed line ends in the match", "a\r\nb\nc\r\nd\n", swap("a\nb\nc\nd", "a\nB\nc\nd"), "a\r\nB\nc\r\nd\n"],
    ["mixed line ends between two changes", "a\r\nb\nc\r\nd\n", swap("a\nb\nc\nd", "A\nb\nc\nD"), "A\r\nb\nc\r\nD\n"],
    ["mixed line ends in a range", "a\nb\r\nc\n", range(1, 3, { new_content: "a1\nb2\nc3" }), "a1\nb2\r\nc3\n"],
    [
      "a second spelling between two changes",
      hex("61 80 62 0a 80"),
      swap("a€b\n€", "x€y\n€z", gbk),
      hex("78 80 79 0a 80 7a"),
    ],
    ["a match that starts with a line end", "a\r\nb\r\n", swap("\nb", ""), "a\r\n"],
    ["a BOM", "\uFEFFone\ntwo", swap("one", "1"), "\uFEFF1\ntwo"],
    ["no second BOM", "\uFEFFone", swap("one", "\uFEFF1"), "\uFEFF1"],
    ["UTF-16LE", utf16("a=1\r\n😀"), swap("1", "二\n2"), utf16("a=二\r\n2\r\n😀")],
    ["UTF-16BE", utf16("😀a😁").swap16(), swap("😁", "😂"), utf16("😀a😂").swap16()],
    ["UTF-32", hex("fffe0000 61000000"), swap("a", "b"), hex("fffe0000 62000000")],
    ["GBK", join(hex("c4e3"), " one"), swap("one", "好", gbk), join(hex("c4e3"), " ", hex("bac3"))],
    ["a trail byte that looks like ASCII", hex("955c 5c"), swap("\\", "/", sjis), hex("955c 2f")],
    ["characters with two spellings", hex("8790 ed40 61 81e0"), swap("a", "b", sjis), hex("8790 ed40 62 81e0")],
    ["two spellings of different lengths", hex("a2e3 80 61 a2e3"), swap("a", "b", gbk), hex("a2e3 80 62 a2e3")],
    ["Latin-1", hex("a9 0a 61"), swap("a", "é", { encoding: "latin1" }), hex("a9 0a e9")],
    ["every expected match", "a a a", swap("a", "aa", { expected_replacements: 3 }), "aa aa aa"],
    ["lines", "a\r\nb\r\n", { old_content_lines: ["a", "b"], new_content_lines: ["c"] }, "c\r\n"],
    ["a range", "1\r\n2\r\n3\r\n4", range(2, 3, { new_content_lines: ["x", "y", "z"] }), "1\r\nx\r\ny\r\nz\r\n4"],
    ["a last line with no end", "1\r\n2", range(2, 2, { new_content: "x\ny" }), "1\r\nx\r\ny"],
    ["a range given a whole line", "1\n2\n", range(1, 1, { new_content: "x\n" }), "x\n2\n"],
    ["deleting a range", "1\n2\n3\n", range(2, 3, { new_content_lines: [] }), "1\n"],
    ["blanking a line", "1\n2\n", range(1, 1, { new_content_lines: [""] }), "\n2\n"],
    ["a final newline on request", "a\r\nb", swap("a", "x", ensure), "x\r\nb\r\n"],
    ["a final newline that is there", "a\nb\n", swap("a", "x", ensure), "x\nb\n"],
  ])("%s", turns("edit_file"));

  test.each<[string, string | Buffer, object, string, RegExp]>([
    ["two matches", "x\ny\nx\n", swap("x", "z"), "no_match", /line 1, 3/],
    ["overlapping matches", "}\n}\n}\n", swap("}\n}", "z"), "no_match", /line 1, 2/],
    ["a near miss", "a\n好，的（１）\n", swap("好,的(1)  ", "z"), "no_match", /line 2.*\n好，的（１）$/],
    ["a miss at the start", "x\nlet a = 1\nreturn a\n", swap("var a = 1\nreturn a", ""), "no_match", /line 2/],
    ["an unknown encoding", join(hex("c4e3"), "a"), swap("a", "b"), "not_text", /encoding/],
    ["the wrong encoding", hex("61 ff ff"), swap("a", "b", sjis), "not_text", /encoding/],
    ["UTF-16 without its mark", hex("6100 6200"), swap("a", "b"), "not_text", /utf-16le/],
    ["a made-up encoding", "a", swap("a", "b", { encoding: "hex" }), "bad_arguments", /gbk/],
    ["a character that does not fit", "a", swap("a", "😀", gbk), "bad_arguments", /😀/],
    ["half a character", "😀", swap("\uD83D", "x"), "bad_arguments", /surrogate/],
    ["both locators", "a", range(1, 1, swap("a", "b")), "bad_arguments", /either/],
    ["half a range", "a", { start_line: 1, new_content: "" }, "bad_arguments", /end_line/],
    ["a range past the end", "a\n", range(1, 2, { new_content: "" }), "bad_arguments", /1 line/],
    ["nothing to find", "a", swap("", "b"), "bad_arguments", /empty/],
    ["no new content", "a", { old_content: "a" }, "bad_arguments", /new_content/],
  ])("refuses %s without asking", async (_name, before, args, error_code, message) => {
    const w = workspace({ f: before });
    const result = await w.call("edit_file", { path: "f", ...args });
    expect(result).toMatchObject({ error_code, error: expect.stringMatching(message) });
    expect([w.bytes("f"), w.asked]).toEqual([Buffer.from(before), []]);
  });

  test("shows the diff that it then reports, and keeps the mode and a link", async () => {
    const w = workspace({ "bin/run": "one\n" });
    fs.chmodSync(w.at("bin/run"), 0o775);
    fs.symlinkSync("bin/run", w.at("link"));
    const diff = "--- bin/run\n+++ bin/run\n@@ -1,1 +1,1 @@\n-one\n+two\n";
    const { file_changes } = await w.call("edit_file", { path: "link", ...swap("one", "two") });
    expect(file_changes).toEqual([{ path: "bin/run", added: 1, removed: 1, diff, action: "changed" }]);
    expect(w.asked).toMatchObject([
      { preview: { text: diff }, effects: [{ action: "write", resource: w.at("bin/run"), scope: w.at("bin") }] },
    ]);
    expect([w.tree().link, fs.statSync(w.at("link")).mode & 0o777]).toEqual(["-> bin/run", 0o775]);
  });

  test("leaves a file that changed during approval", async () => {
    const w = workspace({ f: "one" });
    const approve = () => w.put("f", "ONE") ?? true;
    expect(await w.outcome("edit_file", { path: "f", ...swap("one", "two") }, { approve })).toBe("conflict");
    expect([w.tree(), w.journal.list()]).toEqual([{ f: "ONE" }, []]);
  });

  test("of two edits at once, one wins and the other is told", async () => {
    const w = workspace({ f: "a b" });
    const outcomes = await Promise.all(
      ["a", "b"].map((old) => w.outcome("edit_file", { path: "f", ...swap(old, "x") })),
    );
    expect([outcomes, w.tree()]).toEqual([["ok", "conflict"], { f: "x b" }]);
  });
});

describe("write_file", () => {
  test.each<Row>([
    ["lines", undefined, { content_lines: ["a", "b"] }, "a\nb"],
    ["a final newline", undefined, { content: "a", ...ensure }, "a\n"],
    ["an empty file", undefined, { content: "" }, ""],
    ["the old BOM and line ends", "\uFEFFa\r\n", { content: "\uFEFFx\ny", ...ensure }, "\uFEFFx\r\ny\r\n"],
    ["the old UTF-16", utf16("a\r\n"), { content: "好\n" }, utf16("好\r\n")],
    ["line ends that were asked for", "a\n", { content: "x\r\ny", ...ensure }, "x\r\ny\r\n"],
    ["over what is not text", hex("00ff"), { content: "é" }, "é"],
  ])("%s", turns("write_file"));

  test("makes parents, and says whether it created or replaced", async () => {
    const w = workspace();
    const write = async (content: string) => (await w.call("write_file", { path: "a/b/c", content })).content;
    expect([await write("1"), await write("2"), await write("2")].join("\n")).toMatch(
      /^Created.*\nReplaced.*\n.*already/,
    );
  });

  test.each([{}, { content: "a", content_lines: ["b"] }, { content_lines: "a" }])("refuses %j", async (args) => {
    expect(await workspace().outcome("write_file", { path: "f", ...args })).toBe("bad_arguments");
  });
});

describe("append_file", () => {
  test.each<Row>([
    ["a new file", undefined, { content_lines: ["a"] }, "a"],
    ["a new UTF-16 file", undefined, { content: "a", encoding: "UTF-16" }, utf16("a")],
    ["lines start a line", "1\r\n2", { content_lines: ["3"], ...ensure }, "1\r\n2\r\n3\r\n"],
    ["content goes right on", "1", { content: "2" }, "12"],
    ["no lines", "1", { content_lines: [] }, "1"],
    ["UTF-16", utf16("1\n"), { content: "二" }, utf16("1\n二")],
    ["GBK", hex("c4e3"), { content: "好", ...gbk }, hex("c4e3 bac3")],
  ])("%s", turns("append_file"));

  test.each([Buffer.from, utf16])("a file too large to edit, undoably", async (encode) => {
    const text = `${"好好好好好好好好好好\r\n".repeat(750_000)}end`;
    const w = workspace({ f: encode(text) });
    expect(await w.outcome("edit_file", { path: "f", ...swap("end", "") })).toBe("too_large");
    expect(await w.outcome("append_file", { path: "f", content_lines: ["二"] })).toBe("ok");
    expect(w.bytes("f").equals(encode(`${text}\r\n二`))).toBe(true);
    await w.call("undo");
    expect(w.bytes("f").equals(encode(text))).toBe(true);
  });
});

test("a long near miss is not put down to spaces when only its start was compared", async () => {
  const start = "line\n".repeat(1000);
  const w = workspace({ f: `${start}one` });
  const { error } = await w.call("edit_file", { path: "f", old_content: `${start}two`, new_content: "" });
  expect(error).toContain("nearest miss is at line 1. ");
});
