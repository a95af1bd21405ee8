import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { defineTool, LyraError, type Plan, type Tool } from "@lyra/tool-schemas";
import { clip, formatLocalTime, messageOf } from "@lyra/tool-schemas/internal";
import * as schemas from "@lyra/tool-schemas/schedule";
import { dueAt, type Schedule, type ScheduleStore } from "./schedule.ts";
import { describeTiming } from "./timing.ts";
import { requireFuture, type TimingArguments, timingFrom } from "./timing-arguments.ts";

/** The most tasks that a store may hold. */
export const MOST_SCHEDULES = 100;

export interface ScheduleToolOptions {
  store: ScheduleStore;
  /** The folder that new tasks will work in. */
  workspace: string;
  /** Called after each change, to wake whatever runs the scheduler. */
  changed?(): void | Promise<void>;
}

interface Arguments extends TimingArguments, Partial<Pick<Schedule, "title" | "prompt" | "model">> {
  action: "list" | "create" | "update" | "delete" | "enable" | "disable";
  task_id?: string;
}

/** A schedule as the tool gives it, in the names of its arguments and in local time. */
function row(schedule: Schedule): object {
  const { id, title, prompt, timing, enabled, model, lastRun } = schedule;
  const due = dueAt(schedule);
  return {
    task_id: id,
    title,
    prompt: clip(prompt, 500),
    ...timing,
    ...(timing.schedule_type === "once" && { run_at: formatLocalTime(new Date(timing.run_at)) }),
    enabled,
    model,
    next_run: due && formatLocalTime(due),
    last_run: lastRun && { ...lastRun, started: formatLocalTime(new Date(lastRun.started)) },
  };
}

/** The part of a schedule that a person approves, without the scheduler's bookkeeping. */
function definition(schedule?: Schedule): Omit<Schedule, "since" | "lastRun"> | undefined {
  if (!schedule) return undefined;
  const { since: _since, lastRun: _lastRun, ...rest } = schedule;
  return rest;
}

/** `manage_scheduled_tasks`, over a store. It only edits schedules: `createScheduler` runs them. */
export function createScheduleTools({ store, workspace, changed }: ScheduleToolOptions): Tool[] {
  function find({ action, task_id }: Arguments): Schedule {
    if (!task_id) throw new LyraError("bad_arguments", `${action} needs task_id. The list action gives the ids.`);
    const schedule = store.list().find(({ id }) => id === task_id.trim().toLowerCase());
    if (schedule) return schedule;
    throw new LyraError("not_found", `There is no task "${clip(task_id, 40)}". The list action gives the ids.`);
  }

  function created(args: Arguments, id: string): Schedule {
    const { prompt, title = clip(prompt ?? "", 60), model } = args;
    if (!prompt) throw new LyraError("bad_arguments", "create needs prompt: what to do when the task runs.");
    if (store.list().length >= MOST_SCHEDULES) {
      throw new LyraError("too_large", `There are ${MOST_SCHEDULES} tasks, which is the limit. Delete one first.`);
    }
    return {
      id,
      title,
      prompt,
      timing: timingFrom(args),
      enabled: true,
      workspace,
      model: model || undefined,
      since: "",
    };
  }

  function updated(args: Arguments, before: Schedule): Schedule {
    const { action, title = before.title, prompt = before.prompt, model = before.model } = args;
    const enabled = action === "update" ? before.enabled : action === "enable";
    return { ...before, title, prompt, model: model || undefined, enabled, timing: timingFrom(args, before.timing) };
  }

  function planChange(args: Arguments): Plan {
    const before = args.action === "create" ? undefined : find(args);
    const edited = before ? updated(args, before) : created(args, randomBytes(4).toString("hex"));
    const after = args.action === "delete" ? undefined : edited;
    // A new timing, or one that is switched back on, counts from now: earlier times were not missed.
    const restarts = after?.enabled && !(before?.enabled && isDeepStrictEqual(before.timing, after.timing));
    const planned = new Date();
    if (restarts) requireFuture(edited.timing, planned);
    const { id, title, timing, prompt, model } = edited;
    return {
      risk: "changes",
      summary: `${args.action[0]?.toUpperCase()}${args.action.slice(1)} scheduled task "${title}" (${describeTiming(timing)})`,
      effects: [{ action: "schedule", resource: before?.id ?? "new" }],
      preview: { kind: "text", text: `In: ${edited.workspace}\n${model ? `Model: ${model}\n` : ""}\n${prompt}` },
      async run() {
        let saved: Schedule | undefined;
        store.change(id, (stored) => {
          if (!isDeepStrictEqual(definition(stored), definition(before))) {
            throw new LyraError("conflict", "The task was changed meanwhile. List the tasks and try again.");
          }
          saved = after && {
            ...after,
            since: restarts ? planned.toISOString() : (stored ?? after).since,
            lastRun: stored?.lastRun,
          };
          return saved;
        });
        return { content: { ...(saved ? row(saved) : { task_id: id, deleted: true }), ...(await wake()) } };
      },
    };
  }

  /** The change is stored by now, so a scheduler that will not start is a warning and not a failure. */
  async function wake(): Promise<{ warning?: string }> {
    try {
      await changed?.();
      return {};
    } catch (error) {
      return { warning: `Saved, but no task will run yet: ${messageOf(error)}` };
    }
  }

  const list: Plan = {
    risk: "safe",
    summary: "List scheduled tasks",
    effects: [],
    run: async () => ({ content: { tasks: store.list().map(row) } }),
  };
  return [defineTool(schemas.manageScheduledTasks, (args) => (args.action === "list" ? list : planChange(args)))];
}
