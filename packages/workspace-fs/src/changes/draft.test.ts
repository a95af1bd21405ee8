import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { say } from "@lyra/tool-schemas";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { onFuse } from "../../../../test/shared-storage.ts";
import { androidStorage } from "../../test/faulty-disk.ts";
import { snapshot, workspace } from "../../test/workspace.ts";
import { createWorkspaceAccess } from "../index.ts";

const context: any = { id: "script", signal: new AbortController().signal, progress() {} };

async function drafting(files = {}, options = {}) {
  const w = workspace(files, options);
  const access = createWorkspaceAccess({ workspace: w.root, undo: w.journal });
  const draft = await access.openDraft();
  const stage = (tool: string, args: object, more = {}) => w.call(tool, args, { draft, ...more });
  const apply = async () => (await draft.plan(context))?.run();
  const spooled = () => Object.keys(snapshot(w.history)).filter((name) => /drafts\/.*\/./.test(name));
  return { ...w, access, draft, stage, apply, spooled };
}

const path = fc
  .array(fc.constantFrom("a", "a", "b", "B", "d", "d", "l"), { minLength: 1, maxLength: 2 })
  .map((parts) => parts.join("/"));
const content = fc.constantFrom("x", "y\n");
const item = fc.oneof(
  fc.record({ action: fc.constantFrom("move", "copy"), from: path, to: path }),
  fc.record({ action: fc.constantFrom("move", "copy"), from: path, glob: fc.constant("**"), to: fc.constant("n/{n}") }),
  fc.record({ action: fc.constant("delete"), path }),
  fc.record({ action: fc.constant("write"), path, content }),
);
const anyCall = fc.oneof(
  fc.tuple(fc.constantFrom("write_file", "append_file"), fc.record({ path, content })),
  fc.tuple(fc.constant("edit_file"), fc.record({ path, old_content: fc.constantFrom("a", "x"), new_content: content })),
  fc.tuple(fc.constantFrom("create_folder", "delete_file_or_folder"), fc.record({ path })),
  fc.tuple(fc.constantFrom("rename_move", "copy_file"), fc.record({ from: path, to: path })),
  fc.tuple(fc.constant("global_rename_move"), fc.record({ from: path.map((name) => `Lyra/${name}`), to: path })),
  fc.tuple(fc.constant("change_files"), fc.record({ changes: fc.array(item, { minLength: 1, maxLength: 3 }) })),
  fc.tuple(fc.constantFrom("read_file", "list_directory", "get_file_info"), fc.record({ path })),
  fc.tuple(fc.constantFrom("search_text", "search_files"), fc.record({ query: fc.constantFrom("a", "x") })),
);

