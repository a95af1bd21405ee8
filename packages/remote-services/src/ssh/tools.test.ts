import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import ssh2 from "ssh2";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { PASSWORD, sshd, sshKey, startSshd, type TestServer } from "../../test/file-servers.ts";
import { listen, remoteGate, trusted } from "../../test/remote-gate.ts";
import type { Login } from "../account.ts";

describe.skipIf(!sshd)("OpenSSH", () => {
  let server: TestServer;
  let login: Login;
  beforeAll(async () => {
    server = await startSshd();
    login = await trusted(server);
  });
  afterAll(() => server?.stop());

  /** The same server behind a relay whose connections a test can cut or freeze. */
  async function relayed() {
    const url = new URL(server.url);
    const target = Number(url.port);
    const { port, sockets } = await listen((socket) => {
      const upstream = net.connect(target, "127.0.0.1").on("error", () => {});
      socket
        .on("close", () => upstream.destroy())
        .pipe(upstream)
        .pipe(socket);
    });
    url.port = String(port);
    const gate = remoteGate(await trusted({ ...server, url: url.href }));
    sockets.length = 0;
    return { ...gate, sockets };
  }

  test("pins the fingerprint that ssh-keygen shows", () => {
    const shown = execFileSync("ssh-keygen", ["-lf", path.join(server.folder, "../host.pub")], { encoding: "utf8" });
    expect(Object.values(login.account.pins!)).toEqual([shown.split(" ")[1]]);
  });

  test("runs a script in a folder, with input, and a non-zero exit is still ok", async () => {
    const { exec } = remoteGate(login);
    const cwd = path.join(server.folder, "it's $HOME");
    fs.mkdirSync(cwd);
    const command_lines = ["pwd", "cat", "echo oops >&2", "exit 3"];
    expect(await exec({ command_lines, cwd, input_lines: ["你好", "b"] })).toMatchObject({
      ok: true,
      content: { exit_code: 3, stdout: `${cwd}\n你好\nb\n`, stderr: "oops\n" },
    });
    expect((await exec({ command: "pwd", cwd: "~/served" })).content.stdout).toBe(`${server.folder}\n`);
    expect((await exec({ command: "echo a; echo b", cwd: `${cwd}/none` })).content.stdout).toBe("");
    expect((await exec({ command: "cat; kill -TERM $$" })).content.exit_code).toBe(143);
  });

  test("keeps the two ends of long output", async () => {
    const { content } = await remoteGate(login).exec({ command: "seq 300000; seq 50000 >&2" });
    expect(content.stdout).toMatch(/^1\n2\n.*\n300000\n$/s);
    expect(content.stderr).toMatch(/\n50000\n$/);
    expect(fs.readFileSync(content.output_file, "utf8")).toContain("\n150000\n");
  });

  test("returns when the shell exits, though a child holds its output", async () => {
    const { content } = await remoteGate(login).exec({ command: "sleep 100 & echo $!" });
    expect(process.kill(Number.parseInt(content.stdout, 10))).toBe(true);
    expect(content.exit_code).toBe(0);
  });

  const UNTIL_HANG_UP = "while echo tick; do sleep 0.1; done";

  test("a cancel keeps the output so far, and kills the command with its children", async () => {
    const cancel = new AbortController();
    const call = { signal: cancel.signal, progress: () => cancel.abort() };
    const result = await remoteGate(login).exec({ command: "sleep 100 & echo $!; wait" }, call);
    expect(result).toMatchObject({
      error_code: "cancelled",
      error: "Cancelled. It was killed.",
      content: { stderr: "" },
    });
    const state = () => spawnSync("ps", ["-o", "stat=", "-p", result.content.stdout.trim()]).stdout.toString();
    expect(result.content.stdout).toMatch(/^\d+\n$/);
    await vi.waitFor(() => expect(state()).toMatch(/^(Z|$)/), 20_000);
  });

  test("a connection that drops under a command is an unknown outcome", async () => {
    const { exec, sockets } = await relayed();
    const result = await exec({ command: UNTIL_HANG_UP }, { progress: () => void sockets[0]!.destroy() });
    expect(result).toMatchObject({ error_code: "outcome_unknown", error: expect.stringContaining("was lost") });
  });

  test("reuses its connection, and replaces one that closed or went dead", async () => {
    const { exec, sockets } = await relayed();
    const connectionsAfterACall = async () => {
      expect((await exec({ command: "echo hi" })).content.stdout).toBe("hi\n");
      return sockets.length;
    };
    expect([await connectionsAfterACall(), await connectionsAfterACall()]).toEqual([1, 1]);
    sockets[0]!.destroy();
    expect(await connectionsAfterACall()).toBe(2);
    sockets[1]!.unpipe();
    expect(await connectionsAfterACall()).toBe(3);
  });

  test("a kept connection does not keep the process alive", async () => {
    const script = `
      import { createSshPool } from ${JSON.stringify(path.join(import.meta.dirname, "pool.ts"))};
      (await createSshPool().take(${JSON.stringify(login)}, {})).release(true);
      console.log("kept");`;
    const node = promisify(execFile)(process.execPath, [
      "--conditions=lyra-source",
      "--input-type=module",
      "-e",
      script,
    ]);
    expect((await node).stdout).toBe("kept\n");
  });

  test("takes a key with Windows line ends, and says what is wrong with a bad one", async () => {
    const { privateKey } = login.secrets;
    const errorWith = async (secrets: object) =>
      (await remoteGate({ ...login, secrets: { ...login.secrets, ...secrets } }).exec({ command: "true" })).error;
    expect(await errorWith({ privateKey: `\uFEFF${privateKey!.replaceAll("\n", " \r\n")}` })).toBe("");
    expect(await errorWith({ passphrase: "nope" })).toContain("passphrase is wrong");
    expect(await errorWith({ passphrase: undefined })).toContain("passphrase is missing");
    expect(await errorWith({ privateKey: "hello" })).toContain("cannot be read");
    const publicKey = fs.readFileSync(path.join(server.folder, "../user.pub"), "utf8");
    expect(await errorWith({ privateKey: publicKey })).toContain("is a public key");
  });

  test("an upload goes through a link, and keeps the file's mode", async () => {
    const [real, link] = [path.join(server.folder, "run.sh"), path.join(server.folder, "link")];
    fs.writeFileSync(real, "old");
    fs.chmodSync(real, 0o770);
    fs.symlinkSync(real, link);
    await remoteGate(login, { files: { a: "new" } }).upload({ local_path: "a", remote_path: link });
    expect([fs.readlinkSync(link), fs.readFileSync(real, "utf8")]).toEqual([real, "new"]);
    expect(fs.statSync(real).mode & 0o777).toBe(0o770);
  });
});

