import { formatClock, formatLocalTime } from "@lyra/platform";
import { joined, say, type Words } from "@lyra/tool-schemas";

interface Clock {
  hour: number;
  minute: number;
}

/** What starts an event task. A folder of files is stored as its real absolute path. */
export type When =
  { folder: string; glob?: string } | { account_id: string; folder?: string; from?: string } | { url: string };

/** When a task runs. Repeating ones go by the local clock, wherever the phone is. */
export type Timing =
  | { schedule_type: "once" /** An ISO instant. */; run_at: string }
  | { schedule_type: "event"; when: When }
  | ({ schedule_type: "daily" } & Clock)
  | ({ schedule_type: "weekly" /** 1 is Monday. */; days_of_week: number[] } & Clock)
  | { schedule_type: "interval" /** From the start of one run to the next. */; every_minutes: number }
  | ({ schedule_type: "monthly" /** A shorter month uses its last day. */; day_of_month: number } & Clock);

const WEEKDAYS = [say`Monday`, say`Tuesday`, say`Wednesday`, say`Thursday`, say`Friday`, say`Saturday`, say`Sunday`];

function fallsOn(timing: Timing, day: Date): boolean {
  if (timing.schedule_type === "weekly") return timing.days_of_week.includes(day.getDay() || 7);
  if (timing.schedule_type !== "monthly") return true;
  const lastDay = new Date(day.getFullYear(), day.getMonth() + 1, 0).getDate();
  return day.getDate() === Math.min(timing.day_of_month, lastDay);
}

/**
 * The first time after `after`, if there is one. A time that daylight saving skips falls just after the gap,
 * and one that it repeats counts only the first time: `Date` reads local times so.
 */
export function nextTime(timing: Timing, after: Date): Date | undefined {
  if (timing.schedule_type === "event") return undefined;
  if (timing.schedule_type === "once") return new Date(timing.run_at) > after ? new Date(timing.run_at) : undefined;
  if (timing.schedule_type === "interval") return new Date(after.getTime() + timing.every_minutes * 60_000);
  const on = (days: number, hour: number, minute = 0): Date =>
    new Date(after.getFullYear(), after.getMonth(), after.getDate() + days, hour, minute);
  for (let days = 0; days <= 31; days++) {
    const time = on(days, timing.hour, timing.minute);
    if (time > after && fallsOn(timing, on(days, 12))) return time;
  }
  return undefined;
}

function describeWhen(when: When): Words {
  if ("url" in when) return say`when the page ${when.url} changes`;
  if ("account_id" in when) {
    const { account_id, folder = "INBOX", from } = when;
    return from
      ? say`when mail from ${from} arrives in ${folder} of ${account_id}`
      : say`when mail arrives in ${folder} of ${account_id}`;
  }
  return when.glob
    ? say`when a file like ${when.glob} arrives in ${when.folder}`
    : say`when a file arrives in ${when.folder}`;
}

export function describeTiming(timing: Timing): Words {
  if (timing.schedule_type === "event") return describeWhen(timing.when);
  if (timing.schedule_type === "once") return say`once, at ${formatLocalTime(new Date(timing.run_at))}`;
  if (timing.schedule_type === "interval") return say`every ${timing.every_minutes} minutes`;
  const clock = formatClock(timing.hour, timing.minute);
  if (timing.schedule_type === "weekly") {
    const days = timing.days_of_week.map((day) => WEEKDAYS[day - 1]);
    return say`every ${joined(days, ", ")} at ${clock}`;
  }
  return timing.schedule_type === "daily"
    ? say`every day at ${clock}`
    : say`on day ${timing.day_of_month} of every month at ${clock}`;
}
