import fs from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { snapshot, workspace } from "../../test/workspace.ts";
import { createUndoJournal } from "../index.ts";

const SORT = { changes: [{ action: "move", from: ".", glob: "*", to: "Sorted/" }] };

test("the unchanged files go back, and the others are named and stay on record", async () => {
  const w = workspace({ a: "a", b: "b" });
  await w.call("change_files", SORT);
  w.put("Sorted/b", "edited");
  expect((await w.call("undo")).error).toContain("unchanged files");
  expect((await w.call("undo", { unchanged: true })).content).toMatch(/^Undone in part.*Changed since.*Sorted\/b/s);
  expect(w.tree()).toEqual({ a: "a", "Sorted/": "", "Sorted/b": "edited" });
  expect(w.journal.list({ undone: true })).toMatchObject([{ stayed: ["Sorted/b"] }]);
  expect(await w.outcome("undo", { unchanged: true })).toBe("conflict");
});

test("a moved file whose old name is taken stays, and is not said to have changed", async () => {
  const w = workspace({ a: "a", b: "b" });
  await w.call("change_files", SORT);
  w.put("b", "another");
  const { content } = await w.call("undo", { unchanged: true });
  expect(content).toContain("Left, as something else is now where it was: Sorted/b");
  expect(w.tree()).toEqual({ a: "a", b: "another", "Sorted/": "", "Sorted/b": "b" });
});

test("a file of a deleted folder comes back alone, and the rest later", async () => {
  const w = workspace({ "d/a": "a", "d/e/b": "b", "d/e/c": "c" });
  const before = w.exact();
  await w.call("change_files", { changes: [{ action: "delete", path: "d" }] });
  await w.call("undo", { only: ["./D/a"] });
  expect(w.tree()).toEqual({ "d/": "", "d/a": "a" });
  await w.call("undo", { except: [w.at("d/e/c")] });
  expect(Object.keys(w.tree())).toEqual(["d/", "d/a", "d/e/", "d/e/b"]);
  expect([(await w.call("undo")).content, w.exact(), w.journal.list()]).toEqual([
    expect.stringMatching(/^Undone:/),
    before,
    [],
  ]);
});

test("a path that the change did not touch is refused", async () => {
  const w = workspace({ "d/a": "a" });
  await w.call("rename_move", { from: "d", to: "e" });
  expect((await w.call("undo", { except: ["typo"] })).error).toContain("did not change typo");
  expect((await w.call("undo", { only: ["d/a"] })).error).toContain("with all of e");
});

