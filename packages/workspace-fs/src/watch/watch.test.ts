import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { intercept } from "../../test/faulty-disk.ts";
import { workspace } from "../../test/workspace.ts";
import { createScope } from "../scope/scope.ts";
import { planWatch } from "./watch.ts";

const paths = ({ file_changes }: any) => file_changes.map(({ path }: any) => path).sort();
const sparse = (file: string) => (fs.writeFileSync(file, file), fs.truncateSync(file, 17 << 20));

test("a command's changes have diffs, and undo touches nothing else", async () => {
  const w = workspace({ a: "one\n", b: "b", "d/c": "c" });
  const result = await w.call("sh", { script: "sed -i s/one/two/ a; rm -r d; mkdir -p n/m; echo x > n/m/x" });
  expect(paths(result)).toEqual(["a", "d", "d/c", "n/m/x"]);
  expect(result.file_changes.find(({ path }: any) => path === "a").diff).toContain("-one\n+two");
  expect(w.heard).toContain(w.at("d/c"));
  w.put("b", "mine");
  w.put("n/mine", "");
  await w.call("undo");
  expect(w.tree()).toEqual({ a: "one\n", b: "mine", "d/": "", "d/c": "c", "n/": "", "n/mine": "" });
});

test("a command that changes nothing leaves no entry, and files are read and kept once", async () => {
  const w = workspace({ a: "same", b: "same" });
  vi.setSystemTime(Date.now() + 5000);
  await w.call("sh", { script: "true" }).finally(vi.useRealTimers);
  const opened: string[] = [];
  intercept("openSync", (real, file, ...rest) => (opened.push(file), real(file, ...rest)));
  vi.setSystemTime(Date.now() + 5000);
  await w.call("sh", { script: "true" }).finally(vi.useRealTimers);
  expect([w.journal.list(), fs.readdirSync(`${w.history}/copies`).length]).toEqual([[], 1]);
  expect(opened.filter((file) => file.startsWith(w.root))).toEqual([]);
});

test("large files are said to be unkept, and their moves and swaps are undone", async () => {
  const w = workspace({ "../Download/a": "a" });
  for (const name of ["1.mp4", "2.mp4"]) sparse(w.at(`../Download/${name}`));
  const numbers = () => ["1.mp4", "2.mp4"].map((name) => fs.statSync(w.at(`../Download/${name}`)).ino);
  const before = numbers();
  const script = "cd ../Download; mkdir old; mv 2.mp4 old/; mv 1.mp4 2.mp4";
  await w.call("sh", { script, paths: [w.at("../Download/1.mp4")] });
  expect(w.asked[0].preview.note).toMatch(/covers the workspace, .*Download.*only a move.*mp4 \(17 MiB\)/);
  expect([(await w.call("undo")).content, numbers()]).toEqual([expect.stringContaining("2 files moved"), before]);
});

test("where a file is lost, removing what came of it is destructive", async () => {
  const w = workspace();
  sparse(w.at("big"));
  expect((await w.call("sh", { script: "echo packed > big.gz; rm big" })).content).toMatch(/cannot take back big/);
  await w.call("undo", {}, { approve: (request: any) => !w.asked.push(request) });
  expect(w.asked.at(-1)).toMatchObject({ risk: "destructive", summary: expect.stringContaining("in part") });
});

test("ignored folders are left alone, even once they are renamed or no longer ignored", async () => {
  const files = {
    ".gitignore": "out/\n.env\n",
    ".env": "A",
    "out/x": "x",
    "p/out/y": "y",
    "p/.git/HEAD": "h",
    "p/f": "",
  };
  const w = workspace(files);
  const before = w.tree();
  const result = await w.call("sh", { script: "rm .gitignore; echo B > .env; mv p q; mv out built" });
  expect(paths(result)).toEqual([".env", ".gitignore", "built", "out", "p", "q"]);
  expect(w.asked[0].preview.note).toContain("Not watched: out, p/.git, p/out");
  expect([(await w.call("undo")).error, w.tree()]).toEqual(["", before]);
});

