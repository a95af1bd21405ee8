import fs from "node:fs";
import type net from "node:net";
import readline from "node:readline";
import { describe, expect, it } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { freePort } from "../../../../test/serve.ts";
import { selfSigned } from "../../test/file-servers.ts";
import { dovecot, MAIL_PASSWORD, mailGate, startSmtp, useDovecot } from "../../test/mail-servers.ts";
import { listen } from "../../test/remote-gate.ts";
import type { Account } from "../account.ts";
import { withImap } from "./imap.ts";
import { imapServer, senderOf } from "./servers.ts";
import { withSmtp } from "./smtp.ts";
import { checkEmailAccount } from "./tools.ts";

const login = (account: Omit<Account, "id">, password = MAIL_PASSWORD) => ({
  account: { id: "mail", ...account },
  secrets: { password },
});
const imap = (url: string, options = {}) => withImap(login({ url }), options, async () => "in");
const smtp = (url: string, options = {}) =>
  withSmtp(login({ url: "imap://me@localhost", smtp: url }), options, async () => "in");

/** An IMAP server with no STARTTLS that, like NetEase's, opens no folder unless it had an ID after the login. */
async function netease({ satisfied = true } = {}) {
  const commands: string[] = [];
  const { port } = await listen((socket) => {
    socket.write("* OK ready\r\n");
    readline
      .createInterface(socket)
      .on("error", () => {})
      .on("line", (line) => {
        const [tag, command = ""] = line.split(" ");
        commands.push(command);
        const identified = satisfied && commands.lastIndexOf("ID") > commands.indexOf("LOGIN");
        if (command === "EXAMINE" && !identified)
          return void socket.write(`${tag} NO SELECT Unsafe Login. Please contact kefu@188.com\r\n`);
        const data = {
          CAPABILITY: "CAPABILITY IMAP4rev1 ID",
          ID: 'ID ("name" "Coremail" "vendor" "Mailtech")',
          LIST: 'LIST () "/" INBOX',
          EXAMINE: "0 EXISTS",
        }[command];
        socket.write(`${data ? `* ${data}\r\n` : ""}${tag} OK done\r\n`);
      });
  });
  return { port, commands };
}

it("sends ID after the login, and shows a server's own refusal", async () => {
  const list = ({ port }: { port: number }) =>
    mailGate({ id: "mail", url: `imap://me@127.0.0.1:${port}` }, { password: "code" }).call("list_emails");
  expect((await list(await netease())).content).toEqual({ folder: "INBOX", total: 0, messages: [] });
  expect((await list(await netease({ satisfied: false }))).error).toContain("Unsafe Login");
});

it("insists on encryption everywhere but on loopback, unless the URL says otherwise", () => {
  const hosts = [
    "imaps://a.test",
    "imap://a.test",
    "imap://127.0.0.1.a.test",
    "imap://a.test?tls=off",
    "imap://[::1]",
    "imap://LOCALHOST",
  ];
  expect(hosts.map((url) => imapServer({ id: "", url }).tls)).toEqual([
    "implicit",
    "required",
    "required",
    "off",
    "optional",
    "optional",
  ]);
});

it("sends no password where encryption is required and not offered", async () => {
  // The loopback address, in a spelling that is not taken for it.
  const host = "127.1";
  const [incoming, outgoing] = [await netease(), await startSmtp()];
  await expect(imap(`imap://me@${host}:${incoming.port}`)).rejects.toThrow("offers no encryption");
  await expect(smtp(`smtp://${host}:${outgoing.port}`)).rejects.toThrow("offers no encryption");
  expect([incoming.commands, outgoing.logins]).toEqual([["CAPABILITY"], []]);
  expect(await smtp(`smtp://${host}:${outgoing.port}?tls=off`)).toBe("in");
});

it.each([
  ["imaps://me%40a.test@imap.b.test", "me@a.test"],
  ["imaps://me@imap.b.test?from=me+x@a.test", "me+x@a.test"],
  ["imaps://me@imap.b.test", "me@b.test"],
])("sends as the address of %s", (url, address) => {
  expect(senderOf({ id: "", url })).toBe(address);
});

describe.each([
  ["imap", imap],
  ["smtp", smtp],
])("%s names the cause", (scheme, connect) => {
  it.each<[string, string, (socket: net.Socket) => unknown, RegExp]>([
    ["silence", "", () => {}, /Timed out/],
    ["a hang-up", "", (socket) => socket.destroy(), /was lost/],
    ["a port without TLS", "s", (socket) => socket.write("220 plain text here\r\n"), /does not speak TLS/],
  ])("of %s", async (name, secure, handler, cause) => {
    const { port } = await listen(handler);
    await expect(
      connect(`${scheme}${secure}://me@127.0.0.1:${port}`, name === "silence" ? { timeoutMs: 200 } : {}),
    ).rejects.toThrow(cause);
  });

  it("of a closed port", async () => {
    await expect(connect(`${scheme}://me@127.0.0.1:${await freePort()}`)).rejects.toThrow("refused the connection");
  });
});

describe.skipIf(!dovecot)("logging in", () => {
  const { ports } = useDovecot();

  it.each([
    ["TLS", "s"],
    ["STARTTLS", ""],
  ])("over %s waits for each self-signed certificate to be pinned, and refuses a changed one", async (_, secure) => {
    const { cert, key } = selfSigned(scratch());
    const outgoing = await startSmtp({
      disabledCommands: [],
      secure: !!secure,
      cert: fs.readFileSync(cert),
      key: fs.readFileSync(key),
    });
    const pins: Record<string, string> = {};
    const urls = {
      url: `imap${secure}://me@127.0.0.1:${secure ? ports.tls : ports.plain}`,
      smtp: `smtp${secure}://127.0.0.1:${outgoing.port}`,
    };
    const check = () => checkEmailAccount(login({ ...urls, pins }));
    for (const _server of ["imap", "smtp"]) {
      const { identity } = await check().catch((error) => error);
      expect([identity.problem, outgoing.logins]).toEqual(["self-signed", []]);
      pins[identity.address] = identity.fingerprint;
    }
    await check();
    expect(outgoing.logins).toEqual(["me"]);
    pins[Object.keys(pins)[0]!] = "SHA256:AA";
    await expect(check()).rejects.toThrow("has changed");
  });

  it("names a wrong password", async () => {
    const account = { url: `imap://me@127.0.0.1:${ports.plain}?tls=off`, smtp: (await startSmtp()).url };
    await expect(checkEmailAccount(login(account, "wrong"))).rejects.toThrow(
      /refused the login of me \(Authentication failed/,
    );
    await expect(withSmtp(login(account, "wrong"), {}, async () => {})).rejects.toThrow(
      /refused the login of me \(535/,
    );
  });
});
