import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PASSWORD, rclone, startRclone } from "../../../packages/remote-services/test/file-servers.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { goTo, see, serveOn, sharedBrowser, startApp, tap } from "./app.ts";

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
    await page.getByText("SSH", { exact: true }).click();
    await page.getByLabel("A short name").fill("nas");
    await page.getByLabel("Address").fill(sftp.url);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await tap(page, "Log in and save");
    await see(page, fingerprint);
    await tap(page, "Cancel");
    await see(page, "was not trusted");
    expect(await api("accounts/list")).toEqual([]);

    await tap(page, "Log in and save");
    await tap(page, "Trust");
    await tap(page, "Test");
    await see(page, "It works.");
    const listing = await device.tool("file_transfer_list", { server_id: "nas", path: "." });
    expect(JSON.stringify(listing.content)).toContain("hello.txt");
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
