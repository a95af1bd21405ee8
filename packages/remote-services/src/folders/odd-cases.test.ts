import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text as textOf } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../../../test/serve.ts";
import { rclone, startRclone } from "../../test/file-servers.ts";
import { contentsOf, folderGate, LATER, OLD, put } from "../../test/folder-gate.ts";

/** One WebDAV folder that ignores `Range`. A file's reply can be a status, or cut in half once. */
async function plainServer(
  files: Record<string, string>,
  faults: Record<string, number | "cut"> = {},
  admits = (_: http.IncomingMessage) => true,
  more: Record<string, string> = {},
) {
  const fetched: string[] = [];
  const resource = (href: string, props: string) =>
    `<response><href>${href}</href><propstat><prop>${props}</prop></propstat></response>`;
  const server = http.createServer((request, response) => {
    if (!admits(request))
      return void response.writeHead(401, { "www-authenticate": 'Digest realm="r", nonce="n", qop="auth"' }).end();
    const name = decodeURIComponent(request.url!.slice(1));
    if (request.method === "PROPFIND") {
      const entries = Object.entries(files).map(([name, { length }]) =>
        resource(
          `/${encodeURIComponent(name)}`,
          `<getcontentlength>${length}</getcontentlength><getlastmodified>${OLD.toUTCString()}</getlastmodified>${more[name] ?? ""}`,
        ),
      );
      const all = [resource("/", "<resourcetype><collection/></resourcetype>"), ...entries];
      return void response.writeHead(207).end(`<multistatus>${all.join("")}</multistatus>`);
    }
    fetched.push(name);
    const text = files[name] ?? "";
    if (faults[name] !== "cut") return void response.writeHead(faults[name] ?? 200).end(text);
    delete faults[name];
    response
      .writeHead(200, { "content-length": text.length })
      .write(text.slice(0, text.length / 2), () => response.socket?.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `dav://me@127.0.0.1:${(server.address() as any).port}`;
  return { ...folderGate({ account: { id: "nas", url }, secrets: { password: "sesame" } }), fetched };
}

/** rclone's WebDAV, with `edit` to change each listing, or to give a status in its place. */
async function editedServer(edit: (url: string, listing: string) => string | number) {
  const server = await startRclone("dav");
  onTestFinished(server.stop);
  const origin = await serve((request, response) => {
    const { method, url = "", headers } = request;
    const options = { host: "127.0.0.1", port: new URL(server.url).port, method, path: url, headers };
    const passed = http.request(options, async (reply) => {
      const isListing = reply.statusCode === 207 && headers.depth === "1";
      if (!isListing) return void reply.pipe(response.writeHead(reply.statusCode!, reply.headers));
      const edited = edit(url, await textOf(reply));
      if (typeof edited === "number") response.writeHead(edited).end();
      else response.writeHead(207).end(edited);
    });
    request.pipe(passed);
  });
  const account = { id: "nas", url: origin.replace("http://", "dav://me@") };
  return { ...folderGate({ account, secrets: server.secrets }), served: server.folder };
}

test.skipIf(!rclone)("a server that lists no dot-files, as nginx, is still brought up to date", async () => {
  const { copy, cards, workspace, served } = await editedServer((_, listing) =>
    listing.replace(/<D:response><D:href>[^<]*\/\.[^/<]+\/?<.*?<\/D:response>/gs, ""),
  );
  const files = { "a.jpg": "a", ".nomedia": "", ".thumbnails/a": "small" };
  put(path.join(workspace, "DCIM"), files);
  expect((await copy("DCIM", "nas:up")).content).toEqual({ copied: 3, skipped: 0 });
  expect((await copy("DCIM", "nas:up")).content).toEqual({ copied: 0, skipped: 3 });
  const changes = { ".nomedia": "changed", ".new": "new" };
  put(path.join(workspace, "DCIM"), changes, LATER);
  expect((await copy("DCIM", "nas:up")).content).toEqual({ copied: 2, skipped: 2 });
  expect(cards.at(-1).preview.text).toMatch(/^Replaced on the server for good:\n {2}\.nomedia/);
  expect(contentsOf(path.join(served, "up"))).toEqual({ ...files, ...changes });
});

test.skipIf(!rclone)("a folder that gets a 405, as Apache gives for an index.html, holds up no other", async () => {
  const { copy, served } = await editedServer((url, listing) => (url.includes("site") ? 405 : listing));
  put(served, { "a.txt": "a", "site/index.html": "page" });
  const left_out = [{ name: "site/", reason: "the folder cannot be read" }];
  expect((await copy("nas:", "in")).content).toEqual({ copied: 1, skipped: 1, left_out });
  expect((await copy("nas:site", "in")).error).toContain("refused to list /site/ (405");
});

test("a file that the server refuses fails the call, and the next takes the others without fetching them again", async () => {
  const { copy, cards, workspace, fetched } = await plainServer({ a: "a", locked: "x", z: "z" }, { locked: 403 });
  expect((await copy("nas:", "in")).error).toMatch(/refused to send \/locked.*next call leaves out/);
  expect(contentsOf(workspace)).toEqual({});
  expect((await copy("nas:", "in")).content).toMatchObject({ copied: 2, skipped: 1, left_out: [{ name: "locked" }] });
  expect(cards[1].preview.text).toMatch(/Left out:\n {2}locked: .*403/);
  expect([contentsOf(workspace), fetched.sort()]).toEqual([
    { "in/a": "a", "in/z": "z" },
    ["a", "locked", "locked", "z"],
  ]);
});

test("a file that shrinks after the card is a conflict", async () => {
  const files = { a: "long" };
  const { copy } = await plainServer(files);
  expect((await copy("nas:", "in", { approve: () => !!Object.assign(files, { a: "x" }) })).error_code).toBe("conflict");
});

test("a new ETag shows a change within the second, and what had arrived is not kept", async () => {
  const files = { a: "one" };
  const tags = { a: '<getetag>W/"1"</getetag>' };
  const { copy, workspace } = await plainServer(files, {}, undefined, tags);
  const become = (text: string, tag: string) => () =>
    !!Object.assign(files, { a: text }) && !!Object.assign(tags, { a: `<getetag>"${tag}"</getetag>` });
  expect((await copy("nas:", "in", { approve: become("two", "2") })).error_code).toBe("conflict");
  become("one", "1")();
  expect(await copy("nas:", "in")).toMatchObject({ error: "" });
  expect(contentsOf(workspace)).toEqual({ "in/a": "one" });
});

test("a copy that fails at each run keeps one version of a file", async () => {
  const files = { log: "", locked: "" };
  const { copy, dataFolder } = await plainServer(files, { locked: 403 });
  for (const text of ["1", "12", "123"]) {
    Object.assign(files, { log: `log ${text}`, locked: text });
    expect((await copy("nas:", "in")).error).toContain("refused");
  }
  expect(Object.values(contentsOf(dataFolder)).filter((text) => text.startsWith("log"))).toEqual(["log 123"]);
});

test("requests with a Digest login never share a count", async () => {
  const counts: string[] = [];
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [at, "x"]));
  const { copy } = await plainServer(files, {}, ({ headers: { authorization = "" } }) => {
    const count = /^Digest .*nc=(\w+), cnonce="(\w+)"/.exec(authorization)?.slice(1).join();
    return !!count && counts.push(count) > 0;
  });
  expect(await copy("nas:", "in")).toMatchObject({ error: "", content: { copied: 20 } });
  expect(new Set(counts).size).toBe(counts.length);
});

test("a server that cannot start in the middle sends the file whole", async () => {
  const { copy, workspace } = await plainServer({ a: "0123456789".repeat(9000) }, { a: "cut" });
  expect(await copy("nas:", "in")).toMatchObject({ error: "", content: { copied: 1 } });
  expect(contentsOf(workspace)).toEqual({ "in/a": "0123456789".repeat(9000) });
});

test("names that shared storage cannot hold are on the card, and a second run copies nothing", async () => {
  const long = "x".repeat(300);
  const { copy, cards, storage } = await plainServer({ "12:30?.txt": "1", "A.txt": "2", "a.txt": "3", [long]: "4" });
  expect((await copy("nas:", storage)).content).toMatchObject({ copied: 2, skipped: 2 });
  expect(contentsOf(storage)).toEqual({ "12-30_.txt": "1", "A.txt": "2" });
  for (const line of ["a.txt: it could be taken for A.txt", "12:30?.txt → 12-30_.txt", `${long}: The path is too long`])
    expect(cards[0].preview.text).toContain(line);
  expect((await copy("nas:", storage)).content).toMatchObject({ copied: 0, skipped: 4 });
});

test("between the workspace and shared storage, dates and modes stay, and even comparing asks", async () => {
  const { copy, cards, workspace, storage } = folderGate();
  const files = { "a.txt": "a", ".git/HEAD": "ref", "big.txt": "b".repeat(3 << 20), "empty/": "" };
  put(path.join(workspace, "work"), files);
  fs.chmodSync(path.join(workspace, "work/a.txt"), 0o700);
  expect((await copy("work", `${storage}/Copy`)).content).toEqual({ copied: 3, skipped: 0 });
  const { mtime, mode } = fs.statSync(`${storage}/Copy/a.txt`);
  expect([contentsOf(`${storage}/Copy`), mtime, mode & 0o777]).toEqual([files, OLD, 0o700]);
  const state: any = {};
  expect((await copy(`${storage}/Copy`, "work", { state })).content).toEqual({ copied: 0, skipped: 3 });
  expect((await copy("work", `${storage}/Copy`)).content).toEqual({ copied: 0, skipped: 3 });
  expect([cards.map(({ risk }) => risk), state.privateData]).toEqual([["changes", "sensitive", "sensitive"], true]);
  expect(cards[1].summary).toMatch(/^Compare .*Copy with work: there is nothing to copy/);
});

test("a link at the destination is not written through", async () => {
  const { copy, workspace, storage } = folderGate();
  put(workspace, { "a/link/x": "x", "b/": "" });
  fs.symlinkSync(storage, path.join(workspace, "b/link"));
  expect((await copy("a", "b")).content).toMatchObject({ copied: 0, left_out: [{ name: "link/" }] });
  expect(contentsOf(storage)).toEqual({});
});

test("what cannot succeed fails before anyone is asked, and a glob that picks nothing makes no folder", async () => {
  const { copy, cards, workspace } = folderGate();
  put(workspace, { "a/b/c.txt": "c", "d.txt": "d" });
  const refusals = [
    ["none", "x", "not_found"],
    ["a", "nsa:x", "not_found"],
    ["d.txt", "x", "bad_arguments"],
    ["a", "d.txt", "exists"],
    ["a", "a/b/new", "invalid_path"],
    ["a", "a", "invalid_path"],
    ["a", "A/new", "invalid_path"],
    ["a", "/elsewhere", "invalid_path"],
    ["https://example.com/a", "x", "invalid_path"],
  ];
  for (const [from, to, code] of refusals) expect((await copy(from!, to!)).error_code, `${from} ${to}`).toBe(code);
  expect((await copy("a", "x", { glob: "*.txt" })).content.note).toContain("**/");
  expect([cards, contentsOf(workspace)]).toEqual([[], { "a/b/c.txt": "c", "d.txt": "d" }]);
});
