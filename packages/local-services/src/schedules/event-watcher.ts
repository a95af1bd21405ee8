// Checks the sources of event tasks, and stores what has arrived for the scheduler to run.
import { isDeepStrictEqual } from "node:util";
import {
  type Arrival,
  type EventCheck,
  type EventSource,
  joined,
  reasonFor,
  say,
  told,
  type Words,
} from "@lyra/tool-schemas";
import { type Arrived, isRunning, isWatching, merged, type Schedule, type ScheduleStore } from "./schedule.ts";

/** Reports come in bursts, as when a file is being written. */
const DEBOUNCE_MS = 500;
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 30 * 60_000;
/** Looking for a folder that is away costs nothing. */
const FOLDER_RETRY_MS = 30_000;
/** A phone is often offline for a night, which is no news. */
const REPORT_AFTER_MS = 12 * 3_600_000;
/** A task may get its own work back once, as when a second task only converts it. Twice is a loop. */
const MOST_RETURNS = 1;

export interface EventOptions {
  open(schedule: Schedule): Promise<EventSource>;
  /** `set` is called inside the store's `change`, and must be part of that atomic step. */
  cursors: { get(id: string): unknown; set(id: string, cursor: unknown): void };
}

export interface EventWatcherOptions extends EventOptions {
  store: ScheduleStore;
  /** Asks for a tick: a check has become due or has ended. */
  wake(): void;
  /** Hears once that a task was paused, or has long been unable to see what arrives. */
  report?(schedule: Schedule, problem: Words): void;
}

export interface EventWatcher {
  /**
   * Follows the stored tasks and starts the checks that are due. Gives the time of the next. After a `gap` in which
   * reports may have been lost, as when the device slept, it checks every source that is watched.
   */
  tick(options?: { gap?: boolean }): Date | undefined;
  /** The checks under way. */
  checking(): Promise<void>[];
  close(): Promise<unknown>;
}

interface Watched {
  schedule: Schedule;
  stop: AbortController;
  source?: EventSource;
  cursor?: unknown;
  /** When it was last checked, and is next to be. */
  checked: number;
  due: number;
  failures: number;
  checking?: Promise<void>;
}

/** Whether the store still wants what was begun for `watched`, from the same moment on. */
const isSameWatch = (watched: Schedule, stored: Schedule): boolean =>
  stored.id === watched.id &&
  isWatching(stored) &&
  stored.since === watched.since &&
  isDeepStrictEqual(stored.timing, watched.timing);

const watchesFiles = ({ timing }: Schedule): boolean =>
  timing.schedule_type === "event" && "folder" in timing.when && !("account_id" in timing.when);

/** Leaves out what the task's own runs made, and notes the longest chain of tasks behind the rest. */
function fromOthers(id: string, found: Arrival[], all: Schedule[]): Arrived | undefined {
  const chains = new Map(
    all.flatMap((task) =>
      (task.recent ?? []).map(({ conversation, chain = [] }) => [conversation, [...chain, task.id]]),
    ),
  );
  const items: Arrived["items"] = [];
  let longest: string[] = [];
  for (const { item, madeBy = "" } of found) {
    const chain = chains.get(madeBy) ?? [];
    if (chain.at(-1) === id) continue;
    items.push(item);
    if (chain.length > longest.length) longest = chain;
  }
  return items.length > 0 ? { items, ...(longest.length > 0 && { chain: longest }) } : undefined;
}

function loopProblem(id: string, chain: string[], all: Schedule[]): Words | undefined {
  if (chain.filter((link) => link === id).length <= MOST_RETURNS) return undefined;
  const others = all.filter((task) => task.id !== id && chain.includes(task.id)).map(({ title }) => `"${title}"`);
  return say`Paused, since it and ${joined(others, ", ")} kept starting each other. Change what one of them watches or makes, then switch it on.`;
}

