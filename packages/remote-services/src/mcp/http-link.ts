import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { LyraError } from "@lyra/tool-schemas";
import { formatBytes, messageOf } from "@lyra/tool-schemas/internal";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { connectionFailure, quoteServer } from "../failures.ts";
import { LARGEST_MESSAGE, type Link } from "./link.ts";
import type { McpEndpoint } from "./server.ts";

/** A request that failed before it had gone out, so the server cannot have acted on it. */
class NotSent extends Error {}

function advice(status: number): string {
  if (status === 401 || status === 403)
    return "Add it again with the header that holds its key; OAuth is not supported.";
  return "Check its URL; if it has just restarted, call again.";
}

/** Reaches the server over HTTP. The SDK follows redirects only within the origin, so the headers stay there. */
export function httpLink({ name, url, headers, sse }: McpEndpoint): Link {
  const target = new URL(url);
  let whyClosed: string | undefined;

  function broke(reason: string): void {
    whyClosed ??= reason;
    void transport.close();
  }

  function watch(response: http.IncomingMessage, carriesAnswer: boolean): void {
    response.on("error", () => {
      // The SDK would go on waiting for an answer that can no longer come.
      if (carriesAnswer && response.statusCode === 200) broke("The connection was lost.");
    });
    let size = 0;
    response.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LARGEST_MESSAGE) broke(`It sent more than ${formatBytes(LARGEST_MESSAGE)} in one response.`);
    });
  }

  // The global fetch would keep the process alive, and could not tell whether a failed request had gone out.
  async function send(
    to: string | URL,
    { method = "GET", headers, body, signal }: RequestInit = {},
  ): Promise<Response> {
    const { promise, resolve, reject } = Promise.withResolvers<http.IncomingMessage>();
    const request = (target.protocol === "https:" ? https : http).request(to, {
      method,
      headers: Object.fromEntries(new Headers(headers)),
      signal: signal ?? undefined,
      agent: false,
    });
    let sent = false;
    request.on("socket", (socket) => {
      socket.unref().once("encrypted" in socket ? "secureConnect" : "connect", () => {
        sent = true;
      });
    });
    request.on("error", (cause) => reject(sent ? cause : new NotSent(cause.message, { cause })));
    request.on("response", resolve).end(body);

    const response = await promise;
    const status = response.statusCode as number;
    const stream = Readable.toWeb(response) as ReadableStream;
    watch(response, method === "POST" || sse === true);
    return new Response(status === 204 ? null : stream, {
      status,
      headers: response.headers as Record<string, string>,
    });
  }

  const options = { fetch: send, requestInit: { headers } };
  const transport = sse ? new SSEClientTransport(target, options) : new StreamableHTTPClientTransport(target, options);
  return {
    transport,
    whyClosed: () => whyClosed ?? "The connection was closed.",
    refusal(error) {
      const unavailable = (reason: string): LyraError =>
        new LyraError("unavailable", `The MCP server ${name} ${reason}`);
      if (error instanceof NotSent) {
        const { message } = connectionFailure(error.cause, { address: target.host, host: target.hostname });
        return unavailable(`cannot be reached: ${message}`);
      }
      const status = error instanceof StreamableHTTPError || error instanceof SseError ? (error.code ?? 0) : 0;
      // After a 5xx, as from a proxy that gave up waiting, the call may have run.
      if (status < 300 || status >= 500) return undefined;
      return unavailable(
        `refused the request with HTTP ${status} (${quoteServer(messageOf(error))}). ${advice(status)}`,
      );
    },
    leave: async () => ("terminateSession" in transport ? transport.terminateSession() : undefined),
  };
}
