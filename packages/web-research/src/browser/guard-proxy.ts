// Chromium tells its driver nothing of sockets, and looks names up by itself. Only as its proxy does Lyra see every
// connection, and choose the address that each one reaches.
import { randomUUID } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { isSameSecret } from "@lyra/platform/secret";
import type { LyraError } from "@lyra/tool-schemas";
import { isApproved } from "../net/addresses.ts";
import { createAgent } from "../net/agent.ts";
import { blocklistMatcher } from "../net/blocklist.ts";
import { admit, type NetworkOptions, networkFailure, type Route } from "../net/guarded-fetch.ts";
import { openTunnel } from "../net/tunnel.ts";
import { webUrl } from "../net/web-url.ts";

/** The proxy answers this itself, so that a browser can learn the password before it meets any site. */
export const GREETING_URL = "http://lyra.invalid/";
/** Marks a reply that comes from the proxy, in place of a site's. */
export const FAILURE_HEADER = "lyra-failure";
const CHALLENGE = 'Basic realm="lyra"';
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect)$/;
const MOST_FAILURES = 100;

export interface GuardProxy {
  server: string;
  /** Any app on a phone can reach a loopback port, so it serves nobody without these. */
  login: { username: string; password: string };
  /** Why each host was refused or could not be reached. */
  failures: Map<string, LyraError>;
  /** Sets the private addresses that may be reached, and cuts every connection that is no longer allowed. */
  allow(approved: string[]): void;
  close(): void;
}

const endToEnd = (headers: http.IncomingHttpHeaders): http.IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

export async function openGuardProxy(network: NetworkOptions): Promise<GuardProxy> {
  // Chromium cannot use a proxy on a pipe, and any app can reach a loopback port, so the proxy needs a password.
  const login = { username: "lyra", password: randomUUID() };
  const expected = Buffer.from(`Basic ${btoa(`${login.username}:${login.password}`)}`);
  const failures = new Map<string, LyraError>();
  const open = new Set<{ url: URL; route: Route; cut: AbortController }>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  let approved: string[] = [];

  function isOurs({ headers }: http.IncomingMessage): boolean {
    return isSameSecret(headers["proxy-authorization"] ?? "", expected);
  }

  function cutForbidden(): void {
    const barredBy = blocklistMatcher(network.blocklist?.());
    for (const { url, route, cut } of open) {
      if (barredBy(url) || !route.local.every((address) => isApproved(address, approved))) cut.abort();
    }
  }

  /** Lets `connect` serve a client that passes the guard, and says whether it did. */
  async function pass(
    url: URL | undefined,
    client: Duplex | http.ServerResponse,
    connect: (url: URL, route: Route, signal: AbortSignal) => Promise<void>,
  ): Promise<boolean> {
    if (!url) return false;
    const cut = new AbortController();
    client.once("close", () => cut.abort());
    const signal = AbortSignal.any([cut.signal, closing.signal]);
    try {
      const connection = { url, cut, route: await admit({ url, approved, signal }, network) };
      signal.throwIfAborted();
      open.add(connection);
      signal.addEventListener("abort", () => open.delete(connection) && client.destroy());
      // The approval may have ended during the lookup.
      if (connection.route.local.length > 0) cutForbidden();
      signal.throwIfAborted();
      await connect(url, connection.route, signal);
      return true;
    } catch (error) {
      if (!signal.aborted && failures.size < MOST_FAILURES) failures.set(url.host, networkFailure(error, url));
      return false;
    }
  }

  const server = http.createServer({ maxHeaderSize: 256 << 10 }, async (request, response) => {
    if (!isOurs(request)) return void response.writeHead(407, { "proxy-authenticate": CHALLENGE }).end();
    if (request.url?.startsWith(GREETING_URL))
      return void response.writeHead(200, { "content-type": "text/html" }).end();
    const passed = await pass(webUrl(request.url ?? ""), response, async (url, { addresses, env }, signal) => {
      const agent = await createAgent(addresses, env);
      response.once("close", () => void agent.destroy());
      const hasBody = "content-length" in request.headers || "transfer-encoding" in request.headers;
      const reply = await agent.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method: request.method ?? "GET",
        headers: endToEnd(request.headers),
        body: hasBody ? request : undefined,
        signal,
      });
      reply.body.on("error", () => {});
      // A site's 407 would make the browser forget this proxy's password.
      response.writeHead(reply.statusCode === 407 ? 502 : reply.statusCode, endToEnd(reply.headers));
      pipeline(reply.body, response, () => {});
    });
    if (!passed && !response.headersSent) response.writeHead(502, { [FAILURE_HEADER]: "1" }).end();
  });

  server.on("connect", async (request: http.IncomingMessage, client: Duplex, head: Buffer) => {
    client.on("error", () => {});
    if (!isOurs(request)) return void client.end(`HTTP/1.1 407 Sign in\r\nproxy-authenticate: ${CHALLENGE}\r\n\r\n`);
    const passed = await pass(webUrl(`https://${request.url}`), client, async (url, route, signal) => {
      const remote = await openTunnel(url, route, signal);
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      remote.write(head);
      pipeline(client, remote, client, () => remote.destroy());
    });
    if (!passed) client.end("HTTP/1.1 502 Not connected\r\n\r\n");
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    login,
    failures,
    allow(addresses) {
      approved = addresses;
      cutForbidden();
    },
    close() {
      closing.abort();
      server.close().closeAllConnections();
    },
  };
}
