import { expect, test } from "vitest";
import { killEvents } from "./event.ts";
import { killRuns, seeded } from "./kills.ts";
import { killSchedules } from "./schedule.ts";

test("after SIGKILL the files are whole, the audit log is true, and resume and undo work", async () => {
  expect(await killRuns(8, "quick")).toHaveLength(8);
}, 180_000);

test("a scheduled run is finished after SIGKILL, with no call made twice", async () => {
  await expect(killSchedules(2, seeded("quick"))).resolves.toBeUndefined();
}, 180_000);

test("each file that arrives around a SIGKILL gets one run", async () => {
  await expect(killEvents(2, seeded("quick"))).resolves.toBeLessThanOrEqual(2);
}, 300_000);
