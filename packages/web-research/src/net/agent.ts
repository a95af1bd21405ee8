import { isIP, type LookupFunction, type TcpNetConnectOpts } from "node:net";
import { LyraError } from "@lyra/tool-schemas";
import type { Dispatcher } from "undici";

// Node allows 16 KiB of headers, less than the cookies and policies of some large sites.
const LIMITS = { headersTimeout: 30_000, bodyTimeout: 30_000, maxHeaderSize: 256 << 10 };

type Env = Record<string, string | undefined>;

/** Carries one request, to these addresses or through the proxy that `env` names. */
export async function createAgent(addresses: string[], env: Env): Promise<Dispatcher> {
  // A bundler gives a lazily loaded CommonJS package no named exports.
  const { EnvHttpProxyAgent, Pool } = (await import("undici")).default;
  return new EnvHttpProxyAgent({
    httpProxy: proxyFor("http_proxy", env),
    httpsProxy: proxyFor("https_proxy", env),
    noProxy: variable("no_proxy", env),
    connect: onlyTo(addresses),
    // Given to the agent itself, the limits would not reach every kind of proxy.
    factory: (origin, options) => new Pool(origin, { ...options, ...LIMITS }),
  });
}

/** A socket's options, so that it reaches just these addresses. */
export function onlyTo(
  addresses: string[],
): Pick<TcpNetConnectOpts, "lookup" | `autoSelectFamily${"" | "AttemptTimeout"}`> {
  // By default Node gives each address a quarter of a second, too little on a mobile network.
  return { lookup: pinnedTo(addresses), autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2000 };
}

export function variable(name: string, env: Env): string {
  return (env[name] || env[name.toUpperCase()] || "").trim();
}

/** The error does not quote the value, which may hold a password. */
export function proxyFor(own: string, env: Env): string {
  const name = variable(own, env) ? own : "all_proxy";
  // socks5h is curl's name for what undici always does: the proxy looks the host up.
  const proxy = variable(name, env)
    .replace(/^(?!\w+:\/\/)(?=.)/, "http://")
    .replace(/^socks5h:/i, "socks5:");
  if (!proxy || /^(https?|socks5?):$/.test(URL.parse(proxy)?.protocol ?? "")) return proxy;
  throw new LyraError(
    "unavailable",
    `${name.toUpperCase()} is not an http://, https:// or socks5:// address. It must be corrected or unset.`,
  );
}

/** The socket gets the very addresses that were checked, so a second DNS answer cannot lead it elsewhere. */
function pinnedTo(addresses: string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const error = found.length > 0 ? null : new Error("the name was not found");
  return (_host, _options, callback) => process.nextTick(callback, error, found);
}
