import fs from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { tryLock } from "@lyra/platform/lock";
import { expect, onTestFinished, test, vi } from "vitest";
import { intercept } from "../../test/faulty-disk.ts";
import { workspace } from "../../test/workspace.ts";

const edit = (path: string) => ({ action: "edit", path, old_content: "old", new_content: "new" });

/** Does `meanwhile` once, just after a commit has put `name` in place. */
function after(name: string, meanwhile: () => void) {
  let isDue = true;
  intercept("renameSync", (real, from, to) => {
    real(from, to);
    if (!isDue || !to.endsWith(`/${name}`)) return;
    isDue = false;
    meanwhile();
  });
}

test("a file that is written during a commit is not deleted by it", async () => {
  const w = workspace({ a: "old", b: "old" });
  after("a", () => w.put("b", "theirs"));
  expect(await w.outcome("change_files", { changes: [edit("a"), { action: "delete", path: "b" }] })).toBe("conflict");
  expect([w.tree(), w.journal.list()]).toEqual([{ a: "old", b: "theirs" }, []]);
});

test("a commit that fails takes back only what is still its own, and names the rest", async () => {
  const w = workspace({ a: "old", b: "old", c: "old", d: "old" });
  const copies = ["made/kept", "made/gone"].map((to) => ({ action: "copy", from: "d", to }));
  after("b", () => {
    for (const name of ["b", "c", "made/kept"]) w.put(name, "theirs");
  });
  const { error_code, error } = await w.call("change_files", { changes: [...copies, ...["a", "b", "c"].map(edit)] });
  expect([error_code, error]).toEqual(["outcome_unknown", expect.stringMatching(/stopped at c .*: b, made\/kept\./)]);
  expect(w.tree()).toEqual({ a: "old", b: "theirs", c: "theirs", d: "old", "made/": "", "made/kept": "theirs" });
});

test("a change that is still being made cannot be undone until it ends", async () => {
  const w = workspace(Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`in/${at}`, ""])));
  const before = w.tree();
  let during: Promise<string> | undefined;
  const changes = [{ action: "move", from: "in", glob: "*", to: "out/" }];
  // Its modules are loaded first, so that the undo is planned in the commit's one pause.
  await w.outcome("write_file", { path: "x", content: "" });
  await w.outcome("undo");
  await w.call("change_files", { changes }, { progress: () => (during ??= w.outcome("undo")) });
  expect([await during, fs.readdirSync(w.at("out")).length]).toEqual(["conflict", 600]);
  expect([await w.outcome("undo"), w.tree()]).toEqual(["ok", before]);
});

test("of two undos of one change, the second changes nothing", async () => {
  const w = workspace({ a: "old", b: "old" });
  await w.call("change_files", { changes: [edit("a"), edit("b")] });
  const [first, second, third] = [await w.journal.plan(), await w.journal.plan(), await w.journal.plan()];
  const running = first.run();
  await expect(second.run()).rejects.toThrow(/is at work on/);
  await running;
  await expect(third.run()).rejects.toThrow(/is at work on/);
  expect([w.tree(), w.journal.list({ undone: true }).length]).toEqual([{ a: "old", b: "old" }, 1]);
});

test("an undo does not remove a file that is written while it is being copied for redo", async () => {
  const w = workspace();
  await w.call("write_file", { path: "a", content: "new" });
  intercept("writeFileSync", (real, file, ...rest) => {
    real(file, ...rest);
    if (String(file).includes("/copies/")) real(w.at("a"), "theirs");
  });
  expect([await w.outcome("undo"), w.text("a")]).toEqual(["conflict", "theirs"]);
});

test("no other process can change a file between the steps of a commit", async () => {
  const w = workspace({ a: "old" });
  const wasLocked: boolean[] = [];
  after("b", () => wasLocked.push(!tryLock(`${w.history}/write.lock`)));
  await w.call("change_files", { changes: [{ action: "copy", from: "a", to: "b" }, edit("a")] });
  expect(wasLocked).toEqual([true]);
});

/** A commit of each kind of step, which a write to c stops after b. `meanwhile` comes just before its way back. */
async function failsAfterB(meanwhile: (w: ReturnType<typeof workspace>) => void) {
  const w = workspace({ a: "old", b: "old", c: "old", d: "old", m: "old" });
  after("b", () => {
    w.put("c", "theirs");
    meanwhile(w);
  });
  const first = [
    { action: "copy", from: "d", to: "made/e" },
    { action: "delete", path: "d" },
    { action: "move", from: "m", to: "made/m" },
  ];
  return [await w.outcome("change_files", { changes: [...first, ...["a", "b", "c"].map(edit)] }), w.tree()];
}

test("a commit that fails is taken back past files that someone has removed", async () => {
  const remove = (w) => ["b", "made"].map((name) => fs.rmSync(w.at(name), { recursive: true }));
  expect(await failsAfterB(remove)).toEqual(["outcome_unknown", { a: "old", c: "theirs", d: "old" }]);
});

test("a commit that fails spares a write that a coarse clock hides", async () => {
  function write(w) {
    const { atime, mtimeMs } = fs.statSync(w.at("b"));
    w.put("b", "NEW");
    fs.utimesSync(w.at("b"), atime, mtimeMs / 1000);
  }
  expect(await failsAfterB(write)).toEqual([
    "outcome_unknown",
    { a: "old", b: "NEW", c: "theirs", d: "old", m: "old" },
  ]);
});

test("a commit that fails is taken back although another Lyra keeps the lock", async () => {
  function keepLock() {
    const busy = Object.assign(new Error("database is locked"), { errcode: 5 });
    function exec(this: DatabaseSync, sql: string) {
      if (sql.includes("BEGIN")) throw busy;
      real.call(this, sql);
    }
    const real = DatabaseSync.prototype.exec;
    const spy = vi.spyOn(DatabaseSync.prototype, "exec").mockImplementation(exec);
    onTestFinished(() => spy.mockRestore());
  }
  expect(await failsAfterB(keepLock)).toEqual(["conflict", { a: "old", b: "old", c: "theirs", d: "old", m: "old" }]);
});
