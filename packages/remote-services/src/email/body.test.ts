import { describe, expect, it } from "vitest";
import { dovecot, mailGate, useDovecot } from "../../test/mail-servers.ts";

const GBK = "\xb5\xe7\xb7\xd1\xd5\xcb\xb5\xa5";
const part = (type: string, body: string) =>
  `--b\r\nContent-Type: text/${type}\r\nContent-Transfer-Encoding: 8bit\r\n\r\n${body}\r\n`;
const message = (headers: string, kind: string, ...parts: string[]) =>
  Buffer.from(
    `${headers}\r\nMIME-Version: 1.0\r\nContent-Type: multipart/${kind}; boundary=b\r\n\r\n${parts.join("")}--b--\r\n`,
    "latin1",
  );
const HTML = part("html", "<p>The ferry leaves from <b>pier 7</b> at 08:15, so bring your ticket.</p>");

describe.skipIf(!dovecot)("the text of a message", () => {
  const { mailbox } = useDovecot();

  async function read(raw: Buffer) {
    const { account, other } = await mailbox();
    await other.append("INBOX", raw);
    const { call } = mailGate(account);
    return {
      ...(await call("read_email", { uid: 1 })).content,
      listed: (await call("list_emails")).content.messages[0],
    };
  }

  it.each([
    ["View this message in your browser: https://example.org/the/ferry/leaves/from/pier", /pier 7/],
    ["Bitte HTML aktivieren.", /pier 7/],
    ["The ferry leaves from *pier 7* at 08:15, so bring your ticket.", /\*pier 7\*/],
  ])("is the HTML only where the plain part stands in for it: %s", async (plain, text) => {
    expect((await read(message("Subject: a", "alternative", part("plain", plain), HTML))).text).toMatch(text);
  });

  it("takes the charset of another part, in headers and in a part that names none", async () => {
    const headers = `From: ${GBK} <a@example.org>\r\nSubject: ${GBK}`;
    const named = { subject: "电费账单", from: '"电费账单" <a@example.org>' };
    expect(await read(message(headers, "mixed", part("plain", GBK), part("plain; charset=gb2312", GBK)))).toMatchObject(
      {
        ...named,
        text: "电费账单\n\n电费账单",
        listed: named,
      },
    );
  });

  it("takes that of an encoded word, leaves UTF-8 alone, and otherwise does not guess", async () => {
    const subject = "Subject: =?koi8-r?B?8NLJ18XU?=";
    expect((await read(message(subject, "mixed", part("plain", "\xcd\xc9\xd2")))).text).toBe("мир");
    expect((await read(message(subject, "mixed", part("plain", "caf\xc3\xa9")))).text).toBe("café");
    expect((await read(message("Subject: a", "mixed", part("plain", GBK)))).note).toMatch(
      /does not name their charset/,
    );
  });
});
