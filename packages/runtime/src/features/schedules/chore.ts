import { createScheduler, dueAt } from "@lyra/local-services";
import type { Chore, Demand } from "../../kernel/chore.ts";
import type { Core } from "../../kernel/core.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { runSchedule } from "./run.ts";
import { openSchedules } from "./store.ts";

export function scheduleDemand(core: Core): Demand {
  const schedules = openSchedules(core).list();
  const times = schedules.flatMap((schedule) => dueAt(schedule)?.toISOString() ?? []).sort();
  const unfinished = schedules.some(({ lastRun }) => lastRun?.status === "running");
  return { needed: times.length > 0 || unfinished, schedules: times.length, next_run: times[0] };
}

export function runSchedules(kernel: Kernel, signal: AbortSignal): Chore {
  const scheduler = createScheduler({
    store: openSchedules(kernel),
    run: (schedule, handle) => runSchedule(kernel.inWorkspace(schedule.workspace), schedule, handle, signal),
  });
  scheduler.recover();
  return {
    async round() {
      const due = scheduler.tick()?.getTime();
      return { due, busy: due !== undefined || scheduler.running().length > 0 };
    },
    end: () => Promise.allSettled(scheduler.running()),
  };
}
