import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { clip, escapeLine, messageOf } from "@lyra/platform";
import { defineTool, joined, LyraError, type Plan, say, type Tool, type Words, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/schedule";
import { type Allow, describeAllow, mapAllow } from "./allow.ts";
import { rowOf } from "./row.ts";
import { isRunning, type Schedule, type ScheduleStore, stopped } from "./schedule.ts";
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
  /** Gives `allow` with real folders, or throws for what may not be allowed. Without it, no task takes `allow`. */
  resolveAllow?(allow: Allow, workspace: string): Promise<Allow>;
}

interface Arguments extends TimingArguments, Partial<Pick<Schedule, "title" | "prompt" | "model" | "allow">> {
  action: "list" | "create" | "update" | "delete" | "enable" | "disable" | "run";
  task_id?: string;
}

const VERBS = {
  list: say`List`,
  create: say`Create`,
  update: say`Update`,
  delete: say`Delete`,
  enable: say`Enable`,
  disable: say`Disable`,
  run: say`Run`,
};

/** The part of a schedule that a person approves, without the scheduler's bookkeeping. */
function definition(schedule?: Schedule): object | undefined {
  if (!schedule) return undefined;
  const { since: _since, lastRun: _lastRun, runNow: _runNow, ...rest } = schedule;
  return rest;
}

/** The grants come before the prompt, which is long and could imitate them. */
function card({ workspace, model, allow, prompt }: Schedule): Words {
  const grants = describeAllow(allow).map((grant) => say`- ${grant}`);
  return joined(
    [
      say`In: ${workspace}`,
      ...(model ? [say`Model: ${escapeLine(model)}`] : []),
      ...(grants.length ? [say`Every run may, without asking:`, ...grants, say`It asks for anything else.`] : []),
      `\n${prompt}`,
    ],
    "\n",
  );
}

/** Throws `not_found`, saying where the ids are. */
export function findSchedule(store: ScheduleStore, typed: string): Schedule {
  const schedule = store.list().find(({ id }) => id === typed.trim().toLowerCase());
  if (schedule) return schedule;
  throw new LyraError("not_found", say`There is no task "${clip(typed, 40)}". The list action gives the ids.`);
}

function requireIdle(schedule?: Schedule): void {
  if (isRunning(schedule)) throw new LyraError("conflict", say`The task is running already. Wait for that run to end.`);
}

/** `manage_scheduled_tasks`, over a store. It only edits schedules: `createScheduler` runs them. */
export function createScheduleTools({ store, workspace, changed, resolveAllow }: ScheduleToolOptions): Tool[] {
  function find({ action, task_id }: Arguments): Schedule {
    if (task_id) return findSchedule(store, task_id);
    throw new LyraError("bad_arguments", say`${action} needs task_id. The list action gives the ids.`);
  }

  function created(args: Arguments, id: string): Schedule {
    const { prompt, title = clip(prompt ?? "", 60), model } = args;
    if (!prompt) throw new LyraError("bad_arguments", say`create needs prompt: what to do when the task runs.`);
    if (store.list().length >= MOST_SCHEDULES) {
      throw new LyraError("too_large", say`There are ${MOST_SCHEDULES} tasks, which is the limit. Delete one first.`);
    }
    const timing = timingFrom(args);
    return { id, title, prompt, timing, enabled: true, workspace, model: model || undefined, since: "" };
  }

  function updated(args: Arguments, before: Schedule): Schedule {
    const { action, title = before.title, prompt = before.prompt, model = before.model } = args;
    const enabled = action === "update" || action === "run" ? before.enabled : action === "enable";
    return { ...before, title, prompt, model: model || undefined, enabled, timing: timingFrom(args, before.timing) };
  }

  async function allowed(allow: Allow, folder: string): Promise<Allow | undefined> {
    if (!resolveAllow) throw new LyraError("unavailable", say`Tasks take no allow in this program. Leave it out.`);
    return mapAllow(await resolveAllow(allow, folder), (list) => list);
  }

  async function planChange(args: Arguments): Promise<Plan> {
    const { action } = args;
    const before = action === "create" ? undefined : find(args);
    const edited = before ? updated(args, before) : created(args, randomBytes(4).toString("hex"));
    if (args.allow) edited.allow = await allowed(args.allow, edited.workspace);
    if (action === "run") requireIdle(before);
    const after = action === "delete" ? undefined : edited;
    // A new timing, or one that is switched back on, counts from now: earlier times were not missed.
    const restarts = after?.enabled && !(before?.enabled && isDeepStrictEqual(before.timing, after.timing));
    const planned = new Date();
    if (restarts) requireFuture(edited.timing, planned);
    const { id, title, timing } = edited;

    function save(stored?: Schedule): Schedule | undefined {
      if (!isDeepStrictEqual(definition(stored), definition(before))) {
        throw new LyraError("conflict", say`The task was changed meanwhile. List the tasks and try again.`);
      }
      if (!after) return undefined;
      if (action === "run") requireIdle(stored);
      const since = restarts ? planned.toISOString() : (stored ?? after).since;
      const next = { ...after, since, lastRun: stored?.lastRun, runNow: action === "run" || stored?.runNow };
      return action === "disable" ? stopped(next, "The schedule was paused.") : next;
    }

    const when = action === "run" ? say`now` : say`(${describeTiming(timing)})`;
    const grants = after?.allow && action !== "disable" ? say`, which may act unasked` : "";
    return worded({
      risk: "changes",
      summary: say`${VERBS[action]} scheduled task "${title}" ${when}${grants}`,
      effects: [{ action: "schedule", resource: before?.id ?? "new" }],
      preview: { kind: "text", text: card(edited) },
      async run() {
        let saved: Schedule | undefined;
        store.change(id, (stored) => (saved = save(stored)));
        return { content: { ...(saved ? rowOf(saved) : { task_id: id, deleted: true }), ...(await wake()) } };
      },
    });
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
    run: async () => ({ content: { tasks: store.list().map((schedule) => rowOf(schedule)) } }),
  };
  return [defineTool(schemas.manageScheduledTasks, (args) => (args.action === "list" ? list : planChange(args)))];
}
