import { createGate } from "@lyra/approval-audit";
import { expect, test } from "vitest";
import { createScheduler, createScheduleTools, type Schedule, type ScheduleStore } from "../index.ts";

const DAILY = { action: "create", title: "Tides", prompt: "check the tides", schedule_type: "daily", hour: 9 };
const inDays = (days: number) => new Date(Date.now() + days * 86_400_000);

function setUp() {
  const schedules = new Map<string, Schedule>();
  const store: ScheduleStore = {
    list: () => [...schedules.values()],
    change(id, change) {
      const next = change(schedules.get(id));
      if (next) schedules.set(id, next);
      else schedules.delete(id);
    },
  };
  const gate = createGate({ tools: createScheduleTools({ store, workspace: "/w" }), approve: () => true });
  const manage = (args: object, options = {}): Promise<any> => gate.call("manage_scheduled_tasks", args, options);
  const runs: (string | undefined)[] = [];
  const scheduler = (end: Promise<unknown> = Promise.resolve()) =>
    createScheduler({
      store,
      async run(_schedule, { conversation, began }) {
        runs.push(conversation);
        began("c1");
        await end;
        return { status: "finished" };
      },
    });
  return { store, manage, runs, scheduler };
}

test("a week of missed runs happens once, in one of two processes", async () => {
  const { manage, runs, scheduler } = setUp();
  await manage(DAILY);
  const [one, other] = [scheduler(), scheduler()];
  for (const each of [one, other]) each.tick(inDays(7));
  await Promise.all(one.running());
  expect(other.tick(inDays(7))!.getTime()).toBeGreaterThan(inDays(7).getTime() - 1000);
  expect(runs).toHaveLength(1);
  expect((await manage({ action: "list" })).content.tasks).toMatchObject([
    { last_run: { status: "finished", conversation: "c1" } },
  ]);
});

test("a run never overlaps the one before, and is taken up again after a kill", async () => {
  const { manage, runs, scheduler } = setUp();
  await manage(DAILY);
  const killed = scheduler(new Promise(() => {}));
  for (const days of [2, 4]) killed.tick(inDays(days));
  scheduler().recover();
  expect(runs).toEqual([undefined, "c1"]);
});

test("a run that throws is recorded, and the task goes on", async () => {
  const { store, manage } = setUp();
  await manage(DAILY);
  const scheduler = createScheduler({ store, run: () => Promise.reject(new Error("no model")) });
  scheduler.tick(inDays(2));
  await Promise.all(scheduler.running());
  expect(store.list()[0]?.lastRun).toMatchObject({ status: "failed", error: "no model" });
  expect(scheduler.tick()).toBeInstanceOf(Date);
});

test("a task is changed, switched off and deleted", async () => {
  const { manage, runs, scheduler } = setUp();
  const { task_id } = (await manage(DAILY)).content;
  const weekly = await manage({ action: "update", task_id, schedule_type: "weekly", day_of_week: 1 });
  expect(weekly.content).toMatchObject({
    title: "Tides",
    days_of_week: [1],
    hour: 9,
    minute: 0,
    next_run: expect.stringMatching(/ 09:00$/),
  });
  await manage({ action: "disable", task_id });
  expect([scheduler().tick(inDays(30)), runs]).toEqual([undefined, []]);
  await manage({ action: "delete", task_id });
  expect((await manage({ action: "enable", task_id })).error_code).toBe("not_found");
});

test("weekdays outlive a change of the hour, and one day replaces them", async () => {
  const { manage } = setUp();
  const { task_id } = (await manage({ ...DAILY, days_of_week: [5, 1, 1] })).content;
  const update = async (args: object) => (await manage({ action: "update", task_id, ...args })).content;
  expect(await update({ hour: 7 })).toMatchObject({ schedule_type: "weekly", days_of_week: [1, 5], hour: 7 });
  expect(await update({ day_of_week: 3 })).toMatchObject({ days_of_week: [3] });
});

test.each(["enable", "disable"])("after %s, a run by hand happens once and moves no time", async (action) => {
  const { manage, runs, scheduler } = setUp();
  const { task_id } = (await manage({ action: "create", prompt: "x", every_minutes: 60 })).content;
  const { next_run, enabled } = (await manage({ action, task_id })).content;
  await manage({ action: "run", task_id });
  const running = scheduler();
  running.tick(inDays(0.01));
  await Promise.all(running.running());
  running.tick(inDays(0.02));
  expect(runs).toHaveLength(1);
  expect((await manage({ action: "list" })).content.tasks).toMatchObject([{ next_run, enabled }]);
});

test("a task that is running is not run again", async () => {
  const { manage, scheduler } = setUp();
  const { task_id } = (await manage(DAILY)).content;
  scheduler(new Promise(() => {})).tick(inDays(2));
  expect((await manage({ action: "run", task_id })).error_code).toBe("conflict");
});

test("a clock set back a year loses no run, and one set back an hour repeats none", async () => {
  const { store, manage, runs, scheduler } = setUp();
  await manage(DAILY);
  const running = scheduler();
  async function tick(now: Date) {
    running.tick(now);
    await Promise.all(running.running());
    return running.tick(now)!;
  }
  await tick(inDays(365));
  const due = await tick(new Date());
  expect(due.getTime()).toBeLessThan(inDays(1.1).getTime());
  await tick(due);
  await tick(new Date(due.getTime() - 3_600_000));
  await tick(due);
  expect([runs.length, store.list()[0]?.since]).toEqual([2, due.toISOString()]);
});

test("the card shows the whole prompt and offers no standing rule", async () => {
  let seen;
  await setUp().manage(DAILY, { approve: (request: unknown) => !(seen = request) });
  expect(seen).toMatchObject({
    summary: 'Create scheduled task "Tides" (every day at 09:00)',
    preview: { text: "In: /w\n\ncheck the tides" },
    grants: [],
  });
});

test("a task that changes during approval is left alone", async () => {
  const { manage } = setUp();
  const { task_id } = (await manage(DAILY)).content;
  const approve = async () => (await manage({ action: "update", task_id, prompt: "mine" })).ok;
  expect((await manage({ action: "delete", task_id }, { approve })).error_code).toBe("conflict");
});

test.each([
  [{ ...DAILY, hour: undefined }, /hour is missing/],
  [{ ...DAILY, day_of_week: 2 }, /day_of_week does not apply/],
  [{ ...DAILY, prompt: undefined }, /needs prompt/],
  [{ action: "create", prompt: "x", run_at: "2020-01-01 09:00" }, /has passed: it is now/],
  [{ ...DAILY, schedule_type: "interval", every_minutes: 30 }, /hour does not apply/],
  [{ action: "create", prompt: "x", every_minutes: 14 }, /every_minutes/],
  [{ ...DAILY, schedule_type: "weekly", day_of_week: 1, days_of_week: [2] }, /not among/],
  [{ action: "delete" }, /needs task_id/],
])("%j says what is wrong", async (args, message) => {
  expect(await setUp().manage(args)).toMatchObject({
    error_code: "bad_arguments",
    error: expect.stringMatching(message),
  });
});

test("a run that ends on a full disk is recorded once there is room, and is not run again", async () => {
  const { store, manage, runs, scheduler } = setUp();
  await manage(DAILY);
  const [one, { change }] = [scheduler(), store];
  one.tick(inDays(1));
  store.change = () => {
    throw new Error("The disk is full");
  };
  await Promise.all(one.running());
  expect(() => one.tick(inDays(1))).toThrow("full");
  store.change = change;
  one.tick(inDays(1));
  expect([runs.length, store.list()[0]?.lastRun?.status]).toEqual([1, "finished"]);
});
