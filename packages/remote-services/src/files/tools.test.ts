import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { freePort } from "../../../../test/serve.ts";
import { rclone, sshd, startRclone, startSshd, startVsftpd, type TestServer, vsftpd } from "../../test/file-servers.ts";
import { listen, remoteGate, trusted } from "../../test/remote-gate.ts";
import type { Login } from "../account.ts";

const SERVERS = [
  { name: "WebDAV", program: rclone, start: () => startRclone("dav") },
  { name: "WebDAV over TLS", program: rclone, start: () => startRclone("davs") },
  { name: "FTP", program: rclone, start: () => startRclone("ftp") },
  { name: "implicit FTPS", program: rclone, start: () => startRclone("ftps") },
  { name: "explicit FTPS", program: vsftpd, start: startVsftpd },
  { name: "rclone's SFTP", program: rclone, start: () => startRclone("sftp") },
  { name: "OpenSSH's SFTP", program: sshd, start: startSshd },
];
const ODD_NAMES = ["报告 #1 (50% & more).bin", "-a%20b+c? [x] it's; $HOME", "2024.10"];
const BIG = 48 << 20;

const namesIn = (folder: string) => fs.readdirSync(folder, { recursive: true }).sort();

for (const { name, program, start } of SERVERS) {
  describe.skipIf(!program)(name, () => {
    let server: TestServer;
    let login: Login;
    beforeAll(async () => {
      server = await start();
      login = await trusted(server);
    });
    afterAll(() => server?.stop());

    /** An account on a new folder of the server that holds `remote`. */
    function open(remote: Record<string, string> = {}, files: Record<string, string | Buffer> = { "a.txt": "new" }) {
      const folder = fs.mkdtempSync(path.join(server.folder, "my files "));
      const put = (file: string, text: string) => {
        fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
        fs.writeFileSync(path.join(folder, file), text);
      };
      for (const [file, text] of Object.entries(remote)) put(file, text);
      const url = `${server.url}${encodeURI(`${server.remoteFolder}/${path.basename(folder)}`)}`;
      const read = (file: string) => fs.readFileSync(path.join(folder, file), "utf8");
      return { ...remoteGate({ ...login, account: { ...login.account, url } }, { files }), folder, put, read };
    }

    test("a round trip makes parent folders, reports progress and keeps every byte", async () => {
      const bytes = randomBytes((2 << 20) + 7);
      const { upload, download, folder, workspace } = open({}, { "up.bin": bytes });
      const updates: any[] = [];
      const state: any = {};
      const call = { progress: (update: unknown) => void updates.push(update), state };
      const whole = { done: bytes.length, total: bytes.length, unit: "bytes" };

      expect(await upload({ local_path: "up.bin", remote_path: "x/y/z.bin" }, call)).toMatchObject({ error: "" });
      expect(namesIn(folder)).toEqual(["x", "x/y", "x/y/z.bin"]);
      expect(updates.splice(0).at(-1)).toEqual(whole);
      fs.utimesSync(path.join(folder, "x/y/z.bin"), new Date(2024, 4, 6), new Date(2024, 4, 6));
      expect(await download({ local_path: "in/down.bin", remote_path: "x/y/z.bin" }, call)).toMatchObject({
        content: { bytes: bytes.length, local_path: "in/down.bin" },
        file_changes: [{ path: "in/down.bin" }],
      });
      expect(updates.at(-1)).toEqual(whole);
      expect(fs.readFileSync(path.join(workspace, "in/down.bin")).equals(bytes)).toBe(true);
      const timeOf = (file: string) => Math.floor(fs.statSync(file).mtimeMs / 1000);
      expect(timeOf(path.join(workspace, "in/down.bin"))).toBe(timeOf(path.join(folder, "x/y/z.bin")));
      expect(state.privateData).toBe(true);
    });

    test("odd names and empty files survive", async () => {
      const { upload, download, list, folder } = open({}, { empty: "" });
      expect(await list()).toMatchObject({ error: "", content: { entries: [] } });
      for (const odd of ODD_NAMES) {
        const args = { local_path: "empty", remote_path: `${odd}/${odd}` };
        expect(await upload(args)).toMatchObject({ error: "" });
        expect(fs.readdirSync(path.join(folder, odd))).toEqual([odd]);
        expect((await list({ path: odd })).content.entries).toMatchObject([{ name: odd, kind: "file", size: 0 }]);
        expect(await download(args)).toMatchObject({ error: "", content: { bytes: 0 } });
      }
    });

    test("lists folders first, and searches names and paths in any case", async () => {
      const { list, search } = open({ "b.txt": "12", "old files/Backup-1.ZIP": "", "old files/deep/backup-2.zip": "" });
      expect((await list()).content.entries).toMatchObject([
        { name: "old files", kind: "folder" },
        { name: "b.txt", kind: "file", size: 2 },
      ]);
      expect((await list({ path: "b.txt" })).content.entries).toMatchObject([{ name: "b.txt" }]);
      const found = async (args: object) => (await search(args)).content.matches.map((m: any) => path.basename(m.path));
      expect(await found({ query: "BACKUP" })).toEqual(["Backup-1.ZIP", "backup-2.zip"]);
      expect(await found({ query: "*.zip", path: "old files/deep/" })).toEqual(["backup-2.zip"]);
      for (const query of ["deep/back", "deep\\back", " backup-2 ", "**/*2.zip"])
        expect(await found({ query }), query).toEqual(["backup-2.zip"]);
      expect(await found({ query: "*.zi" })).toEqual([]);
      expect((await search({ query: "zip", limit: 1 })).content.note).toMatch(/Stopped early/);
      expect((await search({ query: "zip", limit: 2 })).content.note).toBeUndefined();
    });

    test("what cannot succeed fails before anyone is asked", async () => {
      const { list, search, upload, download, folder } = open({ "dir/f": "" });
      const never = { approve: () => expect.unreachable() };
      const code = async (tool: any, remote_path: string, local_path = "a.txt") =>
        (await tool({ remote_path, local_path }, never)).error_code;
      expect((await list({ path: "no/such" })).error_code).toBe("not_found");
      expect((await search({ query: "x", path: "nope" })).error_code).toBe("not_found");
      expect(await code(download, "no/such.txt")).toBe("not_found");
      expect(await code(download, "dir")).toBe("bad_arguments");
      expect(await code(download, "dir/f", "../out")).toBe("invalid_path");
      expect(await code(upload, "dir")).toBe("bad_arguments");
      expect(await code(upload, "new/")).toBe("bad_arguments");
      expect(await code(upload, "x\r\nDELE dir/f")).toBe("invalid_path");
      expect(await code(upload, `${"../".repeat(20)}x`)).toBe("invalid_path");
      expect(await code(upload, "dir/f/inside")).toBe("invalid_path");
      expect(namesIn(folder)).toEqual(["dir", "dir/f"]);
    });

    test("replacing is destructive, and a target that appears or changes after approval is a conflict", async () => {
      const { upload, put, read, folder } = open({ "old.txt": "old" });
      const risks: string[] = [];
      const send = (remote_path: string, meanwhile?: string) =>
        upload(
          { local_path: "a.txt", remote_path },
          {
            approve({ risk }) {
              if (meanwhile) put(remote_path, meanwhile);
              return risks.push(risk) > 0;
            },
          },
        );
      expect(await send("old.txt")).toMatchObject({ error: "", content: { replaced: true } });
      expect(read("old.txt")).toBe("new");
      expect((await send("old.txt", "edited")).error_code).toBe("conflict");
      expect((await send("late.txt", "theirs")).error_code).toBe("conflict");
      expect(risks).toEqual(["destructive", "destructive", "changes"]);
      expect([read("old.txt"), read("late.txt")]).toEqual(["edited", "theirs"]);
      expect(namesIn(folder)).toEqual(["late.txt", "old.txt"]);
    });

    test("a cancelled upload leaves the old file whole", async () => {
      const { upload, read } = open({ "f.bin": "old" }, { big: Buffer.alloc(BIG) });
      const cancel = new AbortController();
      const call = { signal: cancel.signal, progress: () => cancel.abort() };
      expect((await upload({ local_path: "big", remote_path: "f.bin" }, call)).error_code).toBe("cancelled");
      expect(read("f.bin")).toBe("old");
    });

    test("a wrong login, a refused port, a silent server and one that hangs up are each named", async () => {
      const failure = async (change: { port?: number; user?: string; timeoutMs?: number }) => {
        const url = new URL(server.url);
        Object.assign(url, { port: change.port ?? url.port, username: change.user ?? url.username });
        const account = { ...login.account, url: url.href };
        const { error_code, error } = await remoteGate({ ...login, account }, change).list();
        return `${error_code}: ${error}`;
      };
      expect(await failure({ user: "lyra-nobody" })).toMatch(/^failed: .* refused the login of lyra-nobody/);
      expect(await failure({ port: await freePort() })).toMatch(/^failed: .* refused the connection/);
      const silent = await listen(() => {});
      expect(await failure({ port: silent.port, timeoutMs: 200 })).toMatch(/^timeout: .* did not answer/);
      const rude = await listen((socket) => socket.end());
      expect(await failure({ port: rude.port })).toMatch(/^failed: .* was lost/);
    });

    test.skipIf(name === "WebDAV" || name === "FTP")("an unknown or changed server is refused", async () => {
      const [[address, real]] = Object.entries(login.account.pins!) as [[string, string]];
      const errorWith = async (pins: Record<string, string>) =>
        (await remoteGate({ ...login, account: { ...login.account, pins } }).list()).error;
      expect(await errorWith({})).toContain("is not trusted");
      expect(await errorWith({ [address]: "SHA256:old" })).toContain(`SHA256:old was trusted, and it is now ${real}`);
    });
  });
}

