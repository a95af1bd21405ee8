import fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { blames, eventually, field, goTo, see, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect, inspectBoth, speak } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const LOGS = `for (const path of input.new ?? ["by hand"]) await tools.write_file({ path: "log/last.txt", content: path });`;

async function start() {
  const app = await startApp([], { "inbox/old.pdf": "old" });
  const { device } = app;
  onTestFinished(async () => void (await device.lyra(["service", "stop"])));
  const saveScript = async (code: string) =>
    expect(
      await device.tool("manage_scripts", { action: "save", name: "log", description: "Notes what came", code }),
    ).toMatchObject({
      ok: true,
    });
  await saveScript(LOGS);
  const page = await open(app.url);
  page.setDefaultTimeout(60_000);
  await page.getByRole("navigation").first().waitFor();
  await goTo(page, "activity/schedules");
  const stored = async () => (await app.api("schedules/list")).tasks[0];
  return { ...app, page, saveScript, stored };
}

describe.skipIf(missing)("tasks in the app", { timeout: 400_000 }, () => {
  test("a script runs on a new file, and a changed one gets its grants only by a yes", async () => {
    const { page, device, saveScript, stored } = await start();
    await tap(page, "New schedule");
    await field(page, "Name").fill("Log");
    await field(page, "A saved script").check();
    await field(page, "A file").check();
    await field(page, "Folder to watch").fill("nowhere");
    await field(page, "Only names like (optional)").fill("*.pdf");
    await tap(page, "Save");
    await blames(page, "Folder to watch", /no such folder/);
    await field(page, "Folder to watch").fill("inbox");
    await field(page, "Folders it may write in").fill("log");
    await tap(page, "Save");
    await see(page, "Read and write files under log");
    await tap(page, "Agree");
    await see(page, "Watching");
    fs.writeFileSync(device.at("inbox/new.pdf"), "new");
    await expect.poll(() => device.has("log/last.txt"), { timeout: 90_000 }).toBe(true);
    expect(device.text("log/last.txt")).toBe("inbox/new.pdf");

    await saveScript(`await tools.write_file({ path: "log/other.txt", content: "other" });`);
    await page.getByText("Script changed").click();
    await inspectBoth(page, "task-lapsed");
    await tap(page, "Edit");
    await field(page, "Name").fill("Log it");
    await inspectBoth(page, "task-form");
    await tap(page, "Save");
    await page.getByRole("heading", { name: "Log it" }).waitFor();
    expect(await stored()).toMatchObject({ script_changed: true, when: { glob: "*.pdf" } });

    await tap(page, "Run now");
    await tap(page, "Decide later");
    await see(page, "Waiting for you");
    await inspectBoth(page, "task-waiting");
    const { id } = JSON.parse((await device.lyra(["approvals", "--json"])).stdout);
    await device.lyra(["approvals", "reject", id]);
    await see(page, "Did not finish");
    await inspectBoth(page, "task-refused");

    await tap(page, "Allow it again");
    await see(page, "This goes to its present code.");
    await tap(page, "Agree");
    await eventually(async () => expect(await stored()).not.toHaveProperty("script_changed"));
  });

  test("an edit names each grant that comes or goes, and never overwrites one from elsewhere", async () => {
    const { page, api, device, stored, model } = await start();
    const config = `${device.data}/config.json`;
    const accounts = { mail: { url: "imap://me@127.0.0.1:1" }, nas: { url: "dav://127.0.0.1:1" } };
    fs.writeFileSync(config, JSON.stringify({ accounts }));
    const allow = { write: ["notes"], email_to: ["me@example.com"], mail: ["mail"], upload: ["nas:/photos"] };
    const { task_id } = await api("schedules/save", { title: "Post", prompt: "Sort it", every_minutes: 600, allow });
    const before = (await stored()).allow;
    await page.getByText("Post").click();
    await inspectBoth(page, "task-grants");
    await tap(page, "Edit");
    await field(page, "Mail").check();
    expect(await field(page, "Mail account").inputValue()).toBe("mail");
    await inspectBoth(page, "task-mail");
    await field(page, "A time").check();
    await field(page, "Addresses it may send mail to").fill("me@example.com, you@example.com");
    await field(page, "mail").uncheck();
    await inspectBoth(page, "task-grants-form");
    await tap(page, "Save");
    await see(page, /newly do this without asking:\s+• Send mail to you@example.com/);
    await see(page, /ask for this again:\s+• Move and flag mail in mail/);
    await inspectBoth(page, "task-confirm");
    await tap(page, "Cancel");
    expect((await stored()).allow).toEqual(before);
    await tap(page, "Save");
    await tap(page, "Agree");
    await page.getByRole("heading", { name: "Post" }).waitFor();
    const now = { ...before, mail: undefined, email_to: ["me@example.com", "you@example.com"] };
    expect((await stored()).allow).toEqual(now);

    await see(page, "you@example.com");
    await tap(page, "Edit");
    await api("schedules/save", { task_id, allow: { upload: ["nas:/photos"] } });
    await field(page, "Other folders it may read").fill("inbox");
    await tap(page, "Save");
    await tap(page, "Agree");
    await see(page, "changed meanwhile");
    expect((await stored()).allow).toEqual({ upload: ["nas:/photos"] });

    await tap(page, "Close");
    await see(page, "nas:/photos");
    await page.getByText("you@example.com").waitFor({ state: "detached" });
    await tap(page, "Edit");
    await field(page, "A page").check();
    await field(page, "Page to watch").fill("http://");
    await tap(page, "Save");
    await blames(page, "Page to watch", /URL/);
    await field(page, "Page to watch").fill(model.url);
    await tap(page, "Save");
    await see(page, `When ${model.url} changes`);
  });

  test("that a saved task will not run is said in the owner's language", async () => {
    const { page, device } = await start();
    // The service cannot open its log.
    fs.mkdirSync(`${device.data}/service.log`);
    await tap(page, "New schedule");
    await field(page, "Name").fill("Log");
    await field(page, "A saved script").check();
    await speak(page, "zh-CN");
    await tap(page, "保存");
    await see(page, "已保存，但任务暂时不会运行");
  });

  test("a task whose tools are off is not done, and it follows what becomes of its model", async () => {
    const { page, api, model, stored } = await start();
    await api("models/add", { provider: "flat", model: "scripted", api: "openai-chat", baseUrl: model.url });
    const task = { title: "Diary", prompt: "Write it", every_minutes: 600, allow: { write: ["log"] } };
    await api("schedules/save", task);
    await api("tools/set", { name: "write_file", enabled: false });
    await page.getByText("Diary").click();
    await tap(page, "Edit");
    await field(page, "Model (optional)").fill("Flat ");
    await tap(page, "Save");
    await see(page, /^flat$/);
    await tap(page, "Edit");
    await api("models/edit", { name: "flat", newName: "home" });
    await tap(page, "Save");
    await page.getByRole("heading", { name: "Diary" }).waitFor();
    expect((await stored()).model).toBe("home");
    await tap(page, "Run now");
    await see(page, "Did not finish");
    await see(page, "It needs “Write file”, which is switched off.");
    await inspectBoth(page, "task-tools-off");

    await goTo(page, "settings/models");
    await page.getByRole("button", { name: "Remove home" }).waitFor();
    await speak(page, "zh-CN");
    await tap(page, "移除 home");
    await see(page, "将被暂停：Diary");
    await inspect(page, "confirm-remove-zh");
    await tap(page, "移除");
    await eventually(async () => expect((await stored()).enabled).toBe(false));
  });
});
