import fs from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";

test.each([
  ["rename_move", { from: "a", to: "b" }, "exists"],
  ["rename_move", { from: "a", to: "B" }, "exists"],
  ["rename_move", { from: "a", to: "full" }, "exists"],
  ["rename_move", { from: "a", to: "a" }, "exists"],
  ["rename_move", { from: "a", to: "new/" }, "invalid_path"],
  ["rename_move", { from: "full", to: "full/inner" }, "invalid_path"],
  ["rename_move", { from: "gone", to: "c" }, "not_found"],
  ["copy_file", { from: "a", to: "b" }, "exists"],
  ["create_folder", { path: "a" }, "exists"],
  ["create_folder", { path: "a/b" }, "invalid_path"],
  ["create_folder", { path: "full" }, "ok"],
  ["delete_file_or_folder", { path: "full" }, "not_empty"],
  ["delete_file_or_folder", { path: "." }, "invalid_path"],
  ["global_delete_file_or_folder", { path: "/sdcard" }, "invalid_path"],
])("%s %j is %s, and nobody is asked", async (tool, args, outcome) => {
  const w = workspace({ a: "a", b: "b", "full/c": "c" });
  const before = w.tree();
  expect([await w.outcome(tool, args), w.tree(), w.asked]).toEqual([outcome, before, []]);
});

test("moves, copies and makes folders, with their parents", async () => {
  const w = workspace({ "d/a": "a" });
  fs.symlinkSync("a", w.at("d/link"));
  await w.call("rename_move", { from: "d", to: "x/y" });
  await w.call("copy_file", { from: "x/y", to: "z" });
  await w.call("create_folder", { path: "p/q" });
  expect(w.tree()).toEqual({
    ...{ "x/": "", "x/y/": "", "x/y/a": "a", "x/y/link": "-> a" },
    ...{ "z/": "", "z/a": "a", "z/link": "-> a", "p/": "", "p/q/": "" },
  });
  expect(w.asked[0].effects).toMatchObject([
    { action: "write", resource: w.at("d"), scope: w.root },
    { action: "write", resource: w.at("x/y"), scope: w.at("x") },
  ]);
});

test("deletes a link, not its target", async () => {
  const w = workspace({ "../outside/a": "a" });
  fs.symlinkSync("../outside", w.at("link"));
  expect(await w.outcome("delete_file_or_folder", { path: "link/" })).toBe("ok");
  expect([w.tree(), w.text("../outside/a")]).toEqual([{}, "a"]);
});

test.each(["rename_move", "copy_file"])("%s spares a target that appears during approval", async (tool) => {
  const w = workspace({ a: "a" });
  expect(await w.outcome(tool, { from: "a", to: "b" }, { approve: () => w.put("b", "mine") ?? true })).toBe("conflict");
  expect(w.tree()).toEqual({ a: "a", b: "mine" });
});
