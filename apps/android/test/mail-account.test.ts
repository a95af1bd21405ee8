import { describe, expect, test } from "vitest";
import { dovecot, MAIL_PASSWORD, startSmtp, useDovecot } from "../../../packages/remote-services/test/mail-servers.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { blames, eventually, field, goTo, sharedBrowser, tap } from "./app.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing || !dovecot)("a mail account", { timeout: 120_000 }, () => {
  const { ports } = useDovecot();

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
});
