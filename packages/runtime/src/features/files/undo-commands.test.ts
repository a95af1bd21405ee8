// The guard, the watcher and undo together, on real commands.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createGate } from "@lyra/approval-audit";
import { createCommandTools } from "@lyra/command-channels";
import { createFileTools, createUndoJournal, createWatcher } from "@lyra/workspace-fs";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";

function setUp(files: Record<string, string> = {}, maxBytes?: number) {
  const top = fs.realpathSync(scratch());
  const root = `${top}/storage/Lyra`;
  const at = (name: string) => path.resolve(root, name);
  function put(name: string, text: string) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  }
  fs.mkdirSync(root, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    put(name, text);
    fs.utimesSync(at(name), 0, 86_400);
  }
  const dataFolder = `${top}/data`;
  const journal = createUndoJournal({ folder: `${dataFolder}/undo`, maxBytes, workspace: () => root });
  const exclude = [dataFolder, `${top}/closed`];
  const real = createWatcher({ workspace: root, storage: { root: `${top}/storage` }, undo: journal, exclude });
  let meanwhile: (() => unknown) | undefined;
  const watcher = {
    async plan(command, context) {
      const plan = await real.plan(command, context);
      async function start(...args) {
        const finish = await plan.start(...args);
        return async (jobs) => (await meanwhile?.(), finish(jobs));
      }
      return { ...plan, start };
    },
  };
  const asked: any[] = [];
  const tools = createCommandTools({ workspace: root, dataFolder, watcher, env: { ...process.env, HOME: top } });
  const gate = createGate({ tools, approve: (request) => asked.push(request) > 0 });
  function tree(folder = root): Record<string, string> {
    const names = fs.readdirSync(folder, { recursive: true }).map(String);
    const own = names.filter(
      (name) => !/^(data\/(undo|jobs)|\.git\/)/.test(name) && fs.lstatSync(`${folder}/${name}`).isFile(),
    );
    return Object.fromEntries(own.map((name) => [name, fs.readFileSync(`${folder}/${name}`, "latin1")]));
  }
  return {
    ...{ top, at, put, tree, journal, asked, gate },
    run(command: string, other?: () => unknown, more = {}): Promise<any> {
      meanwhile = other;
      return gate.call("run_command", { command, ...more });
    },
    undo: async (selection = {}) => (await (await journal.plan(selection)).run()).content,
    redo: async () => (await journal.planRedo()).run(),
    sparse: (name: string, mebibytes: number) => (put(name, name), fs.truncateSync(at(name), mebibytes << 20)),
  };
}

test.each([
  "gzip -c data/log > log.gz && rm data/log",
  "rm -r data",
  "cp -r ../backup/. .",
  "sed -i s/l/L/ */log",
  "mv ../../elsewhere/thesis . && sed -i s/t/T/ thesis",
  "mv ../../elsewhere here",
  'cd ../../elsewhere && for f in *; do cp "$f" "$f.bak"; done',
  "echo more >> link",
  "sh tidy.sh",
  "sh twice.sh",
  "node tidy.js",
  "mkdir -p x/y && mv a data/log x/y",
])("what is named is watched wherever it is: %s", async (command) => {
  const w = setUp({
    ".gitignore": "data/\n",
    "data/log": "log",
    a: "a",
    "../backup/data/log": "older",
    "../../elsewhere/thesis": "thesis",
    "tidy.sh": "cd ../../elsewhere\nrm thesis\n",
    "twice.sh": "sh in.sh nowhere\nsh in.sh elsewhere\n",
    "in.sh": 'cd "../../$1" && rm thesis\n',
    "tidy.js": "fs = require('fs'); fs.writeFileSync('../../elsewhere/thesis', '')",
  });
  fs.symlinkSync("../../elsewhere/thesis", w.at("link"));
  const before = w.tree(w.top);
  await w.run(command);
  expect(w.tree(w.top)).not.toEqual(before);
  expect([await w.undo(), w.tree(w.top)]).toEqual([expect.stringMatching(/^Undone:/), before]);
});

