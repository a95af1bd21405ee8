import fs from "node:fs";
import path from "node:path";
import { createGate } from "@lyra/approval-audit";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { createFileTools, createFolderSource, createUndoJournal, createWorkspaceAccess } from "../index.ts";

async function watched(files = {}, glob?: string) {
  vi.useFakeTimers({ toFake: ["performance", "setInterval", "clearInterval"] });
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    vi.useRealTimers();
  });
  const workspace = fs.realpathSync(scratch({ "in/old.txt": "old", ...files }));
  const at = (name: string) => path.join(workspace, "in", name);
  const undo = createUndoJournal({ folder: scratch() });
  const access = createWorkspaceAccess({ workspace, exclude: [at("closed")] });
  const source = createFolderSource({ access, folder: at(""), glob, undo });
  const changed = vi.fn();
  source.watch(changed, stop.signal);
  let { cursor } = await source.check(undefined, stop.signal);
  async function check() {
    vi.advanceTimersByTime(3000);
    const result = await source.check(JSON.parse(JSON.stringify(cursor)), stop.signal);
    cursor = result.cursor;
    return result.found.map(({ item, madeBy }) => path.relative(at(""), item) + (madeBy ? ` by ${madeBy}` : ""));
  }
  function put(name: string, content = "x") {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.appendFileSync(at(name), content);
  }
  const gate = createGate({ tools: createFileTools({ workspace, undo }), approve: () => true });
  const call = (tool: string, args: object) => gate.call(tool, args, { conversation: "chat" });
  return { at, put, check, settled: async () => [...(await check()), ...(await check())], call, undo, changed };
}

test("a file counts once, when it has stopped growing", async () => {
  const { put, check, changed } = await watched();
  changed.mockClear();
  put("a.pdf");
  await vi.waitUntil(() => changed.mock.calls.length, 30_000);
  expect(await check()).toEqual([]);
  put("a.pdf");
  expect([await check(), await check(), await check()]).toEqual([[], ["a.pdf"], []]);
});

test("where the system reports nothing, the folder's own time does", async () => {
  const watch = vi.spyOn(fs, "watch").mockImplementation(() => {
    throw Object.assign(new Error("Too many watches"), { code: "ENOSPC", syscall: "watch" });
  });
  onTestFinished(() => watch.mockRestore());
  const { at, changed } = await watched();
  changed.mockClear();
  vi.advanceTimersByTime(30_000);
  expect(changed).not.toHaveBeenCalled();
  fs.utimesSync(at(""), 1, 1);
  vi.advanceTimersByTime(30_000);
  expect(changed).toHaveBeenCalledOnce();
});

test("neither a partial download nor its placeholder counts, until it is whole", async () => {
  const { at, put, settled } = await watched({}, "{*,.*}");
  for (const name of ["Unconfirmed 1.crdownload", "b.pdf.part", ".pending-1-c.jpg", "~$d.docx"]) put(name);
  put("b.pdf", "");
  expect(await settled()).toEqual([]);
  fs.renameSync(at("b.pdf.part"), at("b.pdf"));
  fs.renameSync(at("Unconfirmed 1.crdownload"), at("a.pdf"));
  expect(await settled()).toEqual(["a.pdf", "b.pdf"]);
});

test("a placeholder waits for a partial file with a random name, which holds back no whole file", async () => {
  const { at, put, settled } = await watched({}, "*");
  for (const name of ["a.Xb3-9QzP.tar.gz.part", "b.old.pdf.part", "b.pdf"]) put(name);
  put("a.tar.gz", "");
  expect(await settled()).toEqual(["b.pdf"]);
  fs.renameSync(at("a.Xb3-9QzP.tar.gz.part"), at("a.tar.gz"));
  expect(await settled()).toEqual(["a.tar.gz"]);
});

test("an edit or a renaming is not new, and another file under an old name is", async () => {
  const { at, put, settled, call } = await watched({ "in/b.txt": "b", "in/c.txt": "c", "other.txt": "other" });
  put("old.txt", "more");
  fs.renameSync(at("b.txt"), at("renamed.txt"));
  expect((await call("write_file", { path: "in/c.txt", content: "edited" })).ok).toBe(true);
  expect(await settled()).toEqual([]);
  fs.renameSync(at("../other.txt"), at("old.txt"));
  expect(await settled()).toEqual(["old.txt"]);
});

