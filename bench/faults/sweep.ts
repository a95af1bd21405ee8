// Holds a job, or its undo, before each of its writes in turn, lets a fault happen there, and checks what is left.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Lyra, openLyra } from "../../packages/runtime/src/index.ts";
import type { ToolResult } from "../../packages/tool-schemas/src/index.ts";
import { inSandbox, LYRA_BIN, type Sandbox, type Started } from "../sandbox.ts";
import type { Call, Job, State } from "./jobs.ts";

export const FAULTS = ["kill", "full-disk", "second-job", "second-undo"] as const;

export interface Sweep {
  job: Job;
  fault: (typeof FAULTS)[number];
  during: "job" | "undo";
  /** Tries only every so many writes. */
  stride?: number;
}

interface Scene extends Sweep {
  sandbox: Sandbox;
  /** The data folder and the workspace. */
  folders: string[];
  before: State;
  after: State;
}

const DISK_BYTES = 12 << 20;
/** A second Lyra may be waiting for a lock that the first one holds. */
const SECOND_MS = 5000;
const YES = { approveUpTo: "destructive" } as const;
const UNDO = ["undo", "--yes", "--json"];

const commandOf = ([tool, args]: Call): string[] => ["tool", tool, JSON.stringify(args), "--yes", "--json"];

async function withLyra<Value>({ env, workspace }: Sandbox, work: (lyra: Lyra) => Promise<Value>): Promise<Value> {
  const lyra = openLyra({ env, workspace });
  return work(lyra).finally(lyra.close);
}

async function doJob(sandbox: Sandbox, { call }: Job): Promise<void> {
  const { ok, error } = await withLyra(sandbox, (lyra) => lyra.call(...call, YES));
  assert(ok, `The job failed: ${error}`);
}

/** Gives nothing if it was killed. */
async function resultOf({ child, ended }: Started): Promise<ToolResult | undefined> {
  child.stdin.end();
  const { code, stdout, stderr } = await ended;
  if (code === null) return undefined;
  const result = JSON.parse(stdout.trim().split("\n").at(-1) || "{}");
  assert("ok" in result, `It gave no result: ${stdout}${stderr}`);
  return result;
}

function reset({ sandbox, job, folders }: Scene): void {
  for (const folder of folders) {
    for (const name of fs.readdirSync(folder)) fs.rmSync(path.join(folder, name), { recursive: true });
    fs.cpSync(`${folder}.start`, folder, { recursive: true, preserveTimestamps: true });
  }
  fs.rmSync(path.join(sandbox.home, "go-on"), { force: true });
  job.reset?.(sandbox);
}

/** Gives the result of the call that met the fault. */
async function meetFault({ sandbox, job, fault, folders }: Scene, run: Started): Promise<ToolResult | undefined> {
  const fillers = fault === "full-disk" ? folders.map((folder) => path.join(folder, "filler")) : [];
  for (const file of fillers) assert.throws(() => fs.writeFileSync(file, Buffer.alloc(DISK_BYTES + 1)));
  if (fault === "kill") run.child.kill("SIGKILL");
  const command = fault === "second-job" ? commandOf(job.rival) : fault === "second-undo" && UNDO;
  const second = command && resultOf(sandbox.start([LYRA_BIN, ...command]));
  if (second) await Promise.race([second, sleep(SECOND_MS)]);
  sandbox.write("go-on", "");
  const [result] = await Promise.all([resultOf(run), second]);
  for (const file of fillers) fs.rmSync(file);
  return result;
}

async function checkAftermath(scene: Scene, result: ToolResult | undefined): Promise<void> {
  const { sandbox, job, fault, during, before, after } = scene;
  const is = (state: State): boolean => isDeepStrictEqual(job.state(sandbox), state);
  if (fault === "second-undo") assert(is(before) || is(after), "The change is half made.");
  if (fault === "kill" || fault === "full-disk") {
    for (const [name, held] of Object.entries(job.state(sandbox)))
      assert(name.includes(".lyra-") || held === before[name] || held === after[name], `${name} is not whole.`);
    if (result?.ok) assert(is(during === "job" ? after : before), "The result claims more than happened.");
    else if (result) assert.match(result.error, /disk is full/);
    if (result?.ok === false && during === "job") assert(is(before), "A call that failed has changed something.");
    if (is(before) && during === "job") {
      await doJob(sandbox, job);
      assert(is(after), "The same call did not work the next time.");
    }
  }
  // Temporary files count too, so none is left.
  for (let undos = 0; !is(before); undos++) {
    const { ok, error_code, error } = await withLyra(sandbox, (lyra) => lyra.undo({}, YES));
    // A kill before the first change leaves only temporary files, which the next change clears.
    if (error_code === "not_found" && fault === "kill" && undos === 0) await doJob(sandbox, job);
    else assert(ok && undos < 3, `Undo did not bring back the start: ${error}`);
  }
  assert(await withLyra(sandbox, async (lyra) => lyra.audit.verify().ok), "The audit log does not verify.");
}

/** Gives false if the call has fewer writes. */
async function tryAt(scene: Scene, write: number): Promise<boolean> {
  const { sandbox, job, during } = scene;
  reset(scene);
  if (during === "undo") await doJob(sandbox, job);
  const run = sandbox.start(
    [
      "--require",
      path.join(import.meta.dirname, "pause.cjs"),
      LYRA_BIN,
      ...(during === "job" ? commandOf(job.call) : UNDO),
    ],
    { PAUSE_AT: `${write}`, PAUSE_UNTIL: path.join(sandbox.home, "go-on") },
  );
  const paused = new Promise<string>((resolve) =>
    run.child.stderr.on("data", (text: string) => text.includes("paused: ") && resolve(text.trim())),
  );
  const where = await Promise.race([paused, run.ended.then(() => "")]);
  if (!where) return false;
  try {
    await checkAftermath(scene, await meetFault(scene, run));
  } catch (cause) {
    throw new Error(`A ${scene.fault} at write ${write} of the ${during} (${where}) did harm.`, { cause });
  }
  return true;
}

/** Throws at the first harm. Gives the number of moments tried. A full disk is a tmpfs, so it needs root on Linux. */
export function sweep(options: Sweep): Promise<number> {
  const { job, fault, stride = 1 } = options;
  return inSandbox(async (sandbox) => {
    const folders = [path.join(sandbox.home, ".lyra"), sandbox.workspace];
    const mounted: string[] = [];
    let tried = 0;
    try {
      for (const folder of fault === "full-disk" ? folders : []) {
        fs.mkdirSync(folder, { recursive: true });
        execFileSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_BYTES},mode=700`, "tmpfs", folder]);
        mounted.push(folder);
      }
      await job.within(sandbox, async () => {
        await withLyra(sandbox, async (lyra) => void (await lyra.call("list_directory", {})));
        // So that an undo finds only the job.
        await withLyra(sandbox, (lyra) => lyra.clearUndo(YES));
        for (const folder of folders)
          fs.cpSync(folder, `${folder}.start`, { recursive: true, preserveTimestamps: true });
        const before = job.state(sandbox);
        await doJob(sandbox, job);
        const scene = { ...options, sandbox, folders, before, after: job.state(sandbox) };
        while (await tryAt(scene, (tried + 1) * stride)) tried++;
      });
    } finally {
      for (const folder of mounted) execFileSync("umount", ["--lazy", folder]);
    }
    return tried;
  });
}
