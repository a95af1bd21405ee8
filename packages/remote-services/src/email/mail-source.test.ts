import { once } from "node:events";
import net from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dovecot, MAIL_PASSWORD, useDovecot } from "../../test/mail-servers.ts";
import { createMailSources } from "./mail-source.ts";
import { isFrom } from "./sender.ts";

test.each([
  ["office@example.com", "Office@Example.com", "", true],
  ["office@example.com", "backoffice@example.com", "", false],
  ["office@example.com", "x@evil.test", "office@example.com", false],
  ["Office <office@example.com>", "office@example.com", "", true],
  ["example.com", "bills@mail.example.com", "", true],
  ["@example.com", "bills@notexample.com", "", false],
  ["kim@example.com", "\u212Aim@example.com", "", false],
  ["kim@example.com", "ｋim@example.com", "", false],
  ["kim@example.com", "kim+x@example.com", "", false],
  ["harbour", "x@y.test", "Harbour Office", true],
])("%s matches %s %s: %s", (wanted, address, name, verdict) => {
  expect(isFrom(wanted, { address, name })).toBe(verdict);
});

let count = 0;
const letter = (more = "") => `From: bo@example.com\r\nMessage-ID: <${++count}@example.com>\r\n${more}\r\nHello\r\n`;

describe.skipIf(!dovecot)("on Dovecot", () => {
  const { mailbox, ports } = useDovecot();

  async function watched(folder = "INBOX", from?: string) {
    const { account, other } = await mailbox([letter()]);
    await other.mailboxCreate("Other");
    const sockets: net.Socket[] = [];
    const relay = net.createServer((socket) => {
      const server = net.connect(ports.plain, "127.0.0.1").on("error", () => {});
      sockets.push(socket.on("error", () => {}).on("close", () => server.destroy()));
      socket.pipe(server).pipe(socket);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    account.url = account.url.replace(`:${ports.plain}`, `:${relay.address().port}`);
    const stop = new AbortController();
    onTestFinished(() => (stop.abort(), void relay.close()));
    const sources = createMailSources({ list: () => [account], secrets: () => ({ password: MAIL_PASSWORD }) });
    const source = sources({ account_id: "mail", folder, from });
    const changed = vi.fn();
    source.watch(changed, stop.signal);
    let cursor;
    async function check() {
      const result = await source.check(cursor, stop.signal);
      cursor = result.cursor;
      return result.found;
    }
    await check();
    return { other, check, changed, sockets, sources, stop };
  }

  test("new mail is reported through IDLE, on one connection for all who watch the folder", async () => {
    const { other, check, changed, sockets, sources, stop } = await watched();
    await sources({ account_id: "mail", from: "x" }).check(undefined, stop.signal);
    for (const uid of [2, 3]) {
      changed.mockClear();
      await other.append("INBOX", letter());
      await vi.waitUntil(() => changed.mock.calls.length, 30_000);
      expect([await check(), await check(), sockets.length]).toEqual([[{ item: uid }], [], 1]);
    }
    stop.abort();
    await vi.waitUntil(() => sockets[0].closed, 30_000);
  });

  test("what came while the connection was down is caught up together", async () => {
    const { other, check, sockets } = await watched();
    sockets[0].destroy();
    await other.append("INBOX", letter());
    await other.append("INBOX", letter("Auto-Submitted: auto-replied\r\n"));
    await other.append("INBOX", letter("Auto-Submitted: auto-generated; run=abc123\r\n"));
    expect(await check()).toEqual([{ item: 2 }, { item: 4, madeBy: "abc123" }]);
  });

  test("mail is not a sender's if the server found it forged, or if it names a second sender", async () => {
    const { other, check } = await watched("INBOX", "bo@example.com");
    const verdict = (text: string) => `Authentication-Results: mx.example.com;\r\n ${text}\r\n`;
    await other.append("INBOX", letter(verdict("spf=pass; dmarc=fail (p=NONE)") + verdict("dmarc=pass")));
    await other.append("INBOX", letter().replace("bo@", "al@example.org, bo@"));
    await other.append("INBOX", letter(verdict("dmarc=pass") + verdict("dmarc=fail")));
    await other.append("INBOX", letter(verdict("arc=pass (i=1); dmarc=fail")));
    expect(await check()).toEqual([{ item: 4 }, { item: 5 }]);
  });

  test("mail that comes back to the inbox is not new", async () => {
    const { other, check } = await watched();
    await other.append("Other", letter(), [], new Date("2020-01-01"));
    await other.mailboxOpen("INBOX");
    await other.messageMove("1:*", "Other");
    await other.mailboxOpen("Other");
    await other.messageMove("1:*", "INBOX");
    await other.append("INBOX", letter());
    expect(await check()).toEqual([{ item: 4 }]);
  });

  test("when the folder is renumbered, only what was never seen is new", async () => {
    const { other, check, sockets } = await watched("Other");
    const [seen, date] = [letter(), new Date()];
    await other.append("Other", seen, [], date);
    expect(await check()).toHaveLength(1);
    sockets[0].destroy();
    await other.mailboxDelete("Other");
    await other.mailboxCreate("Other");
    await other.append("Other", letter());
    await other.append("Other", seen, [], date);
    expect(await check()).toEqual([{ item: 1 }]);
  });
});
