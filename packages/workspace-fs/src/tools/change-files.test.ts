import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { onFuse } from "../../../../test/shared-storage.ts";
import { androidStorage, intercept, systemError } from "../../test/faulty-disk.ts";
import { hex, join, workspace } from "../../test/workspace.ts";

const move = (from: string, to: string, glob?: string) => ({ action: "move", from, to, glob });
const EVERY_KIND = [
  move("a.txt", "notes/a.txt"),
  { action: "edit", path: "notes/a.txt", old_content: "one", new_content: "two" },
  { action: "write", path: "a.txt", content: "new" },
  { action: "copy", from: ".", glob: "*.pdf", to: "papers/{stem}-{n}.{ext}" },
  { action: "delete", path: "old" },
];
const FILES = { "a.txt": "one\r\n", "old/deep/x": "x", "b.PDF": "b" };

test("each item sees the ones before it, and one undo takes all back", async () => {
  const w = workspace(FILES);
  const before = w.exact();
  const { content } = await w.call("change_files", { changes: EVERY_KIND });
  expect(content).toMatch(/^Deleted 1 file and 2 folders, replaced 1 file, moved 1 file, copied 1 file, created 1/);
  expect(w.tree()).toMatchObject({ "a.txt": "new", "notes/a.txt": "two\r\n", "papers/b-1.PDF": "b" });
  expect(w.asked[0].preview.text).toMatch(/^Delete 1 file and 2 folders.*-one\n\+two/s);
  expect([await w.outcome("undo"), w.exact()]).toEqual(["ok", before]);
});

test("an item that fails gives the model the same next step as a single call", async () => {
  const w = workspace(FILES);
  const single = await w.call("delete_file_or_folder", { path: "/elsewhere/work/a.txt" });
  const inList = await w.call("change_files", { changes: [{ action: "delete", path: "/elsewhere/work/a.txt" }] });
  expect(single.error).toMatch(/If you mean the one inside/);
  expect(inList.error).toBe(single.error);
});

test("a long card leads with totals by folder, and holds every name", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `f${index}.jpg`);
  const w = workspace(Object.fromEntries(names.map((name) => [`../Download/${name}`, ""])));
  for (const [index, name] of names.entries())
    fs.utimesSync(w.at(`../Download/${name}`), 0, new Date(2026, index % 2, 15));
  await w.call("global_change_files", { changes: [move("Download", "Download/{year}-{month}/", "*")] });
  const [{ summary, preview, grants }] = w.asked;
  expect([summary, grants]).toMatchObject([
    `Move 30 files in ${w.storage}/Download`,
    [{ scope: `${w.storage}/Download` }],
  ]);
  expect(preview.text.split("\n", preview.lead)).toEqual([
    "  15 to Download/2026-01/",
    "  15 to Download/2026-02/",
    "Dated by the modified time.",
  ]);
  for (const name of names) expect(preview.text).toContain(name);
});

test("an extension of two parts stays whole", async () => {
  const w = workspace({ "in/site.tar.gz": "" });
  await w.call("change_files", { changes: [move("in", "out/{stem}-{n}.{ext}", "*")] });
  expect(fs.readdirSync(w.at("out"))).toEqual(["site-1.tar.gz"]);
});

test("photos are sorted by the day they were taken, and the card names the files that are not", async () => {
  const names = ["dated.heic", "dated.jpg", "dated.png", "dated.webp", "small.jpg"];
  const sample = (name) => fs.readFileSync(new URL(`../../../documents/test/pictures/${name}`, import.meta.url));
  const w = workspace(Object.fromEntries(names.map((name) => [`in/${name}`, sample(name)])));
  fs.utimesSync(w.at("in/small.jpg"), 0, new Date(2026, 0, 5));
  await w.call("change_files", { changes: [move("in", "{year}-{month}-{day}/", "*")] });
  expect([fs.readdirSync(w.at("2019-07-14")), fs.readdirSync(w.at("2026-01-05"))]).toEqual([
    names.slice(0, 4),
    ["small.jpg"],
  ]);
  expect(w.asked[0].preview.text).toMatch(/was taken: 4\nDated by the modified time.*small\.jpg/);
});

