import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { openTunnel } from "./tunnel.ts";

/** A server that answers each piece that it gets with the next reply, and gives its port and what it heard. */
async function scripted(...replies: string[]) {
  const heard: string[] = [];
  const server = net.createServer((socket) =>
    socket
      .on("error", () => {})
      .on("data", (data) => socket.write(replies[heard.push(data.toString("latin1")) - 1] ?? "", "latin1")),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { port: (server.address() as AddressInfo).port, heard };
}

async function greet(port: number, env = {}) {
  const route = { addresses: ["127.0.0.1"], local: [], env };
  const socket = await openTunnel(new URL(`https://www.a.test:${port}`), route, new AbortController().signal);
  socket.write("ahoy");
  for await (const reply of socket) return String(reply);
}

test("a tunnel goes to the address that was checked, past a proxy that NO_PROXY rules out", async () => {
  const [site, proxy] = [await scripted("hello"), await scripted()];
  expect(await greet(site.port, { HTTPS_PROXY: `127.0.0.1:${proxy.port}`, NO_PROXY: "b.test, .A.test" })).toBe("hello");
  expect(proxy.heard).toEqual([]);
});

test("it goes through an HTTP proxy, with its password", async () => {
  const [site, proxy] = [await scripted(), await scripted("HTTP/1.1 200 OK\r\n\r\n", "hello")];
  expect(await greet(site.port, { HTTPS_PROXY: `http://mei:p%40ss@127.0.0.1:${proxy.port}` })).toBe("hello");
  expect(proxy.heard[0]).toContain(`CONNECT www.a.test:${site.port} `);
  expect(proxy.heard[0]).toContain(btoa("mei:p@ss"));
});

test("it goes through a SOCKS proxy, by name", async () => {
  const [site, proxy] = [await scripted(), await scripted("\x05\0", "\x05\0\0\x01\0\0\0\0\0\0", "hello")];
  expect(await greet(site.port, { ALL_PROXY: `socks5h://127.0.0.1:${proxy.port}` })).toBe("hello");
  expect(proxy.heard[1]).toContain("www.a.test");
});
