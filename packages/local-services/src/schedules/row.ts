import { clip, formatLocalTime } from "@lyra/platform";
import type { Words } from "@lyra/tool-schemas";
import type { Allow } from "./allow.ts";
import { dueAt, hasLapsed, heldUntil, type Schedule, type ScheduledRun } from "./schedule.ts";
import type { Timing } from "./timing.ts";

export interface RunRow extends Pick<ScheduledRun, "started" | "conversation" | "error" | "words" | "unanswered"> {
  /** A run that is under way is `waiting` while it needs the person's answer. */
  status: ScheduledRun["status"] | "waiting";
  /** The summary of the request that it waits on. */
  waiting_for?: string;
  /** How many things had arrived for it. */
  new_items?: number;
}

/** A schedule in the names of the tool's arguments, with local times. */
export type ScheduleRow = Timing & {
  task_id: string;
  title: string;
  /** Empty if it has a `script`. */
  prompt: string;
  script?: string;
  /** The script is no longer the one that `allow` was given to, so runs ask. Giving `script` again renews the grants. */
  script_changed?: true;
  enabled: boolean;
  model?: string;
  allow?: Allow;
  next_run?: string;
  /** A run was asked for, or something has arrived, and the run has not begun. */
  starting?: boolean;
  /** Why an event task cannot see what arrives, or why Lyra paused it. */
  problem?: string;
  problem_words?: Words;
  last_run?: RunRow;
};

/** What a row tells that is not stored with its schedule. */
export interface RowFacts {
  /** A saved script's code. */
  findCode?(name: string): string | undefined;
  /** The summary of the request that a run's conversation waits on. */
  waitingFor?(conversation: string): string | undefined;
}

function runRow(run: ScheduledRun, { waitingFor }: RowFacts, forPerson: boolean): RunRow {
  const { started, status, conversation, error, words, unanswered, arrived } = run;
  const waiting_for = status === "running" && conversation ? waitingFor?.(conversation) : undefined;
  return {
    started: formatLocalTime(new Date(started)),
    status: waiting_for ? "waiting" : status,
    waiting_for,
    new_items: arrived?.items.length,
    conversation,
    error,
    unanswered,
    ...(forPerson && { words }),
  };
}

/** A row `forPerson` has the whole prompt, and words to translate. */
export function rowOf(schedule: Schedule, facts: RowFacts = {}, forPerson = false): ScheduleRow {
  const { id, title, prompt, script, timing, enabled, model, allow, runNow, pending, problem, lastRun } = schedule;
  const held = enabled ? heldUntil(schedule) : undefined;
  const due = held ?? dueAt({ ...schedule, runNow: false, pending: undefined });
  return {
    task_id: id,
    title,
    prompt: forPerson ? prompt : clip(prompt, 500),
    script: script?.name,
    ...(facts.findCode && hasLapsed(schedule, facts.findCode) && { script_changed: true }),
    ...timing,
    ...(timing.schedule_type === "once" && { run_at: formatLocalTime(new Date(timing.run_at)) }),
    enabled,
    model,
    allow,
    next_run: due && formatLocalTime(due),
    starting: pending && !held ? true : runNow,
    problem: problem?.message,
    ...(forPerson && { problem_words: problem?.words }),
    last_run: lastRun && runRow(lastRun, facts, forPerson),
  };
}
