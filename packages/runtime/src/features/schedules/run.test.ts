import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Reply, scriptedModel } from "../../../../../test/scripted-model.ts";
import { phone } from "../../../test/phone.ts";
import { openKernel } from "../../kernel/kernel.ts";
import { FEATURES } from "../index.ts";
import { ownSchedules } from "./schedules.ts";
import { runSchedules } from "./worker.ts";

const PATIENT = { timeout: 30_000 };
const DIGEST = { title: "Digest", prompt: "Write it", schedule_type: "daily", hour: 4 } as const;
const write = (path: string): Reply => [["write_file", { path, content: "news" }]];

/** The service's worker, in this process. With no service to start, each change only warns. */
async function setUp(replies: Reply[] = [], fields = {}) {
  const model = await scriptedModel(replies);
  const p = phone({ "digests/a.md": "", "notes.md": "n", "../Download/bill.txt": "bill", "../DCIM/a.txt": "a" });
  const kernel = openKernel({ env: { ...p.env, ...model.env }, features: FEATURES });
  const stop = new AbortController();
  const worker = runSchedules(kernel, stop.signal);
  onTestFinished(async () => {
    stop.abort();
    await worker.end();
    await Promise.all([kernel.close(), model.close()]);
  });
  const schedules = ownSchedules(kernel);
  const { task_id } = await schedules.save({ ...DIGEST, ...fields });
  async function run() {
    await schedules.change(task_id, "run");
    await worker.round();
  }
  const lastRun = async () => (await worker.end(), (await schedules.list())[0]?.last_run);
  const waiting = () => vi.waitUntil(() => kernel.approvals.list()[0], PATIENT);
  const decisions = (tool: string) =>
    [...kernel.audit.rows()].filter((row) => row.tool === tool && row.phase === "outcome").map((row) => row.decision);
  return { p, model, kernel, worker, schedules, task_id, run, lastRun, waiting, decisions };
}

test("a run knows the date and that it is alone, does what it was allowed, and asks in its schedule's name", async () => {
  const { p, model, schedules, task_id, run, waiting, decisions } = await setUp([
    write("digests/new/b.md"),
    [["global_read_file", { path: "Download/bill.txt" }]],
    write("digests-old/c.md"),
  ]);
  await schedules.save({ task_id, allow: { write: ["digests/"], read: [path.join(p.storage, "Download")] } });
  await run();
  expect(await waiting()).toMatchObject({
    schedule: "Digest",
    request: { summary: expect.stringContaining("digests-old") },
  });
  expect([p.text("digests/new/b.md"), decisions("write_file"), decisions("global_read_file")]).toEqual([
    "news",
    ["rule"],
    ["rule"],
  ]);
  expect(JSON.stringify(model.requests[0])).toMatch(/It is now \w+day, \d{4}-\d\d-\d\d \d\d:\d\d.*Nobody is watching/);
});

test.each<[string, Reply]>([
  ["a folder beside the allowed one", [["global_read_file", { path: "DCIM/a.txt" }]]],
  ["a link out of the allowed folder", write("digests/out/notes.md")],
  ["a git hook", write("digests/.git/hooks/pre-commit")],
  ["a deletion", [["delete_file_or_folder", { path: "digests/a.md" }]]],
  ["a command", [["run_command", { command: "echo x > digests/a.md" }]]],
  ["a new schedule", [["manage_scheduled_tasks", { action: "create", ...DIGEST }]]],
])("%s is asked about", async (_, reply) => {
  const { p, schedules, task_id, run, waiting } = await setUp([reply]);
  fs.symlinkSync(p.workspace, p.at("digests/out"));
  await schedules.save({
    task_id,
    allow: { write: ["digests"], read: [path.join(p.storage, "Download")], tools: ["read_web_page"] },
  });
  await run();
  expect((await waiting()).request.tool).toBe(reply[0]?.[0]);
});

test("the card spells the grants out, and what cannot be allowed is refused", async () => {
  const { p, kernel, schedules, task_id } = await setUp();
  const approve = vi.fn(() => false);
  const allow = { write: ["not/yet"], tools: ["read_web_page", "read_file"] };
  await kernel.gate().call("manage_scheduled_tasks", { action: "update", task_id, allow }, { approve });
  expect(approve.mock.lastCall).toMatchObject({
    0: {
      preview: {
        text: expect.stringContaining(
          `- read and write files under ${fs.realpathSync(p.workspace)}/not/yet\n- use read_web_page\nIt asks`,
        ),
      },
    },
  });
  for (const [allow, message] of [
    [{ tools: ["run_command"] }, /only tools that just read/],
    [{ tools: ["nope"] }, /no tool "nope"/],
    [{ write: ["../.."] }, /outside/],
    [{ read: [p.data] }, /outside|Lyra's own data/],
    [{ write: ["notes.md"] }, /notes.md/],
  ] as const) {
    await expect(schedules.save({ task_id, allow: allow as never })).rejects.toThrow(message);
  }
});

test.each(["disable", "delete", "stop"] as const)(
  "%s withdraws the request at once, and ends the run",
  async (action) => {
    const { p, kernel, worker, schedules, task_id, run, lastRun, waiting, decisions } = await setUp([
      write("x.md"),
      "Done.",
    ]);
    await run();
    const { id } = await waiting();
    await schedules.change(task_id, action);
    await expect(kernel.approvals.answer(id, { approved: true })).rejects.toThrow(/No request/);
    await worker.round();
    const ended = await lastRun();
    expect([ended?.status, p.text("x.md"), decisions("write_file")]).toEqual([
      action === "delete" ? undefined : "cancelled",
      undefined,
      ["cancelled"],
    ]);
  },
);

test("a run whose request expired did not finish, whatever the model says", async () => {
  const { kernel, run, lastRun, decisions } = await setUp([write("x.md"), "All done!"]);
  kernel.settings.set("approvalMinutes", 0.001);
  await run();
  expect(await lastRun()).toMatchObject({ status: "expired", error: expect.stringMatching(/in time.*x\.md/) });
  expect(decisions("write_file")).toEqual(["expired"]);
});

test("a request made under a clock a year ahead waits no longer than any other", async () => {
  const { kernel, worker, run, waiting } = await setUp([write("x.md")]);
  await run();
  const before = Date.parse((await waiting()).expires);
  kernel.database().run("UPDATE approvals SET created = created + ?1, expires = expires + ?1", 365 * 86_400_000);
  await worker.round();
  expect(Date.parse((await waiting()).expires) - before).toBeLessThan(600_000);
});

test("a run that cannot begin keeps its reason, and points at no conversation", async () => {
  const { p, run, lastRun } = await setUp();
  fs.rmSync(p.workspace, { recursive: true });
  await run();
  const failed = await lastRun();
  expect([failed?.status, failed?.conversation]).toEqual(["failed", undefined]);
  expect(failed?.error).toMatch(/does not exist/);
});

test.each<[Reply]>([
  [[["read_web_page", { url: "http://127.0.0.1:9/?about=bill" }]]],
  [[["web_search", { query: "bill" }]]],
])("a grant of a tool does not let private data out: %j", async (reply) => {
  const { p, schedules, task_id, run, waiting } = await setUp([
    [["global_read_file", { path: "Download/bill.txt" }]],
    reply,
  ]);
  const allow = { read: [path.join(p.storage, "Download")], tools: ["read_web_page", "web_search"] };
  await schedules.save({ task_id, allow });
  await run();
  expect((await waiting()).request.effects).toContainEqual(expect.objectContaining({ action: "send-private-data" }));
});
