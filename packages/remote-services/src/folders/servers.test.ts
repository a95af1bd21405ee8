import { randomBytes } from "node:crypto";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { rclone, sshd, startRclone, startSshd, startVsftpd, type TestServer, vsftpd } from "../../test/file-servers.ts";
import { contentsOf, folderGate, LATER, OLD, put } from "../../test/folder-gate.ts";
import { listen, trusted } from "../../test/remote-gate.ts";
import type { Login } from "../account.ts";

const SERVERS = [
  { name: "WebDAV", program: rclone, start: () => startRclone("dav") },
  { name: "rclone's FTP", program: rclone, start: () => startRclone("ftp") },
  { name: "vsftpd", program: vsftpd, start: startVsftpd },
  { name: "rclone's SFTP", program: rclone, start: () => startRclone("sftp") },
  { name: "OpenSSH", program: sshd, start: startSshd },
];
const TREE = {
  ...Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`${at % 3}/报告 ${at}.txt`, `paper ${at}`])),
  "a [1]/b #2 (50% & more)/-c;d.txt": "odd",
  ".hidden": "dot",
  "zero.txt": "",
  "empty/inside/": "",
};
const COUNT = 23;
const BIG = 24 << 20;

const timeOf = (...names: string[]) => fs.statSync(path.join(...names)).mtime;

