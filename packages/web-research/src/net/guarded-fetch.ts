import type { Readable } from "node:stream";
import { clip, codeOf, messageOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { CookieJar } from "tough-cookie";
import { isApproved, isPrivateAddress, type Lookup, resolveAddresses } from "./addresses.ts";
import { createAgent } from "./agent.ts";
import { refuseBlocked } from "./blocklist.ts";
import { hostOf, webUrl } from "./web-url.ts";

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const DEFAULT_HEADERS = {
  "user-agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
  accept: "text/html,application/xhtml+xml,*/*;q=0.8",
  // Not deflate, which servers send in two forms that cannot be told apart by name.
  "accept-encoding": "gzip, br",
};

export interface NetworkOptions {
  /** Hosts never to contact, as `normalizeBlocklistEntry` takes them. Asked before every hop. */
  blocklist?(): string[];
  /** Where `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY` are read. By default, `process.env`. */
  env?: Record<string, string | undefined>;
  /** Replaces the system's DNS lookup. */
  lookup?: Lookup;
}

export interface WebRequest {
  url: URL;
  signal: AbortSignal;
  /** The private addresses that it may reach, on any port, until a redirect leaves them. */
  approved: string[] | "first-host";
  /** Sent on every hop. All header names are in lower case. */
  headers?: Record<string, string>;
  /** Sent until a redirect leaves the origin. */
  secretHeaders?: Record<string, string>;
  /** Makes it a POST, which follows no redirect. */
  body?: string;
}

export interface WebResponse {
  /** Where the redirects ended. */
  url: URL;
  status: number;
  header(name: string): string | undefined;
  /** As it was sent, so possibly compressed. Read it to its end or destroy it: that closes the connection. */
  body: Readable;
}

/**
 * The package's way to the network. Checks the blocklist and the address before each hop. Cookies last for
 * one chain of redirects.
 */
export async function guardedFetch(request: WebRequest, network: NetworkOptions): Promise<WebResponse> {
  let { url, approved, secretHeaders } = request;
  let jar: CookieJar | undefined;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const route = await admit({ url, approved, signal: request.signal }, network);
    if (approved === "first-host" || route.local.length === 0) approved = route.local;

    const headers: Record<string, string> = { ...DEFAULT_HEADERS, ...secretHeaders, ...request.headers };
    const cookies = await jar?.getCookieString(url.href);
    if (cookies) headers.cookie = [headers.cookie, cookies].filter(Boolean).join("; ");
    const { cookiesSet, ...response } = await send({ ...request, url, headers }, route);
    const location = response.header("location");
    if (!REDIRECTS.includes(response.status) || location === undefined || request.body !== undefined) return response;
    response.body.destroy();

    // Header values arrive as Latin-1, and servers write these in UTF-8.
    const next = webUrl(Buffer.from(location, "latin1").toString(), url.href);
    if (!next) {
      throw new LyraError(
        "failed",
        say`${url.host} redirects to "${clip(location, 200)}", which is not a web address.`,
      );
    }
    if (next.origin !== url.origin) secretHeaders = undefined;
    for (const cookie of cookiesSet) {
      jar ??= new (await import("tough-cookie")).CookieJar();
      await jar.setCookie(cookie, url.href, { ignoreError: true });
    }
    url = next;
  }
  throw new LyraError("failed", say`Gave up after ${MOST_REDIRECTS} redirects.`, {
    instruction: "Use another source.",
  });
}

/** Where a connection that passed the guard may go. */
export interface Route {
  addresses: string[];
  /** The private ones among them. */
  local: string[];
  /** The proxy variables that apply to it. */
  env: Record<string, string | undefined>;
}

/** The guard itself, for one hop of a fetch or one connection of the browser. Throws `blocked`. */
export async function admit(
  { url, approved, signal }: Pick<WebRequest, "url" | "approved" | "signal">,
  network: NetworkOptions,
): Promise<Route> {
  refuseBlocked(url, network.blocklist?.());
  const addresses = await resolveAddresses(url, signal, network.lookup);
  const local = addresses.filter(isPrivateAddress);
  if (approved !== "first-host") refuseUnapproved(url, local, approved);
  return { addresses, local, env: local.length > 0 ? {} : (network.env ?? process.env) };
}

function refuseUnapproved(url: URL, local: string[], approved: string[]): void {
  const address = local.find((candidate) => !isApproved(candidate, approved));
  if (address === undefined) return;
  throw new LyraError(
    "blocked",
    say`${clip(url.href, 200)} is at a private address (${address}) that was not approved.`,
    {
      instruction: "If the user wants it, call again with that URL, and they will be asked.",
    },
  );
}

async function send(
  { url, headers, body, signal }: WebRequest,
  { addresses, env }: Route,
): Promise<WebResponse & { cookiesSet: string[] }> {
  const agent = await createAgent(addresses, env);
  const close = (): void => void agent.destroy();
  try {
    const method = body === undefined ? "GET" : "POST";
    const reply = await agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers,
      body,
      signal,
    });
    // A failure reaches whoever reads the body. With no reader, it must not crash the process.
    reply.body.on("error", () => {}).on("close", close);
    const all = (name: string): string[] => [reply.headers[name] ?? []].flat();
    const header = (name: string): string | undefined => all(name)[0];
    return { url, status: reply.statusCode, header, body: reply.body, cookiesSet: all("set-cookie") };
  } catch (error) {
    close();
    throw networkFailure(error, url);
  }
}

/** Puts a failed connection or transfer into words. */
export function networkFailure(error: unknown, url: URL): LyraError {
  if (error instanceof LyraError) return error;
  const silent = codeOf(error)?.endsWith("_TIMEOUT");
  const reason = silent ? say`it stopped answering` : messageOf(error) || codeOf(error);
  const message = say`The connection to ${hostOf(url)} failed (${reason}). Check the address and the network.`;
  return new LyraError(silent ? "timeout" : "failed", message, { cause: error });
}

/** Discards a response that is no success, and throws with its status. */
export function requireSuccess({ status, url, body }: WebResponse): void {
  if (status < 300) return;
  body.destroy();
  const next = status === 429 || status >= 500 ? "Try later, or use" : "Check the URL, or use";
  throw new LyraError("failed", say`HTTP ${status} from ${clip(url.href, 200)}.`, {
    instruction: `${next} another source.`,
  });
}
