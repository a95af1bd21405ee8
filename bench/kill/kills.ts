import { hash } from "node:crypto";
import { inSandbox, type Sandbox } from "../sandbox.ts";
import { checkAftermath, type Landing } from "./aftermath.ts";
import { runJob } from "./run.ts";

// Some kills then meet a data folder that is being made, and the rest one that earlier kills have left.
const KILLS_PER_FOLDER = 10;

/** Numbers from 0 up to 1, the same ones for the same seed. */
export function seeded(seed: string): () => number {
  let drawn = 0;
  return () => hash("sha256", `${seed} ${drawn++}`, "buffer").readUInt32BE() / 2 ** 32;
}

/**
 * Kills `count` runs, checks what each leaves, and gives where they landed. A moment is a phase of the run and a share
 * of that phase's usual length, so a seed means much the same on any machine.
 */
export async function killRuns(count: number, seed: string): Promise<Landing[]> {
  const random = seeded(seed);
  const { phasesMs } = await inSandbox(async (sandbox) => {
    await runJob(sandbox, "Warm-up");
    return runJob(sandbox, "Rehearsal");
  });
  const landings: Landing[] = [];

  async function killOne(sandbox: Sandbox, name: string): Promise<void> {
    const phase = Math.floor(random() * phasesMs.length);
    const moment = { phase, afterMs: random() * (phasesMs[phase] ?? 0) };
    try {
      const run = await runJob(sandbox, name, moment);
      const landing = await checkAftermath(sandbox, run);
      if (run.killed) landings.push(landing);
    } catch (cause) {
      const when = `${moment.afterMs.toFixed(1)} ms into phase ${phase}`;
      throw new Error(`Kill ${landings.length + 1} of seed ${seed}, ${when}, did harm.`, { cause });
    }
  }

  while (landings.length < count) {
    const goal = Math.min(count, landings.length + KILLS_PER_FOLDER);
    await inSandbox(async (sandbox) => {
      for (let number = 1; landings.length < goal; number++) await killOne(sandbox, `Run ${number}`);
    });
  }
  return landings;
}
