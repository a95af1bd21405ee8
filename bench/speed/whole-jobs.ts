// Watching a command beside a hidden git repository, and many moves beside a bare loop.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import { type Call, lyra } from "./agents.ts";
import type { Comparison } from "./comparison.ts";
import { type Figures, task, wholeRun } from "./measures.ts";
import { interleaved } from "./report.ts";

/** The guard does not know `wait`, so the whole workspace is watched, and not only the file. */
const ANY_WRITE = " >> 0/0.txt; wait";
const COMMANDS = 5;
const MOVES = 2000;

function timed(work: () => void): { time: number } {
  const began = performance.now();
  work();
  return { time: performance.now() - began };
}

/** A command's step, less that of a read-only one, which is not watched. */
async function watchingOf(sandbox: Sandbox, count: number): Promise<Comparison[]> {
  const { home, workspace } = sandbox;
  const nameOf = (index: number): string => `work/${Math.floor(index / 100)}/${index}.txt`;
  for (let index = 0; index < count; index++) sandbox.write(nameOf(index), `Line of file ${index}\n`.repeat(60));
  const repository = path.join(home, "hidden.git");
  const env = { ...sandbox.env, GIT_DIR: repository, GIT_WORK_TREE: workspace };
  const git = (...args: string[]): unknown => execFileSync("git", args, { cwd: workspace, env });
  const snapshot = (): unknown => [git("add", "-A"), git("write-tree")];
  function aroundChange(): void {
    snapshot();
    fs.appendFileSync(path.join(home, nameOf(0)), "More\n");
    snapshot();
  }
  function steps(times: number, redirection: string, weigh = false): Promise<Figures> {
    const calls = Array.from(
      { length: times },
      (_, at): Call => ["run_command", { command: `echo ${at}${redirection}` }],
    );
    return task(sandbox, lyra, calls, { weigh });
  }
  // Moved aside, since a disk that has just deleted many files is slow to make new ones.
  const forget = (folder: string): unknown => fs.existsSync(folder) && fs.renameSync(folder, `${folder}-${Date.now()}`);

  const first = await interleaved(3, {
    unwatched: () => steps(1, "", true),
    lyra() {
      forget(path.join(home, ".lyra/undo"));
      return steps(1, ANY_WRITE, true);
    },
    async git() {
      forget(repository);
      git("init", "-q");
      return timed(aroundChange);
    },
  });
  const warm = await interleaved(5, {
    unwatched: () => steps(COMMANDS, ""),
    lyra: () => steps(COMMANDS, ANY_WRITE),
    git: async () => timed(aroundChange),
  });
  const files = `${count.toLocaleString("en")} files`;
  const row = (measure: string, taken: typeof first, reach: number): Comparison => ({
    ...{ measure, unit: " ms", lyra: taken.lyra.time - taken.unwatched.time },
    ...{ peers: { git: taken.git.time }, over: "git", goals: { reach } },
  });
  const more = first.lyra.peakMiB - first.unwatched.peakMiB;
  return [
    row(`Watching a command in ${files}, the first time`, first, 1),
    row("The same when warm", warm, 2),
    { measure: "Memory that the first time adds", unit: " MiB", lyra: more, peers: {}, goals: { reach: 60 } },
  ];
}

export const watching = (sandbox: Sandbox): Promise<Comparison[]> => watchingOf(sandbox, 2000);
export const watchingMore = (sandbox: Sandbox): Promise<Comparison[]> => watchingOf(sandbox, 20_000);

export async function moving(sandbox: Sandbox): Promise<Comparison[]> {
  for (let index = 0; index < MOVES; index++) sandbox.write(`work/in/photo ${index}.jpg`, `${index}`);
  const changes = JSON.stringify({ changes: [{ action: "move", from: "in", glob: "*", to: "out/" }] });
  const countIn = (folder: string): number => fs.readdirSync(path.join(sandbox.workspace, folder)).length;
  const run = (...args: string[]): Promise<Figures> =>
    wholeRun(sandbox, [LYRA_BIN, ...args, "--yes"], { weigh: false });
  const loop = `const fs = require("fs"), names = fs.readdirSync("in"), began = performance.now();
    fs.mkdirSync("bare");
    for (const name of names) fs.renameSync("in/" + name, "bare/" + name);
    console.log(performance.now() - began);
    fs.renameSync("bare", "in");`;
  const taken = await interleaved(9, {
    launch: () => run("tool", "get_file_info", '{"path":"in/photo 0.jpg"}'),
    loop: async () => ({ time: Number((await finish(sandbox.start(["-e", loop]))).stdout) }),
    move: () => run("tool", "change_files", changes).finally(() => assert.equal(countIn("out"), MOVES)),
    undo: () => run("undo").finally(() => assert.equal(countIn("in"), MOVES)),
  });
  const common = { unit: " ms", peers: { "a bare loop": taken.loop.time }, over: "a bare loop", goals: { reach: 3 } };
  return [
    {
      ...common,
      measure: "Moving 2,000 files, less the launch",
      goals: { reach: 3, stretch: 2 },
      lyra: taken.move.time - taken.launch.time,
    },
    { ...common, measure: "Undoing that, less the launch", lyra: taken.undo.time - taken.launch.time },
  ];
}
