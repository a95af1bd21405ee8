import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  WebStandardStreamableHTTPServerTransport as HttpTransport,
  isLegacyRequest,
  isSpecType,
} from "@modelcontextprotocol/server";
import type { HttpRefusal } from "./http-guard.ts";
import { MOST_MESSAGE_BYTES, type ServerSession } from "./session.ts";

const MOST_SESSIONS = 32;

interface Client {
  session: ServerSession;
  transport: HttpTransport;
}

export interface HttpSessions {
  /** Answers the request in its session, or in a new one. */
  handle(request: Request): Promise<Response | HttpRefusal>;
  close(): Promise<void>;
}

const end = ({ session, transport }: Client): Promise<void> => session.close().then(() => transport.close());

export function httpSessions(open: () => ServerSession): HttpSessions {
  const limit = { maxRequestBodySize: MOST_MESSAGE_BYTES };
  // Revision 2026-07-28 has no sessions, so all who speak it share one.
  const shared = open();
  const modern = createMcpHandler(shared.createServer, { legacy: "reject", ...limit });
  shared.onToolsChanged = () => modern.notify.toolsChanged();
  // In the order of their last use.
  const clients = new Map<string, Client>();
  const idlest = (): [string, Client] | undefined => clients.entries().find(([, { session }]) => !session.busy());

  function admit(id: string, client: Client): void {
    // Clients often leave without a word. One that comes back gets 404, which tells it to start afresh.
    const evicted = clients.size >= MOST_SESSIONS && (idlest() ?? clients.entries().next().value);
    if (evicted) {
      clients.delete(evicted[0]);
      void end(evicted[1]);
    }
    clients.set(id, client);
  }

  async function newClient(): Promise<Client> {
    const session = open();
    const transport: HttpTransport = new HttpTransport({
      sessionIdGenerator: randomUUID,
      ...limit,
      onsessioninitialized: (id) => admit(id, { session, transport }),
      onsessionclosed: (id) => session.close().then(() => void clients.delete(id)),
    });
    // A cancelled call gets no answer, so its stream would stay open for good.
    transport.onmessage = (message) => {
      const id = isSpecType.CancelledNotification(message) ? message.params.requestId : undefined;
      if (id !== undefined) transport.closeSSEStream(id);
    };
    const server = session.createServer({ era: "legacy" });
    session.onToolsChanged = () => server.sendToolListChanged();
    await server.connect(transport);
    return { session, transport };
  }

  return {
    async handle(request) {
      const id = request.headers.get("mcp-session-id") ?? undefined;
      if (id === undefined && !(await isLegacyRequest(request, undefined, limit))) return modern.fetch(request);
      if (id === undefined && clients.size >= MOST_SESSIONS && !idlest()) {
        return { status: 503, message: `All ${MOST_SESSIONS} sessions are at work. Try again when one has finished.` };
      }
      const client = id === undefined ? await newClient() : clients.get(id);
      if (!client) return { status: 404, message: "This session has ended. Initialize a new one." };
      if (id !== undefined && clients.delete(id)) clients.set(id, client);
      return client.transport.handleRequest(request);
    },
    close: async () => void (await Promise.all([shared.close().then(modern.close), ...clients.values().map(end)])),
  };
}
