import { createHash } from "node:crypto";
import type { Words } from "@lyra/tool-schemas";
import type { Allow } from "./allow.ts";
import { nextTime, type Timing } from "./timing.ts";

// A clock that is set back by less than this must not repeat a run that has just happened.
const SMALL_CORRECTION_MS = 3 * 3_600_000;

/** What has arrived for an event task. */
export interface Arrived {
  /** Paths, uids or a page's URL. */
  items: (string | number)[];
  /** The tasks whose runs, each starting the next, made one of them. */
  chain?: string[];
}

export function merged(first: Arrived, second?: Arrived): Arrived {
  const chain = (second?.chain?.length ?? 0) > (first.chain?.length ?? 0) ? second?.chain : first.chain;
  return { items: [...new Set([...first.items, ...(second?.items ?? [])])], chain };
}

export interface ScheduledRun {
  started: string;
  /**
   * `running` also stands after a kill, until a scheduler takes the run up again. An `expired` run left something
   * undone, since nobody answered its request. An `incomplete` one did, since a call was refused or failed.
   */
  status: "running" | "finished" | "failed" | "cancelled" | "expired" | "incomplete";
  conversation?: string;
  /** Why it did not finish. */
  error?: string;
  /** `error`, for a host to translate. */
  words?: Words;
  /** The summary of the request that nobody answered. */
  unanswered?: string;
  /** The start of the run before it. */
  previous?: string;
  arrived?: Arrived;
  /** It has been let change files, or more than files, so it cannot simply be made again. */
  acted?: "files" | "more";
  /** Another run would fail the same way before this ISO instant, so what arrives waits for it. */
  retryAt?: string;
}

/** A saved script, and the digest of the code that the task's grants were given to. */
export interface ScriptPin {
  name: string;
  digest: string;
}

export const pinOf = ({ name, code }: { name: string; code: string }): ScriptPin => ({
  name,
  digest: createHash("sha256").update(code).digest("hex"),
});

export interface Schedule {
  id: string;
  title: string;
  /** Empty if it has a `script`. */
  prompt: string;
  script?: ScriptPin;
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
  /** What has arrived, and waits for a run. */
  pending?: Arrived;
  /** A run has uploaded to the site of the page that it watches, so the next change that is seen is its own. */
  published?: boolean;
  /** Its latest runs' conversations, by which what they made is known when it arrives somewhere. */
  recent?: { conversation: string; chain?: string[] }[];
  /** Why nothing can be seen to arrive just now, or why it was paused. `told` once the owner has been. */
  problem?: { since: string; message: string; words?: Words; told?: boolean };
}

/** The part of a schedule that a person approves, without the scheduler's bookkeeping. */
export type Task = Omit<Schedule, "since" | "runNow" | "lastRun" | "pending" | "published" | "recent" | "problem">;

export function taskOf(schedule: Schedule): Task {
  const { since, runNow, lastRun, pending, published, recent, problem, ...task } = schedule;
  return task;
}

/** An event task that is switched on. */
export const isWatching = ({ enabled, timing }: Schedule): boolean => enabled && timing.schedule_type === "event";

/** Whether its script is no longer the one that its grants were given to. They then cover nothing. */
export function hasLapsed({ script, allow }: Task, findCode: (name: string) => string | undefined): boolean {
  if (!script || !allow) return false;
  const code = findCode(script.name);
  return code === undefined || pinOf({ name: script.name, code }).digest !== script.digest;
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

/** The time that what has arrived must wait for, if any. */
export function heldUntil({ pending, lastRun }: Schedule, now = new Date()): Date | undefined {
  const time = pending && lastRun?.retryAt ? new Date(lastRun.retryAt) : now;
  return time > now ? time : undefined;
}

/** When it is next due, which is in the past for a run that was missed. */
export function dueAt(schedule: Schedule, { now = new Date() } = {}): Date | undefined {
  const { enabled, timing, since, runNow, pending } = schedule;
  if (runNow) return now;
  if (enabled && pending) return heldUntil(schedule, now) ?? now;
  return enabled ? nextTime(timing, isAhead(schedule, now) ? now : new Date(since)) : undefined;
}

/** Without the run that is under way or asked for. A scheduler ends that run at its next tick. */
export function stopped(schedule: Schedule, why: string): Schedule {
  const { runNow: _runNow, lastRun, ...rest } = schedule;
  return {
    ...rest,
    lastRun:
      lastRun?.status === "running" ? { ...lastRun, status: "cancelled", error: why, words: undefined } : lastRun,
  };
}
