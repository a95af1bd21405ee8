import { createHmac, hash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { expect, test } from "vitest";
import { AGENT_MARKER } from "../../../packages/runtime/src/kernel/environment.ts";
import { scratch } from "../../../test/scratch.ts";
import { serve } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { createApi } from "../src/api/index.ts";
import { eventually, serveOn, startApp } from "./app.ts";

/** A request with any headers, and its body as it crossed the wire. */
async function raw(url: string, headers: Record<string, string> = {}, method = "GET") {
  const [response] = await once(http.request(url, { method, headers }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) };
}

/** The first update that a page would get. */
async function present({ origin, headers }: { origin: string; headers: Record<string, string> }) {
  let text = "";
  for await (const chunk of (await fetch(`${origin}/api/updates`, { headers })).body!.pipeThrough(
    new TextDecoderStream(),
  )) {
    if ((text += chunk).includes("\n")) break;
  }
  return JSON.parse(text.split("\n")[0]!);
}

test("every route under /api/ needs the token, and a foreign Host or Origin is refused even with it", async () => {
  const { origin, token, headers, port } = await startApp();
  for (const name of [...Object.keys(createApi({ lyra: {} } as any)), "updates", "upload", "unknown", ""]) {
    for (const method of ["GET", "POST", "OPTIONS"]) {
      expect((await raw(`${origin}/api/${name}?token=${token}`, {}, method)).status, name).toBe(401);
    }
  }
  const status = async (more: object) => (await raw(`${origin}/api/unknown`, { ...headers, ...more })).status;
  expect(await status({ origin })).toBe(404);
  for (const authorization of ["Bearer ", `Bearer ${token}x`, token]) expect(await status({ authorization })).toBe(401);
  for (const host of [`example.com:${port}`, "127.0.0.1:1"]) expect(await status({ host })).toBe(403);
  for (const origin of ["https://example.com", "http://127.0.0.1:1", "null"])
    expect(await status({ origin })).toBe(403);
});

test("the page is served compressed, under a strict policy", async () => {
  const { origin } = await startApp();
  const linked = String((await raw(origin)).body)
    .matchAll(/(?:href|src)="([^"]+)"/g)
    .map(([, link]) => link);
  for (const link of ["/", "/worker.js", "/icon.png", ...linked]) {
    const { status, headers } = await raw(origin + link, { "accept-encoding": "gzip" });
    expect(status, link).toBe(200);
    expect(headers["content-security-policy"]).toMatch(
      /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
  }
  expect((await raw(`${origin}/app.js`, { "accept-encoding": "gzip" })).headers["content-encoding"]).toBe("gzip");
  expect((await raw(`${origin}/..%2flyra.js`)).status).toBe(404);
});

test("browsing is confined, and needs neither the agent's tools nor audit rows", async () => {
  const { api } = await startApp([], { "a.html": "<b>hi</b>", "../secret.txt": "no" });
  await api("tools/set", { name: "files", enabled: false });
  expect((await api("files/list", { path: "." })).entries).toMatchObject([{ name: "a.html", kind: "file", size: 9 }]);
  expect(await api("files/text", { path: "a.html" })).toMatchObject({ text: "<b>hi</b>" });
  expect(await api("files/text", { path: "../secret.txt" })).toMatchObject({ code: "invalid_path" });
  expect(await api("files/text", { path: 7 })).toMatchObject({ code: "bad_arguments" });
  expect(await api("audit/search")).toMatchObject([{ summary: "Switch off files" }]);
});

test("a second start finds the first, can add a token, and can withdraw them all", async () => {
  const { device, port, url, origin, headers } = await startApp();
  const again = (flags: string[], input = "") =>
    device.lyra(["serve", "--no-open", "--port", `${port}`, ...flags], { input });
  const token = "0123456789abcdef".repeat(4);
  const hello = `${origin}/hello?nonce=N&id=${hash("sha256", token).slice(0, 8)}`;
  expect(await again([])).toMatchObject({ code: 0, stdout: `${url}\n` });
  expect((await raw(hello)).status).toBe(404);
  expect((await again(["--token-stdin"], "short")).code).toBe(1);
  expect(await again(["--token-stdin"], `${token}\n`)).toMatchObject({ code: 0, stdout: `${origin}\n` });
  expect(await (await fetch(hello)).json()).toEqual({ proof: createHmac("sha256", token).update("N").digest("hex") });
  expect(await present({ origin, headers: { authorization: `Bearer ${token}` } })).toMatchObject({ approvals: [] });

  expect((await again(["--new-token"])).stdout).not.toBe(`${url}\n`);
  expect([(await raw(hello)).status, (await raw(`${origin}/api/updates`, headers)).status]).toEqual([404, 401]);
});

test("a port that another program holds is told nothing, and the agent's commands get no token", async () => {
  const { port } = new URL(await serve((_, response) => response.end("{}")));
  const device = phone();
  const taken = await device.lyra(["serve", "--port", port]);
  expect(taken).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("another program") });
  const inside = await device.lyra(["serve", "--port", port], { env: { [AGENT_MARKER]: "1" } });
  expect(inside).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("cannot open the app") });
});

