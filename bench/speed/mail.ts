// How many IMAP commands it takes to archive 1,000 messages, and to undo that. It needs Dovecot.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";

const MESSAGES = 1000;
/** What every connection starts with, whatever its work. */
const OF_LOGIN = /^(CAPABILITY|ID|NAMESPACE|COMPRESS|LOGIN|AUTHENTICATE)\b/;

async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function startDovecot({ home, write }: Sandbox, maildir: string, port: number): ChildProcess {
  // Dovecot keeps no mail as root.
  const user = process.getuid?.() === 0 ? "nobody" : os.userInfo().username;
  const group = execFileSync("id", ["-gn", user], { encoding: "utf8" }).trim();
  fs.chmodSync(home, 0o755);
  execFileSync("chown", ["-R", `${user}:${group}`, maildir]);
  const settings = [
    `base_dir = ${home}/run\nstate_dir = ${home}/state\nlog_path = ${home}/log\nmail_location = maildir:${maildir}`,
    "listen = 127.0.0.1\nprotocols = imap\nssl = no\nfirst_valid_uid = 1",
    `default_login_user = ${user}\ndefault_internal_user = ${user}\ndefault_internal_group = ${group}`,
    "passdb {\n driver = static\n args = password=bench\n}",
    `userdb {\n driver = static\n args = uid=${user} gid=${group} home=${maildir}\n}`,
    `service anvil {\n chroot =\n}\nservice imap-login {\n chroot =\n inet_listener imap {\n port = ${port}\n}\n}\n`,
  ];
  write("dovecot.conf", settings.join("\n"));
  return spawn("dovecot", ["-F", "-c", path.join(home, "dovecot.conf")], { stdio: "inherit", detached: true });
}

async function untilListening(port: number): Promise<void> {
  for (let tries = 200; ; tries--) {
    const socket = net.connect(port, "127.0.0.1");
    try {
      await once(socket, "data");
      return;
    } catch (error) {
      if (tries === 0) throw error;
      await setTimeout(100);
    } finally {
      socket.destroy();
    }
  }
}

export async function archiving(sandbox: Sandbox): Promise<Comparison[]> {
  const { home } = sandbox;
  const maildir = path.join(home, "Maildir");
  for (let at = 0; at < MESSAGES; at++) {
    const head = `From: news@shop.example\nSubject: Offer ${at}\nMessage-ID: <${at}@shop.example>`;
    sandbox.write(`Maildir/cur/${at}.bench:2,`, `${head}\n\nRope is cheap.\n`);
  }
  const port = await freePort();
  const dovecot = startDovecot(sandbox, maildir, port);
  const commands: string[] = [];
  const server = net.createServer((socket) => {
    const imap = net.connect(port, "127.0.0.1").on("error", () => socket.destroy());
    socket.on("error", () => imap.destroy());
    socket.pipe(imap).pipe(socket);
    socket.on("data", (chunk) => commands.push(...(chunk.toString().match(/(?<=^\w+ )[A-Z].*/gm) ?? [])));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  async function count(args: string[], input = ""): Promise<number> {
    commands.length = 0;
    const run = sandbox.start([LYRA_BIN, ...args, "--yes"]);
    run.child.stdin.write(input);
    await finish(run);
    return commands.filter((command) => !OF_LOGIN.test(command)).length;
  }
  const inInbox = (): number => fs.globSync("{cur,new}/*", { cwd: maildir }).length;

  try {
    await untilListening(port);
    const url = `imap://me@example.com@127.0.0.1:${(server.address() as net.AddressInfo).port}?tls=off`;
    await count(["accounts", "add", "mail", url, "--password-stdin"], "bench\n");
    const uids = Array.from({ length: MESSAGES }, (_, at) => at + 1);
    const moving = await count(["tool", "move_emails", JSON.stringify({ account_id: "mail", uids, to: "archive" })]);
    assert.equal(inInbox(), 0);
    const undoing = await count(["undo"]);
    assert.equal(inInbox(), MESSAGES);
    return [
      {
        measure: "IMAP commands to archive 1,000 messages",
        unit: "",
        lyra: moving,
        peers: {},
        goals: { reach: 15, stretch: 10 },
      },
      { measure: "The same to undo that", unit: "", lyra: undoing, peers: {} },
    ];
  } finally {
    server.close();
    if (dovecot.pid && dovecot.exitCode === null) process.kill(-dovecot.pid, "SIGKILL");
  }
}