/** A server that asks `prompts` in turn, and runs no command: it only greets, and notes the signals that it gets. */
async function promptingServer(...prompts: string[]) {
  const attempts: string[] = [];
  const signals: string[] = [];
  // Once the input has ended, only this server's log tells of a signal.
  const debug = (line: string) => void signals.push(...(/(?<=signal: )\w+/.exec(line) ?? []));
  const server = new ssh2.Server({ hostKeys: [sshKey(path.join(scratch(), "host"))], debug }, (client) => {
    onTestFinished(() => void client.end());
    client.on("error", () => {});
    client.on("authentication", async (context) => {
      attempts.push(context.method);
      if (context.method !== "keyboard-interactive") return context.reject(["keyboard-interactive"]);
      for (const prompt of prompts) {
        const answers = await new Promise<any>((resolve) => context.prompt([{ prompt, echo: false }], resolve));
        if (answers[0] !== PASSWORD) return context.reject();
      }
      context.prompt([], () => context.accept());
    });
    client.on("session", (accept) => accept().on("exec", (start) => start().write("hello")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `ssh://me@127.0.0.1:${(server.address() as net.AddressInfo).port}`;
  return { login: await trusted({ url, secrets: { password: PASSWORD } }), attempts, signals };
}

test("logs in by keyboard-interactive, and a timeout sends a kill and keeps the output", async () => {
  const { login, attempts, signals } = await promptingServer("Password: ");
  expect(attempts, "before the host key was trusted").toEqual([]);
  expect(await remoteGate(login).exec({ command: "sleep 9", timeout_seconds: 1 })).toMatchObject({
    error_code: "timeout",
    error: expect.stringContaining("may still be running"),
    content: { stdout: "hello" },
  });
  await vi.waitFor(() => expect(signals).toEqual(["KILL"]), 20_000);
});

test("names a wrong password and a second factor", async () => {
  const { login } = await promptingServer("Password: ", "Verification code: ");
  expect((await remoteGate(login).exec({ command: "true" })).error).toContain('goes on to ask "Verification code:"');
  const wrong = { ...login, secrets: { password: "wrong" } };
  expect((await remoteGate(wrong).exec({ command: "true" })).error).toContain("refused the login of me");
});

describe("before any connection", () => {
  async function request(args: object) {
    const { port, sockets } = await listen(() => {});
    const { exec } = remoteGate({ account: { id: "nas", url: `ssh://me@127.0.0.1:${port}` }, secrets: {} });
    let asked: any;
    const approve = (request: unknown) => {
      asked = request;
      return false;
    };
    const { error_code } = await exec(args, { approve });
    expect(sockets).toEqual([]);
    return { ...asked, error_code };
  }

  test.each([
    [{ command: "ls -l" }, { risk: "sensitive" }],
    [{ command: "touch a" }, { risk: "changes" }],
    [{ command: "rm -rf build" }, { risk: "destructive" }],
    [
      { command: "sh", input_lines: ["rm -rf build"] },
      { risk: "destructive", grants: [] },
    ],
    [{ command: "rm -rf /" }, { error_code: "blocked" }],
    [{ command: "rm -rf *", cwd: "/" }, { error_code: "blocked" }],
    [{ command: " " }, { error_code: "bad_arguments" }],
    [{ command: "a", command_lines: ["b"] }, { error_code: "bad_arguments" }],
    [{ command: "ls", server_id: "other" }, { error_code: "not_found" }],
  ])("%j is judged %j", async (args, expected) => {
    expect(await request(args)).toMatchObject(expected);
  });

  test("the person sees the input too", async () => {
    const { preview } = await request({ command: "psql", input_lines: ["DROP TABLE a;"] });
    expect(preview.text).toContain("DROP TABLE a;");
  });
});