test("the wake lock is held while work runs, also through an answer that comes soon", async () => {
  const script = '#!/bin/sh\nbasename "$0" >> "$(dirname "$0")/log"\n';
  const bin = scratch({ "termux-wake-lock": script, "termux-wake-unlock": script, log: "" });
  for (const name of fs.readdirSync(bin)) fs.chmodSync(path.join(bin, name), 0o755);
  const log = () => fs.readFileSync(path.join(bin, "log"), "utf8").replaceAll("termux-wake-", "");
  const app = await startApp(
    [[["create_folder", { path: "a" }]]],
    {},
    { TERMUX_VERSION: "1", PATH: `${bin}:${process.env.PATH}` },
  );
  await app.api("chat/send", { text: "Go", files: [] });
  await eventually(async () => expect([log(), (await present(app)).approvals.length]).toEqual(["lock\n", 1]));
  await app.api("approvals/answer", { id: (await present(app)).approvals[0].id, approved: true });
  await eventually(() => expect(log()).toBe("lock\nunlock\n"));
  app.server.child.kill("SIGTERM");
  expect((await app.server.ended).code).toBe(0);
});

test("a backup is restored only through the approval sheet", async () => {
  const app = await startApp();
  const { id } = await app.api("memories/save", { content: "Prefers metric units" });
  const { path: saved } = await app.api("backup/export");
  await app.api("memories/delete", { id });
  const upload = { method: "PUT", headers: app.headers, body: fs.readFileSync(app.device.at(saved)) };
  const from = { upload: await (await fetch(`${app.origin}/api/upload?name=mine.zip`, upload)).json() };
  const restoring = app.api("backup/import", { from, mode: "merge" });
  const waiting = await eventually(async () => (await present(app)).approvals[0].id);
  expect(await app.api("memories/list")).toEqual([]);
  await app.api("approvals/answer", { id: waiting, approved: true });
  expect(await restoring).toMatchObject({ left_out: expect.any(Array) });
  expect(await app.api("memories/list")).toMatchObject([{ content: "Prefers metric units" }]);
});

test("a question and a message outlive a killed server, and an edit goes on in a branch", async () => {
  const first = await startApp([[["ask_user", { question: "Which?" }]], "Noted.", "Again."]);
  const id = await first.api("chat/send", { text: "go", files: [] });
  await eventually(async () => expect((await present(first)).questions).toHaveLength(1));
  await first.api("chat/send", { conversation: id, text: "meanwhile", files: [] });
  first.server.child.kill("SIGKILL");
  await first.server.ended;
  const app = await serveOn(first.device, first.port, first.model);
  await app.api("questions/answer", { id: (await present(app)).questions[0].id, answer: "Blue" });
  const heard = (request: number) => JSON.stringify(first.model.requests[request]?.messages.slice(1));
  await eventually(() => expect(heard(1)).toMatch(/Blue.*meanwhile/));
  await eventually(async () =>
    expect(await app.api("conversations/list", { limit: 1 })).toMatchObject([{ running: false }]),
  );
  const branch = await app.api("chat/rewind", { id, position: 3, send: true, text: "instead" });
  expect(branch).toEqual({ conversation: expect.not.stringMatching(id), text: "meanwhile" });
  await eventually(() => expect(heard(2)?.match(/Blue|meanwhile|instead/g)).toEqual(["Blue", "instead"]));
});
