import { createScheduleTools } from "@lyra/local-services";
import { findSchedule, rowOf, type ScheduleRow, stopped } from "@lyra/local-services/internal";
import { type Plan, say, type Tool, worded } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { sendCommand } from "../../kernel/service-control/control.ts";
import { openService } from "../../service/service.ts";
import { resolveAllow } from "./grants.ts";
import { openSchedules } from "./store.ts";

export function scheduleTools(kernel: Kernel): Tool[] {
  return createScheduleTools({
    store: openSchedules(kernel),
    workspace: kernel.places().workspace,
    changed: async () => void (await openService(kernel).start()),
    resolveAllow: (allow, workspace) => resolveAllow(kernel, allow, workspace),
  });
}

export const scheduleRows = (kernel: Kernel): ScheduleRow[] =>
  openSchedules(kernel)
    .list()
    .map((schedule) => rowOf(schedule, Infinity));

/** Ends a schedule's run, and leaves its later times as they are. */
export function planStop(kernel: Kernel, typed: string): Plan {
  const store = openSchedules(kernel);
  const { id, title } = findSchedule(store, typed);
  return worded({
    risk: "changes",
    summary: say`Stop the run of scheduled task "${title}"`,
    effects: [{ action: "schedule", resource: id }],
    async run() {
      store.change(id, (stored) => stored && stopped(stored, "The run was stopped."));
      await sendCommand(kernel, "wake");
      return { content: { task_id: id } };
    },
  });
}
