import { dueAt } from "@lyra/local-services";
import { isRunning } from "@lyra/local-services/internal";
import type { ServiceDemand } from "../../kernel/background-worker.ts";
import type { Core } from "../../kernel/core.ts";
import { openSchedules } from "./store.ts";

export function scheduleDemand(core: Core): ServiceDemand {
  const schedules = openSchedules(core).list();
  const times = schedules.flatMap((schedule) => dueAt(schedule)?.toISOString() ?? []).sort();
  return { needed: times.length > 0 || schedules.some(isRunning), schedules: times.length, next_run: times[0] };
}