describe.skipIf(!rclone).each(["dav", "ftp", "sftp"] as const)("a %s server that fails midway", (scheme) => {
  async function open(signal: NodeJS.Signals) {
    const server = await startRclone(scheme);
    onTestFinished(server.stop);
    fs.writeFileSync(path.join(server.folder, "big"), Buffer.alloc(BIG));
    const files = { big: Buffer.alloc(BIG, 1), "kept.txt": "old" };
    const gate = remoteGate(await trusted(server), { files, timeoutMs: signal === "SIGSTOP" ? 2000 : undefined });
    return { ...gate, server, call: { progress: () => void server.child.kill(signal) } };
  }

  test.each([
    ["SIGKILL", /was lost/],
    ["SIGSTOP", /did not answer/],
  ] as const)("by %s leaves the local file as it was", async (signal, cause) => {
    const { download, workspace, call } = await open(signal);
    expect((await download({ remote_path: "big", local_path: "kept.txt" }, call)).error).toMatch(cause);
    expect(namesIn(workspace)).toEqual(["big", "kept.txt"]);
    expect(fs.readFileSync(path.join(workspace, "kept.txt"), "utf8")).toBe("old");
  });

  test("leaves nothing under an upload's final name", async () => {
    const { upload, server, call } = await open("SIGKILL");
    const { error } = await upload({ remote_path: "new.bin", local_path: "big" }, call);
    expect(error).toMatch(/was lost.*new\.bin is untouched, but .*\.upload may be left over/);
    expect(namesIn(server.folder)).not.toContain("new.bin");
    // A full FTP server hangs up in the same way.
    if (scheme === "ftp") expect(error).toContain("free space");
  });
});
