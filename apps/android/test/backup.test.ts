import { randomBytes } from "node:crypto";
import fs from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../packages/remote-services/test/file-servers.ts";
import { backupOfChats } from "../../../packages/runtime/test/chat-backups.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { eventually, goTo, see, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth, speak } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const fill = (page: Page, label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);

async function openAt(url: string, address?: string) {
  const page = await open(url);
  page.setDefaultTimeout(120_000);
  await page.getByRole("navigation").first().waitFor();
  if (address) await goTo(page, address);
  return page;
}

async function approve(page: Page) {
  await page.getByLabel("I have read this").check();
  await tap(page, "Approve");
  await see(page, "Restored.");
}

describe.skipIf(missing)("backups in the app", { timeout: 400_000 }, () => {
  test("a large one is restored at first run, and comes back down encrypted", async () => {
    const large = { "skills/big/SKILL.md": "Big", "skills/big/photos": randomBytes(34 << 20) };
    const device = phone({ "big.zip": await backupOfChats(["a"], 4, () => "hello", large) });
    const { url, api } = await serveOn(device, await freePort(), { url: `http://127.0.0.1:${await freePort()}` });
    const page = await openAt(url);
    await see(page, "Welcome to Lyra");
    await inspectBoth(page, "backup-first-run");
    await page.getByRole("link", { name: "Restore from a backup" }).click();
    await page.getByLabel("Backup file").setInputFiles(device.at("big.zip"));
    await tap(page, "Restore");
    await approve(page);
    await inspectBoth(page, "backup-restored");
    expect(await api("skills/list")).toMatchObject([{ id: "big" }]);

    await api("skills/remove", { id: "big" });
    await page.getByRole("link", { name: "Back up" }).click();
    await see(page, "Write it down");
    await fill(page, "Passphrase", "correct horse");
    await tap(page, "Back up");
    const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Download")]);
    await inspectBoth(page, "backup-made");
    expect(fs.readFileSync(await download.path(), "latin1")).toMatch(/^age-encryption/);
    expect(await api("backup/download", { path: `${device.data}/secrets.json` })).toMatchObject({
      code: "bad_arguments",
    });

    await page.getByRole("link", { name: "Restore", exact: true }).click();
    await page.getByLabel("Backup file").setInputFiles(await download.path());
    await tap(page, "Restore");
    await see(page, "opens only with its passphrase");
    await fill(page, "Passphrase (optional)", "correct horse");
    await tap(page, "Restore");
    await approve(page);
  });

  test("a restore is told in words, outlives a reload, and names what has no key", async () => {
    const { api, device } = await startApp();
    const config = {
      model: "main",
      models: { main: { api: "anthropic", baseUrl: "https://api.anthropic.com", model: "m", reasoning: "low" } },
      tools: { web_search: false },
      dailyDollars: 2,
    };
    fs.writeFileSync(`${device.data}/config.json`, JSON.stringify(config));
    await api("mcp/add", { name: "notes", server: "KEY=k3y-of-the-notes notes-server 'My notes'" });
    const { path: file } = await api("backup/export", { encrypt: false });
    const other = await startApp();
    const page = await openAt(other.url, "settings/backup/restore");
    await page.getByLabel("Backup file").setInputFiles(file);
    await tap(page, "Restore");
    await see(page, "Add the MCP server notes: runs notes-server 'My notes'");
    expect(await page.getByRole("dialog").textContent()).not.toMatch(/[{}"]/);
    await inspectBoth(page, "restore-sheet");
    await page.reload();
    await tap(page, "Decide later");
    await see(page, "It waits for your yes.");
    await inspectBoth(page, "restore-waiting");
    await page.reload();
    await approve(page);
    await page.reload();
    await see(page, /to enter again where they are needed: the model main, the MCP server notes/);
    await inspectBoth(page, "restore-outcome");
    await goTo(page, "settings/models");
    await see(page, "Needs its key");
    await inspectBoth(page, "models-lacking");
  });

  test("automatic backup is set, fails in view, and is switched off", async () => {
    const { url, device } = await startApp();
    onTestFinished(async () => void (await device.lyra(["service", "stop"])));
    const page = await openAt(url, "activity/backup");
    await tap(page, "Set up automatic backup");
    await fill(page, "Folder", device.at("safe"));
    await inspectBoth(page, "backup-arrange");
    await page.getByLabel("Unencrypted").check();
    await fill(page, "Backups to keep", "none");
    await tap(page, "Save");
    await see(page, "from 1 to 365");
    await fill(page, "Backups to keep", "3");
    await tap(page, "Save");
    await see(page, "Last success");
    expect(fs.readdirSync(device.at("safe"))).toHaveLength(1);
    fs.rmSync(device.at("safe"), { recursive: true });
    await tap(page, "Back up now");
    await see(page, "Last try");
    await inspectBoth(page, "backup-automatic");
    await goTo(page, "settings");
    await see(page, "The last automatic backup failed.");
    await inspectBoth(page, "backup-failed");
    await goTo(page, "chat");
    await see(page, "What shall we do?");
    await see(page, "The last automatic backup failed.");
    await inspectBoth(page, "backup-failed-chat");
    await page.getByText("The last automatic backup failed.").click();
    await tap(page, "Switch off");
    await page.getByRole("dialog").getByRole("button", { name: "Switch off" }).click();
    await see(page, "Automatic backup is off.");
  });

  test.skipIf(!rclone)("one is picked from a WebDAV listing", async () => {
    const server = await startRclone("dav");
    onTestFinished(server.stop);
    const device = phone();
    const { url, api } = await serveOn(device, await freePort(), { url: server.url.replace(/^dav/, "http") });
    await device.lyra(["accounts", "add", "nas", server.url, "--password-stdin"], { input: PASSWORD });
    const { id } = await api("memories/save", { content: "Prefers metric units" });
    expect(await device.lyra(["backup", "export", "phones", "--webdav", "nas"])).toMatchObject({ code: 0 });
    await api("memories/delete", { id });
    const page = await openAt(url, "settings/backup/restore");
    await page.getByLabel("nas").check();
    await tap(page, "Pick from the server");
    await tap(page, "phones");
    await see(page, /^lyra-backup-/);
    await inspectBoth(page, "backup-listing");
    await page.getByRole("button", { name: /^lyra-backup-/ }).click();
    await tap(page, "Restore");
    await approve(page);
    await eventually(async () => expect(await api("memories/list")).toHaveLength(1));
  });

  test("a restore says that its upload was cut off, and what a stop left undone", async () => {
    const ids = Array.from({ length: 2000 }, (_, at) => `c${at}`);
    // This clock makes each turn of an import store one conversation, so that it lasts until it is stopped.
    const clock =
      "const real = performance.now.bind(performance); let skip = 0; performance.now = () => real() + (skip += 400);";
    const device = phone({ "chats.zip": await backupOfChats(ids, 1, () => "hello"), "clock.cjs": clock });
    onTestFinished(async () => void (await device.lyra(["service", "stop"])));
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(device.at("clock.cjs"))}` };
    const server = device.start(["serve", "--no-open", "--port", String(await freePort())], { env });
    await eventually(() => expect(server.output.stdout).toContain("\n"));
    const page = await openAt(server.output.stdout.trim(), "settings/backup/restore");
    async function restore() {
      await page.getByLabel("Backup file").setInputFiles(device.at("chats.zip"));
      await tap(page, "Restore");
    }

    await page.route("**/api/upload?*", () => {}, { times: 1 });
    await Promise.all([page.waitForRequest("**/api/upload?*"), restore()]);
    await page.reload();
    await see(page, "The upload was cut off");
    await inspectBoth(page, "restore-cut-off");

    await restore();
    await tap(page, "Decide later");
    await tap(page, "Stop");
    await see(page, "It was stopped, and nothing was restored.");
    await inspectBoth(page, "restore-stopped-early");

    await restore();
    await page.getByLabel("I have read this").check();
    await tap(page, "Approve");
    await expect.poll(() => fs.existsSync(`${device.data}/importing`), { timeout: 120_000 }).toBe(true);
    await tap(page, "Stop");
    await see(page, "has not stored all its conversations yet");
    await inspectBoth(page, "restore-stopped");
    await speak(page, "zh-CN");
    await see(page, "导入尚未存完所有对话");
  });
});