export function createEventWatcher({ store, open, cursors, wake, report }: EventWatcherOptions): EventWatcher {
  const watches = new Map<string, Watched>();

  function change({ schedule }: Watched, edit: (stored: Schedule) => Schedule): void {
    store.change(schedule.id, (stored) => (stored && isSameWatch(schedule, stored) ? edit(stored) : stored));
  }

  /** The cursor moves in the step that stores what it passed, so a kill neither loses nor repeats a thing. */
  function advance(watched: Watched, { cursor, found }: EventCheck<unknown>, isOwn?: boolean): void {
    const { id } = watched.schedule;
    if (cursor === watched.cursor && found.length === 0 && !watched.schedule.problem && !isOwn) return;
    const all = store.list();
    const arrived = fromOthers(id, isOwn ? [] : found, all);
    const loop = loopProblem(id, arrived?.chain ?? [], all);
    change(watched, (stored) => {
      cursors.set(id, cursor);
      if (loop) return { ...stored, enabled: false, problem: { since: new Date().toISOString(), ...told(loop) } };
      const pending = stored.pending ? merged(stored.pending, arrived) : arrived;
      return { ...stored, pending, problem: undefined, ...(isOwn && { published: undefined }) };
    });
    watched.cursor = cursor;
    if (loop) report?.(watched.schedule, loop);
  }

  function noteFailure(watched: Watched, error: unknown): void {
    const words = say`It cannot see what arrives. ${reasonFor(error)}`;
    const { code, field, retryAfter = 0 } = Object(error);
    const isPassing = (code === "failed" || code === "timeout") && !field;
    // A server may lock an account whose password is tried too often.
    const longest = code === "not_found" && watchesFiles(watched.schedule) ? FOLDER_RETRY_MS : LONGEST_RETRY_MS;
    const wait = field ? longest : Math.min(FIRST_RETRY_MS * 2 ** watched.failures, longest);
    watched.due = Date.now() + Math.max(wait, retryAfter);
    watched.failures++;
    const { problem } = watched.schedule;
    if (problem?.told && problem.message === told(words).message) return;
    let isNews = false;
    change(watched, (stored) => {
      const since = stored.problem?.since ?? new Date().toISOString();
      const isLasting = isPassing ? Date.now() - Date.parse(since) > REPORT_AFTER_MS : watched.failures > 1 || !!field;
      isNews = isLasting && !stored.problem?.told;
      return { ...stored, problem: { since, ...told(words), told: isLasting || stored.problem?.told } };
    });
    if (isNews) report?.(watched.schedule, words);
  }

  async function check(watched: Watched): Promise<void> {
    const { signal } = watched.stop;
    const { published } = watched.schedule;
    watched.checked = Date.now();
    watched.due = Infinity;
    try {
      if (!watched.source) {
        watched.cursor = cursors.get(watched.schedule.id);
        watched.source = await open(watched.schedule);
        watched.source.watch?.(() => hurry(watched), signal);
      }
      const result = await watched.source.check(watched.cursor, signal);
      if (signal.aborted) return;
      advance(watched, result, published);
      watched.failures = 0;
      watched.due = Math.min(watched.due, Date.now() + result.again);
    } catch (error) {
      if (!signal.aborted) noteFailure(watched, error);
    }
  }

  function hurry(watched: Watched): void {
    const soon = Date.now() + DEBOUNCE_MS;
    if (watched.due <= soon || watched.failures > 0) return;
    watched.due = soon;
    wake();
  }

  function start(watched: Watched): void {
    watched.checking = check(watched)
      // On a full disk not even the failure can be stored. The check is made again.
      .catch(() => {})
      .finally(() => {
        watched.checking = undefined;
        wake();
      });
  }

  return {
    tick({ gap } = {}) {
      const wanted = store.list().filter(isWatching);
      for (const [id, { schedule, stop }] of watches) {
        if (wanted.some((stored) => isSameWatch(schedule, stored))) continue;
        stop.abort();
        watches.delete(id);
      }
      const now = Date.now();
      let next = Infinity;
      for (const schedule of wanted) {
        const fresh = { schedule, stop: new AbortController(), checked: now, due: now, failures: 0 };
        const watched: Watched = watches.get(schedule.id) ?? fresh;
        watches.set(schedule.id, watched);
        watched.schedule = schedule;
        const isWorthRetrying = watched.failures === 0 || !schedule.problem?.told;
        if ((gap && watched.source?.watch && isWorthRetrying) || watched.checked > now) watched.due = now;
        // At once, so that as little as can be of what others change passes for its own.
        if (schedule.published && watched.failures === 0 && !watched.checking) watched.due = now;
        // Only when a run has ended is it known which files are its own. What comes meanwhile is caught up then.
        if (watched.checking || isRunning(schedule) || schedule.pending) continue;
        if (watched.due <= now) start(watched);
        else next = Math.min(next, watched.due);
      }
      return next < Infinity ? new Date(next) : undefined;
    },
    checking: () => [...watches.values()].flatMap(({ checking }) => checking ?? []),
    close() {
      const all = [...watches.values()];
      watches.clear();
      for (const { stop } of all) stop.abort();
      return Promise.all(all.map(({ checking }) => checking));
    },
  };
}