test("a file that was moved in from an unwatched place is not removed", async () => {
  const w = workspace({ "../Documents/thesis": "only copy", a: "a" });
  fs.utimesSync(w.at("../Documents/thesis"), 0, 86_400);
  await w.call("sh", { script: "mv ../Documents/thesis .; rm a", reach: { mayMoveIn: true } });
  expect([(await w.call("undo")).content, w.tree()]).toEqual([
    expect.stringContaining("thesis"),
    { a: "a", thesis: "only copy" },
  ]);
});

test("what a tool changes meanwhile is not the command's", async () => {
  const w = workspace();
  const meanwhile = () => w.call("write_file", { path: "theirs", content: "" });
  expect(paths(await w.call("sh", { script: "touch mine", meanwhile }))).toEqual(["mine"]);
});

test("the undo of a turn owns up to a background job", async () => {
  const w = workspace();
  await w.call("write_file", { path: "a", content: "" }, { turn: "t" });
  await w.call("sh", { script: "touch b", background: true }, { turn: "t" });
  expect([w.asked[1].preview.note, w.journal.list()[0].irreversible]).toEqual([
    expect.stringContaining("not watched"),
    true,
  ]);
  expect([await w.outcome("undo"), w.text("a")]).toEqual(["conflict", ""]);
  expect((await w.call("undo", { turn: true })).content).toMatch(/Undone in part.*Cannot be taken back: .*touch b/s);
});

test("a turn that was not watched does not pass its undo on to an older one", async () => {
  const w = workspace();
  await w.call("write_file", { path: "a", content: "" }, { turn: "1" });
  await w.call("sh", { script: "true", background: true }, { turn: "2" });
  expect([(await w.call("undo", { turn: true })).error, w.tree()]).toEqual([
    expect.stringContaining("not watched"),
    { a: "" },
  ]);
  await w.call("undo", { turn: true, skip: true });
  expect([await w.outcome("undo", { turn: true }), w.tree()]).toEqual(["ok", {}]);
});

test("a folder past the limits is declared unwatched", async () => {
  const w = workspace({ a: "", b: "", c: "" });
  const scope = createScope({ root: w.root, name: "", elsewhere: "", closed: [] });
  const limits = { entries: 2, milliseconds: 60_000 };
  const watching = { store: w.journal.recorder, folder: w.root, workspace: scope, exclude: [], limits };
  const { note, warning } = await planWatch(watching, { paths: [] }, { signal: new AbortController().signal } as any);
  expect([note, warning].map(String)).toEqual([
    expect.stringContaining("covers none"),
    expect.stringContaining("too large to watch"),
  ]);
});

test("a command that outlived its Lyra is undone, but not what came long after", async () => {
  const w = workspace({ a: "a", "d/b": "b" });
  const before = w.tree();
  const killed = (script: string) => {
    const args = [
      `${import.meta.dirname}/../../test/killed-call.ts`,
      w.root,
      w.history,
      "0",
      JSON.stringify({ script }),
    ];
    spawnSync(process.execPath, ["--conditions=lyra-source", ...args]);
    return `${w.history}/running/${fs.readdirSync(`${w.history}/running`)[0]}`;
  };
  const later = new Date(Date.now() + 600_000);
  fs.utimesSync(killed("echo 2 >> a; mv d e; touch f"), later, later);
  expect(w.journal.list()).toMatchObject([{ summary: "Run it" }]);
  expect([(await w.call("undo")).error, w.tree()]).toEqual(["", before]);

  fs.utimesSync(killed("rm a; touch photo"), 0, Date.now() / 1000 - 60);
  expect([(await w.call("undo")).content, w.tree()]).toEqual([
    expect.stringContaining("photo"),
    { ...before, photo: "" },
  ]);
});
