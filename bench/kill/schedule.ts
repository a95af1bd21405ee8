// Kills the background service in the middle of a scheduled run, and starts it again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FEATURES } from "../../packages/runtime/src/features/index.ts";
import { ownSchedules } from "../../packages/runtime/src/features/schedules/schedules.ts";
import { openLyra } from "../../packages/runtime/src/index.ts";
import { openKernel } from "../../packages/runtime/src/kernel/kernel.ts";
import { type Reply, scriptedModel } from "../../test/scripted-model.ts";
import { inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";

const LINES = 6;
const PATIENCE_MS = 120_000;

const resultsIn = (body: { messages: { role: string; content: string }[] }): string[] =>
  body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

async function checkAftermath(sandbox: Sandbox, results: string[]): Promise<void> {
  const file = path.join(sandbox.workspace, "log.txt");
  const lines = fs.readFileSync(file, "utf8").split("\n").slice(0, -1).map(Number);
  assert.deepEqual(lines, [...new Set(lines)].sort(), "A call ran twice, or out of order.");
  for (const [line, result] of results.entries())
    assert(lines.includes(line) || result.includes("outcome_unknown"), `Line ${line} is missing, after ${result}`);
  const lyra = openLyra({ env: sandbox.env, workspace: sandbox.workspace });
  try {
    assert.equal(lyra.history.list().length, 1, "The run started over.");
    assert(lyra.audit.verify().ok, "The audit log does not verify.");
    while ((await lyra.undo({ turn: true }, { approveUpTo: "changes" })).ok);
    assert.equal(fs.readFileSync(file, "utf8"), "", "Undo did not bring back the first file.");
  } finally {
    await lyra.close();
  }
}

/** `at` counts the run's steps, so 2.5 is about halfway from the third request to the fourth. */
async function killAt(sandbox: Sandbox, at: number): Promise<void> {
  sandbox.write("work/log.txt", "");
  let [last, isDoomed] = [performance.now(), false];
  const next: Reply = (_, body) => {
    const step = resultsIn(body).length;
    const stepMs = performance.now() - last;
    last += stepMs;
    if (!isDoomed && step === Math.floor(at)) {
      isDoomed = true;
      setTimeout(() => first.child.kill("SIGKILL"), (at % 1) * stepMs);
    }
    return step < LINES ? [["append_file", { path: "log.txt", content: `${step}\n` }]] : "done";
  };
  const model = await scriptedModel(Array(LINES * 3).fill(next));
  // A bare kernel starts no service, so the only ones are the two children here.
  const kernel = openKernel({ env: sandbox.env, workspace: sandbox.workspace, features: FEATURES });
  const schedules = ownSchedules(kernel);
  const { task_id } = await schedules.save({ prompt: "Keep the log", every_minutes: 600, allow: { write: ["."] } });
  await schedules.change(task_id, "run");
  const start = (): ReturnType<Sandbox["start"]> =>
    sandbox.start([LYRA_BIN, "service", "start", "--foreground"], model.env);
  const status = async (): Promise<string | undefined> => (await schedules.list())[0]?.last_run?.status;
  const first = start();
  try {
    const { code, stderr } = await first.ended;
    assert.equal(code, null, `The service ended before it was killed: ${stderr}`);
    start();
    for (const end = Date.now() + PATIENCE_MS; (await status()) === "running" && Date.now() < end; ) await sleep(100);
    assert.equal(await status(), "finished", "The run was not taken up and finished.");
    await checkAftermath(sandbox, resultsIn(model.requests.at(-1)));
  } finally {
    model.close();
    await kernel.close();
  }
}

/** Throws unless each run is finished in its own conversation, unasked, with no call made twice. */
export async function killSchedules(count: number, random: () => number): Promise<void> {
  for (let kill = 1; kill <= count; kill++) {
    // The first two steps take the launch and the loading of the tools, so they are no measure of the next.
    const at = 2 + random() * (LINES - 1);
    await inSandbox((sandbox) => killAt(sandbox, at)).catch((cause: unknown) => {
      throw new Error(`Kill ${kill} of a scheduled run, at step ${at.toFixed(2)}, did harm.`, { cause });
    });
  }
}
