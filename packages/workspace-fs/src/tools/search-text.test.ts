import fs from "node:fs";
import { expect, test } from "vitest";
import { hex, join, utf16, workspace } from "../../test/workspace.ts";

const search = async (files: Record<string, string | Buffer>, args: object) =>
  (await workspace(files).call("search_text", args)).content;

test.each([
  [{ query: "a.b" }, ["d/x.js:2: A.B", "d/y.ts:1: a.b"]],
  [{ query: "A.B" }, ["d/x.js:2: A.B"]],
  [{ query: "^a\\-b$", regex: true }, ["z.md:1: a-b"]],
  [{ query: "B$", regex: true }, ["d/x.js:2: A.B"]],
  [{ query: "a", glob: "*.{ts,md}" }, ["z.md:1: a-b", "d/y.ts:1: a.b"]],
  [{ query: "a", glob: "d/**/*.ts", path: "d" }, ["d/y.ts:1: a.b"]],
  [{ query: "a", glob: "!*.{js,md}" }, ["d/y.ts:1: a.b"]],
  [{ query: "a", path: "z.md" }, ["z.md:1: a-b"]],
])("%j", async (args, matches) => {
  expect(await search({ "d/x.js": "\r\nA.B\r\n", "d/y.ts": "a.b", "z.md": "a-b" }, args)).toEqual({ matches });
});

test("an accent matches in either of its forms", async () => {
  expect((await search({ f: "caf\u00E9\ncafe\u0301" }, { query: "caf\u00E9" })).matches).toHaveLength(2);
});

test("honours each .gitignore from the root down, unless sent into an ignored folder", async () => {
  const names = ["a.log", "build/a", ".git/a", "src/keep.log", "src/b.log", "src/local", "local"];
  const files = {
    ...Object.fromEntries(names.map((name) => [name, "hit"])),
    ".gitignore": "\uFEFF*.log\r\nbuild/\r\n",
    "src/.gitignore": "!keep.log\n/local\n",
  };
  expect((await search(files, { query: "hit" })).matches).toEqual(["local:1: hit", "src/keep.log:1: hit"]);
  expect((await search(files, { query: "hit", path: "src" })).matches).toEqual(["src/keep.log:1: hit"]);
  expect((await search(files, { query: "hit", path: "build" })).matches).toEqual(["build/a:1: hit"]);
});

test("reads UTF-16, passes over binaries, and names what it could not decode", async () => {
  expect(
    await search({ bin: "hit\0", gbk: join("hit\n", hex("c4e3")), wide: utf16("好\r\nhit") }, { query: "hit" }),
  ).toEqual({
    matches: ["gbk:1: hit", "wide:2: hit"],
    note: expect.stringMatching(/Not UTF-8.*gbk/),
  });
});

test("follows no link and enters no closed folder", async () => {
  const w = workspace({ "../secret": "hit", "state/key": "hit" }, { exclude: ["state"] });
  fs.symlinkSync("../secret", w.at("file"));
  fs.symlinkSync("..", w.at("folder"));
  expect((await w.call("search_text", { query: "hit" })).content).toEqual({ matches: [] });
});

test("cuts long lines around the match, and long lists", async () => {
  const { matches, note } = await search({ f: `${"x".repeat(999)}hit\n`.repeat(150) }, { query: "hit" });
  expect([matches.length, matches[0], note]).toEqual([
    100,
    `f:1: …${"x".repeat(80)}hit`,
    expect.stringContaining("Cut"),
  ]);
});

test("stops a pattern that would never end, and refuses a broken one", async () => {
  const w = workspace({ f: `${"a".repeat(60)}!` });
  expect(await w.outcome("search_text", { query: "(a+)+$", regex: true })).toBe("timeout");
  expect(await w.outcome("search_text", { query: "(", regex: true })).toBe("bad_arguments");
});

test("a large file is searched in steps, with the right line numbers and a chance to cancel", async () => {
  const w = workspace({ f: `hit\n${"some other line\n".repeat(200_000)}hit` });
  expect((await w.call("search_text", { query: "hit" })).content.matches).toEqual(["f:1: hit", "f:200002: hit"]);
  const stop = new AbortController();
  const outcome = w.outcome("search_text", { query: "hit", path: "f" }, { signal: stop.signal });
  setImmediate(() => stop.abort());
  expect(await outcome).toBe("cancelled");
});
