// Visits every screen in both themes. Set SCREENSHOTS to a folder to keep a picture of each.
import fs from "node:fs";
import path from "node:path";
import { describe, onTestFinished, test } from "vitest";
import type { Reply } from "../../../test/scripted-model.ts";
import { goTo, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect, SCREENSHOTS } from "./inspect.ts";

const { missing, open } = sharedBrowser();

const PLAN = "Kyoto, 3 days\n\nSaturday\n09:00 Fushimi Inari\n13:00 Nishiki Market\n16:00 Gion walk\n";
const FILES = {
  "trips/kyoto.md": PLAN,
  "photos/lyra.png": fs.readFileSync(path.join(import.meta.dirname, "../web/public/icon.png")),
  "budget.csv": "item,yen\ntrain,13320\n",
};
const todo = (...texts: string[]) =>
  texts.map((text, id) => ({ id: `${id}`, text, status: id ? "pending" : "running" }));
const REPLIES: Reply[] = [
  [["read_file", { path: "trips/kyoto.md" }]],
  [
    [
      "edit_file",
      {
        path: "trips/kyoto.md",
        old_content: "09:00 Fushimi Inari",
        new_content: "07:00 Fushimi Inari, at dawn\n10:30 Tea in Uji",
      },
    ],
  ],
  "Saturday now starts at **07:00**, while the gates are quiet.\n\n- Tea in Uji fits in at 10:30\n- The afternoon stays as it was\n\nShall I find a hotel near the first train?",
  [
    ["set_todo_list", { items: todo("Pick a hotel", "Clear out old drafts") }],
    ["ask_user", { question: "Where would you like to stay?", options: ["Near the station", "In Gion"] }],
  ],
  [["run_command", { command: "rm -r drafts" }]],
  "## Costs\n\n| Item | Yen |\n| --- | --: |\n| Train | 13,320 |\n\n> Book `early`.\n\n```sh\nwc -l budget.csv\n```",
];

describe.skipIf(missing)("every screen is accessible, and fits 360 px", { timeout: 300_000 }, () => {
  test("the chat", async () => {
    const { url, api, model } = await startApp(REPLIES, FILES, { LYRA_MODEL: "qwen-plus" });
    const page = await open(url, { deviceScaleFactor: SCREENSHOTS ? 2 : 1 });
    await see(page, "qwen-plus");
    await inspect(page, "new-chat");
    await send(page, "Kyoto without the crowds");
    await page.getByRole("button", { name: "Approve" }).click({ trial: true });
    await inspect(page, "approval");
    await tap(page, "Approve");
    await see(page, "tokens in");
    await see(page, "Undo");
    await inspect(page, "chat");
    await send(page, "Now the hotel");
    await see(page, "Where would you like to stay?");
    await inspect(page, "question");
    await tap(page, "In Gion");
    await page.getByRole("checkbox").check();
    await inspect(page, "destructive");
    await tap(page, "Approve");
    await see(page, "Costs");
    await page.getByText("Ran a command").click();
    await page.locator(".todo summary").click();
    await inspect(page, "markdown");
    await api("models/add", { provider: "qwen", model: "qwen-plus", api: "openai-chat", baseUrl: model.url });
    for (const address of ["conversations", "activity", "settings/models"]) {
      await goTo(page, address);
      await see(page, /Kyoto|kyoto|In use/);
      await inspect(page, address.replace("/", "-"));
    }
  });

  test("the others, in Chinese", async () => {
    const { url, device, api } = await startApp([], FILES, { LYRA_MODEL: "", LYRA_BASE_URL: "", LYRA_API: "" });
    onTestFinished(async () => void (await device.lyra(["service", "stop"])));
    await device.tool("run_command", { command: "echo built", background: true });
    await device.tool("manage_scheduled_tasks", {
      action: "create",
      title: "交房租",
      prompt: "提醒我",
      schedule_type: "once",
      run_at: "2099-01-01 09:00",
    });
    await api("memories/save", { content: "我习惯用公制单位" });
    const page = await open(url, { locale: "zh-CN", deviceScaleFactor: SCREENSHOTS ? 2 : 1 });
    await see(page, "欢迎使用 Lyra");
    await inspect(page, "first-run");
    const settings = [
      "",
      "/accounts",
      "/mcp",
      "/memories",
      "/skills",
      "/blocklist",
      "/sign-ins",
      "/backup/restore",
      "/doctor",
    ];
    const addresses = [
      "files",
      "files/trips/kyoto.md",
      "files/photos/lyra.png",
      "tools",
      "tools/rules",
      "activity/jobs",
      "activity/schedules",
    ];
    for (const address of [...addresses, ...settings.map((name) => `settings${name}`)]) {
      await goTo(page, address);
      // The doctor starts programs and a browser, which takes longer than any other screen may.
      if (address.endsWith("doctor")) await page.getByText("数据文件夹").waitFor({ timeout: 120_000 });
      await inspect(page, address.replaceAll("/", "-"));
    }
    await goTo(page, "settings/accounts");
    await tap(page, "添加账号");
    await inspect(page, "new-account");
  });
});
