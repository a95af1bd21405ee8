import { LyraError, say, type Text } from "@lyra/tool-schemas";
import { clip } from "./text.ts";

const DATE = /^(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})日?/;
const CLOCK = /^[t, ]*(\d{1,2}):(\d{2})(?::(\d{2})(?:\.\d+)?)? ?(am|pm)? ?(z|utc|[+-]\d{2}:?\d{2})?$/;

const two = (value: number): string => String(value).padStart(2, "0");

/** As `09:30`. */
export const formatClock = (hour: number, minute: number): string => `${two(hour)}:${two(minute)}`;

/** As `2026-03-08 09:30`, in local time. */
export function formatLocalTime(time: Date): string {
  return `${time.getFullYear()}-${two(time.getMonth() + 1)}-${two(time.getDate())} ${formatClock(time.getHours(), time.getMinutes())}`;
}

/** As `2026-03-08T09:30:00.000+08:00`. Unlike a time in UTC it starts with the local day, by which scripts sort files. */
export function formatInstant(time: Date): string {
  const offset = Math.round(-time.getTimezoneOffset());
  // A sender can date a message so far off that the offset takes it out of range.
  const local: string | null = new Date(time.getTime() + offset * 60_000).toJSON();
  if (offset === 0 || !local) return time.toISOString();
  const clock = formatClock(Math.floor(Math.abs(offset) / 60), Math.abs(offset) % 60);
  return local.replace("Z", `${offset < 0 ? "-" : "+"}${clock}`);
}

/**
 * Reads a time, local unless it names a zone, or epoch seconds or milliseconds. Only year-first dates are taken,
 * since 01/02 is January in some countries and February in others. `bareDate` says what a date alone means.
 */
export function parseLocalTime(typed: string | number, name: string, bareDate: "start" | "end" | "refuse"): Date {
  const text = String(typed).normalize("NFKC").trim().toLowerCase();
  if (/^\d{10}(\d{3})?$/.test(text)) return new Date(Number(text.padEnd(13, "0")));
  const wrong = (why: Text): LyraError =>
    new LyraError(
      "bad_arguments",
      say`${name} "${clip(text, 40)}" ${why}. Write it year first, as in 2026-03-08 09:30.`,
    );

  const [date, ...dateParts] = DATE.exec(text) ?? [];
  if (!date) throw wrong(say`is not a date that can be read in only one way`);
  const [year = 0, month = 0, day = 0] = dateParts.map(Number);
  const rest = text.slice(date.length);
  if (!rest && bareDate === "refuse") throw wrong(say`has no time of day`);
  const clock = CLOCK.exec(rest || (bareDate === "end" ? "23:59:59" : "0:00"));
  if (!clock) throw wrong(say`has a time of day that cannot be read`);
  const [, hours, minutes, seconds = 0, half, zone] = clock;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const fields = [
    year,
    month - 1,
    day,
    hour,
    Number(minutes),
    Number(seconds),
    !rest && bareDate === "end" ? 999 : 0,
  ] as const;

  const utc = new Date(Date.UTC(...fields));
  const kept = [utc.getUTCFullYear(), utc.getUTCMonth(), utc.getUTCDate(), utc.getUTCHours(), utc.getUTCMinutes()];
  if (kept.some((value, index) => value !== fields[index])) throw wrong(say`is not on the calendar or the clock`);
  const time = zone ? new Date(utc.toISOString().replace("Z", zone.replace(/z|utc/, "Z"))) : new Date(...fields);
  if (Number.isNaN(time.getTime())) throw wrong(say`has a zone that does not exist`);
  return time;
}
