import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { androidStorage, intercept, systemError } from "../../test/faulty-disk.ts";
import { workspace } from "../../test/workspace.ts";

describe("on storage like Android's", () => {
  function phone() {
    const w = workspace({ "a.txt": "a", "b.txt": "b" });
    androidStorage(w.storage);
    return w;
  }

  test("a rename can change only the letter case, and be undone", async () => {
    const w = phone();
    expect(await w.outcome("rename_move", { from: "a.txt", to: "A.TXT" })).toBe("ok");
    expect(w.tree()).toEqual({ "A.TXT": "a", "b.txt": "b" });
    expect(await w.outcome("undo")).toBe("ok");
    expect(w.tree()).toEqual({ "a.txt": "a", "b.txt": "b" });
  });

  test("another letter case does not overwrite", async () => {
    const w = phone();
    expect(await w.outcome("rename_move", { from: "a.txt", to: "B.TXT" })).toBe("exists");
    expect(await w.outcome("copy_file", { from: "a.txt", to: "A.TXT" })).toBe("exists");
  });

  test("changes need no chmod, and the root may be in other letters", async () => {
    const w = phone();
    expect(await w.outcome("write_file", { path: `${w.storage}/lyra/a.txt`, content: "new" })).toBe("ok");
    expect(await w.outcome("copy_file", { from: "a.txt", to: "c.txt" })).toBe("ok");
    expect(w.text("c.txt")).toBe("new");
  });

  test("a forbidden name is explained, and leaves nothing", async () => {
    const w = phone();
    expect((await w.call("write_file", { path: "new/12:30.txt", content: "" })).error).toMatch(/cannot hold the name/);
    expect(w.tree()).toEqual({ "a.txt": "a", "b.txt": "b" });
  });
});

test("a folder moves to another file system, and back", async () => {
  const w = workspace({ "d/e/a": "a", "card/keep": "" });
  const before = w.tree();
  intercept("renameSync", (real, from, to) => {
    if (from.startsWith(w.at("card")) !== to.startsWith(w.at("card"))) throw systemError("EXDEV");
    real(from, to);
  });
  expect(await w.outcome("rename_move", { from: "d", to: "card/d" })).toBe("ok");
  expect(w.tree()).toEqual({ "card/": "", "card/keep": "", "card/d/": "", "card/d/e/": "", "card/d/e/a": "a" });
  await w.call("undo");
  expect(w.tree()).toEqual(before);
});

test.each([".tmp", "/copies/", ".pending"])(
  "a disk that fills at the %s file leaves the old one whole",
  async (kind) => {
    const w = workspace({ a: "old" });
    intercept("writeFileSync", (real, file, data, options) => {
      if (!String(file).includes(kind)) return real(file, data, options);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      real(file, "part");
      throw systemError("ENOSPC");
    });
    expect((await w.call("write_file", { path: "a", content: "new" })).error).toMatch(/disk is full/);
    expect([w.tree(), w.journal.list()]).toEqual([{ a: "old" }, []]);
  },
);

test("a kill at any step leaves a whole file, a sound history and no litter", async () => {
  const script = path.join(import.meta.dirname, "../../test/killed-write.ts");
  const seen = new Set<string>();
  for (let step = 0, killed = true; killed; step++) {
    const w = workspace({ "a.txt": "old text" });
    await w.call("create_folder", { path: "earlier" });
    const run = spawnSync(process.execPath, ["--conditions=lyra-source", script, w.root, w.history, `${step}`]);
    killed = run.signal === "SIGKILL";
    if (killed) seen.add(w.text("a.txt"));
    if (w.text("a.txt") === "new text") expect(await w.outcome("undo")).toBe("ok");
    expect(w.journal.list().map((entry) => entry.summary)).toEqual(["Create folder earlier"]);
    await w.call("write_file", { path: "next", content: "" });
    expect(w.tree()).toEqual({ "a.txt": "old text", "earlier/": "", next: "" });
  }
  expect([...seen]).toEqual(["old text", "new text"]);
});
