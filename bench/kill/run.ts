// Runs the job beside a second Lyra, and kills it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { type Reply, scriptedModel } from "../../test/scripted-model.ts";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import { CALLS, STATES } from "./job.ts";

const MOST_NEIGHBOUR_STEPS = 150;

/** Phase 0 starts with the launch, and each later one as a call starts or ends. */
export interface Moment {
  phase: number;
  afterMs: number;
}

export interface Run {
  /** Also the prompt, and so the conversation's title. */
  name: string;
  workspace: string;
  /** It may have ended before its moment came. */
  killed: boolean;
  /** How many had reached the model. */
  requests: number;
  /** How long each phase took, in a run that was not killed. */
  phasesMs: number[];
}

/** Has another Lyra add lines to a file of its own. The function that it gives stops it, and checks its work. */
async function startNeighbour(sandbox: Sandbox): Promise<() => Promise<void>> {
  let [steps, lastStep] = [0, MOST_NEIGHBOUR_STEPS];
  const next: Reply = () =>
    steps < lastStep ? [["append_file", { path: "tally.txt", content: `${steps++}\n` }]] : "done";
  const model = await scriptedModel(Array(MOST_NEIGHBOUR_STEPS).fill(next));
  sandbox.write("work/tally.txt", "");
  const run = sandbox.start([LYRA_BIN, "run", "--yes", "Keep a tally"], model.env);
  run.child.stdin.end();
  return async () => {
    // Two more, to show that the kill left no lock behind.
    lastStep = steps + 2;
    await finish(run).finally(model.close);
    const tally = Array.from({ length: steps }, (_, step) => `${step}\n`).join("");
    const written = fs.readFileSync(path.join(sandbox.workspace, "tally.txt"), "utf8");
    assert.equal(written, tally, "The second Lyra's changes are not all there.");
  };
}

export async function runJob(sandbox: Sandbox, name: string, moment?: Moment): Promise<Run> {
  const workspace = path.join(sandbox.home, name);
  for (const [file, text] of Object.entries(STATES[0] ?? {})) sandbox.write(path.join(name, file), text);
  const starts: number[] = [];
  function startPhase(): void {
    if (starts.push(performance.now()) - 1 === moment?.phase) setTimeout(() => child.kill("SIGKILL"), moment.afterMs);
  }
  const model = await scriptedModel(CALLS.map((call) => [call]));
  const stopNeighbour = await startNeighbour(sandbox);
  const { child, ended } = sandbox.start(
    [LYRA_BIN, "run", "--yes", "--json", "--workspace", workspace, name],
    model.env,
  );
  startPhase();
  createInterface(child.stdout).on("line", (event) => /^\{"type":"tool_(call|result)"/.test(event) && startPhase());
  child.stdin.end();
  const { code, stderr, exited } = await ended.finally(model.close);
  await stopNeighbour();
  assert(!code, `The run failed before it was killed: ${stderr}`);
  const phasesMs = starts.map((start, phase) => (starts[phase + 1] ?? exited) - start);
  return { name, workspace, killed: code === null, requests: model.requests.length, phasesMs };
}
