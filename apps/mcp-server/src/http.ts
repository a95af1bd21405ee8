import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { codeOf, messageOf } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import type { HttpFlags } from "./flags.ts";
import { type HttpRefusal, refusal } from "./http-guard.ts";
import { httpSessions } from "./http-sessions.ts";
import type { ServerSession } from "./session.ts";

const PATH = "/mcp";
const SERVER_ERROR = -32000;

export interface HttpOptions extends HttpFlags {
  open(): ServerSession;
  /** Asked at each request, so that a token that was replaced stops working at once. */
  token(): string;
}

export interface HttpServer {
  url: string;
  loopback: boolean;
  close(): Promise<void>;
}

export async function serveHttp({ host, port, allowHosts, open, token }: HttpOptions): Promise<HttpServer> {
  const sessions = httpSessions(open);

  async function route(request: Request, { url, headers }: IncomingMessage): Promise<Response | HttpRefusal> {
    // Looked at first, so that a client's search for OAuth finds plainly that there is none.
    if (url?.replace(/\/?(\?.*)?$/, "") !== PATH) return { status: 404, message: `MCP is served at ${PATH}.` };
    const refused = refusal(headers, { names: [host, ...allowHosts], token: token() });
    return refused ?? sessions.handle(request);
  }

  const listener = getRequestListener(
    async (request, { incoming }) => {
      const answer = await route(request, incoming as IncomingMessage).catch(
        (): HttpRefusal => ({ status: 500, message: "Lyra could not answer. On its device, run: lyra doctor" }),
      );
      return "message" in answer ? refuse(answer) : answer;
    },
    { overrideGlobalObjects: false },
  );
  const server = createServer(listener);
  await once(server.listen(port, host), "listening").catch((cause: unknown) => {
    const problem =
      codeOf(cause) === "EADDRINUSE"
        ? `Port ${port} is in use. Stop what holds it, or pick another with --port.`
        : `Cannot listen on ${host}, port ${port} (${codeOf(cause) ?? messageOf(cause)}). Check --host and --port.`;
    throw new LyraError("unavailable", problem, { cause });
  });

  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}${PATH}`,
    loopback: bound.address.startsWith("127.") || bound.address === "::1",
    async close() {
      server.close();
      await sessions.close();
      server.closeAllConnections();
    },
  };
}

function refuse({ status, message }: HttpRefusal): Response {
  // The body is left unread.
  const headers = { connection: "close", ...(status === 401 && { "www-authenticate": 'Bearer realm="lyra"' }) };
  return Response.json({ jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } }, { status, headers });
}
