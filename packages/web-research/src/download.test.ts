import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import type http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { type Route, reply, site } from "../test/fake-web.ts";
import { type DownloadOptions, downloadToFile } from "./index.ts";

const bytes = randomBytes(300_000);
const sha256 = createHash("sha256").update(bytes).digest("hex");

/** Serves ranges, and breaks the connection after `most` bytes. */
function ranged({ most = Infinity, etag = '"v1"', body = bytes } = {}) {
  return (response: http.ServerResponse, { headers }: http.IncomingMessage) => {
    const current = (headers["if-range"] ?? etag) === etag;
    const start = current ? Number(/\d+/.exec(headers.range ?? "0")) : 0;
    if (start >= body.length) return reply("", { "content-range": `bytes */${body.length}` }, 416)(response);
    const range = start > 0 && { "content-range": `bytes ${start}-${body.length - 1}/${body.length}` };
    response.writeHead(range ? 206 : 200, { "content-length": body.length - start, ...(etag && { etag }), ...range });
    if (start + most >= body.length) return response.end(body.subarray(start));
    return response.write(body.subarray(start, start + most), () => response.socket!.end());
  };
}

function inTurn(...routes: Exclude<Route, string>[]): Route {
  return (response, request) => routes.shift()!(response, request);
}

async function download(route: Route, options: DownloadOptions = {}, { before = Buffer.alloc(0), name = "f" } = {}) {
  const server = await site({ [`/${name}`]: route });
  const file = path.join(scratch({ f: before }), "f");
  const result = await downloadToFile(`${server.origin}/${name}`, file, options).catch((error) => error);
  return { result, saved: fs.readFileSync(file), ranges: server.requests.map(({ headers }) => headers.range) };
}

test("a broken transfer carries on where it stopped, with progress", async () => {
  const progress: unknown[] = [];
  const { result, saved, ranges } = await download(ranged({ most: 120_000 }), {
    onProgress: (at) => progress.push(at),
  });
  expect([result, saved.equals(bytes)]).toEqual([{ bytes: bytes.length, sha256 }, true]);
  expect(ranges.slice(0, 2)).toEqual([undefined, expect.stringMatching(/^bytes=\d+-$/)]);
  expect(progress.at(-1)).toEqual({ done: bytes.length, total: bytes.length, unit: "bytes" });
});

test("a file that changed meanwhile is fetched afresh, not spliced", async () => {
  const old = ranged({ most: 1000, etag: '"v0"', body: randomBytes(5000) });
  expect((await download(inTurn(old, ranged()))).saved.equals(bytes)).toBe(true);
});

test("with neither a validator nor a checksum, nothing is resumed", async () => {
  const { result, ranges } = await download(ranged({ most: 1000, etag: "" }));
  expect([result.code, ranges]).toEqual(["failed", [undefined]]);
});

test("a part other than the one asked for is refused", async () => {
  const wrong = reply(bytes.subarray(5), { "content-range": `bytes 5-${bytes.length - 1}/${bytes.length}` }, 206);
  expect((await download(inTurn(ranged({ most: 1000 }), wrong))).result.message).toMatch(/another part/);
});

test.each([
  ["a part", bytes.subarray(0, 1234), ranged(), ["bytes=1234-"]],
  ["the whole", bytes, ranged(), ["bytes=300000-"]],
  ["too much", Buffer.concat([bytes, bytes]), ranged(), ["bytes=600000-", undefined]],
  ["a part, from a server without ranges", bytes.subarray(0, 9), reply(bytes), ["bytes=9-"]],
])("resuming a file that holds %s", async (_name, before, route, expected) => {
  const { result, saved, ranges } = await download(route, { resume: true, sha256 }, { before });
  expect([result.sha256, saved.equals(bytes), ranges]).toEqual([sha256, true, expected]);
});

test("a file that fails its checksum is emptied, so that the next try starts clean", async () => {
  const { result, saved } = await download(ranged(), { resume: true, sha256 }, { before: Buffer.from("other") });
  expect([result.message, saved.length]).toEqual([expect.stringContaining("checksum"), 0]);
});

test("compression for transport is undone, and an archive's own is kept", async () => {
  const route = reply(gzipSync("tides"), { "content-encoding": "gzip" });
  expect((await download(route)).saved.toString()).toBe("tides");
  expect((await download(route, {}, { name: "a.tar.gz" })).saved).toEqual(gzipSync("tides"));
});

test("a file larger than the disk is refused at once", async () => {
  const { result, saved } = await download((response) =>
    response.writeHead(200, { "content-length": 2 ** 52 }).write("a"),
  );
  expect([result.code, saved.length]).toEqual(["too_large", 0]);
});
