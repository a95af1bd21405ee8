// The background service's own process. Import this file only with import(), so that it stays a file of its own
// in a bundle, and can be started by its URL.
import fs from "node:fs";
import { createScheduler } from "@lyra/local-services";
import { messageOf } from "@lyra/tool-schemas/internal";
import { runSchedule } from "../features/schedules/run.ts";
import { openSchedules } from "../features/schedules/store.ts";
import { keepServer } from "../features/server/keeper.ts";
import { wantedServer } from "../features/server/store.ts";
import { openCore } from "../kernel/core.ts";
import { takeOrders } from "../kernel/service-line/control.ts";

// Timers stand still while a phone sleeps, so the wall clock is read at least this often.
const LONGEST_NAP_MS = 30_000;

export const moduleUrl = import.meta.url;

/** Serves schedules and the mini server until it is stopped, or has nothing left to serve. */
export async function serve(): Promise<void> {
  const core = openCore({});
  const stop = new AbortController();
  for (const name of ["SIGTERM", "SIGINT"]) process.on(name, () => stop.abort());
  const keeper = keepServer(core);
  const scheduler = createScheduler({
    store: openSchedules(core),
    run: (schedule, handle) => runSchedule(schedule, handle, core.env, stop.signal),
  });
  let nap: NodeJS.Timeout | undefined;
  let rounds = Promise.resolve();
  let idleRounds = 0;

  async function round(): Promise<void> {
    // With its data folder deleted or its code replaced by an update, it cannot go on.
    if (!fs.existsSync(core.dataPath("lyra.db")) || !fs.existsSync(new URL(moduleUrl))) stop.abort();
    if (stop.signal.aborted) return;
    // Removing the variable, even an unset one, makes Node read the system's zone again, which changes on a journey.
    if (!process.env.TZ) delete process.env.TZ;
    const { config, running } = wantedServer(core);
    await keeper.match(running ? config : undefined);
    const due = scheduler.tick()?.getTime();
    idleRounds = due === undefined && !running && scheduler.running().length === 0 ? idleRounds + 1 : 0;
    if (due !== undefined) sleepFor(Math.min(due - Date.now(), LONGEST_NAP_MS));
  }

  function sleepFor(milliseconds: number): void {
    clearTimeout(nap);
    nap = setTimeout(() => (idleRounds > 1 ? stop.abort() : wake()), Math.max(milliseconds, 1));
  }

  function wake(): Promise<void> {
    sleepFor(LONGEST_NAP_MS);
    rounds = rounds.then(round).catch((error: unknown) => void process.stderr.write(`${messageOf(error)}\n`));
    return rounds;
  }

  const stepDown = await takeOrders(core, async (order) => {
    if (order === "wake") await wake();
    // One that is winding down must not seem to have taken on new work.
    if (order === "wake" && stop.signal.aborted) return undefined;
    if (order === "stop") stop.abort();
    return { pid: process.pid, ...keeper.report() };
  });
  if (stepDown) {
    scheduler.recover();
    await wake();
    if (!stop.signal.aborted) await new Promise((resolve) => stop.signal.addEventListener("abort", resolve));
    await Promise.allSettled([rounds.then(() => keeper.match(undefined)), ...scheduler.running()]);
    stepDown();
  }
  clearTimeout(nap);
  await core.close();
}
