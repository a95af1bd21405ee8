import { expect, test } from "vitest";
import { goTo, see, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect } from "./inspect.ts";

const { missing, open } = sharedBrowser();

test.skipIf(missing)("cards, tools, the doctor and a form's error are in Chinese", { timeout: 240_000 }, async () => {
  const changes = [{ action: "move", from: "Photos", glob: "*", to: "Photos/{ext}/" }];
  const photos = Array.from({ length: 20 }, (_, index) => [`Photos/${index}.${index % 4 ? "jpg" : "mp4"}`, ""]);
  const { url, api } = await startApp(
    [
      [["change_files", { changes }]],
      [["delete_file_or_folder", { path: "the workspace" }]],
      [["run_command", { command: "rm -rf Photos" }]],
      "Done.",
    ],
    { ...Object.fromEntries(photos), "the workspace": "" },
  );
  const page = await open(url, { locale: "zh-CN" });
  await page.getByRole("textbox").fill("整理");
  await tap(page, "发送");
  await see(page, "移动 20 个文件，位于 Photos");
  await see(page, "15 个到 Photos/jpg/");
  await inspect(page, "chinese-totals");
  await tap(page, "批准");
  // The file's name is also a phrase.
  await see(page, "删除文件 the workspace（0 B）");
  await tap(page, "批准");
  await see(page, "`rm -rf Photos` 会删除大量文件");
  await see(page, "它能改动的一切都可以撤销。");
  await inspect(page, "chinese-command");
  await tap(page, "拒绝");
  await see(page, "Done.");
  await see(page, "已移动：20");
  expect(JSON.stringify(await api("audit/search"))).toContain("Move 20 files in Photos");
  await tap(page, "撤销");
  await see(page, "撤销：删除文件 the workspace（0 B）");
  await tap(page, "批准");

  await goTo(page, "tools");
  await see(page, "没有 SSH 账号。可在“设置 > 账号”中添加。");
  await page.getByText("工作区文件").click();
  await see(page, "在文件末尾追加内容。");
  await inspect(page, "chinese-tools");

  await goTo(page, "settings/doctor");
  await page.getByText("数据文件夹").waitFor({ timeout: 120_000 });
  await inspect(page, "chinese-doctor");
  for (const row of await page.locator(".page li small").allTextContents())
    if (!row.startsWith("/")) expect.soft(row).toMatch(/\p{Script=Han}/u);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "复制不含个人信息的报告" }).click();
  await see(page, "已复制");
  expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(/^ok Settings: <data>\/config\.json/m);

  await goTo(page, "settings/accounts");
  await page.getByRole("button", { name: /^添加/ }).first().click();
  await page.locator("[name=id]").fill("nas");
  await page.locator("[name=url]").fill("nonsense");
  await page.locator("[name=password]").fill("a password");
  await page.locator("[name=password]").press("Enter");
  await see(page, "这既不是网址");
  await inspect(page, "chinese-form");
});

test.skipIf(missing)("a script's cards are in Chinese, with the code on demand", async () => {
  const code =
    'for (const n of [1, 2]) await tools.write_file({ path: n + ".txt", content: "hi" });\nawait tools.save_memory({ content: "Likes tea" });';
  const { url, device } = await startApp([
    [["run_script", { code }]],
    [["run_script", { code: "\nnull.x;" }]],
    "Done.",
  ]);
  const page = await open(url, { locale: "zh-CN" });
  await page.getByRole("textbox").fill("整理");
  await tap(page, "发送");
  await see(page, "新建 2 个文件；保存记忆“Likes tea”");
  expect(await page.getByRole("dialog").textContent()).not.toContain("tools.");
  await inspect(page, "chinese-script");
  await page.getByRole("dialog").getByText("脚本的代码").click();
  await see(page, "tools.save_memory");
  await tap(page, "批准");
  await see(page, "脚本在第 2 行出错");
  await inspect(page, "chinese-script-done");
  expect(device.text("2.txt")).toBe("hi");
});
