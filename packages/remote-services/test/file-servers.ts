import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { vi } from "vitest";
import { requireProgram } from "../../../test/requires.ts";
import { freePort } from "../../../test/serve.ts";
import type { AccountSecrets } from "../src/account.ts";

export const PASSWORD = "p@ss:w/rd 100% 密码";

const servesFtp = (file: string) => spawnSync(file, ["serve", "--help"]).stdout.includes(" ftp ");
export const rclone = requireProgram("rclone", "Install conda-forge's: Debian's serves no FTP.", servesFtp);
export const sshd = requireProgram("sshd", "apt-get install openssh-server");
export const vsftpd = requireProgram("vsftpd", "apt-get install vsftpd");

export interface TestServer {
  /** With no path. */
  url: string;
  secrets: AccountSecrets;
  /** The folder that it serves, and that folder's path as the server names it. */
  folder: string;
  remoteFolder: string;
  child: ChildProcess;
  stop(): Promise<void>;
}

type Launch = { command: string[]; url: string; secrets: AccountSecrets; servesWholeDisk?: boolean };

async function start(prepare: (at: { home: string; folder: string; port: number }) => Launch): Promise<TestServer> {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "lyra-test-")));
  const folder = path.join(home, "served");
  fs.mkdirSync(folder);
  const port = await freePort();
  const { command, url, secrets, servesWholeDisk } = prepare({ home, folder, port });
  const child = spawn(command[0]!, command.slice(1), { env: { HOME: home }, stdio: "ignore", detached: true });
  const exited = once(child, "exit");
  const listening = async () => {
    const socket = net.connect(port, "127.0.0.1");
    await once(socket, "connect").finally(() => socket.destroy());
  };
  await vi.waitFor(listening, { timeout: 40_000 });
  const stop = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, "SIGKILL");
    await exited;
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { url, secrets, folder, remoteFolder: servesWholeDisk ? folder : "", child, stop };
}

export function selfSigned(folder: string) {
  const [cert, key] = [path.join(folder, "cert.pem"), path.join(folder, "key.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { cert, key };
}

export function sshKey(file: string, passphrase = "", ...options: string[]): string {
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-a", "2", "-N", passphrase, "-f", file, ...options]);
  return fs.readFileSync(file, "utf8");
}

/** rclone's `ftps` is the implicit kind. */
export function startRclone(scheme: "dav" | "davs" | "ftp" | "ftps" | "sftp"): Promise<TestServer> {
  return start(({ home, folder, port }) => {
    const protocol = { dav: "webdav", davs: "webdav", ftp: "ftp", ftps: "ftp", sftp: "sftp" }[scheme];
    // With a cache time of 0, rclone spins on each folder that was written to.
    const command = [rclone!, "serve", protocol, folder, `--addr=127.0.0.1:${port}`, "--dir-cache-time=1ms"];
    command.push("--user=me", `--pass=${PASSWORD}`);
    if (scheme === "sftp" && sshKey(path.join(home, "host"))) command.push(`--key=${path.join(home, "host")}`);
    if (scheme === "davs" || scheme === "ftps") {
      const { cert, key } = selfSigned(home);
      command.push(`--cert=${cert}`, `--key=${key}`);
    }
    return { command, url: `${scheme}://me@127.0.0.1:${port}`, secrets: { password: PASSWORD } };
  });
}

/** Explicit FTPS that insists on TLS session reuse, as vsftpd does by default. */
export function startVsftpd(): Promise<TestServer> {
  return start(({ home, folder, port }) => {
    const { cert, key } = selfSigned(home);
    const on = "listen run_as_launching_user write_enable anonymous_enable anon_upload_enable anon_mkdir_write_enable";
    const more = "anon_other_write_enable ssl_enable allow_anon_ssl force_anon_logins_ssl force_anon_data_ssl";
    const settings = [
      ...`${on} ${more}`.split(" ").map((name) => `${name}=YES`),
      ...["background", "seccomp_sandbox", "anon_world_readable_only", "isolate", "isolate_network"].map(
        (name) => `${name}=NO`,
      ),
      `listen_address=127.0.0.1\nlisten_port=${port}\nanon_root=${folder}`,
      `rsa_cert_file=${cert}\nrsa_private_key_file=${key}\n`,
    ];
    fs.writeFileSync(path.join(home, "conf"), settings.join("\n"));
    return {
      command: [vsftpd!, path.join(home, "conf")],
      url: `ftps://127.0.0.1:${port}`,
      secrets: {},
      servesWholeDisk: true,
    };
  });
}

/** OpenSSH for the user who runs the tests, with a key that has a passphrase. Its files are beside `folder`. */
export function startSshd(): Promise<TestServer> {
  return start(({ home, port }) => {
    const file = (name: string) => path.join(home, name);
    sshKey(file("host"));
    const secrets = { privateKey: sshKey(file("user"), PASSWORD), passphrase: PASSWORD };
    const settings = `ListenAddress 127.0.0.1:${port}\nHostKey ${file("host")}\nAuthorizedKeysFile ${file("user.pub")}
      PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no
      Subsystem sftp internal-sftp\nSetEnv HOME=${home}\n`;
    fs.writeFileSync(file("conf"), settings);
    // As root, sshd wants its empty folder for privilege separation.
    if (process.getuid?.() === 0) fs.mkdirSync("/run/sshd", { recursive: true });
    const url = `ssh://${os.userInfo().username}@127.0.0.1:${port}`;
    return { command: [sshd!, "-D", "-e", "-f", file("conf")], url, secrets, servesWholeDisk: true };
  });
}
