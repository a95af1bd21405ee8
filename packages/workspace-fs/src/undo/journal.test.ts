import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { hex, snapshot, workspace } from "../../test/workspace.ts";
import { createUndoJournal } from "../index.ts";

const write = (path: string, content: string) => ({ path, content });

test("touches no disk until there is a change", async () => {
  const w = workspace();
  expect([w.journal.list(), await w.outcome("undo"), fs.existsSync(w.history)]).toEqual([[], "not_found", false]);
});

test("lists newest first, previews, and takes back one at a time", async () => {
  const w = workspace({ a: "one\n", bin: hex("00ff") });
  fs.chmodSync(w.at("bin"), 0o751);
  await w.call("write_file", write("a", "two\n"), { id: "c1", turn: "t", conversation: "talk" });
  await w.call("delete_file_or_folder", { path: "bin" });
  expect(w.journal.list()).toMatchObject([
    { summary: "Delete file bin (2 B)" },
    { call: "c1", turn: "t", conversation: "talk", summary: "Replace a", time: expect.any(String) },
  ]);
  await w.call("undo");
  expect([w.bytes("bin"), fs.statSync(w.at("bin")).mode & 0o777, w.text("a")]).toEqual([hex("00ff"), 0o751, "two\n"]);
  expect((await w.call("undo")).file_changes).toMatchObject([{ path: "a", added: 1, removed: 1 }]);
  expect(w.asked.at(-1).preview.text).toContain("-two\n+one\n");
  expect([w.text("a"), await w.outcome("undo")]).toEqual(["one\n", "not_found"]);
});

test("picks by call, conversation or turn", async () => {
  const w = workspace();
  const places = { a: ["t1", "x"], b: ["t2", "x"], c: ["t3", "y"], d: ["t2", "x"], e: ["t3", "y"] };
  for (const [id, [turn, conversation]] of Object.entries(places))
    await w.call("write_file", write(id, ""), { id, turn, conversation });
  await w.call("undo", { turn: true, conversation: "x" });
  await w.call("undo", { call: "c" });
  expect(Object.keys(w.tree())).toEqual(["a", "e"]);
});

test("checks a whole turn before it touches anything", async () => {
  const w = workspace({ a: "1", b: "1" });
  for (const name of ["a", "b"]) await w.call("write_file", write(name, "2"), { turn: "t" });
  expect(await w.outcome("undo", { turn: true }, { approve: () => w.put("a", "3") ?? true })).toBe("conflict");
  expect(w.tree()).toEqual({ a: "3", b: "2" });
});

test("a change that cannot be undone can be skipped", async () => {
  const w = workspace();
  for (const name of ["a", "b"]) await w.call("write_file", write(name, "1"));
  w.put("b", "mine");
  expect(await w.call("undo")).toMatchObject({
    error_code: "conflict",
    error: expect.stringContaining("can be skipped"),
  });
  await w.call("undo", { skip: true });
  await w.call("undo");
  expect(w.tree()).toEqual({ b: "mine" });
});

test("a change that the person took back does not pass the undo on to an older one", async () => {
  const w = workspace();
  for (const name of ["a", "b"]) await w.call("write_file", write(name, "1"));
  fs.rmSync(w.at("b"));
  expect([(await w.call("undo")).content, w.tree()]).toEqual([expect.stringContaining("already"), { a: "1" }]);
});

test("removes the parents that it made, unless they hold more", async () => {
  const w = workspace();
  await w.call("write_file", write("a/b/c", ""));
  w.put("a/mine", "");
  await w.call("undo");
  expect(w.tree()).toEqual({ "a/": "", "a/mine": "" });
});

test("neither overwrites in moving back, nor follows a new link", async () => {
  const w = workspace({ a: "a", "d/f": "old", "../outside/f": "new" });
  await w.call("rename_move", { from: "a", to: "b" });
  w.put("a", "mine");
  expect(await w.outcome("undo")).toBe("conflict");
  await w.call("write_file", write("d/f", "new"));
  fs.rmSync(w.at("d"), { recursive: true });
  fs.symlinkSync("../outside", w.at("d"));
  expect([await w.outcome("undo"), w.text("../outside/f")]).toEqual(["conflict", "new"]);
});

test("a file too large to keep makes the change destructive", async () => {
  const w = workspace({ big: "x".repeat(60_000) }, { maxBytes: 100_000 });
  await w.call("delete_file_or_folder", { path: "big" });
  expect([w.asked[0].risk, (await w.call("undo")).error]).toEqual(["destructive", expect.stringContaining("no copy")]);
});

test("drops the oldest changes to stay within its size", async () => {
  const w = workspace({}, { maxBytes: 100_000 });
  const version = (index: number) => `${index}`.padEnd(9000);
  for (let index = 0; index < 40; index++) {
    await w.call("write_file", write("a", version(index)));
    expect(Object.values(snapshot(w.history)).join("").length).toBeLessThan(100_000);
  }
  for (let times = 0; times < 5; times++) await w.call("undo");
  expect(w.text("a")).toBe(version(34));
});

test("journals share a folder, and refuse a newer format", async () => {
  const w = workspace();
  await Promise.all(["a", "b", "c"].map((name) => w.call("write_file", write(name, ""))));
  const other = createUndoJournal({ folder: w.history });
  expect([other.list().length, other.list({ limit: 2 }).length]).toEqual([3, 2]);
  fs.writeFileSync(`${w.history}/9999999999999-0-0.json`, '{"version":4}');
  await expect(other.plan()).rejects.toThrow(/newer/);
});

test("several processes share one journal, and every change of theirs can be taken back", async () => {
  const files = { a: "old a", b: "old b", c: "old c" };
  const w = workspace(files);
  const script = ["--conditions=lyra-source", `${import.meta.dirname}/../../test/many-writes.ts`, w.root, w.history];
  await Promise.all(Object.keys(files).map((name) => promisify(execFile)(process.execPath, [...script, name, "25"])));
  expect([w.tree(), w.journal.list({ limit: 100 }).length]).toEqual([{ a: "25", b: "25", c: "25" }, 75]);
  while ((await w.outcome("undo")) === "ok");
  expect([w.tree(), w.journal.list()]).toEqual([files, []]);
});
