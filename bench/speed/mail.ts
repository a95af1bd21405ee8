// How many IMAP commands it takes to archive 1,000 messages, and to undo that. It needs Dovecot.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";

const MESSAGES = 1000;
/** What every connection starts with, whatever its work. */
const OF_LOGIN = /^(CAPABILITY|ID|NAMESPACE|COMPRESS|LOGIN|AUTHENTICATE)\b/;

export async function archiving(sandbox: Sandbox): Promise<Comparison[]> {
  const { home } = sandbox;
  const maildir = path.join(home, "Maildir");
  for (let at = 0; at < MESSAGES; at++) {
    const head = `From: news@shop.example\nSubject: Offer ${at}\nMessage-ID: <${at}@shop.example>`;
    sandbox.write(`Maildir/cur/${at}.bench:2,`, `${head}\n\nRope is cheap.\n`);
  }
  const isRoot = process.getuid?.() === 0;
  const owner = isRoot ? "mail_uid = nobody\nmail_gid = nogroup\nfirst_valid_uid = 1\n" : "";
  sandbox.write("dovecot.conf", `${owner}mail_location = maildir:${maildir}\nlog_path = /dev/null\nssl = no\n`);
  fs.chmodSync(home, 0o755);
  if (isRoot) execFileSync("chown", ["-R", "nobody:nogroup", maildir]);

  const commands: string[] = [];
  // Dovecot's own IMAP process, logged in already, serves each connection.
  const server = net.createServer((socket) => {
    const env = { PATH: process.env.PATH, HOME: maildir, USER: isRoot ? "nobody" : os.userInfo().username };
    const args = ["-c", path.join(home, "dovecot.conf"), "exec", "imap"];
    const imap = spawn("doveadm", args, { env, stdio: ["pipe", "pipe", "ignore"] });
    imap.stdout
      .pipe(socket)
      .pipe(imap.stdin)
      .on("error", () => {});
    socket.on("error", () => imap.kill());
    createInterface(socket)
      .on("error", () => {})
      .on("line", (line) => commands.push(line.replace(/^\S+ /, "")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  async function count(args: string[], input = ""): Promise<number> {
    commands.length = 0;
    const run = sandbox.start([LYRA_BIN, ...args, "--yes"]);
    run.child.stdin.write(input);
    await finish(run);
    return commands.filter((command) => !OF_LOGIN.test(command)).length;
  }
  const inInbox = (): number => fs.readdirSync(path.join(maildir, "cur")).length;

  try {
    const url = `imap://me@example.com@127.0.0.1:${(server.address() as net.AddressInfo).port}?tls=off`;
    await count(["accounts", "add", "mail", url, "--password-stdin"], "unused\n");
    const uids = Array.from({ length: MESSAGES }, (_, at) => at + 1);
    const moving = await count(["tool", "move_emails", JSON.stringify({ account_id: "mail", uids, to: "archive" })]);
    if (process.env.SHOW) console.log(commands);
    assert.equal(inInbox(), 0);
    const undoing = await count(["undo"]);
    assert.equal(inInbox(), MESSAGES);
    return [
      {
        measure: "IMAP commands to archive 1,000 messages",
        unit: "",
        lyra: moving,
        peers: {},
        goals: { reach: 20, stretch: 12 },
      },
      { measure: "The same to undo that", unit: "", lyra: undoing, peers: {} },
    ];
  } finally {
    server.close();
  }
}
