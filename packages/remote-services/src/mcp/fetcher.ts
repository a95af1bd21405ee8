// The global fetch would keep the process alive, and could not tell whether a failed request had gone out.
import http from "node:http";
import https from "node:https";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { mimeTypeOf } from "@lyra/platform";
import { normalizeMessage } from "./normalize.ts";
import type { McpEndpoint } from "./server.ts";
import { LARGEST_MESSAGE } from "./transport.ts";

/** A request that failed before it had gone out, so the server cannot have acted on it. */
export class NotSent extends Error {}

export class TooLarge extends Error {}

async function* tidied(response: http.IncomingMessage): AsyncGenerator<Buffer> {
  if (mimeTypeOf(response.headers["content-type"])?.essence !== "text/event-stream") {
    yield Buffer.from(normalizeMessage(await text(response)));
    return;
  }
  for await (const line of createInterface({ input: response, crlfDelay: Number.POSITIVE_INFINITY }))
    yield Buffer.from(`${line.startsWith("data:") ? `data:${normalizeMessage(line.slice(5))}` : line}\n`);
}

/** Requests for a server and its sign-in. The server's own headers go only to its origin. */
export function fetcherFor(
  server: McpEndpoint,
  onBroken?: (error: Error, method: string) => void,
): (to: string | URL, init?: RequestInit) => Promise<Response> {
  return async (to, { method = "GET", headers: given, body, signal } = {}) => {
    const url = new URL(to);
    const headers = new Headers({ "user-agent": "Lyra" });
    const own = url.origin === new URL(server.url).origin ? Object.entries(server.headers ?? {}) : [];
    for (const [name, value] of [...own, ...new Headers(given)]) headers.set(name, value);
    const { promise, resolve, reject } = Promise.withResolvers<http.IncomingMessage>();
    const request = (url.protocol === "https:" ? https : http).request(url, {
      method,
      headers: Object.fromEntries(headers),
      signal: signal ?? undefined,
      agent: false,
    });
    let sent = false;
    request.on("socket", (socket) => {
      // A sign-in has no timer of its own to keep the process alive.
      if (onBroken) socket.unref();
      socket.once("encrypted" in socket ? "secureConnect" : "connect", () => {
        sent = true;
      });
    });
    request.on("error", (cause) => reject(sent ? cause : new NotSent(cause.message, { cause })));
    request.on("response", resolve).end(body?.toString());

    const response = await promise;
    const status = response.statusCode as number;
    const stream = Readable.from(tidied(response), { objectMode: false }).on("close", () => response.destroy());
    response.on("error", (error) => status === 200 && onBroken?.(error, method));
    let size = 0;
    response.pause().on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LARGEST_MESSAGE) response.destroy(new TooLarge());
    });
    if (status === 204) response.resume();
    return new Response(status === 204 ? null : (Readable.toWeb(stream) as ReadableStream), {
      status,
      headers: response.headers as Record<string, string>,
    });
  };
}
