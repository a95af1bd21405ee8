import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import type http from "node:http";
import https from "node:https";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { serve } from "../../../../test/serve.ts";
import { PASSWORD, selfSigned } from "../../test/file-servers.ts";
import { remoteGate } from "../../test/remote-gate.ts";

const open = (origin: string, password = PASSWORD) =>
  remoteGate(
    { account: { id: "nas", url: origin.replace(/^http(s?):\/\//, "dav$1://me@") }, secrets: { password } },
    { files: { "a.txt": "abc" } },
  );

/** Answers a PROPFIND. A href that ends in a slash is a folder. */
function multistatus(response: http.ServerResponse, ...hrefs: string[]) {
  const props = (href: string) =>
    href.endsWith("/") ? "<resourcetype><collection/></resourcetype>" : "<getcontentlength>3</getcontentlength>";
  const item = (href: string) =>
    `<response><href>${href}</href><propstat><prop>${props(href)}</prop><status>HTTP/1.1 200 OK</status></propstat></response>`;
  response.writeHead(207).end(`<multistatus xmlns="DAV:">${hrefs.map(item).join("")}</multistatus>`);
}

test("a download follows a redirect to another origin, without the login", async () => {
  const logins: unknown[] = [];
  const storage = await serve((request, response) => {
    logins.push(request.headers.authorization);
    response.end("abc");
  });
  const origin = await serve((request, response) => {
    if (!request.headers.authorization) response.writeHead(401).end();
    else if (request.method === "PROPFIND") multistatus(response, request.url!);
    else response.writeHead(302, { location: `${storage}/signed` }).end();
  });
  const { download, workspace } = open(origin);
  expect(await download({ remote_path: "f", local_path: "f" })).toMatchObject({ error: "" });
  expect(fs.readFileSync(path.join(workspace, "f"), "utf8")).toBe("abc");
  expect(logins).toEqual([undefined]);
});

test("409 for a missing parent counts as absent, and parents are made outermost first", async () => {
  const stored = new Set(["/"]);
  const origin = await serve(async (request, response) => {
    await request.toArray();
    const url = request.url!;
    const found = [url, `${url}/`].find((href) => stored.has(href));
    if (!stored.has(path.posix.join(path.posix.dirname(url), "/")))
      return response.writeHead(409).end("AncestorsNotFound");
    if (request.method === "PROPFIND") return found ? multistatus(response, found) : response.writeHead(404).end();
    if (request.method === "MOVE") stored.delete(url);
    stored.add(new URL(String(request.headers.destination ?? url), origin).pathname);
    response.writeHead(201).end();
  });
  expect(await open(origin).upload({ remote_path: "a/b/c.txt", local_path: "a.txt" })).toMatchObject({ error: "" });
  expect([...stored]).toEqual(["/", "/a/", "/a/b/", "/a/b/c.txt"]);
});

test("a refused upload says why, and its part is removed", async () => {
  const stored = new Set<string>();
  const origin = await serve(async (request, response) => {
    await request.toArray();
    const url = request.url!;
    if (request.method === "PUT") stored.add(url);
    if (request.method === "DELETE") stored.delete(url);
    if (request.method === "PROPFIND" && stored.has(url)) multistatus(response, url);
    else response.writeHead({ PUT: 507, DELETE: 204 }[request.method!] ?? 404).end();
  });
  const { error } = await open(origin).upload({ remote_path: "f", local_path: "a.txt" });
  expect(error).toContain("507 Insufficient Storage");
  expect(stored.size).toBe(0);
});

test("a connection lost at the final rename is an unknown outcome", async () => {
  const origin = await serve(async (request, response) => {
    await request.toArray();
    if (request.method === "MOVE") request.socket.destroy();
    else response.writeHead(request.method === "PUT" ? 201 : 404).end();
  });
  expect((await open(origin).upload({ remote_path: "f", local_path: "a.txt" })).error_code).toBe("outcome_unknown");
});

test("a body that ends early is not kept, even with no length to tell by", async () => {
  const origin = await serve((request, response) => {
    if (request.method === "PROPFIND") multistatus(response, request.url!);
    else request.socket.end("HTTP/1.0 200 OK\r\n\r\na");
  });
  const { download, workspace } = open(origin);
  expect((await download({ remote_path: "f", local_path: "f" })).error).toContain("after 1 of 3 bytes");
  expect(fs.readdirSync(workspace)).toEqual(["a.txt"]);
});

test("a .gz file that is labelled as compressed stays packed", async () => {
  const packed = gzipSync("abc");
  const origin = await serve((request, response) => {
    if (request.method === "PROPFIND") multistatus(response, request.url!);
    else response.writeHead(200, { "Content-Encoding": "gzip" }).end(packed);
  });
  const { download, workspace } = open(origin);
  await download({ remote_path: "f.gz", local_path: "f.gz" });
  expect(fs.readFileSync(path.join(workspace, "f.gz"))).toEqual(packed);
});

test("finds a folder whose redirect to a trailing slash leads to another origin", async () => {
  const inner = await serve((_request, response) => response.writeHead(401).end());
  const origin = await serve(({ url = "" }, response) => {
    if (url.endsWith("/")) multistatus(response, url, `${url}f`);
    else response.writeHead(301, { location: `${inner}${url}/` }).end();
  });
  expect((await open(origin).list({ path: "docs" })).content.entries).toMatchObject([{ name: "f" }]);
});

test("reads hrefs that are whole URLs, badly escaped or under a proxy's prefix", async () => {
  const origin = await serve((_request, response) =>
    multistatus(response, "http://inner/dav/", "http://inner/dav/100%", "/dav/a&amp;b%20c/"),
  );
  expect((await open(origin).list()).content.entries).toMatchObject([{ name: "a&b c" }, { name: "100%" }]);
});

test("a long listing and an endless tree are cut, and say so", async () => {
  const origin = await serve(({ url = "" }, response) => {
    const [count, suffix] = url.startsWith("/wide") ? [600, ""] : [2, "/"];
    const folder = path.posix.join(url, "/");
    multistatus(response, folder, ...Array.from({ length: count }, (_, index) => `${folder}${index}${suffix}`));
  });
  const { list, search } = open(origin);
  const { entries, note } = (await list({ path: "wide" })).content;
  expect([entries.length, note]).toEqual([500, expect.stringContaining("500 of 600")]);
  expect((await search({ query: "x" })).content.note).toMatch(/Stopped early, at \d+ folders/);
});

test("answers a Digest challenge", async () => {
  const md5 = (text: string) => createHash("md5").update(text).digest("hex");
  const origin = await serve(({ method, url, headers }, response) => {
    const expected = md5(`${md5("me:files:sesame")}:n1:${md5(`${method}:${url}`)}`);
    if (headers.authorization?.includes(expected)) multistatus(response, "/", "/f");
    else response.writeHead(401, { "www-authenticate": 'Digest realm="files", nonce="n1"' }).end();
  });
  expect((await open(origin, "sesame").list()).content.entries).toMatchObject([{ name: "f" }]);
  expect((await open(origin, "wrong").list()).error).toContain("refused the login");
});

test("names a web page and a plain port as what they are", async () => {
  const origin = await serve((_request, response) => response.end("<html>"));
  expect((await open(origin).list()).error).toContain("is not a WebDAV folder");
  expect((await open(origin.replace("http", "https")).list()).error).toContain("does not speak TLS");
});

test("a server with an untrusted certificate gets no request", async () => {
  const { cert, key } = selfSigned(scratch());
  let requests = 0;
  const server = https.createServer({ cert: fs.readFileSync(cert), key: fs.readFileSync(key) }, () => requests++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { error } = await open(`https://127.0.0.1:${(server.address() as any).port}`).list();
  expect(error).toContain("is not trusted (self-signed)");
  expect(requests).toBe(0);
});
