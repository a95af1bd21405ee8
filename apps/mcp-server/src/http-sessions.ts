import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CancelledNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Refusal } from "./http-guard.ts";
import { MOST_MESSAGE_BYTES, type ServerSession } from "./session.ts";

const MOST_SESSIONS = 32;

interface Client {
  session: ServerSession;
  transport: StreamableHTTPServerTransport;
}

export interface HttpSessions {
  /** Answers the request in its session, or in a new one, unless it gives a refusal. */
  handle(request: IncomingMessage, response: ServerResponse): Promise<Refusal | undefined>;
  close(): Promise<void>;
}

export function httpSessions(open: () => ServerSession): HttpSessions {
  // In the order of their last use.
  const clients = new Map<string, Client>();
  const idlest = (): [string, Client] | undefined => clients.entries().find(([, { session }]) => !session.busy());

  function admit(id: string, client: Client): void {
    // Clients often leave without a word. One that comes back gets 404, which tells it to start afresh.
    const evicted = clients.size >= MOST_SESSIONS && (idlest() ?? clients.entries().next().value);
    if (evicted) {
      clients.delete(evicted[0]);
      void evicted[1].session.close();
    }
    clients.set(id, client);
  }

  async function newClient(): Promise<Client> {
    const session = open();
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: MOST_MESSAGE_BYTES,
      onsessioninitialized: (id) => admit(id, { session, transport }),
      onsessionclosed: (id) => session.close().then(() => void clients.delete(id)),
    });
    // A cancelled call gets no answer, so its stream would stay open for good.
    transport.onmessage = (message) => {
      const id = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
      if (id !== undefined) transport.closeSSEStream(id);
    };
    await session.connect(transport);
    return { session, transport };
  }

  return {
    async handle(request, response) {
      const id = request.headers["mcp-session-id"]?.toString();
      if (id === undefined && clients.size >= MOST_SESSIONS && !idlest()) {
        return { status: 503, message: `All ${MOST_SESSIONS} sessions are at work. Try again when one has finished.` };
      }
      const client = id === undefined ? await newClient() : clients.get(id);
      if (!client) return { status: 404, message: "This session has ended. Initialize a new one." };
      if (id !== undefined && clients.delete(id)) clients.set(id, client);
      await client.transport.handleRequest(request, response);
      return undefined;
    },
    close: async () => void (await Promise.all(clients.values().map(({ session }) => session.close()))),
  };
}
