import { describe, expect, onTestFinished, test } from "vitest";
import { dovecot, MAIL_PASSWORD, startSmtp, useDovecot } from "../../../packages/remote-services/test/mail-servers.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { blames, eventually, field, goTo, see, sharedBrowser, tap } from "./app.ts";
import { inspect, inspectBoth, speak } from "./inspect.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing || !dovecot)("a mail account", { timeout: 400_000 }, () => {
  const { ports, mailbox } = useDovecot();

  test("keeps its sending server when it is added again, and a server with no TLS is blamed", async () => {
    const smtp = await startSmtp();
    const device = phone();
    const address = `imap://me@127.0.0.1:${ports.plain}?tls=off`;
    const add = (...flags) =>
      device.lyra(["accounts", "add", "mail", address, "--password-stdin", ...flags], { input: MAIL_PASSWORD });
    await add("--smtp", smtp.url);
    await add();
    const sending = async () => JSON.parse((await device.lyra(["accounts", "--json"])).stdout).smtp;
    expect(await sending()).toBe(smtp.url);

    const server = device.start(["serve", "--no-open", "--port", String(await freePort())]);
    await eventually(() => expect(server.output.stdout).toContain("\n"));
    const page = await open(server.output.stdout.trim());
    await goTo(page, "settings/accounts");
    await tap(page, "Add an account");
    await field(page, "A short name").fill("mail");
    await field(page, "Address").fill(`imaps://me@127.0.0.1:${ports.plain}`);
    await field(page, "Password").fill(MAIL_PASSWORD);
    await tap(page, "Log in and save");
    await blames(page, "Address", /does not speak TLS/);
    await field(page, "Address").fill(address);
    await field(page, "Sending server (optional)").fill(smtp.url.replace("smtp:", "smtps:"));
    await tap(page, "Log in and save");
    await blames(page, "Sending server (optional)", /does not speak TLS/);
    await field(page, "Sending server (optional)").fill("");
    await tap(page, "Log in and save");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await sending()).toBe(smtp.url);
  });

  test("starts a task that is saved from the form, and every question on the way is in Chinese too", async () => {
    const { address, other } = await mailbox();
    const device = phone();
    onTestFinished(async () => void (await device.lyra(["service", "stop"])));
    const code = `await tools.write_file({ path: "log/mail.txt", content: JSON.stringify(input.new) });`;
    await device.tool("manage_scripts", { action: "save", name: "log", description: "Notes what came", code });
    const server = device.start(["serve", "--no-open", "--port", String(await freePort())]);
    await eventually(() => expect(server.output.stdout).toContain("\n"));
    const page = await open(server.output.stdout.trim());
    page.setDefaultTimeout(60_000);
    async function answerInChinese(button: string, shown: string, answer: string, name: string) {
      await speak(page, "zh-CN");
      await tap(page, button);
      await see(page, shown);
      await inspect(page, name);
      await tap(page, answer);
      await speak(page, "en-GB");
    }

    await goTo(page, "settings/accounts");
    await tap(page, "Add an account");
    await field(page, "A short name").fill("mail");
    await field(page, "Address").fill(`imaps://${address}@127.0.0.1:${ports.tls}`);
    await field(page, "Password").fill(MAIL_PASSWORD);
    await answerInChinese("登录并保存", "它的证书是自签名的。", "信任", "confirm-trust-zh");
    await page.getByRole("button", { name: "Remove mail" }).waitFor();

    await goTo(page, "activity/schedules");
    await tap(page, "New schedule");
    await field(page, "Name").fill("Bills");
    await field(page, "A saved script").check();
    await field(page, "Mail").check();
    await field(page, "Mail folder (optional)").fill("Nowhere");
    await field(page, "Only from (optional)").fill(" Shop@Example.org ");
    await field(page, "Folders it may write in").fill("log");
    await answerInChinese("保存", "• ", "同意", "confirm-grants-zh");
    await blames(page, "Mail folder (optional)", /Nowhere.*INBOX/);
    await inspectBoth(page, "task-mail-folder");
    await field(page, "Mail folder (optional)").fill("");
    await tap(page, "Save");
    await tap(page, "Agree");
    await see(page, "Watching");
    await inspectBoth(page, "task-mail-saved");
    await other.append("INBOX", "From: shop@example.org\r\nSubject: May\r\n\r\nSee the sum.\r\n");
    await expect.poll(() => device.has("log/mail.txt"), { timeout: 120_000 }).toBe(true);
  });
});
