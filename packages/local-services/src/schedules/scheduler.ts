import { messageOf } from "@lyra/platform";
import {
  type Arrived,
  dueAt,
  isAhead,
  isRunning,
  merged,
  type Schedule,
  type ScheduledRun,
  type ScheduleStore,
} from "./schedule.ts";

const WIND_DOWN_MS = 500;
/** As many as a script can list or plan changes for. The rest go to the next run. */
const MOST_ITEMS = 1000;
/** More than the runs that a full folder makes, with no check between them. */
const MOST_RECENT = 60;

/** With `repeat`, what had arrived goes to a later run, unless this one has `acted`. */
export type RunEnding = Pick<ScheduledRun, "status" | "error" | "retryAt" | "acted"> & { repeat?: boolean };

/** What a run knows of itself. `conversation` is there when it is being taken up again after a kill. */
export interface RunHandle {
  conversation?: string;
  /** Records the run's conversation, before any work is done in it. */
  began(conversation: string): void;
  /** Aborts at the first tick after its task was paused or deleted, or the run was stopped. */
  signal?: AbortSignal;
}

export interface SchedulerOptions {
  store: ScheduleStore;
  run(schedule: Schedule, handle: RunHandle): Promise<RunEnding>;
}

export interface Scheduler {
  /** Takes up the runs that a killed process left. Only for a caller that knows no other scheduler to be alive. */
  recover(): void;
  /** Ends the runs that are no longer wanted, starts whatever is due, and gives the time when the next one is. */
  tick(now?: Date): Date | undefined;
  /** The runs at work here. */
  running(): Promise<void>[];
}

export function createScheduler({ store, run }: SchedulerOptions): Scheduler {
  const active = new Map<string, { schedule: Schedule; stop: AbortController; ended: Promise<void> }>();
  /** How runs ended, until the store has it. On a full disk it waits here for a later tick. */
  const endings = new Map<Schedule, RunEnding>();

  /** A run that was stopped keeps the reason that was stored then. */
  function saveEndings(): void {
    for (const [schedule, { repeat, ...news }] of endings) {
      changeRun(store, schedule, (lastRun, { pending }) => {
        if (!repeat || lastRun.acted || !lastRun.arrived) return { lastRun: { ...lastRun, ...news } };
        return { lastRun: { ...lastRun, ...news, arrived: undefined }, pending: merged(lastRun.arrived, pending) };
      });
      endings.delete(schedule);
    }
  }

  async function perform(schedule: Schedule, signal: AbortSignal): Promise<void> {
    const began = (conversation: string): void =>
      changeRun(store, schedule, (lastRun, { recent = [] }) => ({
        lastRun: { ...lastRun, conversation },
        recent: [...recent, { conversation, chain: lastRun.arrived?.chain }].slice(-MOST_RECENT),
      }));
    try {
      endings.set(schedule, await run(schedule, { conversation: schedule.lastRun?.conversation, began, signal }));
    } catch (error) {
      endings.set(schedule, { status: "failed", error: messageOf(error) });
    }
    try {
      saveEndings();
    } catch {
      // Nobody awaits a run, so this would end the process. The next tick tries again, and throws.
    }
  }

  function start(schedule: Schedule): void {
    const stop = new AbortController();
    const ended = perform(schedule, stop.signal).finally(() => active.delete(schedule.id));
    active.set(schedule.id, { schedule, stop, ended });
  }

  /** Due-ness is judged again inside the store's atomic step, so of two processes only one gets the run. */
  function claim(id: string, now: Date): Schedule | undefined {
    let claimed: Schedule | undefined;
    store.change(id, (stored) => {
      if (!stored || !isDue(stored, now)) return stored;
      const { runNow: _runNow, ...regular } = stored;
      const started = now.toISOString();
      // A run out of turn leaves the regular times as they are.
      const since = isDue({ ...regular, pending: undefined }, now) ? started : regular.since;
      const { arrived, pending } = takeArrived(stored);
      const previous = stored.lastRun?.started;
      claimed = { ...regular, since, pending, lastRun: { started, status: "running", previous, arrived } };
      return claimed;
    });
    return claimed;
  }

  return {
    recover() {
      for (const schedule of store.list()) if (isRunning(schedule) && !active.has(schedule.id)) start(schedule);
    },
    tick(now = new Date()) {
      const all = store.list();
      for (const { schedule, stop } of active.values())
        if (!all.some((stored) => isStillClaimed(schedule, stored))) stop.abort();
      saveEndings();
      for (const { id } of all.filter((schedule) => isAhead(schedule, now)))
        store.change(id, (stored) =>
          stored && isAhead(stored, now) ? { ...stored, since: now.toISOString() } : stored,
        );
      for (const { id } of all.filter((schedule) => isDue(schedule, now) && !active.has(schedule.id))) {
        const claimed = claim(id, now);
        if (claimed) start(claimed);
      }
      const times = store.list().flatMap((schedule) => {
        const due = isRunning(schedule) ? undefined : dueAt(schedule, { now })?.getTime();
        if (due === undefined) return [];
        return active.has(schedule.id) ? Math.max(due, now.getTime() + WIND_DOWN_MS) : due;
      });
      return times.length ? new Date(Math.min(...times)) : undefined;
    },
    running: () => Array.from(active.values(), ({ ended }) => ended),
  };
}

/** What a run gets, and what is left. One that is asked for by hand also tries again what the last did nothing about. */
function takeArrived({ pending, runNow, lastRun }: Schedule): { arrived?: Arrived; pending?: Arrived } {
  const undone = runNow && lastRun?.status !== "finished" && !lastRun?.acted ? lastRun?.arrived : undefined;
  const all = undone ? merged(undone, pending) : pending;
  if (!all || all.items.length <= MOST_ITEMS) return { arrived: all };
  return {
    arrived: { ...all, items: all.items.slice(0, MOST_ITEMS) },
    pending: { ...all, items: all.items.slice(MOST_ITEMS) },
  };
}

/** Changes a schedule while the run that `claimed` began is still wanted. */
export function changeRun(
  store: ScheduleStore,
  claimed: Schedule,
  change: (lastRun: ScheduledRun, stored: Schedule) => Partial<Schedule>,
): void {
  store.change(claimed.id, (stored) =>
    stored?.lastRun && isStillClaimed(claimed, stored) ? { ...stored, ...change(stored.lastRun, stored) } : stored,
  );
}

/** Whether the store still wants the run that `claimed` began. */
export const isStillClaimed = (claimed: Schedule, stored: Schedule): boolean =>
  stored.id === claimed.id && isRunning(stored) && stored.lastRun?.started === claimed.lastRun?.started;

/** A task never overlaps itself: while one run waits for an approval, the next waits for it. */
function isDue(schedule: Schedule, now: Date): boolean {
  const due = dueAt(schedule, { now });
  return due !== undefined && due <= now && !isRunning(schedule);
}
