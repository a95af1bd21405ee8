import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { intercept, systemError } from "../../test/faulty-disk.ts";
import { workspace } from "../../test/workspace.ts";
import { createUndoJournal } from "../index.ts";

const write = (path: string, content = "") => ({ path, content });
const summaries = (entries: { summary: string }[]) => entries.map(({ summary }) => summary);

test("redo takes back the newest undo whole, or that of one call", async () => {
  const w = workspace();
  for (const id of ["a", "b", "c"]) await w.call("write_file", write(id, id), { id, turn: id === "a" ? "1" : "2" });
  await w.call("undo", { turns: ["1"] });
  await w.call("undo", { turn: true });
  expect(summaries(w.journal.list({ undone: true }))).toEqual(["Create b", "Create c", "Create a"]);
  await w.call("redo");
  expect([w.tree(), summaries(w.journal.list())]).toEqual([{ b: "b", c: "c" }, ["Create c", "Create b"]]);
  w.put("a", "mine");
  expect(await w.outcome("redo", { call: "a" })).toBe("conflict");
  fs.rmSync(w.at("a"));
  expect([await w.outcome("redo", { call: "a" }), w.text("a"), await w.outcome("redo")]).toEqual([
    "ok",
    "a",
    "not_found",
  ]);
});

test("the order does not follow the clock", async () => {
  const w = workspace();
  vi.setSystemTime(Date.now() + 3_600_000);
  await w.call("write_file", write("first")).finally(vi.useRealTimers);
  await w.call("write_file", write("second"));
  expect(summaries(w.journal.list())).toEqual(["Create second", "Create first"]);
});

test("a change in another workspace names it", async () => {
  const w = workspace();
  await w.call("write_file", write("a"));
  const elsewhere = createUndoJournal({ folder: w.history, workspace: () => w.storage });
  expect((await elsewhere.plan()).summary).toBe(`Undo: Create a (in ${w.root})`);
});

test("an older edit says to undo the later one first", async () => {
  const w = workspace({ a: "0" });
  for (const id of ["1", "2"]) await w.call("append_file", write("a", id), { id });
  expect((await w.call("undo", { call: "1" })).error).toContain('Undo the later change first: "Append to a"');
});

test("a turn keeps what it promised, says what it cannot keep, and pushes out older turns only whole", async () => {
  const names = ["1", "2", "3", "4", "5", "6", "7"];
  const w = workspace(Object.fromEntries(names.map((name) => [name, name.repeat(20_000)])), { maxBytes: 100_000 });
  for (const [index, path] of names.entries())
    await w.call("delete_file_or_folder", { path }, { turn: "aabbccc"[index] });
  expect(w.asked.map(({ risk }) => risk).join(" ")).toBe(`${"changes ".repeat(6)}destructive`);
  expect(
    w.journal
      .list()
      .map(({ turn }) => turn)
      .join(""),
  ).toMatch(/^ccc(bb)?$/);
  expect((await w.call("undo", { turn: true })).content).toMatch(/in part.*Cannot be taken back: 7/s);
  expect(Object.keys(w.tree())).toEqual(["5", "6"]);
});

test("on a full disk a file can still be deleted, with a warning", async () => {
  const w = workspace({ a: "a" });
  intercept("statfsSync", () => ({ bavail: 0, bsize: 4096 }));
  intercept("writeFileSync", () => {
    throw systemError("ENOSPC");
  });
  expect([await w.outcome("delete_file_or_folder", { path: "a" }), w.asked[0].risk, w.tree()]).toEqual([
    "ok",
    "destructive",
    {},
  ]);
});

test("the first copy is kept although another process makes its folder at that moment", async () => {
  const w = workspace({ a: "old" });
  intercept("mkdirSync", (real, ...args) => (real(...args), real(...args)));
  expect([await w.outcome("write_file", write("a", "new")), await w.outcome("undo"), w.text("a")]).toEqual([
    "ok",
    "ok",
    "old",
  ]);
});

test("an undo that was killed goes on from where it was", async () => {
  const w = workspace({ a: "a", b: "b" });
  const changes = ["a t", "b a", "t b"].map((pair) => ({ action: "move", from: pair[0], to: pair[2] }));
  await w.call("change_files", { changes });
  const args = [`${import.meta.dirname}/../../test/killed-call.ts`, w.root, w.history, "1", '{"undo":true}'];
  expect(spawnSync(process.execPath, ["--conditions=lyra-source", ...args]).signal).toBe("SIGKILL");
  expect([(await w.call("undo")).error, w.tree()]).toEqual(["", { a: "a", b: "b" }]);
  expect([(await w.call("redo")).error, w.tree()]).toEqual(["", { a: "b", b: "a" }]);
});

test("a conversation's diff is from first to last, across moves", async () => {
  const w = workspace({ a: "one\n", same: "s" });
  const calls = [
    ["append_file", write("a", "two\n")],
    ["sh", { script: "mv a b; touch gone; echo x > same" }],
    ["append_file", write("b", "three\n")],
    ["sh", { script: "rm gone; printf s > same" }],
  ] as const;
  for (const [tool, args] of calls) await w.call(tool, args, { conversation: "talk" });
  await w.call("write_file", write("other"));
  expect(await w.journal.diff("talk")).toMatchObject([{ path: "a" }, { path: "b", added: 2, removed: 0 }]);
});

test("a request's digest follows a file that it does not show", async () => {
  const w = workspace({ photo: "\0a" });
  const digests: string[] = [];
  const ask = () =>
    w.call("delete_file_or_folder", { path: "photo" }, { approve: ({ digest }: any) => !digests.push(digest) });
  await ask();
  await ask();
  fs.utimesSync(w.at("photo"), 0, 0);
  await ask();
  expect(digests.map((digest) => digest === digests[0])).toEqual([true, true, false]);
});

test("a change that a kill prevented does not come to life when its file is undone", async () => {
  const w = workspace({ a: "old" });
  await w.call("write_file", write("a", "new"));
  await w.call("delete_file_or_folder", { path: "a" });
  // As a kill leaves it between the record and the deletion.
  const record = fs
    .readdirSync(w.history)
    .filter((name) => /^\d.*\.json$/.test(name))
    .sort()
    .at(-1)!;
  fs.renameSync(`${w.history}/${record}`, `${w.history}/${record.replace(/json$/, "pending")}`);
  fs.writeFileSync(`${w.root}/a`, "new");
  expect([(await w.call("undo")).error, w.tree()]).toEqual(["", { a: "old" }]);
  expect(w.journal.list()).toEqual([]);
});
