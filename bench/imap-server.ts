// Dovecot on loopback, serving a sandbox's `Maildir`.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "./sandbox.ts";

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
      await sleep(100);
    } finally {
      socket.destroy();
    }
  }
}

/** Any user logs in, with the password `bench`. */
export async function serveMaildir(sandbox: Sandbox): Promise<{ port: number; close(): void }> {
  const port = await freePort();
  const dovecot = startDovecot(sandbox, path.join(sandbox.home, "Maildir"), port);
  const close = (): void => void (dovecot.pid && dovecot.exitCode === null && process.kill(-dovecot.pid, "SIGKILL"));
  await untilListening(port).catch((error: unknown) => {
    close();
    throw error;
  });
  return { port, close };
}