test.each([
  ["*.JPG", "x/{n}.{ext}", ["x/1.jpg", "x/2.jpg"]],
  ["**/*.{jpg,png}", "x/", ["x/10.jpg", "x/2.jpg", "x/c.png"]],
  ["**.png", "x/{ext}/{stem}", ["x/png/c"]],
  ["read*", "x/{stem}-old.{ext}", ["x/README-old"]],
  ["[1] *", "x/", ["x/[1] a.txt"]],
  ["[0-2].jpg", "x/", ["x/2.jpg"]],
  [".*", "x/", ["x/.hidden.jpg"]],
])("%s to %s", async (glob, to, expected) => {
  const names = ["10.jpg", "2.jpg", "sub/c.png", "README", "[1] a.txt", ".hidden.jpg"];
  const w = workspace(Object.fromEntries(names.map((name) => [name, name])));
  await w.call("change_files", { changes: [move(".", to, glob)] });
  expect(Object.keys(w.tree()).filter((name) => /^x\/.*[^/]$/.test(name))).toEqual(expected);
  if (to.includes("{n}")) expect(w.text("x/1.jpg")).toBe("2.jpg");
});

test.each([
  [move(".", "all/", "*/*.txt"), "exists"],
  [move("a/x.txt", "D.TXT"), "exists"],
  [move("a/x.txt", "../x.txt"), "invalid_path"],
  [move("a", "{name}/../../y", "*"), "invalid_path"],
  [move("a", "a/b"), "invalid_path"],
  [move("a", "state/", "*"), "invalid_path"],
  [move("a", "x/", "*.gif"), "not_found"],
  [move("c.txt", "e.txt"), "not_found"],
  [move("a", "{hour}", "*"), "bad_arguments"],
  [{ action: "delete", path: "." }, "invalid_path"],
  [{ action: "delete", path: "a", to: "b" }, "bad_arguments"],
  [{ action: "edit", path: "d.txt", old_content: "9", new_content: "" }, "no_match"],
])("with %j nobody is asked and nothing happens", async (bad, code) => {
  const w = workspace({ "a/x.txt": "1", "b/X.txt": "2", "c.txt": "3" }, { exclude: ["state"] });
  const before = w.exact();
  const result = await w.call("change_files", { changes: [move("c.txt", "d.txt"), bad] });
  expect([result.error_code, w.asked, w.exact()]).toEqual([code, [], before]);
  expect(result.error).toContain("Item 2");
});

test("a file that changes during approval stops all of it", async () => {
  const w = workspace(FILES);
  const approve = () => w.put("old/deep/x", "mine") ?? true;
  expect(await w.outcome("change_files", { changes: EVERY_KIND }, { approve })).toBe("conflict");
  expect(w.tree()).toMatchObject({ "a.txt": "one\r\n", "old/deep/x": "mine" });
});

test("a failure at any rename is rolled back", async () => {
  let left = 0;
  intercept("renameSync", (real, from, to) => {
    if (!to.endsWith(".json") && left-- === 0) throw systemError("EIO");
    real(from, to);
  });
  for (let nth = 0; nth < 5; nth++) {
    const w = workspace(FILES);
    const before = w.exact();
    left = nth;
    expect([await w.outcome("change_files", { changes: EVERY_KIND }), w.exact(), w.journal.list()]).toEqual([
      "failed",
      before,
      [],
    ]);
  }
});

test.each([0, 1, 2, 3, 4, 5])("after a kill at rename %i, one undo brings back the start", async (nth) => {
  const w = workspace(FILES);
  const before = w.exact();
  const script = `${import.meta.dirname}/../../test/killed-call.ts`;
  const args = [w.root, w.history, `${nth}`, JSON.stringify({ changes: EVERY_KIND })];
  expect(spawnSync(process.execPath, ["--conditions=lyra-source", script, ...args]).signal).toBe("SIGKILL");
  expect([await w.outcome("undo"), w.exact(), w.journal.list()]).toEqual(["ok", before, []]);
});

test("what cannot be kept makes it destructive, and its undo says what it leaves", async () => {
  const w = workspace({ big: "x".repeat(60_000), small: "s" }, { maxBytes: 100_000 });
  await w.call("change_files", { changes: [{ action: "delete", path: ".", glob: "*" }] });
  expect(w.asked[0]).toMatchObject({
    risk: "destructive",
    preview: { text: expect.stringMatching(/^Too large to undo: big/) },
  });
  expect([(await w.call("undo")).content, w.tree()]).toEqual([expect.stringMatching(/in part.*big/s), { small: "s" }]);
});

