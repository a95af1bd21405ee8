import { createHash } from "node:crypto";
import dgram from "node:dgram";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { browsing, noChromium, numberOf, SLOW } from "../../test/fake-browsing.ts";
import { redirectTo, reply, site } from "../../test/fake-web.ts";
import { openGuardProxy } from "./guard-proxy.ts";

/** A server that counts its connections, and greets a WebSocket. */
async function watched(address = "127.0.0.1") {
  const server = http.createServer((_, response) => response.end("inside"));
  const seen = { connections: 0, port: 0 };
  server.on("connection", (socket) => {
    seen.connections++;
    onTestFinished(() => void socket.on("error", () => {}).destroy());
  });
  server.on("upgrade", ({ headers }, socket) => {
    const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = `sec-websocket-accept: ${createHash("sha1").update(key).digest("base64")}`;
    socket
      .on("error", () => {})
      .write(`HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\n${accept}\r\n\r\n`);
    socket.write("\x81\x04ahoy", "latin1");
  });
  await once(server.listen(0, address), "listening");
  onTestFinished(() => void server.close());
  return Object.assign(seen, { port: (server.address() as AddressInfo).port });
}

/** A page that tries every way to reach a host, and says when all have ended. */
function reaching(host: string): string {
  const work = `Promise.allSettled([fetch("http://${host}/fetch", { mode: "no-cors" }), fetch("https://${host}/"),
    new Promise((end) => Object.assign(new WebSocket("ws://${host}/"), { onerror: end, onmessage: end }))])`;
  return `<img src="http://${host}/img"><iframe src="http://${host}/frame"></iframe><link rel="preconnect" href="http://${host}">
    <script>navigator.sendBeacon("http://${host}/beacon");
    const script = (code) => URL.createObjectURL(new Blob([code]));
    const worker = new Worker(script(\`${work}.then(() => postMessage(1))\`));
    const shared = new SharedWorker(script(\`onconnect = ({ ports }) => ${work}.then(() => ports[0].postMessage(1))\`));
    Promise.all([${work}, ...[worker, shared.port].map((port) => new Promise((end) => (port.onmessage = end)))])
      .then(() => document.body.append("all ended"))</script>`;
}

test("the proxy serves nobody without its password", async () => {
  const target = await watched();
  const proxy = await openGuardProxy({ env: {} });
  onTestFinished(proxy.close);
  proxy.allow(["127.0.0.1"]);
  const host = `127.0.0.1:${target.port}`;
  const [got] = await once(http.get(proxy.server, { path: `http://${host}/` }), "response");
  const [joined] = await once(http.request(proxy.server, { method: "CONNECT", path: host }).end(), "connect");
  expect([got.statusCode, joined.statusCode, target.connections]).toEqual([407, 407, 0]);
});

