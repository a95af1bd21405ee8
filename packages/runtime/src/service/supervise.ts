import fs from "node:fs";
import { messageOf } from "@lyra/platform";
import { isAlive } from "@lyra/platform/process";
import { hint } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";

const LOOK_EVERY_MS = 60_000;

/** Every launch asks this, so where nothing was ever scheduled it reads three rows and loads no code. */
async function isMissed(kernel: Kernel): Promise<boolean> {
  if (kernel.insideAgent || !fs.existsSync(kernel.dataPath("lyra.db"))) return false;
  const service = kernel.database().get<{ pid: number; start: string | null }>("SELECT * FROM service");
  if (service && isAlive(service.pid, service.start)) return false;
  const demands = await Promise.all(kernel.features.flatMap((feature) => feature.demand?.(kernel) ?? []));
  return demands.some(({ needed }) => needed);
}

/** Gives what the owner should hear, if the service stays down. */
async function revive(kernel: Kernel, afterStop: boolean): Promise<string | undefined> {
  // A data folder that does not open is for the host's own work to report.
  if (!(await isMissed(kernel).catch(() => false))) return undefined;
  const { wakeService, wasStopped } = await import("../kernel/service-control/launch.ts");
  if (!afterStop && wasStopped(kernel))
    return `The background service was stopped, so no schedule runs.${hint("start-service")}`;
  return wakeService(kernel).then(
    () => undefined,
    (error: unknown) => `No schedule runs. ${messageOf(error)}`,
  );
}

/** Looks now and every minute, beside the host's work. Gives a way to end that, which waits for a start under way. */
export function keepService(kernel: Kernel, say: (problem: string) => unknown, afterStop = false): () => Promise<void> {
  let said: string | undefined;
  async function look(anyway: boolean): Promise<void> {
    const problem = await revive(kernel, anyway).catch(messageOf);
    if (problem && problem !== said) await say(problem);
    said = problem;
  }
  let looking = look(afterStop);
  const timer = setInterval(() => (looking = looking.then(() => look(false))), LOOK_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return looking;
  };
}
