import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { finish, LYRA_BIN, type Sandbox } from "./sandbox.ts";

export const PROTOCOLS = { webdav: "WebDAV", sftp: "SFTP", ftp: "FTP" };

export type Protocol = keyof typeof PROTOCOLS;

export const LOGIN = { user: "me", password: "made-up" };

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function untilListening(port: number): Promise<void> {
  for (const end = Date.now() + 60_000; ; await sleep(50)) {
    const socket = net.connect(port, "127.0.0.1");
    try {
      return void (await once(socket, "connect"));
    } catch (error) {
      if (Date.now() > end) throw error;
    } finally {
      socket.destroy();
    }
  }
}

/** Has rclone serve the sandbox's folder `served` as Lyra's account `nas`, for the length of `work`. */
export async function withFileServer<Result>(
  sandbox: Sandbox,
  protocol: Protocol,
  options: string[],
  work: (port: number) => Promise<Result>,
): Promise<Result> {
  const folder = path.join(sandbox.home, "served");
  fs.mkdirSync(folder, { recursive: true });
  const port = await freePort();
  const login = [`--user=${LOGIN.user}`, `--pass=${LOGIN.password}`];
  const args = ["serve", protocol, folder, `--addr=127.0.0.1:${port}`, ...login, ...options];
  const server = spawn("rclone", args, { env: sandbox.env, stdio: "ignore" });
  await once(server, "spawn");
  try {
    await untilListening(port);
    const url = `${protocol.replace("webdav", "dav")}://${LOGIN.user}@127.0.0.1:${port}`;
    const adding = sandbox.start([LYRA_BIN, "accounts", "add", "nas", url, "--password-stdin", "--yes"]);
    adding.child.stdin.write(`${LOGIN.password}\n`);
    await finish(adding);
    return await work(port);
  } finally {
    server.kill("SIGKILL");
  }
}
