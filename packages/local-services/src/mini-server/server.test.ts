import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { defaultConfig } from "./config.ts";
import { readLog } from "./log.ts";
import { type MiniServerOptions, startMiniServer } from "./server.ts";

async function site(more: Partial<MiniServerOptions> = {}) {
  const top = scratch({
    "secret.txt": "secret",
    "site/index.html": "<h1>Hi</h1>",
    "site/.env": "secret",
    "site/.git/config": "secret",
    "site/state/certificate.txt": "secret",
    "site/docs/报告 #1 100%.css": "a{}",
    "site/docs/<img onerror=x>.mjs": "0123456789",
  });
  const [root, stateFolder] = [path.join(top, "site"), path.join(top, "site/state")];
  fs.symlinkSync(top, path.join(root, "docs/out"));
  fs.symlinkSync("../.env", path.join(root, "docs/hidden.txt"));
  execFileSync("mkfifo", [path.join(root, "docs/pipe")]);
  const options = { ...defaultConfig(root), port: 0, stateFolder, ...more };
  const server = await startMiniServer(options);
  onTestFinished(() => server.close());
  // The raw client, because fetch would tidy the paths before the server saw them.
  const get = (path: string, request: https.RequestOptions = {}) =>
    new Promise<any>((resolve, reject) => {
      (more.protocol === "https" ? https : http)
        .get(server.url, { path, ...request }, async (response) =>
          resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
        )
        .on("error", reject);
    });
  return { get, options, port: Number(new URL(server.url).port), stateFolder };
}

test("files come with their types and ranges, whatever their names", async () => {
  const { get } = await site();
  expect(await get("/?x=1")).toMatchObject({
    body: "<h1>Hi</h1>",
    headers: { "content-type": "text/html; charset=utf-8" },
  });
  expect((await get(`/docs/${encodeURIComponent("报告 #1 100%.css")}`)).headers["content-type"]).toMatch(/^text\/css/);
  const script = `/docs/${encodeURIComponent("<img onerror=x>.mjs")}`;
  expect(await get(script, { headers: { range: "bytes=-3" } })).toMatchObject({ status: 206, body: "789" });
  expect((await get(script, { headers: { range: "bytes=50-" } })).status).toBe(416);
});

test("nothing hidden, outside or special is served, even with the fallback on", async () => {
  const { get } = await site({ spaFallback: true });
  const paths = ["/.env", "/%2eenv", "/.git/config", "/../secret.txt", "/..%2fsecret.txt", "/docs/out/secret.txt"];
  for (const name of [...paths, "/docs/hidden.txt", "/state/certificate.txt", "/%00.txt", "/%zz", "/app.js"]) {
    expect((await get(name)).status, name).toBeGreaterThanOrEqual(400);
  }
  for (const name of ["/some/route", "/docs/pipe"]) expect((await get(name)).body).toBe("<h1>Hi</h1>");
});

test("a listing shows names as text, and only what can be fetched", async () => {
  const { get } = await site();
  expect((await get("//docs")).headers.location).toBe("./docs/");
  const { body } = await get("/docs/");
  expect([...body.matchAll(/">([^<]*)<\/a>/g)].map((match) => match[1])).toEqual([
    "../",
    "&#60;img onerror=x&#62;.mjs",
    "报告 #1 100%.css",
  ]);
  expect((await (await site({ directoryListing: false })).get("/docs/")).status).toBe(404);
});

test("a foreign Host and a write are refused, and both are logged", async () => {
  const { get, stateFolder } = await site();
  expect((await get("/", { headers: { host: "rebound.example" } })).status).toBe(403);
  expect((await get("/a?token=1", { method: "PUT" })).status).toBe(405);
  await expect
    .poll(() => readLog(stateFolder, "warn").map(({ message }) => message))
    .toEqual(["403 127.0.0.1 GET /", "405 127.0.0.1 PUT /a"]);
});

test("HTTPS and a password", async () => {
  const { get, stateFolder } = await site({ protocol: "https", password: "口令: 1" });
  const ca = fs.readFileSync(path.join(stateFolder, "certificate.pem"));
  const statuses = await Promise.all(
    [undefined, "lyra:wrong", "lyra:口令: 1"].map(async (auth) => (await get("/", { ca, auth })).status),
  );
  expect(statuses).toEqual([401, 401, 200]);
});

test("it will not start off loopback without a password, or on a port in use", async () => {
  const { options, port } = await site();
  await expect(startMiniServer({ ...options, host: "0.0.0.0" })).rejects.toThrow(/needs a password/);
  await expect(startMiniServer({ ...options, port })).rejects.toThrow(/Another program has that port/);
});