describe.skipIf(noChromium)("all that a page loads passes the guard", SLOW, () => {
  test("a public page reaches no private address: by frame, worker, socket, name, redirect or UDP", async () => {
    const inside = await watched();
    const udp = dgram.createSocket("udp4").on("message", () => inside.connections++);
    await once(udp.bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => void udp.close());
    const servers = `[{ urls: ["stun:127.0.0.1:${udp.address().port}", "turn:127.0.0.1:${inside.port}?transport=tcp"], username: "a", credential: "b" }]`;
    const web = await browsing(
      {
        "http://a.test/": reaching(`127.0.0.1:${inside.port}`),
        "http://a.test/name": reaching(`inside.test:${inside.port}`),
        "http://a.test/away": redirectTo(`http://127.0.0.1:${inside.port}/`),
        "http://a.test/rtc": `<body><script>const peer = new RTCPeerConnection({ iceServers: ${servers} });
          peer.onicegatheringstatechange = () => peer.iceGatheringState === "complete" && document.body.append("all ended");
          peer.createDataChannel("x"); peer.setLocalDescription()</script>`,
      },
      { lookup: async (host) => [host === "inside.test" ? "127.0.0.1" : "203.0.113.7"] },
    );
    for (const page of ["", "name", "rtc"]) {
      await web.ok("browser_open", { url: `http://a.test/${page}` });
      await web.until(/all ended/);
    }
    expect((await web.call("browser_open", { url: "http://a.test/away" })).error_code).toBe("blocked");
    expect(inside.connections).toBe(0);
    expect(web.urls().filter((url) => !url.startsWith("http://a.test/"))).toEqual([]);
  });

  test("an approved address works, sockets and all, except for what is blocked or asked by another site", async () => {
    const [open, barred, behind] = [await watched(), await watched(), await watched()];
    const home = await site({
      "/": `<body><script>new WebSocket("ws://127.0.0.1:${open.port}").onmessage = ({ data }) => document.body.append(data)</script>`,
      "/barred": reaching(`localhost:${barred.port}`),
      "/framing": '<iframe src="http://a.test/frame"></iframe>',
      "/out": redirectTo("http://a.test/back"),
      "/locked": reply("", { "www-authenticate": "Basic" }, 401),
    });
    const web = await browsing(
      {
        "http://a.test/frame": `<img src="http://127.0.0.1:${behind.port}/" onerror="document.body.append('refused')">`,
        "http://a.test/back": redirectTo(`http://127.0.0.1:${behind.port}/`),
      },
      { blocklist: () => ["localhost"] },
    );
    for (const [page, text] of [
      ["", /ahoy/],
      ["barred", /all ended/],
      ["framing", /refused/],
    ] as const) {
      await web.ok("browser_open", { url: `${home.origin}/${page}` });
      await web.until(text);
    }
    expect((await web.call("browser_open", { url: `${home.origin}/out` })).error_code).toBe("blocked");
    await web.call("browser_open", { url: `${home.origin}/locked` });
    expect([barred.connections, behind.connections, web.state.privateData]).toEqual([0, 0, true]);
    expect(JSON.stringify(home.requests)).not.toMatch(/authorization/);
  });

  test("no files, downloads, permissions or other programs", async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "lyra-test-"));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    fs.writeFileSync(`${folder}/note.txt`, "my note");
    for (const name of ["xdg-open", "xdg-email"]) {
      fs.writeFileSync(`${folder}/${name}`, `#!/bin/sh\ntouch ${folder}/started`, { mode: 0o755 });
    }
    const file = `file://${folder}/note.txt`;
    const web = await browsing(
      {
        "http://a.test/": `<iframe src="${file}"></iframe><a href="${file}">Note</a><a href="/zip">Save</a><input type="file" name="up">
          <button onclick="location = 'mailto:a@a.test'">Mail</button>
          <script>Notification.requestPermission().then((answer) => document.body.append(answer))</script>`,
        "http://a.test/zip": reply("PK", { "content-disposition": "attachment; filename=a.zip" }),
      },
      { env: { HOME: folder, PATH: `${folder}:${process.env.PATH}` } },
    );
    expect((await web.call("browser_open", { url: file })).error_code).toBe("bad_arguments");
    await web.ok("browser_open", { url: "http://a.test/" });
    const page = await web.until(/denied/);
    expect(page.text).not.toContain("my note");
    const click = async (label: string) =>
      (await web.call("browser_click", { element: numberOf(page, label) })).error_code;
    expect([await click("Note"), await click("up"), await click("Save")]).toEqual(["blocked", "blocked", "not_text"]);
    await click("Mail");
    // Chromium shows its error page for an address that it refuses. Had it started a program, the page would stay.
    await expect.poll(async () => (await web.call("browser_read")).error_code, { timeout: 30_000 }).toBe("not_found");
    await web.browser.close();
    expect(
      fs.readdirSync(folder, { recursive: true }).filter((name) => /zip|download|started/i.test(`${name}`)),
    ).toEqual([]);
  });
});
