import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../packages/remote-services/test/file-servers.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { blames, closeSheet, field, goTo, see, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing)("settings", { timeout: 120_000 }, () => {
  test.skipIf(!rclone)("an account is saved only once its server's host key is trusted", async () => {
    const sftp = await startRclone("sftp");
    onTestFinished(sftp.stop);
    fs.writeFileSync(path.join(sftp.folder, "hello.txt"), "hi");
    const hostKey = path.join(sftp.folder, "../host.pub");
    const [, fingerprint = ""] = execFileSync("ssh-keygen", ["-lf", hostKey], { encoding: "utf8" }).split(" ");
    const device = phone();
    const { url, api } = await serveOn(device, await freePort(), sftp);
    const page = await open(url);

    await goTo(page, "settings/accounts");
    await tap(page, "Add an account");
    await field(page, "Password").fill("the mail password");
    await closeSheet(page);
    await tap(page, "Add an account");
    await page.getByText("SSH", { exact: true }).click();
    expect(await field(page, "Password").inputValue()).toBe("");
    await page.getByLabel("A short name").fill("nas");
    await page.getByLabel("Address").fill(sftp.url);
    await field(page, "Private key (optional)").fill(fs.readFileSync(hostKey, "utf8"));
    await tap(page, "Log in and save");
    await blames(page, "Private key (optional)", /public key/);
    await field(page, "Private key (optional)").fill("");
    await field(page, "Password").fill("wrong");
    await tap(page, "Log in and save");
    await see(page, fingerprint);
    await tap(page, "Cancel");
    await see(page, "was not trusted");
    expect(await api("accounts/list")).toEqual([]);

    await tap(page, "Log in and save");
    await tap(page, "Trust");
    await blames(page, "Password", /is wrong/);
    await field(page, "Password").fill(PASSWORD);
    await tap(page, "Log in and save");
    await tap(page, "Test");
    await see(page, "It works.");
    const listing = await device.tool("file_transfer_list", { server_id: "nas", path: "." });
    expect(JSON.stringify(listing.content)).toContain("hello.txt");
  });

  test("a site is one row with its subdomains, however it was blocked", async () => {
    const { url, device, api } = await startApp();
    await device.tool("manage_settings", { action: "block_site", name: "ads.test" });
    const page = await open(url);
    await goTo(page, "settings/blocklist");
    await tap(page, "Block a site");
    await field(page, "Site").fill("shop.test *.cdn.test");
    await tap(page, "Add");
    await see(page, "Only its subdomains");
    expect(await page.locator(".row").count()).toBe(3);
    await inspectBoth(page, "blocklist");
    expect((await device.lyra(["blocklist"])).stdout).toContain("*.shop.test");
    await tap(page, "Remove ads.test");
    await tap(page, "Remove");
    await page.getByText("ads.test").first().waitFor({ state: "detached" });
    expect(await api("blocklist/list")).toMatchObject([{ site: "shop.test" }, { site: "cdn.test" }]);
  });

  test("a long memory and large text leave the controls whole and in view", async () => {
    const { url, api } = await startApp();
    await api("memories/save", { content: "Keeps bees on the roof. ".repeat(80) });
    const page = await open(url);
    await goTo(page, "settings/memories");
    await see(page, "Keeps bees");
    await inspectBoth(page, "memory-long");
    await page.getByRole("button", { name: /^Remove Keeps/ }).click();
    const { y, height } = (await page.getByRole("button", { name: "Remove", exact: true }).boundingBox())!;
    expect(y + height).toBeLessThanOrEqual(740);
    await inspectBoth(page, "memory-remove");
    await tap(page, "Cancel");

    await goTo(page, "activity/schedules");
    await page.evaluate(`document.documentElement.style.fontSize = "150%"`);
    await see(page, "New schedule");
    const lines = `[...document.querySelectorAll("nav.segments a")].map((link) => {
      const range = new Range();
      range.selectNodeContents(link);
      return range.getClientRects().length;
    })`;
    expect(await page.evaluate(lines)).toEqual([1, 1, 1, 1, 1]);
    await inspectBoth(page, "activity-large");
  });

  test("a zip that is no skill is named as it was picked", async () => {
    const page = await open((await startApp()).url);
    await goTo(page, "settings/skills");
    await tap(page, "Add a skill");
    const buffer = Buffer.from("PK\x05\x06".padEnd(22, "\0"));
    await page.getByLabel("A zip with").setInputFiles({ name: "empty.zip", mimeType: "application/zip", buffer });
    await tap(page, "Add");
    await see(page, /^empty\.zip holds no SKILL\.md/);
  });
});
