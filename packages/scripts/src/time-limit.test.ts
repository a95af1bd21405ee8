import { expect, onTestFinished, test, vi } from "vitest";
import { createTimeLimit } from "./time-limit.ts";

test("time spent waiting does not count, also where waits overlap", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const limit = createTimeLimit(1000, () => new Error("late"));
  for (const [held, milliseconds] of [
    [false, 600],
    [true, 5000],
    [true, 5000],
    [false, 5000],
    [false, 399],
  ]) {
    limit.hold(held);
    vi.advanceTimersByTime(milliseconds);
  }
  expect(limit.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(limit.signal.aborted).toBe(true);
});
