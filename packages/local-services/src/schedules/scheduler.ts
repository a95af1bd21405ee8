import { messageOf } from "@lyra/platform";
import { dueAt, isAhead, isRunning, type Schedule, type ScheduledRun, type ScheduleStore } from "./schedule.ts";

const WIND_DOWN_MS = 500;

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
  run(schedule: Schedule, handle: RunHandle): Promise<Pick<ScheduledRun, "status" | "error">>;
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
  const endings = new Map<Schedule, Partial<ScheduledRun>>();

  /** A run that was stopped keeps the reason that was stored then. */
  function record(schedule: Schedule, news: Partial<ScheduledRun>): void {
    store.change(schedule.id, (stored) =>
      stored?.lastRun && isStillClaimed(schedule, stored)
        ? { ...stored, lastRun: { ...stored.lastRun, ...news } }
        : stored,
    );
  }

  function saveEndings(): void {
    for (const [schedule, news] of endings) {
      record(schedule, news);
      endings.delete(schedule);
    }
  }

  async function perform(schedule: Schedule, signal: AbortSignal): Promise<void> {
    const began = (conversation: string): void => record(schedule, { conversation });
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
      const since = isDue(regular, now) ? started : regular.since;
      claimed = { ...regular, since, lastRun: { started, status: "running" } };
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

/** Whether the store still wants the run that `claimed` began. */
export const isStillClaimed = (claimed: Schedule, stored: Schedule): boolean =>
  stored.id === claimed.id && isRunning(stored) && stored.lastRun?.started === claimed.lastRun?.started;

/** A task never overlaps itself: while one run waits for an approval, the next waits for it. */
function isDue(schedule: Schedule, now: Date): boolean {
  const due = dueAt(schedule, { now });
  return due !== undefined && due <= now && !isRunning(schedule);
}
