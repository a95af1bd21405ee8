// How many IMAP commands it takes to archive 1,000 messages, and to undo that. It needs Dovecot.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { serveMaildir } from "../imap-server.ts";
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
  const dovecot = await serveMaildir(sandbox);
  const commands: string[] = [];
  const server = net.createServer((socket) => {
    const imap = net.connect(dovecot.port, "127.0.0.1").on("error", () => socket.destroy());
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
    dovecot.close();
  }
}
