import { clip, formatLocalTime } from "@lyra/platform";
import type { Allow } from "./allow.ts";
import { dueAt, type Schedule, type ScheduledRun } from "./schedule.ts";
import type { Timing } from "./timing.ts";

/** A schedule in the names of the tool's arguments, with local times. */
export type ScheduleRow = Timing & {
  task_id: string;
  title: string;
  prompt: string;
  enabled: boolean;
  model?: string;
  allow?: Allow;
  next_run?: string;
  /** A run was asked for, and has not begun. */
  starting?: boolean;
  last_run?: ScheduledRun;
};

export function rowOf(schedule: Schedule, longestPrompt = 500): ScheduleRow {
  const { id, title, prompt, timing, enabled, model, allow, runNow, lastRun } = schedule;
  const due = dueAt({ ...schedule, runNow: false });
  return {
    task_id: id,
    title,
    prompt: clip(prompt, longestPrompt),
    ...timing,
    ...(timing.schedule_type === "once" && { run_at: formatLocalTime(new Date(timing.run_at)) }),
    enabled,
    model,
    allow,
    next_run: due && formatLocalTime(due),
    starting: runNow,
    last_run: lastRun && { ...lastRun, started: formatLocalTime(new Date(lastRun.started)) },
  };
}
