import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { type ApprovalRequest, createGate } from "@lyra/approval-audit";
import { createDocumentReader } from "@lyra/documents";
import { createGlobalAccess, createUndoJournal, createWorkspaceAccess } from "@lyra/workspace-fs";
import { ImapFlow } from "imapflow";
import { SMTPServer } from "smtp-server";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { requireProgram } from "../../../test/requires.ts";
import { scratch } from "../../../test/scratch.ts";
import { freePort } from "../../../test/serve.ts";
import type { Account } from "../src/account.ts";
import { createEmailReversers, createEmailTools } from "../src/email/index.ts";
import { selfSigned } from "./file-servers.ts";

export const dovecot = requireProgram("dovecot", "apt-get install dovecot-imapd");
export const MAIL_PASSWORD = 'p@ss "w/rd" 密码';

function dovecotSettings(home: string, ports: { plain: number; tls: number }, capabilities?: string) {
  const { cert, key } = selfSigned(home);
  // Dovecot keeps no mail as root.
  const user = process.getuid?.() === 0 ? "nobody" : os.userInfo().username;
  const group = execFileSync("id", ["-gn", user], { encoding: "utf8" }).trim();
  const unprivileged = `default_login_user = ${user}\ndefault_internal_user = ${user}\ndefault_internal_group = ${group}`;
  return `base_dir = ${home}/run\nstate_dir = ${home}/state\nlog_path = ${home}/log\nlisten = 127.0.0.1\nprotocols = imap
    ${unprivileged}\nssl_cert = <${cert}\nssl_key = <${key}\nfirst_valid_uid = 1\nauth_failure_delay = 0\nmail_fsync = never
    ${capabilities ? `imap_capability = ${capabilities}` : ""}
    mail_location = maildir:~/Maildir
    passdb {\n driver = static\n args = password={PLAIN.BASE64}${Buffer.from(MAIL_PASSWORD).toString("base64")}\n}
    userdb {\n driver = static\n args = uid=${user} gid=${group} home=${home}/mail/%n\n}
    service anvil {\n chroot =\n unix_listener anvil-auth-penalty {\n mode = 0\n}\n}
    service imap-login {\n chroot =\n inet_listener imap {\n port = ${ports.plain}\n}\n inet_listener imaps {\n port = ${ports.tls}\n}\n}
    namespace inbox {\n inbox = yes\n mailbox Ausgang {\n special_use = \\Sent\n}\n}\n`;
}

/** Dovecot on loopback for one test file. Any user name logs in, to a mailbox of its own. It announces `capabilities`, if given. */
export function useDovecot(capabilities?: string) {
  const ports = { plain: 0, tls: 0 };
  let home: string;
  let stop = async () => {};
  afterAll(() => stop());
  beforeAll(async () => {
    home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "lyra-test-")));
    fs.mkdirSync(path.join(home, "mail"));
    fs.chmodSync(home, 0o755);
    fs.chmodSync(path.join(home, "mail"), 0o777);
    Object.assign(ports, { plain: await freePort(), tls: await freePort() });
    fs.writeFileSync(path.join(home, "conf"), dovecotSettings(home, ports, capabilities));
    const child = spawn(dovecot!, ["-F", "-c", path.join(home, "conf")], {
      stdio: ["ignore", "ignore", "inherit"],
      detached: true,
    });
    const exited = once(child, "exit");
    stop = async () => {
      if (child.exitCode === null) process.kill(-child.pid!, "SIGKILL");
      await exited;
      fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    };
    await vi.waitFor(() => {
      const socket = net.connect(ports.plain, "127.0.0.1");
      return once(socket, "data").finally(() => socket.destroy());
    }, 40_000);
  });

  /** A new, empty mailbox: its account, and another mail program that is logged in to it. */
  async function mailbox(messages: (string | Buffer)[] = []) {
    const address = `${randomUUID().slice(0, 8)}@example.com`;
    const auth = { user: address, pass: MAIL_PASSWORD };
    const other = new ImapFlow({ host: "127.0.0.1", port: ports.plain, doSTARTTLS: false, auth, logger: false });
    await other.connect();
    onTestFinished(() => other.close());
    for (const message of messages) await other.append("INBOX", message);
    async function stored(folder: string) {
      const { exists } = await other.mailboxOpen(folder, { readOnly: true });
      const all = exists ? await other.fetchAll("1:*", { source: true, flags: true }) : [];
      await other.mailboxClose();
      return all.map(({ source, flags }) => ({
        source: source!.toString(),
        flags: [...flags!].filter((flag) => flag !== "\\Recent").sort(),
      }));
    }
    const account: Account = {
      id: "mail",
      url: `imap://${encodeURIComponent(address)}@127.0.0.1:${ports.plain}?tls=off`,
    };
    return { address, account, other, stored, maildir: path.join(home, "mail", address.split("@")[0]!, "Maildir") };
  }
  return { ports, mailbox };
}

/** An SMTP server until the running test ends. It refuses recipients named `nobody`. */
export async function startSmtp(options: object & { onMessage?(raw: Buffer, server: any): unknown } = {}) {
  const received: { from: string; to: string[]; raw: Buffer }[] = [];
  const logins: string[] = [];
  const refusal = (text: string, responseCode: number) => Object.assign(new Error(text), { responseCode });
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }: any, _: unknown, done: any) {
      logins.push(username);
      done(password === MAIL_PASSWORD ? null : refusal("Bad credentials", 535), { user: username });
    },
    onRcptTo: ({ address }: any, _: unknown, done: any) =>
      done(address.startsWith("nobody") ? refusal("No such user", 550) : null),
    async onData(stream: any, { envelope }: any, done: any) {
      const raw = await buffer(stream);
      received.push({ from: envelope.mailFrom.address, to: envelope.rcptTo.map(({ address }: any) => address), raw });
      const verdict = await options.onMessage?.(raw, server);
      done(verdict instanceof Error ? verdict : null);
    },
    ...options,
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const { port } = server.server.address();
  return { port, url: `smtp://127.0.0.1:${port}`, received, logins };
}

/** The email tools behind a gate that approves everything, and keeps what it was asked. */
export function mailGate(
  account: Account,
  { files, timeoutMs, password = MAIL_PASSWORD }: { files?: any; timeoutMs?: number; password?: string } = {},
) {
  const workspace = scratch(files);
  const shared = scratch();
  const accounts = { list: () => [account], secrets: () => ({ password }) };
  const asked: ApprovalRequest[] = [];
  const reversers = createEmailReversers({ accounts, timeoutMs });
  const journal = createUndoJournal({ folder: scratch(), reverser: (kind) => reversers[kind] });
  const tools = createEmailTools({
    undo: journal.steps,
    accounts,
    workspace: createWorkspaceAccess({ workspace }),
    global: createGlobalAccess({ root: shared }),
    timeoutMs,
    readDocument: createDocumentReader(),
  });
  const gate = createGate({ tools, approve: (request) => asked.push(request) > 0 });
  const call = (name: string, args: object = {}, options?: Parameters<typeof gate.call>[2]): Promise<any> =>
    gate.call(name, { account_id: account.id, ...args }, options);
  const undo = async (choice?: object) => (await (await journal.plan(choice)).run()).content;
  const redo = async () => (await (await journal.planRedo()).run()).content;
  return { gate, call, asked, workspace, shared, journal, undo, redo };
}
