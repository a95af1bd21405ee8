import type { ScheduledRun, Timing } from "@lyra/local-services";
import { act, contentOf, look, type Owning } from "../../owner/act.ts";

const TOOL = "manage_scheduled_tasks";

/** A schedule in the names of the tool's arguments, with local times. */
export type ScheduleRow = Timing & {
  task_id: string;
  title: string;
  prompt: string;
  enabled: boolean;
  model?: string;
  next_run?: string;
  last_run?: ScheduledRun;
};

/** The owner's hold on the schedules. Each change is audited, and no tool switch stops it. */
export interface Schedules {
  list(): Promise<ScheduleRow[]>;
  change(id: string, action: "enable" | "disable" | "delete"): Promise<{ task_id: string; warning?: string }>;
}

export function ownSchedules(kernel: Owning): Schedules {
  return {
    list: async () => (await contentOf<{ tasks: ScheduleRow[] }>(look(kernel, TOOL, { action: "list" }))).tasks,
    change: (task_id, action) => contentOf(act(kernel, TOOL, { action, task_id })),
  };
}
