import fs from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { eventually, startApp } from "./app.ts";

test("a link gives one file in ranges, never as a page, until it is swapped or everyone is signed out", async () => {
  const { origin, api, device } = await startApp([], { "a.html": "0123456789", empty: "", "../secret.txt": "no" });
  const link = async (path: string) => origin + (await api("files/link", { path })).url;
  const get = (url: string, range?: string) => fetch(url, { headers: range ? { range } : {} });
  const url = await link("a.html");
  const { headers } = await get(url);
  expect([headers.get("content-type"), headers.get("x-content-type-options")]).toEqual([
    "application/octet-stream",
    "nosniff",
  ]);
  const parts = ["bytes=2-4", "bytes=8-", "bytes=-3", "bytes=7-99"].map(async (range) =>
    (await get(url, range)).text(),
  );
  expect(await Promise.all(parts)).toEqual(["234", "89", "789", "789"]);
  expect((await get(url, "bytes=10-")).status).toBe(416);
  expect(await api("files/link", { path: "../secret.txt" })).toMatchObject({ code: "invalid_path" });

  fs.rmSync(device.at("a.html"));
  fs.symlinkSync(device.at("../secret.txt"), device.at("a.html"));
  expect((await get(url)).status).toBe(404);
  const other = await link("empty");
  expect(await (await get(other)).text()).toBe("");
  await api("token/renew");
  expect((await get(other)).status).toBe(404);
});

test("an upload needs the token, stays in the workspace, and leaves nothing behind", async () => {
  const TMPDIR = scratch();
  const { origin, headers, api, device } = await startApp([], {}, { TMPDIR });
  const put = (init: RequestInit) => fetch(`${origin}/api/upload?name=../x`, { method: "PUT", headers, ...init });
  const waiting = () => fs.readdirSync(TMPDIR).filter((name) => name.startsWith("lyra-upload-"));
  expect((await put({ headers: {}, body: "x" })).status).toBe(401);
  const upload = await (await put({ body: "hello" })).json();
  expect(await api("files/upload", { folder: "..", name: "a", upload })).toMatchObject({ code: "invalid_path" });
  expect(device.text((await api("files/upload", { folder: ".", name: "../a.txt", upload })).path)).toBe("hello");
  expect(waiting()).toEqual([]);

  const stop = new AbortController();
  const body = new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(1000)) });
  put({ body, signal: stop.signal, duplex: "half" } as RequestInit).catch(() => {});
  await eventually(() => expect(waiting()).toHaveLength(1));
  stop.abort();
  await eventually(() => expect(waiting()).toEqual([]));
});
