import type { Allow } from "./allow.ts";
import { nextTime, type Timing } from "./timing.ts";

// A clock that is set back by less than this must not repeat a run that has just happened.
const SMALL_CORRECTION_MS = 3 * 3_600_000;

export interface ScheduledRun {
  started: string;
  /**
   * `running` also stands after a kill, until a scheduler takes the run up again. An `expired` run left something
   * undone, since nobody answered its request.
   */
  status: "running" | "finished" | "failed" | "cancelled" | "expired";
  conversation?: string;
  /** Why it did not finish. */
  error?: string;
  /** The summary of the request that nobody answered. */
  unanswered?: string;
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
  allow?: Allow;
  /** Times up to this ISO instant are done with. However many have passed since, it runs once. */
  since: string;
  /** A run was asked for out of turn, and has not begun. */
  runNow?: boolean;
  lastRun?: ScheduledRun;
}

/** Where schedules are kept, for several processes at once. */
export interface ScheduleStore {
  list(): Schedule[];
  /** In one atomic step, gives `change` the stored schedule and stores what it returns. Nothing deletes it. */
  change(id: string, change: (stored: Schedule | undefined) => Schedule | undefined): void;
}

export const isRunning = (schedule?: Schedule): boolean => schedule?.lastRun?.status === "running";

/** Its `since` was written by a clock that ran ahead, and has been corrected. */
export function isAhead({ since, timing }: Schedule, now: Date): boolean {
  return Date.parse(since) - now.getTime() > (timing.schedule_type === "interval" ? 0 : SMALL_CORRECTION_MS);
}

/** When it is next due, which is in the past for a run that was missed. */
export function dueAt(schedule: Schedule, { now = new Date() } = {}): Date | undefined {
  const { enabled, timing, since, runNow } = schedule;
  if (runNow) return now;
  return enabled ? nextTime(timing, isAhead(schedule, now) ? now : new Date(since)) : undefined;
}

/** Without the run that is under way or asked for. A scheduler ends that run at its next tick. */
export function stopped(schedule: Schedule, why: string): Schedule {
  const { runNow: _runNow, lastRun, ...rest } = schedule;
  return {
    ...rest,
    lastRun: lastRun?.status === "running" ? { ...lastRun, status: "cancelled", error: why } : lastRun,
  };
}
