import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { freePort, serve } from "../../../../test/serve.ts";
import { jsonLines, type Phone, phone } from "../../test/phone.ts";

const PATIENT = { timeout: 40_000, interval: 200 };

/** Stand-ins for Termux:API's programs, which write down how they were called. */
function termuxApi() {
  const bin = scratch();
  for (const name of ["termux-notification"]) {
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh\nprintf '%s\\n' "$*" >> "$0.log"\n`, { mode: 0o755 });
  }
  const calls = (name: string) =>
    fs.existsSync(`${bin}/${name}.log`) ? fs.readFileSync(`${bin}/${name}.log`, "utf8") : "";
  return { PATH: `${bin}:${process.env.PATH}`, calls };
}

function withService(p: Phone) {
  onTestFinished(async () => void (await p.lyra(["service", "stop"])));
  return { ...p, status: async () => JSON.parse((await p.lyra(["service", "status", "--json"])).stdout) };
}

async function dueAndWaiting() {
  const api = termuxApi();
  const model = await scriptedModel([[["write_file", { path: "rent.txt", content: "due" }]], "**Reminder** written."]);
  const p = withService(phone({}, { ...model.env, PATH: api.PATH }));
  // On a busy machine the moment may pass before Lyra has started, which it rightly refuses.
  const create = () =>
    p.tool("manage_scheduled_tasks", {
      action: "create",
      title: "Rent",
      prompt: "remind me",
      run_at: Date.now() + 3000,
    });
  await vi.waitUntil(async () => (await create()).ok, PATIENT);
  const waiting = await vi.waitUntil(async () => jsonLines((await p.lyra(["approvals", "--json"])).stdout)[0], PATIENT);
  expect((await p.lyra(["service"])).stdout).toContain('"Rent" waits for your answer');
  expect([waiting.source, waiting.request.grants, p.has("rent.txt")]).toEqual(["schedule", [], false]);

  async function approveAndFinish() {
    expect((await p.lyra(["approvals", "approve", waiting.id])).code).toBe(0);
    await expect
      .poll(() => api.calls("termux-notification"), PATIENT)
      .toMatch(/Rent: finished --content Reminder written/);
    expect([p.text("rent.txt"), model.requests.length]).toEqual(["due", 2]);
    expect(jsonLines((await p.lyra(["history", "--json"])).stdout)).toMatchObject([
      { title: "Rent", source: "schedule" },
    ]);
  }
  return { p, api, waiting, approveAndFinish };
}

test("a due schedule waits for approval, and finishes once another process gives it", async () => {
  const { p, api, waiting, approveAndFinish } = await dueAndWaiting();
  await expect.poll(() => api.calls("termux-notification"), PATIENT).toMatch(/rent.txt/);
  expect((await p.lyra(["approvals", "show", waiting.id])).stdout).toContain("+due");
  await approveAndFinish();
});

test("the same across a kill -9 of the service", async () => {
  const { p, approveAndFinish } = await dueAndWaiting();
  process.kill((await p.status()).pid, "SIGKILL");
  await expect.poll(p.status, PATIENT).toMatchObject({ running: false, needed: true });
  await approveAndFinish();
});

test("a request's notification names its schedule, opens the app there, and can reject but not approve", async () => {
  const { p, api, waiting } = await dueAndWaiting();
  const shown = await vi.waitUntil(() => api.calls("termux-notification"), PATIENT);
  const [, title, onTap, onReject = ""] =
    /--title (.*) --content .* --action (.*) --button1 Reject --button1-action (.*)/.exec(shown) ?? [];
  expect([title, /--button2|approve /.test(shown)]).toEqual(["Rent needs your approval", false]);
  expect((await p.lyra(["approvals", "list"])).stdout).toContain('schedule "Rent"');

  // Termux runs an action with none of Lyra's variables.
  const app = spawn("/bin/sh", ["-c", `exec ${onTap} --port 0 --no-open`], { env: {} });
  onTestFinished(() => void app.kill());
  const [address] = await once(app.stdout, "data");
  expect(String(address)).toMatch(new RegExp(`#token=.+&request=${waiting.id}&chat=${waiting.request.conversation}`));
  execFileSync("/bin/sh", ["-c", onReject], { env: {}, stdio: "ignore" });
  await expect
    .poll(() => api.calls("termux-notification"), PATIENT)
    .toContain(`serve --at ${waiting.request.conversation}`);
  expect(p.has("rent.txt")).toBe(false);
});

