import { dueAt } from "@lyra/local-services";
import { isRunning, isWatching } from "@lyra/local-services/internal";
import type { ServiceDemand } from "../../kernel/background-worker.ts";
import type { Core } from "../../kernel/core.ts";
import { openSchedules } from "./store.ts";

export function scheduleDemand(core: Core): ServiceDemand {
  const schedules = openSchedules(core).list();
  const times = schedules.flatMap((schedule) => dueAt(schedule)?.toISOString() ?? []).sort();
  const watching = schedules.filter(isWatching).length;
  const needed = times.length > 0 || watching > 0 || schedules.some(isRunning);
  return { needed, schedules: times.length, next_run: times[0], watching };
}
