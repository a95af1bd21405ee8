import http from "node:http";
import https from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { WebDAVClient } from "webdav";
import type { AccountEndpoint } from "../account.ts";
import type { Agents } from "./agents.ts";

export interface Request {
  method: string;
  url: string;
  headers?: Record<string, string>;
  data?: string | Readable;
}

export interface Reply {
  ok: boolean;
  status: number;
  statusText: string;
  url: string;
  headers: Pick<Headers, "get">;
  body: Readable;
}

const REDIRECTS = [301, 302, 303, 307, 308];

/** The client encodes a login as Latin-1, and servers expect UTF-8. */
const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

function replyOf(response: http.IncomingMessage, { url, method }: Request): Reply {
  const { statusCode: status = 0, statusMessage: statusText = "", headers } = response;
  const isPacked = method === "PROPFIND" && headers["content-encoding"] === "gzip";
  return {
    ok: status >= 200 && status < 300,
    status,
    statusText,
    url,
    headers: { get: (name) => headers[name]?.toString() ?? null },
    body: isPacked ? pipeline(response, createGunzip(), () => {}) : response,
  };
}

/**
 * Gives the function that sends a session's requests. The WebDAV client takes three times as long over each as Node
 * alone, so it gets only those that need it: uploads, redirects and Digest logins.
 */
export function createRequester(
  { scheme, user }: AccountEndpoint,
  password: string | undefined,
  { httpAgent, httpsAgent }: Agents,
  signal: AbortSignal,
): (request: Request) => Promise<Reply> {
  const [transport, agent] = scheme === "davs" ? [https, httpsAgent] : [http, httpAgent];
  const common = {
    "User-Agent": "Lyra",
    Accept: "*/*",
    "Accept-Encoding": "gzip",
    ...((user || password) && {
      Authorization: `Basic ${Buffer.from(`${user}:${password ?? ""}`).toString("base64")}`,
    }),
  };
  let client: Promise<WebDAVClient> | undefined;
  let needs: "redirects" | "digest" | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  function direct(request: Request): Promise<Reply> {
    const { method, url, headers, data } = request;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      transport
        .request(url, { method, agent, headers: { ...common, ...headers } }, (response) =>
          resolve(replyOf(response, request)),
        )
        .on("error", reject)
        .end(data);
    });
  }

  async function throughClient(request: Request): Promise<Reply> {
    client ??= import("webdav").then(({ AuthType, createClient }) =>
      createClient(new URL(request.url).origin, {
        authType: password ? AuthType.Auto : user ? AuthType.Password : AuthType.None,
        username: asBytes(user),
        password: asBytes(password ?? ""),
        headers: { "User-Agent": common["User-Agent"] },
        httpAgent,
        httpsAgent,
      }),
    );
    return (await client)
      .customRequest("", { ...request, signal })
      .catch((error) => error.response ?? Promise.reject(error));
  }

  return async (request) => {
    if (!needs && typeof request.data !== "object") {
      const reply = await direct(request);
      const isDigest = reply.status === 401 && /^digest\b/i.test(reply.headers.get("www-authenticate") ?? "");
      if (!isDigest && !REDIRECTS.includes(reply.status)) return reply;
      reply.body.on("error", () => {}).resume();
      if (isDigest) needs = "digest";
      // A server that sends one download elsewhere sends them all.
      else if (request.method === "GET") needs ??= "redirects";
    }
    if (needs !== "digest") return throughClient(request);
    // Requests that overlapped would carry the same count, which a server takes for a replay.
    const reply = previous.then(() => throughClient(request));
    previous = reply.catch(() => {});
    return reply;
  };
}
