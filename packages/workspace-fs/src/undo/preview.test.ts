import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";

async function changed(files, changes) {
  const w = workspace(files);
  const { file_changes } = await w.call("change_files", { changes });
  const [{ call }] = w.journal.list();
  const listed = async () => (await w.journal.preview(call)).files;
  const leaving = async (...paths) =>
    w.call("undo", {
      call,
      unchanged: true,
      leave: (await listed()).filter(({ path }) => paths.includes(path)).map(({ key }) => key),
    });
  return { w, file_changes, listed, leaving };
}

test("a result says what happened to each file, and a preview what its undo would do", async () => {
  const { w, file_changes, listed } = await changed({ a: "a\n", b: "b\n", c: "c\n" }, [
    { action: "move", from: "a", to: "new/a" },
    { action: "delete", path: "b" },
    { action: "copy", from: "c", to: "d" },
    { action: "write", path: "c", content: "other\n" },
  ]);
  expect(file_changes).toMatchObject([
    { path: "a", action: "moved", to: "new/a" },
    { path: "new/a", action: "moved", from: "a" },
    { path: "b", action: "deleted" },
    { path: "d", action: "copied", from: "c" },
    { path: "c", action: "changed" },
  ]);
  w.put("d", "edited");
  expect(await listed()).toMatchObject([
    { path: "new/a", work: "move", to: "a", stays: undefined },
    { path: "b", work: "restore" },
    { path: "d", work: "remove", stays: "changed", final: true },
    { path: "c", work: "restore", diff: expect.stringContaining("-other\n+c") },
  ]);
});

test("a key leaves just its own file, also where that has another's old name", async () => {
  const { w, leaving } = await changed({ 1: "one", 2: "two" }, [
    { action: "move", from: "2", to: "3" },
    { action: "move", from: "1", to: "2" },
  ]);
  expect((await leaving("3")).content).toMatch(/^Undone in part/);
  expect(w.tree()).toEqual({ 1: "one", 3: "two" });
  await leaving();
  expect([w.tree(), w.journal.list()]).toEqual([{ 1: "one", 2: "two" }, []]);
});

test("a file of a deleted folder comes back though the folder is left", async () => {
  const { w, leaving } = await changed({ "d/a": "a", "d/b": "b" }, [{ action: "delete", path: "d" }]);
  await leaving("d", "d/b");
  expect(w.tree()).toEqual({ "d/": "", "d/a": "a" });
});

test("a swap that cannot go back leaves no file under the name that it passed through", async () => {
  const { w, leaving } = await changed({ p: "p", q: "q", z: "z" }, [
    { action: "move", from: "p", to: "spare" },
    { action: "move", from: "q", to: "p" },
    { action: "move", from: "spare", to: "q" },
    { action: "delete", path: "z" },
  ]);
  w.put("p", "edited");
  await leaving();
  expect(w.tree()).toEqual({ p: "edited", q: "p", z: "z" });
});

test("a file that was moved twice is listed once, and stays or goes back whole", async () => {
  const { w, listed, leaving } = await changed({ p: "p", q: "q", z: "z" }, [
    { action: "move", from: "p", to: "spare" },
    { action: "move", from: "q", to: "p" },
    { action: "move", from: "spare", to: "q" },
    { action: "delete", path: "z" },
  ]);
  expect((await listed()).map(({ path, to }) => [path, to])).toEqual([
    ["p", "q"],
    ["q", "p"],
    ["z", undefined],
  ]);
  expect((await leaving("q")).content).not.toContain("spare");
  expect(w.tree()).toEqual({ p: "q", q: "p", z: "z" });
  expect((await leaving()).content).toContain("2 files moved");
  expect(w.tree()).toEqual({ p: "p", q: "q", z: "z" });
});
