import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { PASSWORD } from "../../test/file-servers.ts";
import { contentsOf, folderGate } from "../../test/folder-gate.ts";
import { listen, remoteGate } from "../../test/remote-gate.ts";

/** An old server: no EPSV, SIZE or TLS, no renaming onto a file, and a PASV reply that names another loopback host. */
async function oldServer(scheme: string, replies: Record<string, string> = {}) {
  const files = new Map([["f.txt", "old"]]);
  const commands: string[] = [];
  let data = Promise.withResolvers<any>();
  const { port: dataPort } = await listen((socket) => data.resolve(socket));
  const { port, sockets } = await listen(async (socket) => {
    const say = (line: string) => socket.write(`${line}\r\n`);
    let from = "";
    const actions: Record<string, (name: string) => string | Promise<string>> = {
      USER: () => "331 Password",
      PASS: () => "230 In",
      TYPE: () => "200 Binary",
      PWD: () => '257 "/"',
      CWD: (name) => (name ? "550 No" : "250 There"),
      PASV() {
        data = Promise.withResolvers();
        return `227 Passive (127,0,0,2,${dataPort >> 8},${dataPort & 255})`;
      },
      async LIST() {
        say("150 Here");
        const lines = [...files].map(([name, text]) => `-rw-r--r-- 1 me me ${text.length} Jan 1 2020 ${name}\r\n`);
        (await data.promise).end(lines.join(""));
        return "226 Done";
      },
      async STOR(name) {
        say("150 Go");
        files.set(name, (await (await data.promise).toArray()).join(""));
        return "226 Done";
      },
      async RETR(name) {
        say("150 Here");
        (await data.promise).end(files.get(name));
        return "226 Done";
      },
      RNFR(name) {
        from = name;
        return "350 To?";
      },
      RNTO: (name) => (!files.has(name) && files.set(name, files.get(from)!).delete(from) ? "250 Done" : "550 Exists"),
      DELE: (name) => (files.delete(name) ? "250 Done" : "550 No"),
    };
    if (replies.second && sockets.filter(({ readyState }) => readyState === "open").length > 1)
      return void socket.end(`${replies.second}\r\n`);
    say("220 Ready");
    createInterface(socket)
      .on("error", () => {})
      .on("line", async (line) => {
        const [verb = "", name = ""] = line.split(/ \/?/);
        commands.push(verb);
        say(replies[verb] ?? (await actions[verb]?.(name)) ?? "502 Unknown");
      });
  });
  const login = { account: { id: "nas", url: `${scheme}://me@127.0.0.1:${port}` }, secrets: { password: PASSWORD } };
  return { ...remoteGate(login, { files: { "a.txt": "newer" } }), files, commands, login };
}

test("data goes to the control host, whatever address PASV names", async () => {
  const { list } = await oldServer("ftp");
  expect((await list()).content.entries).toMatchObject([{ name: "f.txt", size: 3 }]);
});

test("replaces a file where the server will not rename onto one", async () => {
  const { upload, files } = await oldServer("ftp");
  expect(await upload({ local_path: "a.txt", remote_path: "f.txt" })).toMatchObject({ content: { replaced: true } });
  expect([...files]).toEqual([["f.txt", "newer"]]);
});

test("a refused rename keeps the old file and removes the part", async () => {
  const { upload, files } = await oldServer("ftp", { RNFR: "550 Not allowed" });
  expect((await upload({ local_path: "a.txt", remote_path: "f.txt" })).error).toContain("550 Not allowed");
  expect([...files]).toEqual([["f.txt", "old"]]);
});

test.each(["450", "550", "551"])("%s means that a file is not there", async (code) => {
  const { download } = await oldServer("ftp", { SIZE: `${code} No` });
  expect((await download({ local_path: "x", remote_path: "x" })).error_code).toBe("not_found");
});

test("ftps:// never falls back to plain text", async () => {
  const { list, commands } = await oldServer("ftps");
  expect((await list()).error).toContain("offers no TLS");
  expect(commands).not.toContain("USER");
});

test("copies a folder from a server that allows one login, and dates files only by the day", async () => {
  const { files, login } = await oldServer("ftp", { second: "421 Too many connections" });
  for (let at = 0; at < 20; at++) files.set(`${at}.txt`, `file ${at}`);
  const { copy, workspace } = folderGate(login);
  expect(await copy("nas:", ".")).toMatchObject({ error: "", content: { copied: 21 } });
  expect(contentsOf(workspace)).toEqual(Object.fromEntries(files));
  expect((await copy("nas:", ".")).content).toEqual({ copied: 0, skipped: 21 });
});
