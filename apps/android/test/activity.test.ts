import fs from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Reply } from "../../../test/scripted-model.ts";
import { freePort } from "../../../test/serve.ts";
import { eventually, goTo, see, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const write = (path: string): Reply => [["write_file", { path, content: "news" }]];
const fill = (page: Page, label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);

async function start(replies: Reply[] = []) {
  const app = await startApp(replies, { "site/index.html": "hello" });
  onTestFinished(async () => void (await app.device.lyra(["service", "stop"])));
  return app;
}

async function openAt(url: string, address: string, locale = "en-GB") {
  const page = await open(url, { locale });
  await page.getByRole("navigation").first().waitFor();
  await goTo(page, address);
  return page;
}

describe.skipIf(missing)("the Activity screen", { timeout: 240_000 }, () => {
  test("a schedule is made, edited, run and stopped, with its tools switched off", async () => {
    const { url, device, api } = await start([write("digests/a.md"), write("other.md")]);
    await api("tools/set", { name: "schedule", enabled: false });
    const page = await openAt(url, "activity/schedules");
    const prompt = `${"Sum up the news. ".repeat(40)}THE END`;
    await tap(page, "New schedule");
    await fill(page, "Name", "Digest");
    await fill(page, "What Lyra should do", prompt);
    await page.getByLabel("Interval").check();
    await fill(page, "Minutes between runs", "5");
    await tap(page, "Save");
    await see(page, "Give a whole number from 15");
    await page.getByLabel("Weekly").check();
    await page.getByLabel("Wed").uncheck();
    await tap(page, "Close");
    await tap(page, "New schedule");
    await inspect(page, "schedule-form");
    await fill(page, "Folders it may write in", "../..");
    await tap(page, "Save");
    await tap(page, "Agree");
    await see(page, "Give folders in the workspace");
    await page.getByText("Tools it may use").click();
    await page.getByLabel("Read web page").check();
    await inspect(page, "schedule-grants");
    await fill(page, "Folders it may write in", "digests");
    await tap(page, "Save");
    await tap(page, "Agree");
    await page.getByText("Every Mon, Tue, Thu, Fri at 09:00").click();
    await tap(page, "Edit");
    await fill(page, "Time", "07:30");
    await tap(page, "Save");
    for (const text of ["at 07:30", "THE END", /Read and write files under .*digests/, "Use “Read web page”"])
      await see(page, text);

    await tap(page, "Run now");
    await page.getByRole("dialog").getByRole("link", { name: "Digest" }).waitFor();
    await tap(page, "Decide later");
    await inspect(page, "schedule-running");
    await tap(page, "Stop this run");
    await see(page, "The run was stopped.");
    await page.getByText("Waiting for your yes").waitFor({ state: "detached" });
    expect([device.text("digests/a.md"), device.has("other.md")]).toEqual(["news", false]);

    await device.lyra(["service", "stop"]);
    const chinese = await openAt(url, "activity/schedules", "zh-CN");
    await see(chinese, "后台服务没有在运行");
    await inspect(chinese, "schedules-zh");
    await tap(chinese, "启动服务");
    await chinese.getByText("后台服务没有在运行").waitFor({ state: "detached" });
    await chinese.getByText("Digest").click();
    await inspect(chinese, "schedule-zh");
    await tap(chinese, "编辑");
    await inspect(chinese, "schedule-form-zh");
  });

  test("a notification's address opens its own request, before an older one", async () => {
    const { url, device, api } = await start([write("first.md"), write("second.md")]);
    const waiting = async () => (await device.lyra(["approvals", "--json"])).stdout.split("\n").filter(Boolean);
    for (const [at, title] of ["First", "Second"].entries()) {
      const { task_id } = await api("schedules/save", { title, prompt: `Run ${title}`, every_minutes: 600 });
      await api("schedules/change", { task_id, action: "run" });
      await eventually(async () => expect(await waiting()).toHaveLength(at + 1));
    }
    const { id, request } = JSON.parse((await waiting())[1] ?? "");
    const page = await open(`${url}&request=${id}&chat=${request.conversation}`);
    await page.getByRole("dialog").getByRole("link", { name: "Second" }).waitFor();
    expect(page.url()).toContain(`#/chat/${request.conversation}`);
  });

  test("a job's log opens at its end and can be read whole, and only success reads Done", async () => {
    const { url, device } = await start();
    for (const command of ["seq 1 40000; exit 3", "trap 'exit 0' TERM; echo up; sleep 200 & wait"])
      await device.tool("run_command", { command, background: true });
    const page = await openAt(url, "activity/jobs");
    await page.getByText("trap").click();
    await page.getByRole("region", { name: "Log" }).waitFor();
    await tap(page, "Stop");
    await see(page, "Stop this job?");
    await tap(page, "Stop");
    await page.getByRole("heading", { name: "Stopped" }).waitFor();
    await tap(page, "Close");
    await inspect(page, "jobs");
    await page.getByText("seq 1").click();
    await page.getByRole("heading", { name: "Failed (exit 3)" }).waitFor();
    const log = page.getByRole("region", { name: "Log" });
    await eventually(async () => expect(await log.textContent()).toMatch(/\n40000\n$/));
    expect(await log.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(2);
    expect(await page.getByText("Done").count()).toBe(0);
    await inspect(page, "job-log");
    await tap(page, "First");
    await eventually(async () => expect(await log.textContent()).toMatch(/^1\n2\n/));
    expect(await log.evaluate((box) => box.scrollTop)).toBe(0);
    const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Download log")]);
    expect(fs.readFileSync(await download.path(), "utf8").split("\n")).toHaveLength(40_001);

    const chinese = await openAt(url, "activity/jobs", "zh-CN");
    await chinese.getByText("seq 1").click();
    await inspect(chinese, "job-log-zh");
  });

  test("the mini server shows who can reach it, and stops", async () => {
    const { url, device } = await start();
    const served = (await device.tool("manage_mini_server", { action: "start", root: "site", port: await freePort() }))
      .content.url;
    await fetch(served);
    const chinese = await openAt(url, "activity/server", "zh-CN");
    await see(chinese, "没有密码");
    await inspect(chinese, "server-zh");
    const page = await openAt(url, "activity/server");
    await see(page, "Open to every app on this device");
    await inspect(page, "server");
    await tap(page, "Stop");
    await see(page, "The mini server is off.");
    await expect(fetch(served)).rejects.toThrow();

    await device.tool("manage_mini_server", { action: "start", password: "open sesame" });
    await tap(page, "Show the password");
    await see(page, "open sesame");
    await inspect(page, "server-password");
  });
});
