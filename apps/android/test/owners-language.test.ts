// What asks or warns outside the approval sheet is in the owner's language too.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../packages/remote-services/test/file-servers.ts";
import { scratch } from "../../../test/scratch.ts";
import { scriptedModel } from "../../../test/scripted-model.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { see, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspect } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const PATIENT = { timeout: 60_000, interval: 200 };

describe.skipIf(missing)("in the owner's language", { timeout: 240_000 }, () => {
  test.skipIf(!rclone)("an account that is added by chat asks for its password and its trust in Chinese", async () => {
    const sftp = await startRclone("sftp");
    onTestFinished(sftp.stop);
    const model = await scriptedModel([
      [["manage_settings", { action: "add_account", name: "nas", source: sftp.url }]],
      "好了。",
    ]);
    const portFile = path.join(scratch({ port: new URL(sftp.url).port }), "port");
    const device = phone({}, { ...model.env, STAND_IN_PORT_FILE: portFile });
    const { url, api } = await serveOn(device, await freePort(), model);
    const page = await open(url, { locale: "zh-CN" });
    await page.getByRole("textbox").fill("添加");
    await tap(page, "发送");
    await page.getByRole("dialog").getByRole("checkbox").check();
    await page.getByRole("dialog").getByRole("button", { name: /批准/ }).click();
    await page.locator(".question").getByText("的密码").waitFor();
    await inspect(page, "chinese-password");
    await page.locator("[name=answer]").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await see(page, /不认识 127\.0\.0\.1.* 的主机密钥/);
    await inspect(page, "chinese-trust");
    // An option may be typed as it is shown.
    await page.getByRole("textbox").fill("信任");
    await tap(page, "发送");
    await see(page, "好了。");
    expect(await api("accounts/list")).toMatchObject([{ id: "nas" }]);
  });

  test("the service's notifications follow the page that was last opened, with the app closed", async () => {
    const bin = scratch();
    const log = path.join(bin, "termux-notification.log");
    fs.writeFileSync(path.join(bin, "termux-notification"), `#!/bin/sh\nprintf '%s\\n' "$*" >> "$0.log"\n`, {
      mode: 0o755,
    });
    const write = [["write_file", { path: "rent.txt", content: "due" }]] as [string, unknown][];
    const { url, device, server, port, model } = await startApp([write], {}, { PATH: `${bin}:${process.env.PATH}` });
    onTestFinished(async () => void (await device.lyra(["service", "stop"])));
    const shown = (pattern: RegExp) => vi.waitFor(() => expect(fs.readFileSync(log, "utf8")).toMatch(pattern), PATIENT);
    async function openIn(locale: string) {
      const page = await open("about:blank", { locale });
      await Promise.all([page.waitForResponse("**/api/language/set"), page.goto(url)]);
      await page.close();
    }
    await openIn("zh-CN");
    server.child.kill("SIGKILL");
    const task = () => ({ action: "create", title: "Rent", prompt: "remind me", run_at: Date.now() + 3000 });
    await vi.waitUntil(async () => (await device.tool("manage_scheduled_tasks", task())).ok, PATIENT);
    await shown(/--title Rent 需要你批准 --content \p{sc=Han}+ rent\.txt.* --button1 拒绝/u);

    const { api } = await serveOn(device, port, model);
    await openIn("en-GB");
    const { id } = JSON.parse((await device.lyra(["approvals", "--json"])).stdout);
    await api("approvals/answer", { id, approved: true });
    await shown(/--title Rent: finished/);
  });
});