test("any part, and then the rest, comes to the whole", async () => {
  const name = fc.constantFrom("a", "b", "d", "d/a", "n", "n/a");
  const forms = [
    "mv A B",
    "mv A t && mv B A && mv t B",
    "mkdir -p n && mv A n/",
    "rm -r A",
    "cp -r A B",
    "echo more >> A",
  ];
  const line = fc
    .tuple(fc.constantFrom(...forms), name, name)
    .map(([form, a, b]) => form.replaceAll("A", a).replaceAll("B", b));
  const scripts = fc.array(fc.array(line, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const parts = fc.array(fc.tuple(fc.constantFrom("only", "except"), name), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(scripts, parts, async (all, chosen) => {
    const w = workspace({ a: "a", b: "bb", "d/a": "ddd", "d/b": "dddd" });
    const before = w.tree();
    for (const lines of all) await w.call("sh", { script: lines.join("\n") }, { turn: "t" });
    for (const [option, path] of chosen) {
      await w.call("undo", { turn: true, [option]: [path] });
      expect(Object.keys(w.tree()).join()).not.toContain(".lyra");
    }
    if (w.journal.list().length > 0) expect((await w.call("undo", { turn: true })).error).toBe("");
    expect(w.tree()).toEqual(before);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
}, 300_000);

test("undo follows a renamed workspace, and says when it is gone", async () => {
  const w = workspace({ a: "a", b: "b" });
  for (const path of ["a", "b"]) await w.call("delete_file_or_folder", { path });
  const renamed = `${w.storage}/Notes`;
  fs.renameSync(w.root, renamed);
  await (await createUndoJournal({ folder: w.history, workspace: () => renamed }).plan()).run();
  expect(snapshot(w.storage)).toEqual({ "Notes/": "", "Notes/b": "b" });
  fs.rmSync(renamed, { recursive: true });
  expect([(await w.call("undo")).error, snapshot(w.storage)]).toEqual([expect.stringContaining("is missing"), {}]);
});

test("a deletion says what undo holds, and clearing frees it", async () => {
  const w = workspace({ a: Buffer.alloc(5 << 20) });
  expect((await w.call("delete_file_or_folder", { path: "a" })).content).toContain("undo holds 5");
  const plan = await w.journal.planClear();
  expect([plan.risk, (await plan.run()).content]).toEqual(["destructive", expect.stringContaining("Freed 5")]);
  expect([w.journal.list(), fs.readdirSync(`${w.history}/copies`)]).toEqual([[], []]);
});

const LARGE = "x".repeat(30_000);

// biome-ignore format: a table
test.each([
  ["move a b; write b", { a: LARGE }, { b: "new" }, true],
  ["move a d/a; move d e; write e/a", { a: LARGE, "d/k": "k" }, { "d/": "", "d/a": "new", "d/k": "k" }, true],
  ["grow a; move a b; write b", { a: "first" }, { a: "first", b: "new" }, true],
  ["grow a; move a b; delete b", { a: "first" }, { a: "first" }, true],
  ["delete b; move a b; write b", { a: LARGE, b: "first" }, { b: "first" }, true],
  ["grow a; write a", { a: "first" }, { a: "first" }, false],
  ["grow a; write a", {}, {}, false],
])("a file lost with no copy is not taken for changed since, and the rest goes back: %s", async (script, files, undone, isPartial) => {
  const w = workspace(files, { maxBytes: 20_000 });
  for (const [verb, path, to] of `write other; ${script}`.split("; ").map((line) => line.split(" "))) {
    const tool = { move: "rename_move", delete: "delete_file_or_folder" }[verb] ?? "write_file";
    const args = to ? { from: path, to } : verb === "delete" ? { path } : { path, content: verb === "grow" ? LARGE : "new" };
    expect(await w.outcome(tool, args, { turn: "one" })).toBe("ok");
  }
  const changed = w.tree();
  const { error, content } = await w.call("undo", { turn: true });
  expect([error, w.tree(), /no copy was kept/.test(content)]).toEqual(["", undone, isPartial]);
  expect([(await w.call("redo")).error, w.tree()]).toEqual(["", changed]);
});

test("an edit by hand after a replacement with no copy still stops the undo", async () => {
  const w = workspace({ a: "first" }, { maxBytes: 20_000 });
  for (const content of [LARGE, "new"]) await w.call("write_file", { path: "a", content }, { turn: "one" });
  w.put("a", "by hand");
  expect([(await w.call("undo", { turn: true })).error, w.text("a")]).toEqual([
    expect.stringContaining("changed since"),
    "by hand",
  ]);
});

test("a change that was undone in part and redone is one change again", async () => {
  const w = workspace({ a: "a", b: "b", c: "c" });
  await w.call("write_file", { path: "a", content: "older" });
  const before = w.tree();
  await w.call("change_files", SORT);
  const after = w.tree();
  for (const path of ["a", "b"]) await w.call("undo", { only: [path] });
  for (const _ of ["b", "a"]) await w.call("redo");
  expect(w.journal.list()).toHaveLength(2);
  expect((await w.call("undo")).content).toMatch(/^Undone: Move 3 files/);
  expect(w.tree()).toEqual(before);
  expect((await w.call("redo")).content).toMatch(/^Redone: Move 3 files/);
  expect(w.tree()).toEqual(after);
});

test.each(["a", "Sorted/a"])(
  "a file that was edited and moved goes back and forth whole, named as %s",
  async (path) => {
    const w = workspace({ a: "a", b: "b" });
    const edits = ["a", "b"].map((name) => ({ action: "write", path: name, content: "new" }));
    await w.call("change_files", { changes: [...edits, ...SORT.changes] });
    const after = w.tree();
    await w.call("undo", { only: [path] });
    expect(w.tree()).toEqual({ a: "a", "Sorted/": "", "Sorted/b": "new" });
    await w.journal.planRedo({ only: [path] }).then((plan) => plan.run());
    expect(w.tree()).toEqual(after);
  },
);