test("any mix of calls gives the same results and files drafted as one by one, and one undo takes either back", async () => {
  const property = fc.asyncProperty(fc.array(anyCall, { minLength: 10, maxLength: 30, size: "max" }), async (calls) => {
    const outcomes = [];
    for (const isDrafted of [false, true]) {
      const w = await drafting({ a: "a\r\n", "d/a": "x", "d/d/b": "b" });
      fs.symlinkSync("d", w.at("l"));
      const before = w.exact();
      const results = [];
      for (const [tool, args] of calls) {
        const { content, error_code } = await (isDrafted ? w.stage(tool, args) : w.call(tool, args, { turn: "t" }));
        // Times differ between the two runs, and a folder's size is the disk's business.
        results.push(error_code ?? JSON.stringify(content).replace(/"modified":".*?"|(?<="folder",)"size":\d+/g, ""));
      }
      if (isDrafted) {
        expect(w.exact()).toEqual(before);
        await w.apply();
        expect(w.journal.list().length).toBeLessThan(2);
      }
      outcomes.push({ results, files: snapshot(w.storage) });
      if (w.journal.list().length > 0) expect((await w.call("undo", { turn: !isDrafted })).error).toBe("");
      expect(w.exact()).toEqual(before);
    }
    expect(outcomes[1]).toEqual(outcomes[0]);
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
}, 300_000);

test("staging asks nobody, and the one card shows only the outcome", async () => {
  const w = await drafting({ "log.txt": "0\n", "in/a": "a" });
  for (const line of [1, 2]) await w.stage("append_file", { path: "log.txt", content: `${line}\n` });
  await w.stage("write_file", { path: "scratch", content: "s" });
  await w.stage("delete_file_or_folder", { path: "scratch" });
  const moved = await w.stage("rename_move", { from: "in/a", to: "out/b" });
  expect([moved.content, moved.file_changes, w.asked]).toEqual(["Moved in/a to out/b.", [], []]);
  const { summary, preview, risk } = (await w.draft.plan(context))!;
  expect([summary, risk]).toEqual(["Replace 1 file, move 1 file", "changes"]);
  expect(preview?.text).toMatch(/in\/a → b.* 0\n\+1\n\+2\n$/s);
  expect(preview?.text).not.toContain("scratch");
  expect((await w.stage("create_folder", { path: "late" })).error_code).toBe("conflict");
});

test.each([
  ["write t; copy t run.sh; delete t", "Create run.sh", "+++ run.sh\n@@ -0,0 +1,1 @@\n+new\n"],
  ["write a; copy a b; delete a", "Delete 1 file, create 1 file", "+++ b\n@@ -0,0 +1,1 @@\n+new\n"],
  ["copy a t; copy t b; delete t", "Copy 1 file", "a → b"],
  ["write tmp/t; move tmp/t b; delete tmp", "Create b", "--- b\n+++ b\n"],
  ["move a tmp/x; delete tmp/x; delete tmp", "Delete a", "--- a\n+++ a\n"],
  ["move a x; write x; move x y; delete y", "Delete a", "4 B"],
  ["move a tmp/x; move tmp/x b; delete tmp", "Move 1 file", "a → b"],
  ["write d/n; move d e; move e f", "Move 1 folder, create 1 file", "d → f/"],
  ["move a x; move x y; move y b", "Move 1 file", "a → b"],
  ["move a x; write a; move x b", "Move 1 file, create 1 file", "a → b"],
])("the card names no file that is never there, and hides no content: %s", async (script, summary, shown) => {
  const w = await drafting({ a: "old\n" });
  for (const [verb, path, to] of script.split("; ").map((line) => line.split(" "))) {
    const tool = { write: "write_file", copy: "copy_file", move: "rename_move", delete: "delete_file_or_folder" }[verb];
    const args = to ? { from: path, to } : verb === "write" ? { path, content: "new\n" } : { path };
    expect((await w.stage(tool, args)).error).toBe("");
  }
  const plan = await w.draft.plan(context);
  expect([plan.summary, plan.preview.text]).toEqual([summary, expect.stringContaining(shown)]);
  await plan.run();
  await w.call("undo");
  expect(w.tree()).toEqual({ a: "old\n" });
});

test("a swap shows each file once, and a move there and back is no change", async () => {
  const w = await drafting({ a: "1", b: "2", c: "3" });
  for (const [from, to] of ["at", "ba", "tb", "cx", "xc"]) await w.stage("rename_move", { from, to });
  const plan = await w.draft.plan(context);
  expect([plan.summary, plan.preview.text]).toEqual(["Move 2 files", "Rename in the workspace\n  a → b\n  b → a"]);
  await plan.run();
  expect(w.tree()).toEqual({ a: "2", b: "1", c: "3" });
});

test("any run of moves ends as it does one by one", async () => {
  // Over FUSE the kernel finds a moved file under another letter case for a second more, and Lyra then refuses.
  const name = fc.constantFrom("a", "b", onFuse ? "c" : "A", "t", "d", "d/a", "d/t", "t/a");
  const property = fc.asyncProperty(fc.array(fc.tuple(name, name), { minLength: 25, maxLength: 30 }), async (moves) => {
    const files = { a: "1", b: "2", "d/a": "3" };
    const [drafted, direct] = [await drafting(files), workspace(files)];
    for (const [from, to] of moves) {
      await drafted.stage("rename_move", { from, to });
      await direct.call("rename_move", { from, to });
    }
    await drafted.apply();
    expect(drafted.tree()).toEqual(direct.tree());
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
}, 300_000);

test("undo says that a file which was moved and then replaced with no copy is lost, and takes back the rest", async () => {
  const w = await drafting({ a: "large".repeat(100), other: "o" }, { maxBytes: 100 });
  await w.stage("rename_move", { from: "other", to: "moved" });
  await w.stage("rename_move", { from: "a", to: "b" });
  await w.stage("write_file", { path: "b", content: "new" });
  await w.apply();
  expect((await w.call("undo")).error).toBe("");
  expect(w.asked.at(-1).preview.text).toMatch(/no copy/i);
  expect(w.tree()).toEqual({ b: "new", other: "o" });
});

test("beside the workspace, a diff in shared storage has the full path", async () => {
  const w = await drafting({ a: "1", "../a": "2" });
  for (const tool of ["write_file", "global_write_file"]) await w.stage(tool, { path: "a", content: "3" });
  expect((await w.draft.plan(context)).preview.text.match(/^--- .*/gm)).toEqual(["--- a", `--- ${w.storage}/a`]);
});

test("a move out of shared storage needs a yes before a draft can read the file", async () => {
  const w = await drafting({ "../Download/secret": "pin" });
  const refusing = { approve: () => false };
  const move = { from: "Download/secret", to: "Lyra/mine" };
  expect((await w.stage("global_rename_move", move, refusing)).error_code).toBe("rejected");
  expect((await w.stage("read_file", { path: "mine" })).error_code).toBe("not_found");
  await w.stage("global_rename_move", move);
  expect(w.asked).toMatchObject([{ risk: "sensitive", effects: [{ action: "read", scope: `${w.storage}/Download` }] }]);
  expect((await w.stage("read_file", { path: "mine" })).content).toBe("pin");
});

test("a file that the draft changes must be as it was, and one that it only read need not", async () => {
  for (const [touched, outcome] of [
    ["read", "ok"],
    ["edited", "conflict"],
  ]) {
    const w = await drafting({ read: "r", edited: "e" });
    await w.stage("read_file", { path: "read" });
    await w.stage("write_file", { path: "new", content: "n" });
    await w.stage("write_file", { path: "edited", content: "E" });
    w.put(touched, "mine");
    expect(
      await w.apply().then(
        () => "ok",
        ({ code }) => code,
      ),
    ).toBe(outcome);
    expect([w.text(touched), fs.existsSync(w.at("new"))]).toEqual(["mine", outcome === "ok"]);
  }
});

test("the effects' version is the same for the same outcome, and not for content that the card cuts", async () => {
  const w = await drafting();
  async function versionWith(last: string) {
    const draft = await w.access.openDraft();
    await w.call("write_file", { path: "a", content: `${"line\n".repeat(50_000)}${last}` }, { draft });
    return (await draft.plan(context))?.effects[0]?.version;
  }
  expect(await versionWith("x")).toBe(await versionWith("x"));
  expect(await versionWith("x")).not.toBe(await versionWith("y"));
});

test("the effects' version differs with a new name", async () => {
  const w = await drafting({ a: "", b: "" });
  async function versionWith(to: string) {
    const draft = await w.access.openDraft();
    await w.call("rename_move", { from: "a", to: "c" }, { draft });
    await w.call("rename_move", { from: "b", to }, { draft });
    return (await draft.plan(context))?.effects[0]?.version;
  }
  expect(await versionWith("x")).not.toBe(await versionWith("y"));
});

test("large and fetched content waits in the data folder, is read from there, and keeps its time", async () => {
  const w = await drafting();
  await w.stage("write_file", { path: "big", content: "x".repeat(2 << 20) });
  await w.stage("append_file", { path: "big", content: "!" });
  const staging = await w.access.stage({ ...context, draft: w.draft });
  const options = { modified: 86_400_000, text: { before: "", after: "Total: 7\n" } };
  staging.write(staging.target("got/file"), (file) => fs.promises.writeFile(file, "fetched"), options);
  await (await staging.plan()).run();
  const source = await w.access.source("got/file", { draft: w.draft });
  expect([await text(await source.open()), w.spooled().length, w.tree()]).toEqual(["fetched", 2, {}]);
  expect((await w.apply())?.file_changes?.at(-1)?.diff).toContain("+Total: 7");
  expect(await text(await source.open())).toBe("fetched");
  w.draft.close();
  expect([w.text("big").length, fs.statSync(w.at("got/file")).mtimeMs, w.spooled()]).toEqual([
    (2 << 20) + 1,
    86_400_000,
    [],
  ]);
});

test("what a killed draft staged goes with the next change", async () => {
  const w = await drafting();
  const script = `${import.meta.dirname}/../../test/killed-call.ts`;
  const args = [w.root, w.history, "0", JSON.stringify({ draft: true })];
  expect(spawnSync(process.execPath, ["--conditions=lyra-source", script, ...args]).signal).toBe("SIGKILL");
  expect(w.spooled()).toHaveLength(1);
  await w.call("create_folder", { path: "next" });
  expect([w.spooled(), w.tree()]).toEqual([[], { "next/": "" }]);
});

test("on storage that ignores letter case, a file is one file in any spelling", async () => {
  const w = await drafting({ "a.txt": "a" });
  androidStorage(w.storage);
  await w.stage("append_file", { path: "A.TXT", content: "b" });
  expect((await w.stage("read_file", { path: "a.txt" })).content).toBe("ab");
  await w.stage("rename_move", { from: "A.txt", to: "c.txt" });
  expect((await w.stage("read_file", { path: "A.TXT" })).error_code).toBe("not_found");
  expect((await w.stage("read_file", { path: "C.TXT" })).content).toBe("ab");
  await w.apply();
  expect(w.tree()).toEqual({ "c.txt": "ab" });
});

test.skipIf(onFuse)("on storage that heeds letter case, a file's old spelling does not lead to it", async () => {
  const w = await drafting({ a: "a" });
  await w.stage("rename_move", { from: "a", to: "A" });
  expect((await w.stage("delete_file_or_folder", { path: "a" })).error_code).toBe("not_found");
});

test.each([
  ["leases/a leases/b", ["leases"]],
  ["out/2026/a out/2026/b", ["out/2026"]],
  ["leases/ann/a leases/bo/b", ["leases"]],
  ["leases/a bills/b", ["leases", "bills"]],
  ["leases/a b", [""]],
  ["a/1 b/1 c/1 d/1", [""]],
])("a rule for the new files %s reaches no further than it must", async (paths, folders) => {
  const w = workspace();
  await w.call("change_files", { changes: paths.split(" ").map((path) => ({ action: "write", path, content: "x" })) });
  expect(w.asked[0].grants.map(({ scope }) => scope)).toEqual(folders.map(w.at));
});

test("a card does not repeat its title", async () => {
  const w = workspace();
  const write = (path: string) => ({ action: "write", path, content: "x\n" });
  await w.call("change_files", { changes: ["a", "b", "c", "d/e"].map(write) });
  await w.call("change_files", { changes: [write("f")] });
  expect(w.asked.map(({ summary, preview }) => [summary, preview.text.split("\n\n")[0]])).toEqual([
    ["Create 4 files", "  3 in the workspace\n  1 in d/\n  8 B in all"],
    ["Create f", "--- f\n+++ f\n@@ -0,0 +1,1 @@\n+x\n"],
  ]);
});

test("a new folder in the place of a file is judged by the folder above, which loses the file", async () => {
  const w = await drafting({ "d/a": "old" });
  await w.stage("delete_file_or_folder", { path: "d/a" });
  for (const path of ["d/a/x", "d/a/y"]) await w.stage("write_file", { path, content: "x" });
  expect((await w.draft.plan(context))?.effects).toContainEqual(expect.objectContaining({ resource: w.at("d") }));
});

test("the card of a draft has its calls' notes, each once, and says when it cuts them", async () => {
  const w = await drafting({ a: "", b: "" });
  for (const glob of ["a", "b"])
    await w.stage("change_files", { changes: [{ action: "move", from: ".", glob, to: "{year}/" }] });
  for (let count = 1; count <= 22; count++) {
    const staging = await w.access.stage({ ...context, draft: w.draft });
    staging.write(staging.target(`${count}.txt`), Buffer.from("x"));
    await (await staging.plan({ notes: [say`Left out: ${count}`] })).run();
  }
  const { text, lead } = (await w.draft.plan(context))?.preview ?? {};
  const kept = Array.from({ length: 19 }, (_, at) => `Left out: ${at + 1}`);
  expect(text?.split("\n").slice(0, lead).slice(-21)).toEqual(["Dated by the modified time.", ...kept, "and 3 more"]);
});

test("a search in a draft gives whole lines, and says so when it no longer can", async () => {
  const line = `${"a".repeat(300)} needle ${"b".repeat(300)}`;
  const huge = `needle ${"c".repeat(9 << 20)}`;
  const w = await drafting({ log: line, "big/1": huge, "big/2": huge });
  expect((await w.stage("search_text", { query: "needle", path: "log" })).content).toEqual({
    matches: [`log:1: ${line}`],
  });
  const { matches, note } = (await w.stage("search_text", { query: "needle", path: "big" })).content;
  expect(matches.map((match: string) => match.length > huge.length)).toEqual([true, false]);
  expect(note).toMatch(/^1 long line\(s\) are cut/);
});