test("any command brings back a killed service, and only tells of one that the owner stopped", async () => {
  const p = withService(phone());
  await p.tool("manage_scheduled_tasks", { action: "create", prompt: "x", every_minutes: 600 });
  process.kill((await p.status()).pid, "SIGKILL");
  await expect.poll(p.status, PATIENT).toMatchObject({ running: false });
  expect((await p.lyra(["history", "--json"])).stderr).toBe("");
  expect((await p.status()).running).toBe(true);
  await p.lyra(["service", "stop"]);
  expect((await p.lyra(["history", "--json"])).stderr).toMatch(/was stopped.*lyra service start/);
  expect((await p.status()).running).toBe(false);
});

test("weekdays, intervals and grants survive a backup, but a model's import brings no grants", async () => {
  const [from, byOwner, byModel] = [phone(), phone(), phone()].map(withService);
  const create = { action: "create", prompt: "x", allow: { write: ["digests"], tools: ["read_web_page"] } };
  await from.tool("manage_scheduled_tasks", { ...create, days_of_week: [2, 4], hour: 9 });
  await from.tool("manage_scheduled_tasks", { ...create, every_minutes: 600 });
  await from.tool("export_backup", { local_path: "backup.zip" });
  fs.copyFileSync(from.at("backup.zip"), byModel.at("backup.zip"));
  await byOwner.lyra(["backup", "import", from.at("backup.zip"), "--yes"]);
  await byModel.tool("import_backup", { local_path: "backup.zip" });
  const tasks = async (p: Phone) => (await p.tool("manage_scheduled_tasks", { action: "list" })).content.tasks;
  const [{ allow }] = await tasks(from);
  expect(await tasks(byOwner)).toMatchObject([
    { days_of_week: [2, 4], allow },
    { every_minutes: 600, allow },
  ]);
  expect((await tasks(byModel)).map((task: { allow?: object }) => task.allow)).toEqual([undefined, undefined]);
});

test("the mini server outlives the lyra that started it, and a failed change leaves it as it was", async () => {
  const p = withService(phone({ "site/index.html": "hello" }));
  const manage = (args: object) => p.tool("manage_mini_server", args);
  const { url } = (await manage({ action: "start", root: "site", port: await freePort(), password: "open sesame" }))
    .content;
  const page = async () =>
    (await fetch(url, { headers: { authorization: `Basic ${btoa("lyra:open sesame")}` } })).text();
  expect(await page()).toBe("hello");

  const taken = Number(new URL(await serve(() => {})).port);
  expect((await manage({ action: "update", port: taken })).error).toMatch(/Another program has that port/);
  expect(await page()).toBe("hello");
  expect((await p.lyra(["audit", "--json"])).stdout).not.toContain("sesame");

  await p.lyra(["service", "stop"]);
  expect((await manage({ action: "status" })).content.running).toBe(false);
  const starts = await Promise.all([1, 2, 3].map(() => p.lyra(["service", "start", "--json"])));
  expect(new Set(starts.map(({ stdout }) => JSON.parse(stdout).pid)).size).toBe(1);
  expect(await page()).toBe("hello");
  expect((await manage({ action: "reset" })).content).toMatchObject({
    running: false,
    port: 8787,
    has_password: false,
  });
});

test("off loopback the mini server needs a password, and its root stays in the workspace", async () => {
  const start = async (args: object) =>
    (await phone().tool("manage_mini_server", { action: "start", ...args }, [])).error_code;
  expect([await start({ host: "0.0.0.0" }), await start({ root: ".." })]).toEqual(["bad_arguments", "invalid_path"]);
});