test("folders that differ in letter case are one, as on a phone", async () => {
  const w = workspace({ "a.PDF": "a", "b.pdf": "b" });
  androidStorage(w.storage);
  await w.call("change_files", { changes: [move(".", "{ext}/", "*"), move("pdf/a.PDF", "pdf/A.pdf")] });
  expect(w.tree()).toEqual({ "PDF/": "", "PDF/A.pdf": "a", "PDF/b.pdf": "b" });
  expect([(await w.call("undo")).error, w.tree()]).toEqual(["", { "a.PDF": "a", "b.pdf": "b" }]);
});

test.skipIf(onFuse || process.platform === "darwin")("a name that is not UTF-8 is named as the cause", async () => {
  const w = workspace({ "zip/ok": "" });
  fs.writeFileSync(join(`${w.at("zip")}/`, hex("b9baceef")), "");
  const calls = [
    w.call("copy_file", { from: "zip", to: "copy" }),
    w.call("list_directory", { path: "zip" }),
    w.call("change_files", { changes: [{ action: "delete", path: "zip" }] }),
    w.call("change_files", { changes: [{ action: "copy", from: "zip", to: "x/", glob: "*" }] }),
  ];
  for (const result of await Promise.all(calls)) expect(JSON.stringify(result)).toContain("UTF-8");
});

test.each([
  ["global_edit_file", { path: "secret", old_content: "pin 1235", new_content: "" }],
  ["global_change_files", { changes: [{ action: "edit", path: "secret", old_content: "pin 1235", new_content: "" }] }],
  [
    "global_change_files",
    { changes: [{ action: "edit", path: "secret", old_content: "pin", new_content: "" }, move("no", "x")] },
  ],
])("a failed %s tells nothing before a yes", async (tool, args) => {
  const w = workspace({ "../secret": "pin 1234" });
  expect(await w.outcome(tool, args, { approve: () => false })).toBe("rejected");
  expect(await w.outcome(tool, args)).toMatch(/no_match|not_found/);
});

test("a renaming leads with its first names, and a card says how many diffs it leaves out", async () => {
  const names = Array.from({ length: 2003 }, (_, index) => `f${index}.txt`);
  const w = workspace(Object.fromEntries(names.map((name) => [name, "old\n"])));
  const leadOf = ({ preview }: any) => preview.text.split("\n", preview.lead).join("\n");
  await w.call(
    "change_files",
    { changes: names.map((path) => ({ action: "write", path, content: "new\n" })) },
    { approve: (card) => w.asked.push(card) < 0 },
  );
  expect(leadOf(w.asked[0])).toMatch(/7.8 KiB of old content.*3 more file\(s\) is not shown/s);
  await w.call(
    "change_files",
    { changes: [move(".", "note-{n}.txt", "*")] },
    { approve: (card) => w.asked.push(card) < 0 },
  );
  expect(leadOf(w.asked[1])).toMatch(/f0.txt → note-1.txt.*and 2,000 more new names/s);
});

test.each([
  ["global_write_file", { path: "Meeting 10:30.md", content: "" }],
  ["global_rename_move", { from: "a", to: "Meeting 10:30.md" }],
  ["global_change_files", { changes: [move("a", "Meeting 10:30.md")] }],
])("on a phone, %s refuses a name before the card, and gives one that fits", async (tool, args) => {
  const w = workspace({ "../a": "" }, { android: true });
  expect([(await w.call(tool, args)).error, w.asked]).toEqual([expect.stringContaining('Use "Meeting 10-30.md"'), []]);
});

test("an edit that matches nothing still tells the model what to do", async () => {
  const changes = [
    { action: "delete", path: "old" },
    { action: "edit", path: "a.txt", old_content: "zebra", new_content: "two" },
  ];
  expect((await workspace(FILES).call("change_files", { changes })).error).toBe(
    "Nothing was changed. Item 2: old_content was not found. Nothing like it is there. Read the file again.",
  );
});
