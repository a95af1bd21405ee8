import fs from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { workspace } from "../test/workspace.ts";
import { createGlobalAccess, createWorkspaceAccess } from "./index.ts";

const context: any = { id: "call", signal: new AbortController().signal };

function open(files = {}) {
  const w = workspace(files);
  return { ...w, access: createWorkspaceAccess({ workspace: w.root, undo: w.journal }) };
}

test("streams a source, unless it has changed", async () => {
  const w = open({ a: "abc" });
  const source = await w.access.source("a");
  expect([source.size, await text(await source.open())]).toEqual([3, "abc"]);
  w.put("a", "longer");
  await expect(source.open()).rejects.toMatchObject({ code: "conflict" });
});

test("a target arrives whole, and can be undone", async () => {
  const w = open({ "d/a": "old" });
  const target = await w.access.target("d/a");
  expect(target).toMatchObject({ replaces: true, risk: "changes", effect: { action: "write", scope: w.at("d") } });
  await target.write((temporary) => fs.promises.writeFile(temporary, "new"), context);
  expect(w.text("d/a")).toBe("new");
  await w.call("undo", { call: "call" });
  expect(w.text("d/a")).toBe("old");
});

test("a failed fill leaves nothing, and keeps its own error", async () => {
  const w = open();
  const failure = Object.assign(new Error("No such remote file"), { code: "ENOENT" });
  const fill = (temporary: string) => fs.promises.writeFile(temporary, "part").then(() => Promise.reject(failure));
  await expect((await w.access.target("x/y/a")).write(fill, context)).rejects.toBe(failure);
  expect(w.tree()).toEqual({});
});

test("holds to the same limits as the tools", async () => {
  const w = open({ a: "" });
  const global = createGlobalAccess({ root: w.storage });
  expect(await global.folder("Lyra")).toEqual({ shown: "Lyra", real: w.root });
  for (const attempt of [
    () => w.access.target("../a"),
    () => w.access.folder("a"),
    () => global.source("Android/data/a"),
  ])
    await expect(attempt()).rejects.toMatchObject({ code: "invalid_path" });
});
