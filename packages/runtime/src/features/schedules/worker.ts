import { createEventWatcher, createScheduler, type Schedule } from "@lyra/local-services";
import { isWatching } from "@lyra/local-services/internal";
import { say, type Words } from "@lyra/tool-schemas";
import type { BackgroundWorker } from "../../kernel/background-worker.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { notify } from "../../kernel/notify.ts";
import { eventOptions } from "./events.ts";
import { runSchedule } from "./run.ts";
import { stayAwake } from "./stay-awake.ts";
import { openSchedules, SOURCE } from "./store.ts";

/** A request that was made under a clock that ran ahead would hold its task up until that date. */
function redateRequests({ database }: Pick<Kernel, "database">): void {
  database().run(
    "UPDATE approvals SET expires = expires - created + ?1, created = ?1 WHERE source = ?2 AND created > ?1 + 60000",
    Date.now(),
    SOURCE,
  );
}

export function runSchedules(kernel: Kernel, signal: AbortSignal, wake = (): void => {}): BackgroundWorker {
  const store = openSchedules(kernel);
  const scheduler = createScheduler({
    store,
    run: (schedule, handle) =>
      runSchedule(kernel.inWorkspace(schedule.workspace), schedule, handle, signal).finally(wake),
  });
  function report({ id, title }: Schedule, problem: Words): void {
    notify(kernel, { id: `watch-${id}`, title: say`${title} needs your attention`, text: problem }).catch(() => {});
  }
  const events = createEventWatcher({ ...eventOptions(kernel), store, wake, report });
  const afterRound = stayAwake(kernel);
  scheduler.recover();
  return {
    async round({ slept, byJob } = {}) {
      if (scheduler.running().length > 0) redateRequests(kernel);
      const run = scheduler.tick()?.getTime();
      const check = events.tick({ gap: slept || byJob })?.getTime();
      const schedules = store.list();
      const awake = afterRound({ schedules, byJob, isChecking: events.checking().length > 0, nextCheck: check });
      const busy = run !== undefined || scheduler.running().length > 0 || schedules.some(isWatching);
      return { due: Math.min(run ?? Infinity, check ?? Infinity, awake ?? Infinity), busy };
    },
    end: () => Promise.allSettled([events.close(), ...scheduler.running()]),
  };
}
