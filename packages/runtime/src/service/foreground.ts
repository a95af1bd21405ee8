import { setTimeout as sleep } from "node:timers/promises";
import { identify, isAlive } from "@lyra/platform/process";
import type { Kernel } from "../kernel/kernel.ts";
import { sendCommand } from "../kernel/service-control/control.ts";
import { serviceModule, wakeService } from "../kernel/service-control/launch.ts";
import { openProcessRegistry } from "../kernel/store/process-registry.ts";

const WATCH_MS = 2000;
const POLL_MS = 200;
const PATIENCE_MS = 30_000;

/**
 * Stays for as long as the service runs: with no session or task Termux stops, and Android freezes what it started.
 * The job calls this every 15 minutes, so it returns at once if another is staying already.
 */
export async function runInForeground(kernel: Kernel, status: { running: boolean; needed: boolean }): Promise<void> {
  kernel.requireOwner("start the background service");
  // The job's script has taken the lock, which is now this process's to let go of.
  const hold = kernel.env.LYRA_AWAKE ? kernel.awake.hold() : undefined;
  await kernel.awake.tidy();
  const ended = new AbortController();
  const told = tellOfJob(kernel, ended.signal).finally(() => hold?.release());
  try {
    if (status.running || status.needed) await stay(kernel, status);
  } finally {
    ended.abort();
    await told;
  }
}

/** Has the service catch up, as soon as there is one. */
async function tellOfJob(kernel: Kernel, ended: AbortSignal): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await sendCommand(kernel, "job").catch(() => undefined)) && !ended.aborted && Date.now() < deadline)
    await sleep(POLL_MS);
}

async function stay(kernel: Kernel, status: { running: boolean }): Promise<void> {
  const staying = openProcessRegistry(kernel.dataPath("foreground"));
  const other = status.running ? await wakeService(kernel) : undefined;
  if (staying.count().alive > 0 && other) return;
  staying.join();
  try {
    // One that a host started may be in the middle of a run, so it is waited for and not replaced.
    const start = identify(other?.pid)?.start;
    if (other) while (isAlive(other.pid, start)) await sleep(WATCH_MS);
    else await (await serviceModule(kernel)).serve();
  } finally {
    staying.leave();
  }
}
