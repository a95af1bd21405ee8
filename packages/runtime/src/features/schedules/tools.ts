import { createScheduleTools } from "@lyra/local-services";
import { findSchedule, type RowFacts, rowOf, type ScheduleRow, stopped } from "@lyra/local-services/internal";
import { type Plan, say, type Tool, worded } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { noteProfile } from "../../kernel/models/run-model.ts";
import { sendCommand } from "../../kernel/service-control/control.ts";
import { openService } from "../../service/service.ts";
import { scriptStore } from "../scripts/index.ts";
import { eventOptions, resolveWhen } from "./events.ts";
import { resolveAllow } from "./resolve-allow.ts";
import { findCode, openSchedules } from "./store.ts";

const rowFacts = (kernel: Kernel): RowFacts => ({
  findCode: findCode(kernel),
  waitingFor: (conversation) =>
    kernel.approvals.list().find(({ request }) => request.conversation === conversation)?.request.summary,
});

export function scheduleTools(kernel: Kernel): Tool[] {
  return createScheduleTools({
    ...rowFacts(kernel),
    store: openSchedules(kernel),
    getScript: scriptStore(kernel).get,
    events: { ...eventOptions(kernel), resolve: (when, workspace) => resolveWhen(kernel, when, workspace) },
    workspace: kernel.places().workspace,
    async changed() {
      // A profile may be taken out of the settings by hand before the task first runs.
      for (const { model } of openSchedules(kernel).list()) noteProfile(kernel, model);
      await openService(kernel).start();
    },
    resolveAllow: (...given) => resolveAllow(kernel, ...given),
  });
}

export const scheduleRows = (kernel: Kernel): ScheduleRow[] =>
  openSchedules(kernel)
    .list()
    .map((schedule) => rowOf(schedule, rowFacts(kernel), true));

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
