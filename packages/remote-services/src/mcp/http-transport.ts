import { formatBytes, messageOf } from "@lyra/platform";
import { hint, LyraError, say, type Text } from "@lyra/tool-schemas";
import {
  OAuthError,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { connectionFailure, quoteServer } from "../failures.ts";
import { fetcherFor, NotSent, TooLarge } from "./fetcher.ts";
import type { McpEndpoint, McpSignInStore } from "./server.ts";
import { providerFor } from "./sign-in.ts";
import { LARGEST_MESSAGE, type ManagedTransport } from "./transport.ts";

function statusOf(error: unknown): number {
  if (error instanceof UnauthorizedError || error instanceof OAuthError) return 401;
  if (error instanceof SdkHttpError) return error.status;
  return error instanceof SseError ? (error.code ?? 0) : 0;
}

/** Reaches the server over HTTP. The SDK follows redirects only within the origin. */
export function httpTransport(server: McpEndpoint, signIn?: McpSignInStore): ManagedTransport {
  const { name, url, sse } = server;
  const target = new URL(url);
  let whyClosed: string | undefined;

  // The SDK would go on waiting for an answer that can no longer come.
  function broken(error: Error, method: string): void {
    if (error instanceof TooLarge) whyClosed ??= `It sent more than ${formatBytes(LARGEST_MESSAGE)} in one response.`;
    else if (method === "POST" || sse) whyClosed ??= "The connection was lost.";
    else return;
    void transport.close();
  }

  // Tokens go only to the address that they were given for.
  const stored = signIn?.read();
  const authProvider = signIn && stored?.server === url && stored.tokens ? providerFor(signIn) : undefined;
  const options = { fetch: fetcherFor(server, broken), authProvider };
  const transport = sse ? new SSEClientTransport(target, options) : new StreamableHTTPClientTransport(target, options);
  return {
    transport,
    whyClosed: () => whyClosed ?? "The connection was closed.",
    refusal(error) {
      const unavailable = (reason: Text): LyraError =>
        new LyraError("unavailable", say`The MCP server ${name} ${reason}`);
      if (error instanceof NotSent) {
        const { message } = connectionFailure(error.cause, { address: target.host, host: target.hostname });
        return unavailable(say`cannot be reached: ${message}`);
      }
      const status = statusOf(error);
      // After a 5xx, as from a proxy that gave up waiting, the call may have run.
      if (status < 300 || status >= 500) return undefined;
      const advice =
        status === 401 || status === 403
          ? say`It needs a sign-in, or to be added again with the header that holds its key.${hint("sign-in-mcp-server", name)}`
          : say`Check its URL; if it has just restarted, call again.`;
      return unavailable(say`refused the request with HTTP ${status} (${quoteServer(messageOf(error))}). ${advice}`);
    },
    leave: async () => ("terminateSession" in transport ? transport.terminateSession() : undefined),
  };
}
