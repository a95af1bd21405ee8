import { describe, expect, onTestFinished, test } from "vitest";
import { relayed } from "../../../packages/remote-services/test/imap-relay.ts";
import { dovecot, MAIL_PASSWORD, useDovecot } from "../../../packages/remote-services/test/mail-servers.ts";
import { scriptedModel } from "../../../test/scripted-model.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { see, send, serveOn, sharedBrowser, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing || !dovecot)("mail in a chat", { timeout: 240_000 }, () => {
  const { mailbox } = useDovecot();

  test("a move is summed up by sender, and its undo shows its progress and is in part when a message is gone", async () => {
    const uids = Array.from({ length: 15 }, (_, at) => at + 1);
    const { other, stored, ...box } = await mailbox(
      uids.map((uid) => `From: news@shop${uid % 2}.example\r\nSubject: Offer ${uid}\r\n\r\nRope\r\n`),
    );
    const { relay, account } = await relayed(box.account);
    // A saved script asks no model, but the chat opens only once there is one.
    const model = await scriptedModel([]);
    onTestFinished(model.close);
    const device = phone({}, model.env);
    const { url, api } = await serveOn(device, await freePort(), account);
    const code = `await tools.write_file({ path: "log.txt", content: "Filed" });
      await tools.move_emails({ account_id: "mail", uids: [${uids}], to: "archive" });`;
    await api("changes/save-script", { name: "tidy", code });
    await api("accounts/add", { ...account, password: MAIL_PASSWORD, trusted: [] });
    const page = await open(url);
    await send(page, "/tidy");
    await see(page, "8 from news@shop1.example");
    await inspectBoth(page, "mail-move");
    await tap(page, "Approve");
    await page.getByRole("button", { name: "Undo" }).waitFor();
    await other.mailboxOpen("Archive");
    await other.messageDelete("3");
    await tap(page, "Undo");
    await see(page, "Move 15 messages to INBOX");
    await inspectBoth(page, "mail-undo");
    const slow = Promise.withResolvers<void>();
    relay.before = (command) => command.startsWith("UID MOVE") && slow.promise;
    await tap(page, "Undo 2 of 2");
    await page.getByRole("dialog").getByText("0 / 14").waitFor();
    await inspectBoth(page, "mail-undoing");
    slow.resolve();
    await see(page, "Undone in part");
    await page.getByText("Not found: moved or deleted since").click();
    await see(page, '"Offer 3" from');
    await inspectBoth(page, "mail-undone");
    expect(await stored("INBOX")).toHaveLength(14);
  });
});
