// What the background service costs while ten event tasks wait. It needs Dovecot, and Linux's /proc.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { serveMaildir } from "../imap-server.ts";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import type { Comparison } from "./comparison.ts";

/** V8 gives back what loading took only after a minute or two of quiet. */
const SETTLE_MS = 150_000;
/** Long enough to take in a check of the mail. */
const WATCH_MS = 250_000;
const MS_PER_TICK = 10;
const PAGE = `<article><h1>Rope</h1>${"<p>Good rope for any boat, sold by the metre.</p>".repeat(1000)}</article>`;

function cpuMs(pid?: number): number {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
}

const residentMiB = (pid?: number): number =>
  Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;

export async function idleService(sandbox: Sandbox): Promise<Comparison[]> {
  async function lyra(args: string[], input = ""): Promise<string> {
    const run = sandbox.start([LYRA_BIN, ...args]);
    run.child.stdin.write(input);
    return (await finish(run)).stdout;
  }
  const schedule = (args: object): Promise<string> =>
    lyra(["tool", "manage_scheduled_tasks", JSON.stringify(args), "--yes", "--json"]);

  for (let at = 0; at < 200; at++) {
    for (let folder = 0; folder < 5; folder++) sandbox.write(`work/in-${folder}/${at}.pdf`, "x");
    sandbox.write(`Maildir/cur/${at}.bench:2,`, `From: news@shop.example\nSubject: Offer ${at}\n\nRope.\n`);
  }
  const mail = await serveMaildir(sandbox);
  const site = http.createServer((_, response) => response.setHeader("content-type", "text/html").end(PAGE));
  await once(site.listen(0, "127.0.0.1"), "listening");
  try {
    const url = `imap://me@example.com@127.0.0.1:${mail.port}?tls=off`;
    await lyra(["accounts", "add", "mail", url, "--password-stdin", "--yes"], "bench\n");
    const events = [
      ...[0, 1, 2, 3, 4].map((at) => ({ folder: `in-${at}` })),
      ...[0, 1, 2].map((at) => ({ account_id: "mail", from: `bills-${at}@example.com` })),
      ...[0, 1].map((at) => ({ url: `http://127.0.0.1:${(site.address() as AddressInfo).port}/${at}` })),
    ];
    for (const when of events) await schedule({ action: "create", prompt: "Look", when });
    const { pid } = JSON.parse(await lyra(["service", "status", "--json"]));
    await sleep(SETTLE_MS);
    const before = cpuMs(pid);
    await sleep(WATCH_MS);
    const share = (cpuMs(pid) - before) / WATCH_MS;
    const memory = residentMiB(pid);
    assert.doesNotMatch(await schedule({ action: "list" }), /"problem"|"last_run"/);
    const measure = "The service, idle with ten event tasks: share of a core";
    return [
      { measure, unit: "%", lyra: share * 100, peers: {}, goals: { reach: 0.1 } },
      { measure: "Its memory", unit: " MiB", lyra: memory, peers: {}, goals: { reach: 100 } },
    ];
  } finally {
    await lyra(["service", "stop"]);
    mail.close();
    site.close();
  }
}
