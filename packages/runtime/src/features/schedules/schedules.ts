import type { ScheduleRow } from "@lyra/local-services/internal";
import type { Words } from "@lyra/tool-schemas";
import type { manageScheduledTasks } from "@lyra/tool-schemas/schedule";
import type * as z from "zod";
import type { Kernel } from "../../kernel/kernel.ts";
import { allTools } from "../../kernel/switches.ts";
import { act, contentOf } from "../../owner/act.ts";

export type { ScheduleRow };

/** The arguments of `manage_scheduled_tasks` that describe a task. */
export type ScheduleFields = Omit<z.input<typeof manageScheduledTasks.input>, "action" | "task_id">;

/** `warning` says why a change that was saved has no effect yet. */
type Changed = Promise<{ task_id: string; warning?: string; warning_words?: Words }>;

/** The owner's hold on the schedules. Each change is audited, and no tool switch stops it. */
export interface Schedules {
  /** With whole prompts. */
  list(): Promise<ScheduleRow[]>;
  /** Makes a schedule, or with `task_id` changes the given fields of one. */
  save(fields: ScheduleFields & { task_id?: string }): Changed;
  /** `run` runs it now. `stop`, `disable` and `delete` end the run that is under way, and withdraw its requests. */
  change(id: string, action: "enable" | "disable" | "delete" | "run" | "stop"): Changed;
  /** The names that `allow.tools` takes, of the tools that are on and can work here. */
  allowableTools(): Promise<string[]>;
}

export function ownSchedules(kernel: Kernel): Schedules {
  const manage = (args: object): Changed => contentOf(act(kernel, "manage_scheduled_tasks", args));
  return {
    list: async () => (await import("./tools.ts")).scheduleRows(kernel),
    save: (fields) => manage({ ...fields, action: fields.task_id ? "update" : "create" }),
    async change(task_id, action) {
      if (action !== "stop") return manage({ action, task_id });
      const { planStop } = await import("./tools.ts");
      return contentOf(act(kernel, { name: "stop_scheduled_run", plan: () => planStop(kernel, task_id) }, { task_id }));
    },
    async allowableTools() {
      const usable = (await allTools(kernel.gate())).filter(({ enabled, available }) => enabled && available);
      return usable.flatMap(({ tool }) => (tool.maxRisk === "sensitive" ? tool.name : []));
    },
  };
}
