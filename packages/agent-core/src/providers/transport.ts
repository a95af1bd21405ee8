import type { Agent, IncomingMessage } from "node:http";
import type { Endpoint } from "./endpoint.ts";
import { ModelError, networkError } from "./model-error.ts";

const CONNECT_TIMEOUT_MS = 10_000;

export interface HttpRequest {
  url: URL;
  /** With one, the request is a POST. */
  body?: Buffer;
  signal?: AbortSignal;
  idleMs: number;
}

export type Transport = (request: HttpRequest) => Promise<IncomingMessage>;

/**
 * Requests to one endpoint, over sockets that are kept open yet never hold the process. It follows no redirect, so the
 * key goes nowhere else. Node's `fetch` takes as long to load as Node takes to start.
 */
export function createTransport(endpoint: Endpoint): Transport {
  const { baseUrl, headers, local } = endpoint;
  // Node reads the proxy variables from `proxyEnv` since 22.21.
  const agentOptions = { keepAlive: true, proxyEnv: local ? undefined : process.env };
  let agent: Agent | undefined;
  let hasAnswered = false;

  function open({ url, body, signal, idleMs }: HttpRequest): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      // Not an import, which would touch the module's WebSocket getter and so load `fetch` after all.
      const http = process.getBuiltinModule(baseUrl.protocol === "https:" ? "node:https" : "node:http");
      agent ??= new http.Agent(agentOptions);
      const method = body === undefined ? "GET" : "POST";
      const request = http.request(url, { method, agent, headers, signal, timeout: CONNECT_TIMEOUT_MS });
      let response: IncomingMessage | undefined;
      // This replaces the first limit once the socket has connected.
      request.setTimeout(idleMs, () => {
        if (request.socket?.connecting) request.destroy(Object.assign(new Error(), { code: "ETIMEDOUT" }));
        else (response ?? request).destroy(stalled(idleMs));
      });
      request.on("response", (incoming) => {
        response = incoming;
        hasAnswered = true;
        resolve(incoming);
      });
      // An abort just as a reply ends fails the socket after Node has taken its own listener off, which would crash.
      request.on("socket", (socket) => request.reusedSocket || socket.on("error", () => {}));
      request.on("error", reject).end(body);
    });
  }

  function stalled(idleMs: number): ModelError {
    const what = `${baseUrl.host} sent nothing for ${Math.ceil(idleMs / 1000)} s`;
    return new ModelError(hasAnswered ? "retry" : "none", what, "Check the base URL and the network, then try again.");
  }

  return (request) =>
    open(request).catch((error: unknown) => {
      request.signal?.throwIfAborted();
      throw error instanceof ModelError ? error : networkError(endpoint, error, hasAnswered);
    });
}
