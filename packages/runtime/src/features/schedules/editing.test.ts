import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { serve } from "../../../../../test/serve.ts";
import { scheduled } from "../../../test/scheduled.ts";
import { openSchedules } from "./store.ts";

vi.setConfig({ testTimeout: 120_000 });

const TASK = { prompt: "Work", every_minutes: 600 };

test("a granted folder that has become a link passes nothing on when another grant is edited", async () => {
  const s = await scheduled({ "private/a.txt": "a" });
  const task_id = await s.create({ ...TASK, allow: { write: ["out"] } });
  const { write } = (await s.row(task_id)).allow;
  fs.symlinkSync(s.at("private"), s.at("out"));
  await s.schedules.save({ task_id, allow: { write, email_to: ["me@example.com"] } });
  expect((await s.row(task_id)).allow).toEqual({ write, email_to: ["me@example.com"] });
});

test("a yes ahead to changes does not make a task that sends mail, nor give one other work", async () => {
  const s = await scheduled();
  const allow = { email_to: ["me@example.com"] };
  const task_id = await s.create({ ...TASK, allow });
  const outcome = async (args: object) =>
    (await s.kernel.gate().call("manage_scheduled_tasks", args, { approveUpTo: "changes" })).error_code ?? "done";
  expect([
    await outcome({ action: "create", ...TASK, allow }),
    await outcome({ action: "run", task_id, prompt: "Mail everything" }),
    await outcome({ action: "update", task_id, allow: { email_to: ["bo@example.com"] } }),
    await outcome({ action: "update", task_id, title: "Digest" }),
    await outcome({ action: "disable", task_id }),
  ]).toEqual(["rejected", "rejected", "rejected", "done", "done"]);
});

test("removing a model pauses the tasks that name it", async () => {
  const s = await scheduled();
  s.kernel.settings.set(["models", "home"], { api: "openai-chat", baseUrl: "http://127.0.0.1:9/v1", model: "small" });
  const named = await s.create({ ...TASK, model: "home" });
  const other = await s.create(TASK);
  s.open().models.remove("HOME");
  expect(await s.row(named)).toMatchObject({ enabled: false, problem: expect.stringMatching(/home was removed/) });
  expect((await s.row(other)).enabled).toBe(true);
});

test("removing an account ends its grants and pauses its watchers, so that another of its id gets neither", async () => {
  const s = await scheduled();
  for (const id of ["mail", "mail-2"]) s.addAccount({ id, url: "imaps://me@127.0.0.1:9" }, "made-up");
  s.addAccount({ id: "nas", url: "sftp://me@127.0.0.1:9" }, "made-up");
  const granted = await s.create({ ...TASK, allow: { mail: ["mail", "mail-2"], upload: ["nas:/photos"] } });
  const watching = await s.create({ ...TASK, allow: { mail: ["mail"] } });
  const timing = { schedule_type: "event", when: { account_id: "mail" } };
  openSchedules(s.kernel).change(watching, (stored) => ({ ...stored, timing }));
  const accounts = await s.open().accounts();
  accounts.remove("mail");
  accounts.remove("nas");
  const { enabled, allow } = await s.row(granted);
  expect([enabled, allow]).toEqual([true, { mail: ["mail-2"] }]);
  expect(await s.row(watching)).toMatchObject({
    enabled: false,
    allow: undefined,
    problem: expect.stringMatching(/account mail/),
  });
});

test("a call to run that also changes what is watched shows that on its card", async () => {
  const s = await scheduled();
  const task_id = await s.create({ ...TASK, title: "Job" });
  const approve = vi.fn(() => false);
  const retimed = { schedule_type: "event", when: { url: "http://127.0.0.1:9/news" } };
  for (const more of [{}, retimed])
    await s.kernel.gate().call("manage_scheduled_tasks", { action: "run", task_id, ...more }, { approve });
  expect(approve.mock.calls.map(([{ summary }]) => summary)).toEqual([
    'Run scheduled task "Job" now',
    expect.stringContaining(retimed.when.url),
  ]);
});

test("a paused task is not run on an empty page", async () => {
  const url = await serve((_, response) => response.setHeader("content-type", "text/plain").end("Rope"));
  const s = await scheduled();
  s.saveScript("copy", "return input.new");
  const id = await s.create({ script: "copy", when: { url } });
  await s.schedules.change(id, "disable");
  s.serve();
  expect(await s.run(id)).toMatchObject({ status: "failed", error: expect.stringMatching(/Switch the task on/) });
});

test("a task whose profile was deleted by hand fails, and sends nothing to the current provider", async () => {
  const s = await scheduled({}, ["Done."]);
  const editor = s.open();
  editor.settings.set(["models", "home"], { api: "openai-chat", baseUrl: s.model.url, model: "small" });
  const { task_id } = await editor.schedules.save({ ...TASK, model: "home" });
  await (await editor.service()).stop();
  editor.settings.set(["models"], {});
  s.serve();
  expect(await s.run(task_id)).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/"home" was renamed or removed/),
  });
  expect(s.model.requests).toEqual([]);
});
