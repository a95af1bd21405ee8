// Kills the background service between a file's arrival and the end of its run, and starts it again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FEATURES } from "../../packages/runtime/src/features/index.ts";
import { ownSchedules } from "../../packages/runtime/src/features/schedules/schedules.ts";
import { scriptStore } from "../../packages/runtime/src/features/scripts/index.ts";
import { openKernel } from "../../packages/runtime/src/kernel/kernel.ts";
import { inSandbox, LYRA_BIN, type Sandbox } from "../sandbox.ts";

const PATIENCE_MS = 120_000;
const NOTE = 'await tools.append_file({ path: "log.txt", content: input.new.map((name) => name + "\\n").join("") });';

/** Gives whether the kill fell inside the change itself, which the run must then say. */
async function killAt(sandbox: Sandbox, phase: "settling" | "running", share: number): Promise<boolean> {
  sandbox.write("work/log.txt", "");
  sandbox.write("work/in/old", "x");
  // A bare kernel starts no service, so the only ones are the two children here.
  const kernel = openKernel({ env: sandbox.env, workspace: sandbox.workspace, features: FEATURES });
  const schedules = ownSchedules(kernel);
  const start = (): ReturnType<Sandbox["start"]> => sandbox.start([LYRA_BIN, "service", "start", "--foreground"]);
  const log = (): string[] => fs.readFileSync(path.join(sandbox.workspace, "log.txt"), "utf8").split("\n").slice(0, -1);
  let wasTold = false;

  /** Gives how many milliseconds it took. */
  async function until(what: string, holds: (isRunning: boolean) => boolean): Promise<number> {
    const began = Date.now();
    for (;;) {
      const last = (await schedules.list())[0]?.last_run;
      wasTold ||= !!last?.error?.includes("cut short");
      if (holds(last?.status === "running")) return Date.now() - began;
      assert(Date.now() - began < PATIENCE_MS, `Waited in vain for ${what}. The last run: ${JSON.stringify(last)}`);
      await sleep(2);
    }
  }

  try {
    scriptStore(kernel).save({ name: "note", description: "", code: NOTE });
    await schedules.save({ script: "note", when: { folder: "in" }, allow: { write: ["."] } });
    const first = start();
    // This one only tells how long a run takes here.
    sandbox.write("work/in/a", "x");
    await until("the first run", (isRunning) => isRunning);
    const runMs = await until("its end", (isRunning) => !isRunning);
    sandbox.write("work/in/b", "x");
    if (phase === "running") await until("the second run", (isRunning) => isRunning || log().length > 1);
    await sleep(share * (phase === "running" ? runMs / 2 : 4000));
    first.child.kill("SIGKILL");
    await first.ended;
    sandbox.write("work/in/c", "x");
    start();
    await until("the file that came meanwhile", (isRunning) => !isRunning && log().includes("in/c"));
    sandbox.write("work/in/d", "x");
    await until("the last file", (isRunning) => !isRunning && log().includes("in/d"));
    const wanted = ["in/a", ...(wasTold && !log().includes("in/b") ? [] : ["in/b"]), "in/c", "in/d"];
    assert.deepEqual(log(), wanted, "A file was lost without a word, or had two runs.");
    assert(kernel.audit.verify().ok, "The audit log does not verify.");
    return wasTold;
  } finally {
    await kernel.close();
  }
}

/** Throws unless each file gets exactly one run. Gives the number of kills that cut a change short. */
export async function killEvents(count: number, random: () => number): Promise<number> {
  let told = 0;
  for (let kill = 1; kill <= count; kill++) {
    const phase = kill % 4 === 2 ? "settling" : "running";
    const share = random();
    const wasTold = await inSandbox((sandbox) => killAt(sandbox, phase, share)).catch((cause: unknown) => {
      throw new Error(`Kill ${kill} of an event, ${share.toFixed(2)} into ${phase}, did harm.`, { cause });
    });
    if (wasTold) told++;
  }
  return told;
}
