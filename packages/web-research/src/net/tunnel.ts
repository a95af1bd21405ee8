import { once } from "node:events";
import net from "node:net";
import type { Duplex } from "node:stream";
import { onlyTo, proxyFor, variable } from "./agent.ts";
import type { Route } from "./guarded-fetch.ts";
import { hostOf } from "./web-url.ts";

/** A raw connection to the host of an `https:` URL that passed the guard: direct, or through the user's proxy. */
export async function openTunnel(url: URL, { addresses, env }: Route, signal: AbortSignal): Promise<Duplex> {
  const [host, port] = [hostOf(url), Number(url.port || 443)];
  const named = proxyFor("https_proxy", env) || proxyFor("http_proxy", env);
  if (!named || isExempt(host, port, variable("no_proxy", env))) {
    const socket = net.connect({ host, port, signal, ...onlyTo(addresses) });
    await once(socket, "connect");
    return socket;
  }
  const proxy = new URL(named);
  const [userId, password] = [proxy.username, proxy.password].map(decodeURIComponent);
  if (proxy.protocol.startsWith("socks")) {
    const { SocksClient } = (await import("socks")).default;
    const through = { host: hostOf(proxy), port: Number(proxy.port || 1080), type: 5, userId, password } as const;
    return (await SocksClient.createConnection({ proxy: through, command: "connect", destination: { host, port } }))
      .socket;
  }
  const client = new (await import("undici")).default.Client(proxy.origin);
  const path = `${url.hostname}:${port}`;
  const login = userId && { "proxy-authorization": `Basic ${Buffer.from(`${userId}:${password}`).toString("base64")}` };
  try {
    const { socket, statusCode } = await client.connect({ path, headers: { host: path, ...login }, signal });
    if (statusCode === 200) return socket;
    socket.on("error", () => {}).destroy();
    throw new Error(`the proxy answered HTTP ${statusCode}`);
  } finally {
    void client.close();
  }
}

/** `NO_PROXY` as undici reads it for a fetch: a name covers its subdomains, and may have a port. */
function isExempt(host: string, port: number, list: string): boolean {
  return list
    .toLowerCase()
    .split(/[,\s]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((name) => name === "*" || [`.${host}`, `.${host}:${port}`].some((own) => own.endsWith(`.${name}`)));
}
