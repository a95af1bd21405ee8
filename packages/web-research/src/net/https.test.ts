import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import http2 from "node:http2";
import net, { type AddressInfo } from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import tls from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { requireProgram } from "../../../../test/requires.ts";
import { scratch } from "../../../../test/scratch.ts";
import { fakeWeb } from "../../test/fake-web.ts";

async function listen(server: net.Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** The port of a loopback site with a certificate for a.example. */
async function secureSite({ trusted = true } = {}) {
  const file = path.join(scratch(), "site.pem");
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=a -addext subjectAltName=DNS:a.example";
  execFileSync("openssl", [...request.split(" "), "-keyout", `${file}.key`, "-out", file], { stdio: "ignore" });
  const [cert, key] = [fs.readFileSync(file), fs.readFileSync(`${file}.key`)];
  if (trusted) tls.setDefaultCACertificates([cert]);
  return listen(http2.createSecureServer({ cert, key, allowHTTP1: true }, (_, response) => response.end("Hello")));
}

describe.skipIf(!requireProgram("openssl", "Install openssl."))("HTTPS", () => {
  test.each([
    ["a.example", true, { content: { text: "Hello" } }],
    ["b.example", true, { error: expect.stringContaining("altnames") }],
    ["a.example", false, { error: expect.stringContaining("self-signed") }],
  ])("the certificate is checked against the name %s (trusted: %s)", async (host, trusted, result) => {
    const web = await fakeWeb({}, { hosts: { [host]: ["127.0.0.1"] } });
    const url = `https://${host}:${await secureSite({ trusted })}/`;
    expect(await web.yes("read_web_page", { url })).toMatchObject(result);
  });

  test("HTTPS_PROXY may have a name and a password, and gets only a tunnel", async () => {
    const port = await secureSite();
    const tunnels: unknown[] = [];
    const proxy = http.createServer().on("connect", ({ url, headers }, socket) => {
      tunnels.push([url, headers["proxy-authorization"]]);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(socket, net.connect(port, "127.0.0.1"), socket, () => {});
    });
    const env = { HTTPS_PROXY: `http://ann:pw@localhost:${await listen(proxy)}` };
    const web = await fakeWeb({}, { env, lookup: async () => [] });
    expect(await web.no("read_web_page", { url: "https://a.example/" })).toMatchObject({ content: { text: "Hello" } });
    expect(tunnels).toEqual([["a.example:443", `Basic ${btoa("ann:pw")}`]]);
  });

  test("a SOCKS proxy is given the host's name", async () => {
    const port = await secureSite();
    let asked = "";
    const proxy = net.createServer(async (socket) => {
      await once(socket, "data");
      socket.write(Buffer.from([5, 0]));
      asked = String(await once(socket, "data"));
      socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      pipeline(socket, net.connect(port, "127.0.0.1"), socket, () => {});
    });
    const env = { all_proxy: `socks5h://127.0.0.1:${await listen(proxy)}` };
    const web = await fakeWeb({}, { env, lookup: async () => [] });
    expect(await web.no("read_web_page", { url: "https://a.example/" })).toMatchObject({ content: { text: "Hello" } });
    expect(asked).toContain("a.example");
  });
});
