import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import MailComposer from "nodemailer/lib/mail-composer";
import { describe, expect, it } from "vitest";
import { pdf } from "../../../documents/test/pdf.ts";
import { dovecot, mailGate, useDovecot } from "../../test/mail-servers.ts";
import { listen } from "../../test/remote-gate.ts";

const compose = (mail: object) => new MailComposer({ from: "Ann <ann@example.org>", ...mail }).compile().build();
const simple = (subject: string, body = "Hello") => `From: ann@example.org\r\nSubject: ${subject}\r\n\r\n${body}\r\n`;
const subjects = (result: any) => result.content.messages.map(({ subject }: any) => subject);

describe.skipIf(!dovecot)("reading mail from Dovecot", () => {
  const { ports, mailbox } = useDovecot();

  /** The account by way of a relay that counts what the server sends, and cuts the line past `limit`. */
  async function metered(account: { id: string; url: string }, limit = Number.POSITIVE_INFINITY) {
    const meter = { bytes: 0 };
    const { port } = await listen((client) => {
      const server = net.connect(ports.plain, "127.0.0.1").on("error", () => {});
      client
        .on("close", () => server.destroy())
        .pipe(server)
        .pipe(client);
      server.on("data", ({ length }) => {
        meter.bytes += length;
        if (meter.bytes > limit) client.destroy();
      });
    });
    return { meter, ...mailGate({ ...account, url: account.url.replace(`:${ports.plain}`, `:${port}`) }) };
  }

  it("lists accounts by address, without their secrets", async () => {
    const { account, address } = await mailbox();
    expect((await mailGate(account).gate.call("list_email_accounts")).content).toEqual({
      accounts: [{ id: "mail", address, can_send: false }],
    });
  });

  it("lists and finds folders in any script, by path, role or last part", async () => {
    const { account, other } = await mailbox();
    for (const folder of ["草稿箱", "Работа.Счета & Co", "Ausgang"]) {
      await other.mailboxCreate(folder);
      await other.append(folder, simple("x"));
    }
    const { call } = mailGate(account);
    expect((await call("list_email_folders")).content.folders).toEqual([
      { name: "INBOX", role: "inbox", messages: 0, unread: 0 },
      { name: "Ausgang", role: "sent", messages: 1, unread: 1 },
      { name: "草稿箱", role: "drafts", messages: 1, unread: 1 },
      { name: "Работа.Счета & Co", messages: 1, unread: 1 },
    ]);
    const opened = async (folder: string) => (await call("list_emails", { folder })).content.folder;
    expect(await Promise.all(["Drafts", "sent", "работа/счета & co", "Счета & Co", "inbox"].map(opened))).toEqual([
      "草稿箱",
      "Ausgang",
      "Работа.Счета & Co",
      "Работа.Счета & Co",
      "INBOX",
    ]);
    expect(await call("list_emails", { folder: "Nope" })).toMatchObject({
      error_code: "not_found",
      error: expect.stringContaining("草稿箱"),
    });
  });

  it("filters, searches in any script, and pages back", async () => {
    const { account, other } = await mailbox([
      simple("one"),
      await compose({ subject: "二月发票", text: "Счёт" }),
      simple("three"),
    ]);
    await other.append("INBOX", simple("four"), ["\\Seen"]);
    const { call } = mailGate(account);
    const state = {};
    const first = await call("list_emails", { limit: 2 }, { state });
    expect([subjects(first), first.content.note, state]).toEqual([
      ["four", "three"],
      expect.stringContaining("before_uid: 3"),
      expect.objectContaining({ privateData: true }),
    ]);
    expect(subjects(await call("list_emails", { before_uid: 3 }))).toEqual(["二月发票", "one"]);
    expect(subjects(await call("list_emails", { before_uid: 1 }))).toEqual([]);
    expect(subjects(await call("list_emails", { unread_only: true, limit: 1 }))).toEqual(["three"]);
    for (const query of ["发票", "СЧЁТ"]) expect(subjects(await call("list_emails", { query }))).toEqual(["二月发票"]);
    expect(subjects(await call("list_emails", { query: '"\r\nA LOGOUT' }))).toEqual([]);
  });

  it("filters by a whole address or a part of one, and by the date that it shows", async () => {
    const dated = (subject: string, from: string, date?: Date) =>
      `From: ${from}\r\nSubject: ${subject}\r\n${date ? `Date: ${date.toUTCString()}\r\n` : ""}\r\nx\r\n`;
    const { account, other } = await mailbox([
      dated("eve", "Bo <BO@example.org>", new Date(2020, 2, 7, 23, 59)),
      dated("midnight", "jimbo@example.org", new Date(2020, 2, 8)),
      dated("later", '"bo@example.org" <other@example.net>', new Date(2020, 5, 1)),
    ]);
    await other.append("INBOX", dated("undated", "bo@example.org"), [], new Date(2020, 7, 1));
    const { call } = mailGate(account);
    const found = async (filter: object) => subjects(await call("list_emails", filter));
    expect(await found({ from: "Bo <bo@example.org>" })).toEqual(["undated", "eve"]);
    expect(await found({ from: "@Example.org" })).toEqual(["undated", "midnight", "eve"]);
    expect(await found({ from: "ample.org" })).toEqual([]);
    expect(await found({ from: "jimbo" })).toEqual(["midnight"]);
    expect(await found({ before: "2020-03-08" })).toEqual(["eve"]);
    expect(await found({ since: "2020/3/8" })).toEqual(["undated", "later", "midnight"]);
    expect(await found({ since: "2020-03-08", before: "2020-07-01", from: "example" })).toEqual(["later", "midnight"]);
    for (const since of ["last week", "2020-02-30", "03/04/2020"])
      expect((await call("list_emails", { since })).error_code).toBe("bad_arguments");
  });

  it("gives each message's first words, and its mailing list", async () => {
    const html = `<style>${"p{color:red}".repeat(500)}</style><p>Rope is <a href="https://example.org">cheap</a></p>`;
    const { account } = await mailbox([
      await compose({ html, headers: { "List-Id": "Shop\r\n news <news.example.org>" } }),
      await compose({ text: "发票".repeat(900), attachments: [{ filename: "a.bin", content: "x" }] }),
      "List-Unsubscribe: <mailto:a@example.org>\r\nFrom: a@shop.example\r\nContent-Type: text/plain; charset=gbk\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n=C4=E3=BA=C3\r\n\r\nBo",
    ]);
    const { messages } = (await mailGate(account).call("list_emails")).content;
    expect(messages.map(({ snippet, list }: any) => [snippet, list])).toEqual([
      ["你好 Bo", "a@shop.example"],
      [expect.stringMatching(/^(发票){60,70}.{0,2}$/), undefined],
      ["Rope is cheap", "news.example.org"],
    ]);
  });

  it("saves an attachment in shared storage, by destination or by an absolute path", async () => {
    const attachments = [{ filename: "bill.pdf", content: "x" }];
    const { call, shared } = mailGate((await mailbox([await compose({ text: "x", attachments })])).account);
    const save = (more: object) => call("download_email_attachment", { uid: 1, attachment_id: "2", ...more });
    expect((await save({ destination: "global" })).content.destination).toBe("global");
    await save({ destination: "global", local_path: "Bills/2026/" });
    await save({ local_path: path.join(shared, "Bills") });
    for (const folder of ["Download", "Bills/2026", "Bills"])
      expect(fs.readFileSync(path.join(shared, folder, "bill.pdf"), "utf8")).toBe("x");
  });

  it("fetches only the newest page of 50,000", async () => {
    const { account, other, maildir } = await mailbox([simple("seed")]);
    await other.mailboxCreate("Big");
    const [seed] = ["new", "cur"].flatMap((folder) =>
      fs.readdirSync(path.join(maildir, folder)).map((name) => path.join(maildir, folder, name)),
    );
    for (let count = 0; count < 50_000; count++) fs.linkSync(seed!, path.join(maildir, ".Big/cur", `${count}.x:2,`));
    const { call, meter } = await metered(account);
    const { content } = await call("list_emails", { folder: "Big" });
    expect([content.total, content.messages.length, content.messages[0].uid]).toEqual([50_000, 20, 50_000]);
    expect(meter.bytes).toBeLessThan(20_000);
  }, 180_000);

  it("reads HTML in the charset that it declares itself, unless the headers name one", async () => {
    const page = (type: string, text: string) =>
      Buffer.from(`To: undisclosed-recipients:;\r\nContent-Type: ${type}\r\n\r\n<meta charset=gbk>${text}`, "latin1");
    const pages = [page("text/html", "\xc4\xe3\xba\xc3"), page("text/html; charset=big5", "\xa7\x41\xa6\x6e")];
    const { call } = mailGate((await mailbox(pages)).account);
    for (const uid of [1, 2])
      expect((await call("read_email", { uid })).content).toMatchObject({ text: "你好", to: "undisclosed-recipients" });
  });

  it.each([
    ["gb2312", "xOO6w+lG", "你好镕"],
    ["big5", "p0Gmbg==", "你好"],
    ["iso-2022-jp", "GyRCRnxLXBsoQg==", "日本"],
    ["ks_c_5601-1987", "x9Gx2w==", "한글"],
    ["koi8-r", "7cnS", "Мир"],
    ["windows-1256", "0+HH4w==", "سلام"],
  ])("decodes %s", async (charset, base64, text) => {
    const word = `=?${charset}?B?${base64}?=`;
    const headers = `From: ${word} <a@example.org>\r\nSubject: ${word}\r\nContent-Type: text/plain; charset=${charset}`;
    const { account } = await mailbox([`${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${base64}\r\n`]);
    expect((await mailGate(account).call("read_email", { uid: 1 })).content).toMatchObject({
      from: `"${text}" <a@example.org>`,
      subject: text,
      text,
    });
  });

  it("gives HTML as readable text, also when the plain alternative is blank", async () => {
    const html = `<head><title>T</title><style>p{}</style></head><h1>Your bill</h1><script>x()</script><img src="http://t.example/p">
      <table><tr><td>Tea</td><td>3&nbsp;€</td></tr><tr><td>Jam</td><td>4</td></tr></table><a href="https://example.org/pay">Pay</a>`;
    const { account } = await mailbox([
      await compose({ html, text: " " }),
      await compose({ html, text: "Your bill: tea 3, jam 4. Pay." }),
      await compose({ html: "Tea <s>4</s> 3", text: "Tea 4 3" }),
      await compose({ html: `<s>4</s> 3${" tea".repeat(900)}`, text: `4 3${" tea".repeat(900)}` }),
    ]);
    const { call } = mailGate(account);
    expect((await call("read_email", { uid: 1 })).content.text).toBe(
      "# Your bill\n\n[Picture]\n\n| Tea | 3 € |\n| --- | --- |\n| Jam | 4 |\n\n[Pay](https://example.org/pay)",
    );
    expect((await call("read_email", { uid: 2 })).content).toMatchObject({
      text: "Your bill: tea 3, jam 4. Pay.",
      attachments: [],
    });
    expect((await call("read_email", { uid: 3 })).content.text).toBe("Tea ~~4~~ 3");
    expect((await call("read_email", { uid: 4 })).content.text).toMatch(/^~~4~~ 3 tea/);
  });

  it("leaves a message unread, and its attachment on the server", async () => {
    const attachments = [{ filename: "报告.pdf", content: Buffer.alloc(3 << 20) }];
    const { account, stored } = await mailbox([await compose({ text: "See attached.", attachments })]);
    const { call, meter } = await metered(account);
    expect((await call("read_email", { uid: 1 })).content).toMatchObject({
      text: "See attached.",
      unread: true,
      attachments: [
        { attachment_id: "2", name: "报告.pdf", type: "application/pdf", size: expect.closeTo(3 << 20, -3) },
      ],
    });
    expect(meter.bytes).toBeLessThan(10_000);
    expect((await stored("INBOX"))[0]?.flags).toEqual([]);
    expect((await call("read_email", { uid: 9 })).error_code).toBe("not_found");
  });

  it("reads an attached document in pieces, and saves nothing", async () => {
    const attachments = [
      { filename: "账单.bin", content: pdf("Bill", ["Pay by Friday"]) },
      { filename: "long.txt", content: "Line of words.\n".repeat(3000) },
      { filename: "cut.docx", content: Buffer.from("PK\x03\x04") },
    ];
    const { call, workspace } = mailGate((await mailbox([await compose({ text: "See.", attachments })])).account);
    const read = (attachment_id: string, offset?: number) => call("read_email", { uid: 1, attachment_id, offset });
    expect((await read("2")).content).toEqual({ name: "账单.bin", text: "## Page 1\n\nPay by Friday" });
    const first = (await read("3")).content;
    expect(first.text + (await read("3", first.next_offset)).content.text).toBe("Line of words.\n".repeat(3000).trim());
    expect((await read("4")).error).toMatch(/damaged.*download_email_attachment/);
    expect(fs.readdirSync(workspace)).toEqual([]);
  });

  it("cuts a long text, and the note leads to all of it", async () => {
    const text = "Line of words.\r\n".repeat(5000);
    const { call, workspace } = mailGate((await mailbox([simple("long", text)])).account);
    const { content } = await call("read_email", { uid: 1 });
    expect([content.text.length, content.note]).toEqual([50_000, expect.stringContaining("attachment_id 1.")]);
    const saved = await call("download_email_attachment", { uid: 1, attachment_id: 1 });
    expect(fs.readFileSync(path.join(workspace, saved.content.path), "utf8")).toBe(`${text}\r\n`);
  });

  it("stops reading HTML that nests without end, and says so", async () => {
    const { account } = await mailbox([await compose({ html: `Hi${"<div>".repeat(100_000)}` })]);
    expect((await mailGate(account).call("read_email", { uid: 1 })).content).toMatchObject({
      text: expect.stringMatching(/^Hi/),
      note: expect.stringContaining("was cut"),
    });
  });

  it("sets flags after asking, unless the folder was renumbered meanwhile", async () => {
    const { account, other, stored } = await mailbox([simple("Lunch")]);
    const { call, asked } = mailGate(account);
    await call("set_email_flags", { uid: 1, seen: true, flagged: true });
    await call("set_email_flags", { uid: 1, seen: false });
    expect(asked[0]?.summary).toBe('Mark "Lunch" from ann@example.org as read and flagged (mail, INBOX)');
    expect((await stored("INBOX"))[0]?.flags).toEqual(["\\Flagged"]);

    const refill = () => other.mailboxCreate("Box").then(() => other.append("Box", simple("x")));
    await refill();
    const approve = () => other.mailboxDelete("Box").then(refill).then(Boolean);
    expect((await call("set_email_flags", { uid: 1, folder: "Box", seen: true }, { approve })).error_code).toBe(
      "conflict",
    );
  });

  it("saves an attachment byte for byte, where its name cannot choose", async () => {
    const content = Buffer.from([0xc4, 0xe3, 0x0a, 0xff]);
    const attachments = [
      { filename: "../../AGENTS.md", content, contentType: "text/plain; charset=gbk", contentDisposition: "inline" },
    ];
    const { call, workspace } = mailGate((await mailbox([await compose({ text: "x", attachments })])).account, {
      files: { "docs/a": "" },
    });
    const save = (local_path?: string, attachment_id = "2") =>
      call("download_email_attachment", { uid: 1, attachment_id, local_path });
    const paths = [];
    for (const given of [undefined, undefined, "docs", "new/b.txt"]) paths.push((await save(given)).content.path);
    expect(paths).toEqual(["attachments/AGENTS.md", "attachments/AGENTS (2).md", "docs/AGENTS.md", "new/b.txt"]);
    expect(fs.readFileSync(path.join(workspace, "new/b.txt"))).toEqual(content);
    expect((await save("../out.txt")).error_code).toBe("invalid_path");
    expect(await save(undefined, "7")).toMatchObject({
      error_code: "not_found",
      error: expect.stringContaining("2 ("),
    });
  });

  it("leaves no part of an attachment when the connection drops", async () => {
    const attachments = [{ filename: "big.bin", content: Buffer.alloc(3 << 20) }];
    const { call, workspace } = await metered(
      (await mailbox([await compose({ text: "x", attachments })])).account,
      2 << 20,
    );
    expect((await call("download_email_attachment", { uid: 1, attachment_id: "2" })).error).toContain("was lost");
    expect(fs.readdirSync(workspace)).toEqual([]);
  });
});