test("a script file is on the card, and is not run once it has changed", async () => {
  const w = setUp({ "tidy.sh": "touch a\n" });
  const approve = (request: any) => (w.asked.push(request), w.put("tidy.sh", "touch b\n"), true);
  const { error_code } = await w.gate.call("run_command", { command: "sh tidy.sh" }, { approve });
  expect([w.asked[0].preview.text, error_code]).toEqual([expect.stringMatching(/tidy.sh.*\ntouch a$/), "conflict"]);
});

test("what is only read is not copied, and what lies outside the file tools' reach has no diff", async () => {
  const w = setUp({ "../Download/a": "read", "../../elsewhere/key": "SECRET" });
  const result = await w.run("cp ../Download/a . && rm ../../elsewhere/key");
  expect(JSON.stringify(result)).not.toContain("SECRET");
  expect(Object.values(w.tree(`${w.top}/data/undo/copies`))).toEqual(["SECRET"]);
});

test("where every writer is understood, nothing else is the command's", async () => {
  const w = setUp({ "a.jpg": "a", diary: "Monday" });
  await w.run("mkdir old; mv *.jpg old/; chmod -R u+w .", () => (w.put("b.jpg", "new"), w.put("diary", "Tuesday")));
  expect([await w.undo(), w.tree()]).toEqual([
    expect.stringMatching(/^Undone:/),
    { "a.jpg": "a", "b.jpg": "new", diary: "Tuesday" },
  ]);
});