test("what Lyra makes or moves there names its conversation, and what an undo brings back is not new", async () => {
  const { call, undo, settled } = await watched({ "trip/a.jpg": "a" }, "**");
  await call("rename_move", { from: "trip", to: "in/trip" });
  await call("write_file", { path: "in/made.txt", content: "x" });
  await call("rename_move", { from: "in/old.txt", to: "filed.txt" });
  expect(await settled()).toEqual(["made.txt by chat", "trip/a.jpg by chat"]);
  await (await undo.plan()).run();
  expect(await settled()).toEqual([]);
});

test("a glob reaches below in any letter case, but through no link and into no closed folder", async () => {
  const { at, put, settled } = await watched({ "away/.keep": "" }, "**/*.pdf");
  fs.symlinkSync(at("../away"), at("link"));
  for (const name of ["a/b/BILL.PDF", "a/note.txt", "closed/key.pdf", "link/far.pdf"]) put(name);
  expect(await settled()).toEqual(["a/b/BILL.PDF"]);
});

test("a folder that is away for a while is an error, and what it held is not new afterwards", async () => {
  const { at, check, settled } = await watched();
  fs.renameSync(at(""), at("../unmounted"));
  await expect(check()).rejects.toMatchObject({ code: "not_found" });
  fs.renameSync(at("../unmounted"), at(""));
  expect(await settled()).toEqual([]);
});

test("storage that leaves an empty mount point brings nothing new back but what was added", async () => {
  const { at, put, settled } = await watched();
  fs.renameSync(at(""), at("../card"));
  fs.mkdirSync(at(""));
  expect(await settled()).toEqual([]);
  put("../card/added.txt");
  fs.rmdirSync(at(""));
  fs.renameSync(at("../card"), at(""));
  expect(await settled()).toEqual(["added.txt"]);
});

test("a folder that is deleted and made again between two checks is still watched", async () => {
  const { at, put, settled, changed } = await watched();
  async function reported(change: () => void) {
    changed.mockClear();
    change();
    await vi.waitUntil(() => changed.mock.calls.length, 30_000);
  }
  await reported(() => {
    fs.rmSync(at(""), { recursive: true });
    fs.mkdirSync(at(""));
  });
  expect(await settled()).toEqual([]);
  await reported(() => put("a.txt"));
  expect(await settled()).toEqual(["a.txt"]);
});

test("a file that is renamed to make way for a new one is not new itself", async () => {
  const { at, put, settled } = await watched();
  fs.renameSync(at("old.txt"), at("old.1.txt"));
  put("old.txt", "a newer one");
  expect(await settled()).toEqual(["old.txt"]);
});

test("a new file stays new, and its maker's, when Lyra edits it before it is seen", async () => {
  const { put, settled, call } = await watched();
  put("theirs.txt");
  for (const name of ["theirs", "own", "own"])
    await call("write_file", { path: `in/${name}.txt`, content: `${Math.random()}` });
  expect(await settled()).toEqual(["own.txt by chat", "theirs.txt"]);
});

test("what a long undo has brought back so far is not new", async () => {
  const { at, settled, call, undo } = await watched();
  await call("rename_move", { from: "in/old.txt", to: "filed/old.txt" });
  expect(await settled()).toEqual([]);
  const [change] = undo.recorder.newestFirst(["json"]);
  fs.renameSync(at("../filed/old.txt"), at("old.txt"));
  const progress = undo.recorder.follow(change);
  progress.takenBack();
  progress.close();
  expect(await settled()).toEqual([]);
});

test("a folder of 5,000 files that is moved in gives each of them once", async () => {
  const { at, settled } = await watched({ "trip/.keep": "" }, "**/*.jpg");
  for (let count = 0; count < 5000; count++) fs.writeFileSync(at(`../trip/${count}.jpg`), "");
  fs.renameSync(at("../trip"), at("trip"));
  const found = await settled();
  fs.renameSync(at("trip"), at("renamed"));
  expect([found.length, new Set(found).size, await settled()]).toEqual([5000, 5000, []]);
}, 120_000);
