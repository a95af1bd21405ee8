import fs from "node:fs";
import { expect, test } from "vitest";
import { intercept, systemError } from "../../test/faulty-disk.ts";
import { workspace } from "../../test/workspace.ts";
import { createWorkspaceAccess } from "../index.ts";

const context: any = { id: "c", signal: new AbortController().signal, progress() {} };

function unpacker(files = {}) {
  const w = workspace(files);
  const access = createWorkspaceAccess({ workspace: w.root, undo: w.journal });
  async function unpack(to: string, names: string[]) {
    const staging = await access.stage(context);
    const folder = staging.makeFolder(to);
    for (const name of names) {
      const target = staging.below(folder, name);
      if (name.endsWith("/")) staging.makeFolder(target);
      else staging.write(target, (file) => fs.promises.writeFile(file, name));
    }
    return (await (await staging.plan()).run()).file_changes!;
  }
  return { ...w, unpack };
}

test("many files arrive as one change, with one undo and one redo", async () => {
  const w = unpacker({ "out/mine": "m" });
  const before = w.tree();
  const changes = await w.unpack("out", ["./", "a/b/c", "a/", "empty/", "d"]);
  expect(changes.map(({ path }) => path)).toEqual(["out/a/b/c", "out/empty", "out/d"]);
  const after = w.tree();
  expect([after["out/a/b/c"], w.journal.list().length]).toEqual(["a/b/c", 1]);
  expect(w.heard).toContain(w.at("out/a/b/c"));
  expect([await w.outcome("undo"), w.tree()]).toEqual(["ok", before]);
  expect([await w.outcome("redo"), w.tree()]).toEqual(["ok", after]);
});

test.each([
  [["MINE"], "exists"],
  [["x", "X"], "exists"],
  [["../x"], "invalid_path"],
  [["/x"], "invalid_path"],
  [["link/x"], "invalid_path"],
  [["x", "x/y"], "invalid_path"],
])("%j is refused as %s", async (names, code) => {
  const w = unpacker({ "out/mine": "m" });
  fs.symlinkSync("..", w.at("out/link"));
  await expect(w.unpack("out", names)).rejects.toMatchObject({ code });
});

test("a failure midway leaves nothing", async () => {
  const w = unpacker();
  intercept("renameSync", (real, from, to) => {
    if (to.endsWith("/last")) throw systemError("ENOSPC");
    real(from, to);
  });
  await expect(w.unpack("out", ["a/first", "last"])).rejects.toThrow(/disk is full/);
  expect([w.tree(), w.journal.list()]).toEqual([{}, []]);
});
