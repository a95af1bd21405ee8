import { expect, test } from "vitest";
import { formatLocalTime, parseLocalTime } from "./local-time.ts";

test.each([
  "2026-03-08 21:05",
  "2026-03-08T21:05:00",
  " 2026/3/8 9:05 PM ",
  "2026.03.08, 21:05",
  "2026年3月8日 ２１：０５",
])("%j is local time", (typed) =>
  expect(formatLocalTime(parseLocalTime(typed, "at", "refuse"))).toBe("2026-03-08 21:05"),
);

test.each([
  "2026-03-08T13:05:00.000Z",
  "2026-03-08 21:05+08:00",
  "2026-03-08 08:05 -0500",
  1772975100,
  "1772975100000",
])("%j names its own zone", (typed) =>
  expect(parseLocalTime(typed, "at", "refuse").toISOString()).toBe("2026-03-08T13:05:00.000Z"),
);

test("a date alone is the start or the end of that day", () => {
  expect(parseLocalTime("2026-03-08", "at", "start")).toEqual(new Date(2026, 2, 8));
  expect(parseLocalTime("2026-03-08", "at", "end")).toEqual(new Date(2026, 2, 8, 23, 59, 59, 999));
});

test.each([
  ["01/02/2026 10:00", /only one way/],
  ["2026-02-30 10:00", /not on the calendar/],
  ["2026-02-03 25:00", /not on the calendar/],
  ["2026-02-03 noon", /time of day/],
  ["2026-02-03", /no time of day/],
])("%j is refused with its cause", (typed, message) => {
  expect(() => parseLocalTime(typed, "at", "refuse")).toThrow(message);
});
