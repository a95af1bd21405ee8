import { formatLocalTime, parseLocalTime } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Timing, When } from "./timing.ts";

export interface TimingArguments {
  schedule_type?: Timing["schedule_type"];
  run_at?: string | number;
  hour?: number;
  minute?: number;
  day_of_week?: number;
  days_of_week?: number[];
  day_of_month?: number;
  every_minutes?: number;
  when?: Partial<Record<"folder" | "glob" | "account_id" | "from" | "url", string>>;
}

const FIELDS = {
  once: ["run_at"],
  daily: ["hour", "minute"],
  weekly: ["days_of_week", "hour", "minute"],
  monthly: ["day_of_month", "hour", "minute"],
  interval: ["every_minutes"],
  event: ["when"],
} as const;

function typeOf(given: TimingArguments, present?: Timing): Timing["schedule_type"] {
  const type = given.schedule_type ?? present?.schedule_type;
  // "Daily, Monday to Friday" can mean only one thing.
  if (given.days_of_week && (type ?? "daily") === "daily") return "weekly";
  if (type) return type;
  if (given.run_at !== undefined) return "once";
  if (given.every_minutes !== undefined) return "interval";
  if (given.when) return "event";
  const types = say`Give once, daily, weekly, monthly, interval or event.`;
  throw new LyraError("bad_arguments", say`schedule_type is missing. ${types}`);
}

const WHEN_FIELDS = [["url"], ["account_id", "folder", "from"], ["folder", "glob"]];

/** One of the three forms, and nothing of another. */
function whenOf(given: object): When {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const form = WHEN_FIELDS.find(([needed]) => entries.some(([name]) => name === needed));
  if (form && entries.every(([name]) => form.includes(name))) return Object.fromEntries(entries) as When;
  const forms = "{folder, glob?}, {account_id, folder?, from?}, {url}";
  throw new LyraError("bad_arguments", say`when takes one of these: ${forms}.`, { field: "when" });
}

/** The timing that the arguments give, with what they leave out taken from the task's present one. */
export function timingFrom({ day_of_week, ...given }: TimingArguments, present?: Timing): Timing {
  const type = typeOf(given, present);
  const fields: readonly (keyof typeof given)[] = FIELDS[type];
  const takes = `${type === "interval" || type === "event" ? "An" : "A"} ${type} task takes ${fields.join(", ")}.`;
  // Dropping day_of_week from a daily task would run it seven times as often as was meant.
  const stray =
    type !== "weekly" && day_of_week
      ? "day_of_week"
      : Object.values(FIELDS)
          .flat()
          .find((name) => given[name] !== undefined && !fields.includes(name));
  if (stray) throw new LyraError("bad_arguments", say`${stray} does not apply. ${takes}`);
  if (day_of_week) given.days_of_week ??= [day_of_week];
  if (day_of_week && !given.days_of_week?.includes(day_of_week))
    throw new LyraError("bad_arguments", say`day_of_week is not among days_of_week. Give days_of_week alone.`);

  const earlier: TimingArguments = { minute: 0, ...present };
  const values = fields.map((name): [string, unknown] => {
    const value = given[name] ?? earlier[name];
    if (value === undefined) throw new LyraError("bad_arguments", say`${name} is missing. ${takes}`);
    if (Array.isArray(value)) return [name, [...new Set(value)].sort()];
    if (typeof value === "object") return [name, whenOf(value)];
    return [name, name === "run_at" ? parseLocalTime(value, name, "refuse").toISOString() : value];
  });
  return { schedule_type: type, ...Object.fromEntries(values) } as Timing;
}

export function requireFuture(timing: Timing, now: Date): void {
  if (timing.schedule_type !== "once" || new Date(timing.run_at) > now) return;
  const [then, present] = [new Date(timing.run_at), now].map(formatLocalTime);
  throw new LyraError("bad_arguments", say`run_at ${then} has passed: it is now ${present}. Give a later time.`);
}
