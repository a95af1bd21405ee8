import { expect, test } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, phone } from "../../test/phone.ts";
import { AGENT_MARKER } from "../kernel/environment.ts";

const ahead = { approveUpTo: "destructive" } as const;

test("the owner stops a job with commands switched off, under their own name", async () => {
  const lyra = phone().open();
  await lyra.call("run_command", { command: "sleep 60", background: true }, ahead);
  await lyra.tools.set("commands", false);
  const [{ job_id }] = lyra.jobs();
  expect(await lyra.call("stop_job", { job_id }, ahead)).toMatchObject({ error_code: "disabled" });
  await lyra.job(job_id).stop();
  expect(lyra.jobs().filter(({ state }) => state === "running")).toEqual([]);
  expect([...lyra.audit.rows({ last: 1 })]).toMatchObject([{ tool: "stop_job", by: "owner", ok: true }]);
});

test("the owner pauses a schedule with its family switched off, and looking is not logged", async () => {
  const lyra = phone().open();
  const daily = { action: "create", prompt: "x", schedule_type: "daily", hour: 3, minute: 0 };
  await lyra.call("manage_scheduled_tasks", daily, ahead);
  await (await lyra.service()).stop();
  await lyra.tools.set("schedule", false);
  const rows = [...lyra.audit.rows()].length;
  const [{ task_id }] = await lyra.schedules.list();
  expect([...lyra.audit.rows()]).toHaveLength(rows);
  await lyra.schedules.change(task_id, "disable");
  expect(await lyra.schedules.list()).toMatchObject([{ enabled: false }]);
});

test("a lyra that the agent started is not the owner", async () => {
  const p = phone({ "a.txt": "a" });
  await p.open().tools.set("read_file", false);
  const owner = await p.open({ [AGENT_MARKER]: "1" }).owner();
  expect(await owner.act("write_file", { path: "b.txt", content: "b" })).toMatchObject({ error_code: "rejected" });
  expect(await owner.act("read_file", { path: "a.txt" })).toMatchObject({ error_code: "disabled" });
});

test("a file from another app is private data, and one from the workspace is not", async () => {
  const p = phone({ "a.txt": "a" });
  const lyra = p.open((await scriptedModel([])).env);
  const owner = await lyra.owner();
  expect(await owner.attach("see", [{ path: p.at("a.txt") }])).toMatchObject({ privateData: false });
  const session = lyra.session();
  await collect(session.run(await owner.attach("see", [{ name: "b.txt", bytes: Buffer.from("b") }])));
  expect(lyra.history.get(session.id).state.privateData).toBe(true);
});

test("an upload keeps its name, as far as the disk can hold it", async () => {
  const owner = await phone().open().owner();
  const upload = (name: string) => owner.upload(name, Buffer.from("x"), ".");
  for (const name of [".env", `${"long ".repeat(40)}.tar.gz`, "👨‍👩‍👧.txt", "~notes.txt"])
    expect(await upload(name)).toBe(name);
  expect(await upload(".env")).toBe(".env (2)");
  expect(await upload("../a\u202e.txt")).toBe(".._a_.txt");
  expect(await upload("..")).toBe("file");
  expect(await upload(`${"合".repeat(100)}.pdf`)).toBe(`${"合".repeat(83)}.pdf`);
  expect(await upload(`${"合".repeat(100)}.pdf`)).toBe(`${"合".repeat(82)} (2).pdf`);
});
