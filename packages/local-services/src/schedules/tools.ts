import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { clip } from "@lyra/platform";
import {
  defineTool,
  joined,
  LyraError,
  type Plan,
  reasonFor,
  say,
  spell,
  type Tool,
  type ToolContext,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/schedule";
import { type Allow, mapAllow } from "./allow.ts";
import { taskCard } from "./card.ts";
import type { EventOptions } from "./event-watcher.ts";
import { type RowFacts, rowOf } from "./row.ts";
import { isRunning, isWatching, pinOf, type Schedule, type ScheduleStore, stopped, taskOf } from "./schedule.ts";
import { describeTiming, type When } from "./timing.ts";
import { requireFuture, type TimingArguments, timingFrom } from "./timing-arguments.ts";

/** The most tasks that a store may hold. */
export const MOST_SCHEDULES = 100;

export interface ScheduleToolOptions extends RowFacts {
  store: ScheduleStore;
  /** The folder that new tasks will work in. */
  workspace: string;
  /** Called after each change, to wake whatever runs the scheduler. */
  changed?(): void | Promise<void>;
  /** Gives `allow` with real folders, or throws for what may not be allowed. Without it, no task takes `allow`. */
  resolveAllow?(allow: Allow, workspace: string, held?: Allow): Promise<Allow>;
  /** Gives a saved script, or throws. Without it, no task takes `script`. */
  getScript?(name: string): { name: string; code: string };
  /** Without it, there are no event tasks. `resolve` gives `when` as it is stored, or throws. It contacts no server. */
  events?: EventOptions & { resolve(when: When, workspace: string): Promise<When> };
}

interface Arguments extends TimingArguments, Partial<Pick<Schedule, "title" | "prompt" | "model" | "allow">> {
  action: "list" | "create" | "update" | "delete" | "enable" | "disable" | "run";
  task_id?: string;
  script?: string;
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

/** Throws `not_found`, saying where the ids are. */
export function findSchedule(store: ScheduleStore, typed: string): Schedule {
  const schedule = store.list().find(({ id }) => id === typed.trim().toLowerCase());
  if (schedule) return schedule;
  throw new LyraError("not_found", say`There is no task "${clip(typed, 40)}". The list action gives the ids.`);
}

const unavailable = (field: string): LyraError =>
  new LyraError("unavailable", say`Tasks take no ${field} in this program. Leave it out.`);

function requireIdle(schedule?: Schedule): void {
  if (isRunning(schedule)) throw new LyraError("conflict", say`The task is running already. Wait for that run to end.`);
}

/** Whether it would send mail unasked that it could not before. A yes to mere changes must not reach that far. */
function gainsSending(before: Schedule | undefined, after: Schedule | undefined): boolean {
  const addresses = after?.allow?.email_to ?? [];
  const work = (task?: Schedule): unknown[] => [task?.prompt, task?.script, task?.timing];
  const held = isDeepStrictEqual(work(before), work(after)) ? before?.allow?.email_to : undefined;
  return addresses.some((address) => !held?.includes(address));
}

/** `manage_scheduled_tasks`, over a store. It only edits schedules: `createScheduler` runs them. */
export function createScheduleTools(options: ScheduleToolOptions): Tool[] {
  const { store, workspace, changed, resolveAllow, getScript, events } = options;

  function find({ action, task_id }: Arguments): Schedule {
    if (task_id) return findSchedule(store, task_id);
    throw new LyraError("bad_arguments", say`${action} needs task_id. The list action gives the ids.`);
  }

  function created(args: Arguments, id: string): Schedule {
    const { prompt = "", script, title = clip(script ?? prompt, 60), model } = args;
    if (!prompt && !script)
      throw new LyraError("bad_arguments", say`create needs prompt or script: what to do when the task runs.`);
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

  /** Grants are given to the code on the card. Any other change leaves them with the code that they were given to. */
  function withScript(edited: Schedule, args: Arguments): Schedule {
    if (args.prompt && args.script) throw new LyraError("bad_arguments", say`Give prompt or script, and not both.`);
    if (args.prompt) return { ...edited, script: undefined };
    const name = args.script ?? (args.allow && edited.script?.name);
    if (!name) return edited;
    if (!getScript) throw unavailable("script");
    return { ...edited, prompt: "", script: pinOf(getScript(name)) };
  }

  async function resolved(edited: Schedule, args: Arguments): Promise<Schedule> {
    let { allow, timing } = edited;
    if (args.allow) {
      if (!resolveAllow) throw unavailable("allow");
      allow = mapAllow(await resolveAllow(args.allow, edited.workspace, allow), (list) => list);
    }
    if (args.when && timing.schedule_type === "event") {
      if (!events) throw unavailable("when");
      timing = { ...timing, when: await events.resolve(timing.when, edited.workspace) };
    }
    return { ...edited, allow, timing };
  }

  async function planChange(args: Arguments, { signal, conversation }: ToolContext): Promise<Plan> {
    const { action } = args;
    const before = action === "create" ? undefined : find(args);
    const given = before ? updated(args, before) : created(args, randomBytes(4).toString("hex"));
    const edited = await resolved(withScript(given, args), args);
    if (action === "run") requireIdle(before);
    const after = action === "delete" ? undefined : edited;
    const isRetimed = !isDeepStrictEqual(before?.timing, after?.timing);
    // A new timing, or one that is switched back on, counts from now: earlier times were not missed.
    const restarts = after?.enabled && (isRetimed || !before?.enabled);
    const planned = new Date();
    if (restarts) requireFuture(edited.timing, planned);
    const { id, title, timing } = edited;

    function save(stored?: Schedule): Schedule | undefined {
      if (!isDeepStrictEqual(stored && taskOf(stored), before && taskOf(before))) {
        throw new LyraError("conflict", say`The task was changed meanwhile. List the tasks and try again.`);
      }
      if (!after) return undefined;
      if (action === "run") requireIdle(stored);
      const { since, runNow, lastRun, pending, published, recent, problem } = stored ?? after;
      const state = { since, runNow: action === "run" || runNow, lastRun, pending, published, recent, problem };
      const next = { ...after, ...state };
      if (restarts) next.since = planned.toISOString();
      if (restarts || isRetimed || action === "disable") next.pending = next.published = next.problem = undefined;
      // A uid means another message in another folder.
      if (isRetimed && lastRun) next.lastRun = { ...lastRun, arrived: undefined };
      if (action === "disable") return stopped(next, "The schedule was paused.");
      return isRetimed && lastRun?.arrived ? stopped(next, "The run was stopped.") : next;
    }

    const when = joined(
      [action === "run" && say`now`, (action !== "run" || isRetimed) && say`(${describeTiming(timing)})`],
      " ",
    );
    const grants = after?.allow && action !== "disable" ? say`, which may act unasked` : "";
    return worded({
      risk: gainsSending(before, after) ? "destructive" : "changes",
      summary: say`${VERBS[action]} scheduled task "${title}" ${when}${grants}`,
      effects: [{ action: "schedule", resource: before?.id ?? "new" }],
      preview: { kind: "text", text: taskCard(edited, options.findCode) },
      async run() {
        // What is there now is not new, however late the scheduler comes to look.
        const source = restarts && isWatching(edited) ? await events?.open(edited) : undefined;
        const first = await source?.check(undefined, signal);
        let saved: Schedule | undefined;
        store.change(id, (stored) => {
          saved = save(stored);
          if (first) events?.cursors.set(id, first.cursor);
          return saved;
        });
        return {
          content: {
            ...(saved ? rowOf(saved, options) : { task_id: id, deleted: true }),
            ...(await wake(!conversation)),
          },
        };
      },
    });
  }

  /** The change is stored by now, so a scheduler that will not start is a warning and not a failure. */
  async function wake(withWords: boolean): Promise<{ warning?: string; warning_words?: Words }> {
    try {
      await changed?.();
      return {};
    } catch (error) {
      const words = say`Saved, but no task will run yet: ${reasonFor(error)}`;
      return { warning: spell(words), ...(withWords && { warning_words: words }) };
    }
  }

  const list: Plan = worded({
    risk: "safe",
    summary: say`List scheduled tasks`,
    effects: [],
    run: async () => ({ content: { tasks: store.list().map((schedule) => rowOf(schedule, options)) } }),
  });
  return [
    defineTool(schemas.manageScheduledTasks, (args, context) =>
      args.action === "list" ? list : planChange(args, context),
    ),
  ];
}
