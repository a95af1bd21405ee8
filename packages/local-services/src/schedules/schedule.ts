import { nextTime, type Timing } from "./timing.ts";

export interface ScheduledRun {
  started: string;
  /** `running` also stands after a kill, until a scheduler takes the run up again. */
  status: "running" | "finished" | "failed" | "cancelled";
  conversation?: string;
  error?: string;
}

export interface Schedule {
  id: string;
  title: string;
  prompt: string;
  timing: Timing;
  enabled: boolean;
  /** The folder that its runs work in. */
  workspace: string;
  model?: string;
  /** Times up to this ISO instant are done with. However many have passed since, it runs once. */
  since: string;
  lastRun?: ScheduledRun;
}

/** Where schedules are kept, for several processes at once. */
export interface ScheduleStore {
  list(): Schedule[];
  /** In one atomic step, gives `change` the stored schedule and stores what it returns. Nothing deletes it. */
  change(id: string, change: (stored: Schedule | undefined) => Schedule | undefined): void;
}

/** When it is next due, which is in the past for a run that was missed. */
export function dueAt({ enabled, timing, since }: Schedule): Date | undefined {
  return enabled ? nextTime(timing, new Date(since)) : undefined;
}
