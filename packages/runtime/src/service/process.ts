// The background service's own process. Import this file only with import(), so that it stays a file of its own
// in a bundle, and can be started by its URL.
import fs from "node:fs";
import { setFlagsFromString } from "node:v8";
import { messageOf } from "@lyra/platform";
import { setHints } from "@lyra/tool-schemas";
import { COMMAND_HINTS } from "../command-hints.ts";
import { FEATURES } from "../features/index.ts";
import type { BackgroundWorker } from "../kernel/background-worker.ts";
import { openKernel } from "../kernel/kernel.ts";
import { ownCommand, setOwnCommand } from "../kernel/own-command.ts";
import { listenForCommands } from "../kernel/service-control/control.ts";
import { stopMark } from "../kernel/service-control/launch.ts";
import { allowSlowConnections } from "../kernel/slow-connections.ts";

// Timers stand still while a phone sleeps, so the wall clock is read at least this often.
const LONGEST_NAP_MS = 30_000;
const GATHER_MS = 50;

export const moduleUrl = import.meta.url;

/** Runs the features' workers until it is stopped, or none has anything left to do. */
export async function serve({ commandHints = false, command = ownCommand() } = {}): Promise<void> {
  if (commandHints) setHints(COMMAND_HINTS);
  setOwnCommand(command);
  allowSlowConnections();
  // It mostly waits, and Android kills the largest processes first.
  setFlagsFromString("--semi-space-growth-factor=1");
  const kernel = openKernel({ features: FEATURES, serviceModule: async () => ({ moduleUrl, serve }) });
  const stop = new AbortController();
  for (const name of ["SIGTERM", "SIGINT"]) process.on(name, () => stop.abort());
  let workers: BackgroundWorker[] = [];
  let nap: NodeJS.Timeout | undefined;
  let rounds = Promise.resolve();
  let idleRounds = 0;
  let lastRound = Date.now();
  let isAskedFor = false;
  let byJob = false;

  async function round(): Promise<void> {
    // With its data folder deleted or its code replaced by an update, it cannot go on.
    if (!fs.existsSync(kernel.dataPath("lyra.db")) || !fs.existsSync(new URL(moduleUrl))) stop.abort();
    if (stop.signal.aborted) return;
    // Removing the variable, even an unset one, makes Node read the system's zone again, which changes on a journey.
    if (!process.env.TZ) delete process.env.TZ;
    const since = { slept: Date.now() - lastRound > 2 * LONGEST_NAP_MS, byJob };
    lastRound = Date.now();
    isAskedFor = false;
    byJob = false;
    const states = await Promise.all(workers.map((worker) => worker.round(since)));
    idleRounds = states.some(({ busy }) => busy) ? 0 : idleRounds + 1;
    sleepFor(Math.min(...states.map(({ due = Infinity }) => due - Date.now()), LONGEST_NAP_MS));
  }

  function sleepFor(milliseconds: number): void {
    clearTimeout(nap);
    nap = setTimeout(() => (idleRounds > 1 ? stop.abort() : wake()), Math.max(milliseconds, 1));
  }

  function wake(): Promise<void> {
    if (stop.signal.aborted) return rounds;
    sleepFor(LONGEST_NAP_MS);
    rounds = rounds.then(round).catch((error: unknown) => void process.stderr.write(`${messageOf(error)}\n`));
    return rounds;
  }

  /** Several that ask together get one round. */
  function askForRound(): void {
    if (!isAskedFor) setTimeout(wake, GATHER_MS).unref();
    isAskedFor = true;
  }

  const stepDown = await listenForCommands(kernel, async (order) => {
    byJob ||= order === "job";
    if (order === "wake" || order === "job") await wake();
    // One that is winding down must not seem to have taken on new work.
    if (order === "wake" && stop.signal.aborted) return undefined;
    if (order === "stop") stop.abort();
    return Object.assign({ pid: process.pid }, ...workers.map((worker) => worker.report?.()));
  });
  if (stepDown) {
    fs.rmSync(stopMark(kernel), { force: true });
    // Only the one service may take up runs that were cut short, and no round may come before that.
    rounds = Promise.all(FEATURES.flatMap((feature) => feature.worker?.(kernel, stop.signal, askForRound) ?? [])).then(
      (made) => {
        workers = made;
      },
    );
    await wake();
    if (!stop.signal.aborted) await new Promise((resolve) => stop.signal.addEventListener("abort", resolve));
    await rounds;
    await Promise.allSettled(workers.map((worker) => worker.end()));
    stepDown();
  }
  clearTimeout(nap);
  await kernel.close();
}
