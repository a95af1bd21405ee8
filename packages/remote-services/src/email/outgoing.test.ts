import fs from "node:fs";
import path from "node:path";
import PostalMime from "postal-mime";
import { describe, expect, it } from "vitest";
import { freePort } from "../../../../test/serve.ts";
import { dovecot, mailGate, startSmtp, useDovecot } from "../../test/mail-servers.ts";

const note = { to: "bo@example.org", subject: "Hi", text_body: "Hello" };

describe.skipIf(!dovecot)("writing mail", () => {
  const { mailbox } = useDovecot();

  async function setUp({ smtp: options, messages, ...gate }: any = {}) {
    const [box, smtp] = await Promise.all([mailbox(messages), startSmtp(options)]);
    return { ...box, smtp, ...mailGate({ ...box.account, smtp: smtp.url }, gate) };
  }

  it("shows everything, sends just that, and names the blind recipients only in the Sent copy", async () => {
    const bytes = Buffer.from([0, 255, 10, 13]);
    const { call, asked, smtp, address, other, stored } = await setUp({ files: { "docs/报告.txt": bytes } });
    await other.mailboxCreate("Ausgang");
    const text = `第一行\n.\n${"long ".repeat(2000)}end`;
    const result = await call("send_email", {
      to: '"Lee, Bo" <bo@example.org>，cy@bücher.example',
      cc: ["di@example.org"],
      bcc: "hidden@example.org",
      subject: "二月 report",
      text_body: text,
      html_body: "<p hidden>x</p>",
      attachments: ["docs/报告.txt"],
    });
    expect(asked).toMatchObject([{ risk: "destructive", grants: [] }]);
    expect(asked[0]?.preview?.text).toBe(
      `From: ${address}\nTo: "Lee, Bo" <bo@example.org>, cy@xn--bcher-kva.example\nCc: di@example.org\nBcc: hidden@example.org\n` +
        `Subject: 二月 report\nAttachment: docs/报告.txt (4 B)\n\n${text}\n\nHTML version:\n<p hidden>x</p>`,
    );
    const [{ raw, ...envelope }] = smtp.received as [any];
    expect(envelope).toEqual({
      from: address,
      to: ["bo@example.org", "cy@bücher.example", "di@example.org", "hidden@example.org"],
    });
    expect(raw.toString()).not.toContain("hidden@");
    const mail = await PostalMime.parse(raw);
    expect([mail.subject, mail.text?.trim(), mail.messageId]).toEqual(["二月 report", text, result.content.message_id]);
    expect([mail.attachments[0]?.filename, Buffer.from(mail.attachments[0]?.content as ArrayBuffer)]).toEqual([
      "报告.txt",
      bytes,
    ]);
    expect(await stored("Ausgang")).toEqual([
      { source: expect.stringContaining("Bcc: hidden@example.org"), flags: ["\\Seen"] },
    ]);
  });

  it("makes no second Sent copy where the provider files one", async () => {
    const box = await setUp({ smtp: { onMessage: (raw: Buffer): unknown => box.other.append("已发送", raw) } });
    await box.other.mailboxCreate("已发送");
    await box.call("send_email", note);
    expect(await box.stored("已发送")).toHaveLength(1);
  });

  it("threads a reply, and marks the message as answered", async () => {
    const original =
      "From: bo@example.org\r\nSubject: Lunch\r\nMessage-ID: <c@x>\r\nReferences: <a@x>\r\n <b@x>\r\n\r\nNoon?\r\n";
    const { call, smtp, asked, stored } = await setUp({ messages: [original] });
    expect((await call("send_email", { ...note, reply_uid: 2 })).error_code).toBe("not_found");
    await call("send_email", { ...note, subject: "Re: Lunch", reply_uid: 1 });
    expect(asked[0]?.preview?.text).toContain('In reply to: "Lunch" from bo@example.org');
    expect(await PostalMime.parse(smtp.received[0]!.raw)).toMatchObject({
      inReplyTo: "<c@x>",
      references: "<a@x> <b@x> <c@x>",
    });
    expect((await stored("INBOX"))[0]?.flags).toEqual(["\\Answered"]);
  });

  it("saves a draft, making the folder if need be, and sends nothing", async () => {
    const { call, smtp, asked, stored } = await setUp();
    expect((await call("save_email_draft", { ...note, to: [], bcc: "x@example.org" })).content).toMatchObject({
      folder: "Drafts",
      uid: 1,
    });
    expect(await stored("Drafts")).toEqual([
      { source: expect.stringContaining("Bcc: x@example.org"), flags: ["\\Draft", "\\Seen"] },
    ]);
    expect([asked[0]?.risk, smtp.logins]).toEqual(["changes", []]);
  });

  it("refuses before asking what could not be sent as shown", async () => {
    const { call, asked, smtp } = await setUp({ files: { big: Buffer.alloc(11 << 20) } });
    const cases = [
      [{ subject: "Hi\r\nBcc: spy@example.org" }, "bad_arguments"],
      [{ cc: ["a@example.org\nBcc: spy@example.org"] }, "bad_arguments"],
      [{ subject: "=?utf-8?Q?other=0D=0Atext?=" }, "bad_arguments"],
      [{ to: "" }, "bad_arguments"],
      [{ attachments: ["../secret"] }, "invalid_path"],
      [{ attachments: ["missing"] }, "not_found"],
      [{ attachments: ["big", "big"] }, "too_large"],
    ] as const;
    for (const [args, code] of cases) expect((await call("send_email", { ...note, ...args })).error_code).toBe(code);
    expect([asked, smtp.logins]).toEqual([[], []]);
  });

  it("does not let a file's name spell a header", async () => {
    const name = "a\r\nBcc: spy@example.org.txt";
    const { call, smtp, asked } = await setUp({ files: { [name]: "x" } });
    await call("send_email", { ...note, attachments: [name] });
    expect(smtp.received[0]?.raw.toString()).not.toMatch(/^Bcc/m);
    expect(asked[0]?.preview?.text).not.toMatch(/^Bcc/m);
  });

  it("sends nothing if an attachment changed after it was shown", async () => {
    const { call, smtp, workspace } = await setUp({ files: { "a.txt": "one" } });
    const approve = () => fs.promises.writeFile(path.join(workspace, "a.txt"), "another").then(() => true);
    expect((await call("send_email", { ...note, attachments: ["a.txt"] }, { approve })).error_code).toBe("conflict");
    expect(smtp.received).toEqual([]);
  });

  it("says which recipients were refused, and fails only if all were", async () => {
    const { call, smtp } = await setUp();
    expect((await call("send_email", { ...note, cc: "nobody@example.org" })).content).toMatchObject({
      accepted: ["bo@example.org"],
      refused: [{ address: "nobody@example.org", reason: "550 No such user" }],
    });
    expect((await call("send_email", { ...note, to: "nobody@example.org" })).error).toMatch(
      /not sent.*550 No such user/,
    );
    expect(smtp.received).toHaveLength(1);
  });

  const never = () => new Promise(() => {});
  const hangUp = (_: Buffer, server: any) => server.connections.forEach(({ _socket }: any) => void _socket.destroy());

  it.each([
    ["hangs up", hangUp, undefined, "outcome_unknown"],
    ["falls silent", never, 1000, "outcome_unknown"],
    ["refuses it", () => new Error("Looks like spam"), undefined, "failed"],
  ])("sends once when the server takes the message and then %s", async (_, onMessage, timeoutMs, code) => {
    const { call, smtp, other } = await setUp({ smtp: { onMessage }, timeoutMs });
    expect((await call("send_email", note)).error_code).toBe(code);
    expect(smtp.received).toHaveLength(1);
    expect((await other.list()).map(({ path }) => path)).toEqual(["INBOX"]);
  });

  it("does not call it cancelled once the message has gone out", async () => {
    const stop = new AbortController();
    const onMessage = () => {
      stop.abort();
      return never();
    };
    const { call } = await setUp({ smtp: { onMessage } });
    expect((await call("send_email", note, { signal: stop.signal })).error_code).toBe("outcome_unknown");
  });

  it("is still a success when only the Sent copy fails", async () => {
    const { url: smtp } = await startSmtp();
    const { call } = mailGate({
      id: "mail",
      url: `imap://me@127.0.0.1:${await freePort()}?from=me+x@example.com`,
      smtp,
    });
    expect(await call("send_email", note)).toMatchObject({
      ok: true,
      content: { status: "sent", warning: expect.stringContaining("no copy") },
    });
  });
});
