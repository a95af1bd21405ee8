import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { stayAwake } from "./stay-awake.ts";

function setUp(timing, since = "2027-03-08T06:00") {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const folder = scratch();
  let holds = 0;
  const hold = () => (holds++, { release: () => holds-- });
  const afterRound = stayAwake({ awake: { isUsed: () => true, hold }, dataPath: (name) => path.join(folder, name) });
  const schedule = { enabled: true, timing, since: new Date(since).toISOString() };
  function isHeldAt(time, round = {}) {
    vi.setSystemTime(new Date(`2027-03-08T${time}`));
    afterRound({ schedules: [schedule], isChecking: false, ...round });
    return holds > 0;
  }
  const from = () => new Date(Number(fs.readFileSync(`${folder}/service.awake`, "utf8")) * 1000);
  return { isHeldAt, from, schedule };
}

test("the job before a task's time keeps the phone awake until then, and no other does", () => {
  const { isHeldAt, from } = setUp({ schedule_type: "daily", hour: 7, minute: 0 });
  expect([isHeldAt("06:31", { byJob: true }), from()]).toEqual([false, new Date("2027-03-08T06:40")]);
  expect([isHeldAt("06:45"), isHeldAt("06:46", { byJob: true }), isHeldAt("06:59:50")]).toEqual([false, true, true]);
  expect([isHeldAt("07:00:01"), isHeldAt("07:00:10")]).toEqual([true, false]);
});

test("a task at short intervals lets the phone sleep", () => {
  const { isHeldAt } = setUp({ schedule_type: "interval", every_minutes: 15 });
  expect(isHeldAt("06:05", { byJob: true })).toBe(false);
});

test("catching up on events keeps it awake, but not for a server that never answers", () => {
  const { isHeldAt } = setUp({ schedule_type: "event", when: { folder: "/in" } });
  const checking = { isChecking: true };
  expect([isHeldAt("06:00", { byJob: true }), isHeldAt("06:01", checking)]).toEqual([true, true]);
  expect(isHeldAt("06:03", checking)).toBe(false);
});
