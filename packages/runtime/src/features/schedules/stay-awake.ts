// Android's job lets the phone sleep again at once, and the next may come much later than it should. So after a job,
// the service keeps the phone awake until it has caught up, and through to a task whose time is near.
import fs from "node:fs";
import { dueAt, type Schedule } from "@lyra/local-services";
import { isWatching } from "@lyra/local-services/internal";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import type { Kernel } from "../../kernel/kernel.ts";
import { awakeFromFile, type Hold } from "../../kernel/wake-lock.ts";

/** A little over the job's period, so that one job falls within it. */
const LEAD_MS = 20 * 60_000;
const LONGEST_CATCH_UP_MS = 2 * 60_000;
/** Long enough for a run to take its own hold, and for a file to be looked at again. */
const HANDOVER_MS = 3000;

/** From when a job should keep the phone awake. A task at intervals is not waited for, or it would never sleep. */
function awakeFrom(schedule: Schedule): number {
  if (isWatching(schedule)) return 0;
  const due = dueAt(schedule)?.getTime() ?? Infinity;
  return schedule.timing.schedule_type === "interval" ? due : due - LEAD_MS;
}

export interface Round {
  schedules: Schedule[];
  /** It follows a job. */
  byJob?: boolean;
  isChecking: boolean;
  nextCheck?: number;
}

/** Gives a function to call after each round, which gives the time when it wants another. */
export function stayAwake(kernel: Pick<Kernel, "awake" | "dataPath">): (round: Round) => number | undefined {
  let written: number | undefined;
  let held: { hold: Hold; since: number; until: number } | undefined;

  /** The job's script reads this, to take the lock before Node has started, and only when there is work. */
  function tellJob(from: number): void {
    if (from === written) return;
    if (from === Infinity) fs.rmSync(awakeFromFile(kernel), { force: true });
    else writeAtomicSync(awakeFromFile(kernel), `${Math.max(0, Math.floor(from / 1000))}\n`, "cache");
    written = from;
  }

  return ({ schedules, byJob, isChecking, nextCheck = Infinity }) => {
    const now = Date.now();
    const from = kernel.awake.isUsed() ? Math.min(...schedules.map(awakeFrom)) : Infinity;
    tellJob(from);
    if (byJob && from <= now) held = { hold: held?.hold ?? kernel.awake.hold(), since: now, until: now + HANDOVER_MS };
    if (!held) return undefined;
    const isCatchingUp = (isChecking || nextCheck < now + HANDOVER_MS) && now < held.since + LONGEST_CATCH_UP_MS;
    const near = schedules.filter((schedule) => !isWatching(schedule) && awakeFrom(schedule) <= now);
    // One that is overdue waits for its own last run, which may wait for the person all night.
    const times = near.map((schedule) => dueAt(schedule)?.getTime() ?? 0).filter((time) => time > now);
    const wanted = Math.max(isCatchingUp ? now : 0, ...times) + HANDOVER_MS;
    held.until = Math.max(Math.min(held.until, now + HANDOVER_MS), wanted);
    if (now < held.until) return held.until;
    held.hold.release();
    held = undefined;
    return undefined;
  };
}
