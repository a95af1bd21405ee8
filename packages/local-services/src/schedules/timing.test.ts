import { afterEach, expect, test, vi } from "vitest";
import { nextTime, type Timing } from "./timing.ts";

afterEach(() => vi.unstubAllEnvs());

function times(zone: string, timing: Timing, from: string, count: number) {
  vi.stubEnv("TZ", zone);
  let at: Date | undefined = new Date(from);
  return Array.from({ length: count }, () => (at = at && nextTime(timing, at))?.toISOString().slice(5, 16));
}

const daily = (hour: number, minute: number): Timing => ({ schedule_type: "daily", hour, minute });

test("the local hour holds across daylight saving", () => {
  expect(times("America/New_York", daily(9, 0), "2026-03-07T00:00Z", 2)).toEqual(["03-07T14:00", "03-08T13:00"]);
});

test("a skipped time runs just after the gap, and a repeated one runs once", () => {
  expect(times("America/New_York", daily(2, 30), "2026-03-08T00:00Z", 2)).toEqual(["03-08T07:30", "03-09T06:30"]);
  expect(times("America/New_York", daily(1, 30), "2026-11-01T00:00Z", 2)).toEqual(["11-01T05:30", "11-02T06:30"]);
});

test("day 31 is a short month's last day", () => {
  const timing: Timing = { schedule_type: "monthly", day_of_month: 31, hour: 9, minute: 0 };
  expect(times("UTC", timing, "2028-01-31T09:00Z", 3)).toEqual(["02-29T09:00", "03-31T09:00", "04-30T09:00"]);
});

test("day 7 is Sunday, by the local calendar", () => {
  const timing: Timing = { schedule_type: "weekly", days_of_week: [7], hour: 6, minute: 0 };
  expect(times("Asia/Shanghai", timing, "2026-12-25T00:00Z", 2)).toEqual(["12-26T22:00", "01-02T22:00"]);
});

test("weekdays skip the weekend, and an interval ignores daylight saving", () => {
  const weekdays: Timing = {
    schedule_type: "weekly",
    days_of_week: [1, 2, 3, 4, 5],
    hour: 6,
    minute: 0,
  };
  expect(times("UTC", weekdays, "2026-12-24T07:00Z", 3)).toEqual(["12-25T06:00", "12-28T06:00", "12-29T06:00"]);
  const interval: Timing = { schedule_type: "interval", every_minutes: 90 };
  expect(times("America/New_York", interval, "2026-03-08T06:00Z", 2)).toEqual(["03-08T07:30", "03-08T09:00"]);
});

test("once is once", () => {
  expect(times("UTC", { schedule_type: "once", run_at: "2026-05-01T10:00Z" }, "2026-01-01T00:00Z", 2)).toEqual([
    "05-01T10:00",
    undefined,
  ]);
});
