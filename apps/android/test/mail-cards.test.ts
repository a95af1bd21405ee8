import { describe, expect, test } from "vitest";
import { dovecot, MAIL_PASSWORD, useDovecot } from "../../../packages/remote-services/test/mail-servers.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { eventually, goTo, see, serveOn, sharedBrowser, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const code = `const { messages } = await tools.list_emails({ account_id: "mail" });
await tools.move_emails({ account_id: "mail", uids: messages.map(({ uid }) => uid), to: "Filed" });
await tools.write_file({ path: "filed.txt", content: messages.map(({ subject }) => subject).join("\\n") });`;

describe.skipIf(missing || !dovecot)("a card with mail on it", { timeout: 300_000 }, () => {
  const { mailbox, ports } = useDovecot();

  test("the mail goes back alone, and the file that stays is not shown as undone", async () => {
    const box = await mailbox(["May", "June"].map((month) => `From: shop@example.org\r\nSubject: ${month}\r\n\r\nSum`));
    const device = phone();
    await device.tool("manage_scripts", { action: "save", name: "file", code });
    // A saved script needs no model, so the mail server is the one thing that the app may reach.
    const { url, api } = await serveOn(device, await freePort(), { url: `imap://127.0.0.1:${ports.plain}` });
    const account = { ...box.account, password: MAIL_PASSWORD, trusted: [] };
    expect(await api("accounts/add", account)).not.toHaveProperty("error");
    const page = await open(url);
    await goTo(page, "scripts/file");
    await tap(page, "Run");
    await page.getByRole("dialog").getByText("shop@example.org").first().waitFor();
    await inspectBoth(page, "mail-request");
    await tap(page, "Approve");
    await see(page, /^file: Moved 2 messages .*; Created filed\.txt/);
    expect(await box.stored("INBOX")).toEqual([]);

    await tap(page, "Undo");
    await page.getByRole("checkbox", { name: "filed.txt" }).uncheck();
    await inspectBoth(page, "mail-undo");
    await tap(page, "Undo 1 of 2");
    const badges = () => page.locator(".call .badge").allTextContents();
    await eventually(async () => expect(await badges()).toEqual(["Undone in part", "Not undone"]));
    expect([(await box.stored("INBOX")).length, device.has("filed.txt")]).toEqual([2, true]);
    await inspectBoth(page, "mail-undone");
  });
});
