import { messageOf } from "@lyra/tool-schemas/internal";
import { dueAt, type Schedule, type ScheduledRun, type ScheduleStore } from "./schedule.ts";

/** What a run knows of itself. `conversation` is there when it is being taken up again after a kill. */
export interface RunHandle {
  conversation?: string;
  /** Records the run's conversation, before any work is done in it. */
  began(conversation: string): void;
}

export interface SchedulerOptions {
  store: ScheduleStore;
  run(schedule: Schedule, handle: RunHandle): Promise<Pick<ScheduledRun, "status" | "error">>;
}

export interface Scheduler {
  /** Takes up the runs that a killed process left. Only for a caller that knows no other scheduler to be alive. */
  recover(): void;
  /** Starts whatever is due, and gives the time when the next one is. */
  tick(now?: Date): Date | undefined;
  /** The runs at work here. */
  running(): Promise<void>[];
}

export function createScheduler({ store, run }: SchedulerOptions): Scheduler {
  const active = new Map<string, Promise<void>>();

  function record(id: string, news: Partial<ScheduledRun>): void {
    store.change(id, (stored) => (stored?.lastRun ? { ...stored, lastRun: { ...stored.lastRun, ...news } } : stored));
  }

  async function perform(schedule: Schedule): Promise<void> {
    const { id, lastRun } = schedule;
    try {
      record(
        id,
        await run(schedule, {
          conversation: lastRun?.conversation,
          began: (conversation) => record(id, { conversation }),
        }),
      );
    } catch (error) {
      record(id, { status: "failed", error: messageOf(error) });
    }
  }

  function start(schedule: Schedule): void {
    active.set(
      schedule.id,
      perform(schedule).finally(() => active.delete(schedule.id)),
    );
  }

  /** Due-ness is judged again inside the store's atomic step, so of two processes only one gets the run. */
  function claim(id: string, now: Date): Schedule | undefined {
    let claimed: Schedule | undefined;
    store.change(id, (stored) => {
      if (!stored || !isDue(stored, now)) return stored;
      claimed = { ...stored, since: now.toISOString(), lastRun: { started: now.toISOString(), status: "running" } };
      return claimed;
    });
    return claimed;
  }

  return {
    recover() {
      for (const schedule of store.list().filter((schedule) => isRunning(schedule) && !active.has(schedule.id))) {
        if (schedule.enabled) start(schedule);
        else record(schedule.id, { status: "cancelled" });
      }
    },
    tick(now = new Date()) {
      for (const { id } of store.list().filter((schedule) => isDue(schedule, now))) {
        const claimed = claim(id, now);
        if (claimed) start(claimed);
      }
      const times = store.list().flatMap((schedule) => (isRunning(schedule) ? [] : (dueAt(schedule)?.getTime() ?? [])));
      return times.length ? new Date(Math.min(...times)) : undefined;
    },
    running: () => [...active.values()],
  };
}

const isRunning = ({ lastRun }: Schedule): boolean => lastRun?.status === "running";

/** A task never overlaps itself: while one run waits for an approval, the next waits for it. */
function isDue(schedule: Schedule, now: Date): boolean {
  const due = dueAt(schedule);
  return due !== undefined && due <= now && !isRunning(schedule);
}