for (const { name, program, start } of SERVERS) {
  describe.skipIf(!program)(name, () => {
    let server: TestServer;
    let login: Login;
    beforeAll(async () => {
      server = await start();
      login = await trusted(server);
    });
    afterAll(() => server?.stop());

    /** The accounts `nas` and `other`, each on a new folder of the server. */
    function open(files: Record<string, string | Buffer> = {}, via = login) {
      const [served, other] = ["nas", "other"].map((id) => fs.mkdtempSync(path.join(server.folder, `${id} `))) as [
        string,
        string,
      ];
      const on = (id: string, folder: string) => {
        const url = via.account.url + encodeURI(`${server.remoteFolder}/${path.basename(folder)}`);
        return { ...via, account: { ...via.account, id, url } };
      };
      put(served, files);
      return { ...folderGate(on("nas", served), on("other", other)), served, other };
    }

    test("fetches what is new or changed with its date, leaves what is newer, and deletes nothing", async () => {
      const { copy, cards, served, workspace, dataFolder } = open(TREE);
      const here = path.join(workspace, "in");
      const state: any = {};
      expect(await copy("nas:", "in", { state })).toMatchObject({ error: "", content: { copied: COUNT, skipped: 0 } });
      expect(contentsOf(here)).toEqual(TREE);
      expect(timeOf(here, "0/报告 0.txt")).toEqual(OLD);
      expect([state.privateData, fs.readdirSync(dataFolder)]).toEqual([true, []]);
      expect((await copy("NAS:.", "in")).content).toEqual({ copied: 0, skipped: COUNT });
      expect(cards).toHaveLength(1);

      put(served, { ".hidden": "DOT", "new.txt": "new" }, LATER);
      put(here, { "zero.txt": "mine", "own.txt": "own" }, LATER);
      expect((await copy("nas:", "in")).content).toEqual({ copied: 2, skipped: COUNT - 1, newer: ["zero.txt"] });
      expect(cards[1].preview.text).toMatch(/left as they are:\n {2}zero.txt.*Replace in in\/\n {2}\.hidden/s);
      expect(contentsOf(here)).toEqual({
        ...TREE,
        ".hidden": "DOT",
        "new.txt": "new",
        "zero.txt": "mine",
        "own.txt": "own",
      });
    });

    test("uploads, and replacing on a server is destructive", async () => {
      const { copy, cards, served, storage } = open();
      put(storage, TREE);
      expect(await copy(storage, "nas:up/here")).toMatchObject({ error: "", content: { copied: COUNT } });
      expect(contentsOf(path.join(served, "up/here"))).toEqual(TREE);
      // rclone's FTP server has no command for it.
      if (name !== "rclone's FTP") expect(timeOf(served, "up/here/.hidden")).toEqual(OLD);
      expect((await copy(storage, "nas:up/here")).content).toMatchObject({ copied: 0, skipped: COUNT });
      put(storage, { ".hidden": "DOT" }, new Date(Date.now() + 120_000));
      expect(await copy(storage, "nas:up/here")).toMatchObject({ error: "", content: { copied: 1 } });
      expect(contentsOf(path.join(served, "up/here"))).toEqual({ ...TREE, ".hidden": "DOT" });
      expect(cards.map(({ risk }) => risk)).toEqual(["changes", "sensitive", "destructive"]);
      expect(cards[2].preview.text).toContain("for good:\n  .hidden (3 B)");
    });

    test("copies from one account to another, by a glob", async () => {
      const { copy, other, dataFolder } = open({ "a/1.jpg": "1", "a/2.txt": "2", "b/3.txt": "3", "4.JPG": "4" });
      expect(await copy("nas:", "other:x", { glob: "**/*.jpg" })).toMatchObject({ error: "", content: { copied: 2 } });
      expect(contentsOf(other)).toEqual({ "x/a/1.jpg": "1", "x/4.JPG": "4" });
      expect(fs.readdirSync(dataFolder)).toEqual([]);
    });

    test("what changes after the card is a conflict, and nothing is done", async () => {
      const { copy, served, workspace } = open({ "a.txt": "one", "b.txt": "two" });
      const meanwhile = (folder: string, files: Record<string, string>) => ({
        approve: () => !put(folder, files, LATER),
      });
      expect((await copy("nas:", "in", meanwhile(served, { "a.txt": "ONE" }))).error_code).toBe("conflict");
      expect(contentsOf(workspace)).toEqual({});
      expect((await copy("nas:", "in", meanwhile(workspace, { "in/b.txt": "mine" }))).error_code).toBe("conflict");
      expect(contentsOf(workspace)).toEqual({ "in/b.txt": "mine" });
      put(workspace, { "up/c.txt": "c", "up/d.txt": "d" });
      expect((await copy("up", "nas:", meanwhile(served, { "d.txt": "theirs" }))).error_code).toBe("conflict");
      expect((await copy("up", "nas:new", meanwhile(workspace, { "up/d.txt": "D" }))).error_code).toBe("conflict");
      expect(contentsOf(served)).toEqual({ "a.txt": "ONE", "b.txt": "two", "d.txt": "theirs" });
    });

    test("a stopped fetch changes nothing, and the next goes on from the middle of a file", async () => {
      const bytes = randomBytes(BIG);
      const { copy, workspace } = open({ "big.bin": bytes });
      const stop = new AbortController();
      const updates: any[] = [];
      const stopped = await copy("nas:", "in", {
        signal: stop.signal,
        // Only the first report is sure to come before the end.
        progress: ({ done = 0 }) => done > 0 && stop.abort(),
      });
      expect([stopped.error_code, contentsOf(workspace)]).toEqual(["cancelled", {}]);
      expect(await copy("nas:", "in", { progress: (update) => updates.push(update) })).toMatchObject({ error: "" });
      expect(updates.at(-1)).toEqual({ done: BIG, total: BIG, unit: "bytes" });
      expect(fs.readFileSync(path.join(workspace, "in/big.bin")).equals(bytes)).toBe(true);
    });

    test("a change of the same size within the minute is a conflict", async () => {
      const { copy, served, workspace } = open({ "a.txt": "one" });
      const approve = () => !put(served, { "a.txt": "ONE" }, new Date(OLD.getTime() + 2000));
      expect((await copy("nas:", "in", { approve })).error_code).toBe("conflict");
      expect(contentsOf(workspace)).toEqual({});
    });

    test("a file that was replaced after a stop, keeping its size and date, is not joined to the old start", async () => {
      const { copy, served, workspace } = open({ "big.bin": Buffer.alloc(BIG, 1) });
      const stop = new AbortController();
      await copy("nas:", "in", { signal: stop.signal, progress: ({ done = 0 }) => done > 0 && stop.abort() });
      const bytes = Buffer.alloc(BIG, 2);
      put(served, { "big.bin": bytes });
      expect(await copy("nas:", "in")).toMatchObject({ error: "", content: { copied: 1 } });
      expect(fs.readFileSync(path.join(workspace, "in/big.bin")).equals(bytes)).toBe(true);
    });

    test("odd names arrive as they are, and one that is not UTF-8 is named", async () => {
      const names = ' lead|trail |a -> b|a\\b|%41|a+b|*|~|dot.|e\u0301|q"<&|12'.split("|");
      const files = Object.fromEntries(names.flatMap((one) => [one, `in/${one}/x`]).map((file) => [file, file]));
      const { copy, served, workspace } = open(files);
      fs.writeFileSync(Buffer.concat([Buffer.from(`${served}/`), Buffer.from([0xb1, 0xa8])]), "GBK");
      expect((await copy("nas:", "got")).content).toMatchObject({
        left_out: [{ reason: expect.stringContaining("UTF-8") }],
      });
      expect(contentsOf(path.join(workspace, "got"))).toEqual(files);
      expect((await copy("nas:", "got")).content.copied).toBe(0);
    });

    test("an upload's progress counts only the files that are on the server", async () => {
      const { copy, served, workspace } = open();
      put(workspace, { "a.txt": "a", "b.txt": "b", "c.txt": "c" });
      const seen: number[][] = [];
      const there = () => fs.readdirSync(served).filter((name) => /^[abc]\.txt$/.test(name)).length;
      await copy(".", "nas:", { progress: ({ message = "" }) => seen.push([Number.parseInt(message, 10), there()]) });
      expect(seen.filter(([said, stored]) => !(said <= stored))).toEqual([]);
      expect(seen.at(-1)).toEqual([3, 3]);
    });

    test("an upload's bar is full only once the file is in place", async () => {
      const { copy, served, workspace } = open();
      put(workspace, { "photo.jpg": Buffer.alloc(3 << 20) });
      const whenFull: boolean[] = [];
      const isThere = () => fs.existsSync(path.join(served, "photo.jpg"));
      await copy(".", "nas:", { progress: ({ done, total }) => done === total && whenFull.push(isThere()) });
      expect(new Set(whenFull)).toEqual(new Set([true]));
    });

    test("a stopped upload leaves no part of a file, and the next sends the rest", async () => {
      const { copy, served, workspace } = open();
      put(workspace, { "big.bin": Buffer.alloc(BIG) });
      const stop = new AbortController();
      const stopped = await copy(".", "nas:", { signal: stop.signal, progress: () => stop.abort() });
      expect(stopped.error_code).toBe("cancelled");
      expect(fs.readdirSync(served)).not.toContain("big.bin");
      expect(await copy(".", "nas:")).toMatchObject({ error: "", content: { copied: 1 } });
      expect(fs.readdirSync(served)).toEqual(["big.bin"]);
    });

    test.skipIf(/ftpd|s FTP/.test(name))("connects again after a cut, and fetches no byte twice", async () => {
      let passed = 0;
      let cuts = 0;
      const relay = await listen((socket) => {
        const far = net.connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
        socket.on("close", () => far.destroy()).pipe(far);
        far.pipe(socket);
        far.on("data", ({ length }) => {
          passed += length;
          if (cuts === 0 && passed > BIG / 2 && ++cuts) for (const each of relay.sockets) each.destroy();
        });
      });
      const url = server.url.replace(/\d+$/, `${relay.port}`);
      const bytes = randomBytes(BIG);
      const { copy, workspace } = open({ "big.bin": bytes }, await trusted({ ...server, url }));
      expect(await copy("nas:", "in")).toMatchObject({ error: "", content: { copied: 1 } });
      expect(fs.readFileSync(path.join(workspace, "in/big.bin")).equals(bytes)).toBe(true);
      expect(cuts).toBe(1);
      expect(passed).toBeLessThan(BIG * 1.4);
    });

    test.skipIf(program === rclone)("follows no link on the server, in either direction", async () => {
      const { copy, served, other, workspace } = open({ "a.txt": "a" });
      put(other, { "secret.txt": "secret" });
      fs.symlinkSync(other, path.join(served, "link"));
      expect((await copy("nas:", "in")).content).toMatchObject({ copied: 1, left_out: [{ name: "link" }] });
      put(workspace, { "up/link/b.txt": "b" });
      expect((await copy("up", "nas:")).content).toMatchObject({ copied: 0, left_out: [{ name: "link/" }] });
      expect(contentsOf(other)).toEqual({ "secret.txt": "secret" });
    });
  });
}