test("otherwise it is listed apart, can be left out, and is held once removed", async () => {
  const w = setUp({}, 100_000);
  await w.run("node -p 1 > out", () => w.put("photo", "mine"));
  expect((await w.journal.plan()).preview?.text).toMatch(
    /Changed meanwhile.*photo.*Remove out\nMeanwhile:\nRemove photo/s,
  );
  expect([await w.undo({ meanwhile: false }), w.tree()]).toEqual([
    expect.stringContaining("in part"),
    { photo: "mine" },
  ]);
  expect(await w.undo()).toMatch(/May not have been the command's work: photo/);
  for (let round = 0; round < 12; round++) await w.run(`echo ${`${round}`.padEnd(15_000, "x")} > filler`);
  await w.redo();
  expect(w.tree().photo).toBe("mine");
});

test("what a background job writes is never the command's", async () => {
  const w = setUp();
  async function startJob(command: string) {
    const { job_id } = (await w.run(`sleep 600; ${command}`, undefined, { background: true })).content;
    onTestFinished(async () => void (await w.gate.call("stop_job", { job_id })));
  }
  await startJob("echo > result");
  await w.run("node -p 1 > out", () => w.put("result", "the job's"));
  expect([await w.undo(), w.tree()]).toEqual([expect.stringMatching(/^Undone:/), { result: "the job's" }]);

  await startJob("node -p 1");
  await w.run("node -p 1 > out", () => w.put("model", "whose?"));
  expect([await w.undo(), Object.keys(w.tree())]).toEqual([
    expect.stringMatching(/other work.*model/),
    ["model", "result"],
  ]);
  await w.undo({ only: ["model"] });
  expect(Object.keys(w.tree())).toEqual(["result"]);
});

test("a file that an unknown program may have moved in stays, and one that was unpacked goes", async () => {
  const w = setUp({ "../../elsewhere/thesis": "only copy" });
  execSync("tar cf ../../a.tar -C ../.. elsewhere", { cwd: w.at(".") });
  await w.run("tar xf ../../a.tar");
  expect([await w.undo(), w.tree()]).toEqual([expect.stringMatching(/^Undone:/), {}]);
  await w.run(`touch a; node -e 'fs.renameSync(atob("${btoa("../../elsewhere/thesis")}"), "thesis")'`);
  expect([await w.undo(), w.tree()]).toEqual([expect.stringMatching(/in part.*thesis/s), { thesis: "only copy" }]);
});

test.each([
  ['mv "$(cat list)" t; echo >> t', /in part.*: t /s, true],
  ['mv "$(cat list)" .; echo >> thesis', /May not.*thesis/, false],
  ["xargs -I{} mv {} taken < list", /May not.*taken/, false],
  [`node -e 'fs.renameSync(fs.readFileSync("list"), process.argv[1])' taken`, /May not.*taken/, false],
])("a file from an unknown place stays, or is held: %s", async (command, said, stays) => {
  const w = setUp({ "../../elsewhere/thesis": "only copy", list: "../../elsewhere/thesis", taken: "old" });
  const isThere = () => Object.values(w.tree()).some((text) => text.startsWith("only copy"));
  await w.run(`touch a; ${command}`);
  expect([await w.undo(), isThere()]).toEqual([expect.stringMatching(said), stays]);
  await w.redo();
  expect(isThere()).toBe(true);
});

test.skipIf(!fs.existsSync("/dev/shm"))("files that were moved to and from another disk go back", async () => {
  const other = fs.mkdtempSync("/dev/shm/lyra-");
  onTestFinished(() => fs.rmSync(other, { recursive: true }));
  const w = setUp({ out: "out", [`${other}/in`]: "in" });
  w.sparse(`${other}/video`, 17);
  await w.run(`mv ${other}/in ${other}/video . && mv out ${other}/`);
  expect([await w.undo(), w.tree(), fs.readdirSync(other).sort()]).toEqual([
    expect.stringMatching(/^Undone:/),
    { out: "out" },
    ["in", "video"],
  ]);
});

test("what is left of a file that cannot come back is not removed for good", async () => {
  const w = setUp({ film: "x".repeat(80_000) }, 100_000);
  await w.run("touch a; cp film copy; echo >> copy; rm film");
  expect([await w.undo(), Object.keys(w.tree())]).toEqual([expect.stringMatching(/all that remains.*copy/), ["copy"]]);
});

test("a held file comes back although the rest of its undo, and a later one, no longer can", async () => {
  const w = setUp();
  await w.run("node -p 1 > out", () => w.put("photo", "mine"));
  await w.undo();
  await w.run("touch later");
  await w.undo();
  for (const name of ["out", "later"]) w.put(name, "new");
  await expect(w.redo()).rejects.toThrow("changed since");
  const { content } = await (await w.journal.planRedo({ only: ["photo"] })).run();
  expect([content, w.tree()]).toEqual([
    expect.stringMatching(/^Redone in part.*later redo: out/s),
    { photo: "mine", out: "new", later: "new" },
  ]);
});

test.each([
  ["a command", (w) => w.run("rm video")],
  ["a file tool", (w) => w.files.call("change_files", { changes: [{ action: "delete", path: "video" }] })],
])("%s deletes nothing whose copy was cleared away meanwhile", async (_, remove) => {
  const w = setUp();
  w.sparse("video", 17);
  const { copies } = w.journal.recorder;
  const { keep } = copies;
  copies.keep = (...args) => keep(...args).finally(async () => (await w.journal.planClear()).run());
  const files = createGate({ tools: createFileTools({ workspace: w.at("."), undo: w.journal }), approve: () => true });
  expect([(await remove({ ...w, files })).error, fs.existsSync(w.at("video"))]).toEqual([
    expect.stringContaining("undo was cleared"),
    true,
  ]);
});

test("git's stash and settings go back with the files", async () => {
  const w = setUp({ a: "one" });
  const git = (line: string) => `${execSync(`git -c user.name=A -c user.email=a@b ${line}`, { cwd: w.at(".") })}`;
  for (const line of ["init -q", "add .", "commit -qm one", "remote add origin nowhere"]) git(line);
  w.put("a", "work");
  git("stash -q");
  await w.run("git stash pop; git remote remove origin");
  await w.undo();
  expect([w.tree(), git("show stash@{0}:a"), git("remote")]).toEqual([{ a: "one" }, "work", "origin\n"]);
});

test("git's branch goes back with the files", async () => {
  const w = setUp({ a: "one", "d/b": "b" });
  const git = (line: string) =>
    `${execSync(`git -c user.name=A -c user.email=a@b ${line}`, { cwd: w.at(".") })}`.trim();
  for (const line of ["init -qb main", "add .", "commit -qm one", "switch -qc other"]) git(line);
  w.put("a", "two");
  w.put("c", "c");
  for (const line of ["add .", "commit -qm two", "switch -q main"]) git(line);
  await w.run("git switch other");
  fs.utimesSync(w.at("d/b"), 0, 0);
  git("status");
  expect([await w.undo(), git("status -sb")]).toEqual([expect.stringMatching(/^Undone:/), "## main"]);
  await w.redo();
  expect(git("status -sb")).toBe("## other");
  w.put("a", "edited");
  await expect(w.undo({ unchanged: true })).rejects.toThrow("a has changed since");
  expect(git("status -sb")).toBe("## other\n M a");
});

test.each([
  ["rm video", "changes", false],
  ["mv film moved; touch a", "changes", false],
  ["cp film copy; mv *ilm old/", "changes", false],
  ["rm film", "destructive", true],
  ["cp video film", "destructive", true],
  ['cp "$(ls | head -1)" film', "destructive", true],
  ["mv film x; rm x", "destructive", true],
  ["rm ../../closed/a", "destructive", true],
  ["node -p 1", "changes", true],
])("%s is %s", async (command, risk, warns) => {
  const w = setUp({ "../../closed/a": "a", "old/x": "" }, 100 << 20);
  w.sparse("video", 17);
  w.sparse("film", 60);
  w.sparse("old/earlier-film", 60);
  await w.gate.call("run_command", { command }, { approve: (request) => !w.asked.push(request) });
  expect([w.asked[0].risk, /\(.*undo.*\)$/.test(w.asked[0].summary)]).toEqual([risk, warns]);
});

test("a large file that is named comes back, and the result says what undo holds", async () => {
  const w = setUp();
  w.sparse("video", 17);
  expect((await w.run("rm video")).content.undo).toContain("undo holds 17 MiB");
  await w.undo();
  expect(fs.statSync(w.at("video")).size).toBe(17 << 20);
});

test("what cannot be undone has its entry, and does not pass the undo on", async () => {
  const w = setUp({ "../../closed/a": "a" });
  await w.run("touch wanted");
  await w.run("rm ../../closed/a");
  expect(w.journal.list()).toMatchObject([{ irreversible: true }, {}]);
  await expect(w.undo()).rejects.toThrow(/not watched.*closed\/a/);
  await w.undo({ skip: true });
  await w.undo();
  expect(w.tree()).toEqual({});
});

test("with another writer at work and no birth times, an undo loses no content", async () => {
  const { lstatSync } = fs;
  const spy = vi.spyOn(fs, "lstatSync").mockImplementation((...args: any[]) => {
    const stats = (lstatSync as any)(...args);
    return stats && Object.assign(stats, { birthtimeMs: stats.ctimeMs });
  });
  onTestFinished(() => spy.mockRestore());
  const names = ["a", "b", "d", "d/c", "data/e", "../../elsewhere/f", "../Download/g", "new"];
  const forms = [
    "mv A B",
    "cp -p A B",
    "rm -rf A",
    "echo more >> A",
    "sed -i s/o/0/ A",
    "mv A t && mv B A && mv t B",
    "mkdir -p n && mv A* n/",
  ];
  const line = fc
    .tuple(fc.constantFrom(...forms), fc.constantFrom(...names), fc.constantFrom(...names))
    .map(([form, a, b]) => form.replace(/[AB]/g, (letter) => (letter === "A" ? a : b)));
  const other = fc.subarray(["photo", "diary", "moved-in"]);
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 1, maxLength: 3 }),
    fc.boolean(),
    other,
    async (lines, unknown, acts) => {
      const files = [...names.filter((name) => name !== "d" && name !== "new"), "diary", "../../outside"];
      const w = setUp({ ".gitignore": "data/\n", ...Object.fromEntries(files.map((name) => [name, `old ${name}`])) });
      const before = w.tree(w.top);
      const theirs = { photo: "photo", diary: "diary", "moved-in": "old ../../outside" };
      await w.run([...lines, unknown ? "sync" : "true"].join("\n"), () => {
        for (const name of acts) {
          if (name === "moved-in") fs.renameSync(w.at("../../outside"), w.at(name));
          else w.put(name, theirs[name]);
        }
      });
      const done = w.tree(w.top);
      if (!w.journal.list().some(({ irreversible }) => !irreversible)) return;
      const said = await w.undo();
      const contents = Object.values(w.tree(w.top));
      for (const text of Object.values(before)) if (text !== "old diary") expect(contents).toContain(text);
      for (const name of acts)
        if (!contents.includes(theirs[name]))
          expect([unknown, said]).toEqual([true, expect.stringContaining("May not")]);
      await w.redo();
      expect(w.tree(w.top)).toEqual(done);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 40 });
}, 300_000);
