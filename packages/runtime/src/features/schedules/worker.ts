import { createScheduler } from "@lyra/local-services";
import type { BackgroundWorker } from "../../kernel/background-worker.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { runSchedule } from "./run.ts";
import { openSchedules } from "./store.ts";

/** A request that was made under a clock that ran ahead would hold its task up until that date. */
function redateRequests({ database }: Pick<Kernel, "database">): void {
  database().run(
    "UPDATE approvals SET expires = expires - created + ?1, created = ?1 WHERE source = 'schedule' AND created > ?1 + 60000",
    Date.now(),
  );
}

export function runSchedules(kernel: Kernel, signal: AbortSignal): BackgroundWorker {
  const scheduler = createScheduler({
    store: openSchedules(kernel),
    run: (schedule, handle) => runSchedule(kernel.inWorkspace(schedule.workspace), schedule, handle, signal),
  });
  scheduler.recover();
  return {
    async round() {
      if (scheduler.running().length > 0) redateRequests(kernel);
      const due = scheduler.tick()?.getTime();
      return { due, busy: due !== undefined || scheduler.running().length > 0 };
    },
    end: () => Promise.allSettled(scheduler.running()),
  };
}
