import { LyraError } from "@lyra/tool-schemas";
import { formatLocalTime, parseLocalTime } from "@lyra/tool-schemas/internal";
import type { Timing } from "./timing.ts";

export interface TimingArguments {
  schedule_type?: Timing["schedule_type"];
  run_at?: string | number;
  hour?: number;
  minute?: number;
  day_of_week?: number;
  day_of_month?: number;
}

const FIELDS = {
  once: ["run_at"],
  daily: ["hour", "minute"],
  weekly: ["day_of_week", "hour", "minute"],
  monthly: ["day_of_month", "hour", "minute"],
} as const;

/** The timing that the arguments give, with what they leave out taken from the task's present one. */
export function timingFrom(given: TimingArguments, present?: Timing): Timing {
  const type = given.schedule_type ?? present?.schedule_type ?? (given.run_at === undefined ? undefined : "once");
  if (!type) throw new LyraError("bad_arguments", "schedule_type is missing. Give once, daily, weekly or monthly.");
  const fields: readonly (keyof TimingArguments)[] = FIELDS[type];
  const takes = `A ${type} task takes ${fields.join(", ")}.`;
  // Dropping day_of_week from a daily task would run it seven times as often as was meant.
  const stray = [...FIELDS.once, ...FIELDS.weekly, ...FIELDS.monthly].find(
    (name) => given[name] !== undefined && !fields.includes(name),
  );
  if (stray) throw new LyraError("bad_arguments", `${stray} does not apply. ${takes}`);

  const earlier: TimingArguments = { minute: 0, ...present };
  const values = fields.map((name) => {
    const value = given[name] ?? earlier[name];
    if (value === undefined) throw new LyraError("bad_arguments", `${name} is missing. ${takes}`);
    return [name, name === "run_at" ? parseLocalTime(value, name, "refuse").toISOString() : value];
  });
  return { schedule_type: type, ...Object.fromEntries(values) };
}

export function requireFuture(timing: Timing, now: Date): void {
  if (timing.schedule_type !== "once" || new Date(timing.run_at) > now) return;
  const [then, present] = [new Date(timing.run_at), now].map(formatLocalTime);
  throw new LyraError("bad_arguments", `run_at ${then} has passed: it is now ${present}. Give a later time.`);
}
