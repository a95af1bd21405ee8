import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import type { HttpFlags } from "./flags.ts";
import { type Refusal, refusal } from "./http-guard.ts";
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

  async function route(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined> {
    // Looked at first, so that a client's search for OAuth finds plainly that there is none.
    if (request.url?.replace(/\/?(\?.*)?$/, "") !== PATH) return { status: 404, message: `MCP is served at ${PATH}.` };
    const refused = refusal(request.headers, { names: [host, ...allowHosts], token: token() });
    return refused ?? sessions.handle(request, response);
  }

  const server = createServer(async (request, response) => {
    const refused = await route(request, response).catch(
      (): Refusal => ({ status: 500, message: "Lyra could not answer. On its device, run: lyra doctor" }),
    );
    if (refused) refuse(response, refused);
  });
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

function refuse(response: ServerResponse, { status, message }: Refusal): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, {
    "content-type": "application/json",
    // The body is left unread.
    connection: "close",
    ...(status === 401 && { "www-authenticate": 'Bearer realm="lyra"' }),
  });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } }));
}
