import type { Agent, IncomingHttpHeaders, IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { say } from "@lyra/tool-schemas";
import { ModelError, networkError } from "./model-error.ts";
import type { ModelServer } from "./model-server.ts";

const CONNECT_TIMEOUT_MS = 10_000;
// For each of a host's addresses. Node's own 250 ms is too short for mobile data or a distant provider.
const ATTEMPT_TIMEOUT_MS = 2000;

export interface HttpRequest {
  url: URL;
  /** With one, the request is a POST. */
  body?: string | Buffer[];
  headers: Record<string, string>;
  signal?: AbortSignal;
  idleMs: number;
}

export type HttpResponse = Readable & { statusCode?: number; headers: IncomingHttpHeaders };

export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

// One pool for the process: a host makes a model for each turn, and each would keep a socket of its own.
const agents = new Map<string, Agent>();

/**
 * Requests to one server, over sockets that are kept open yet never hold the process. It follows no redirect, so the
 * key goes nowhere else. Node's `fetch` takes as long to load as Node takes to start.
 */
export function createTransport(server: ModelServer, ownFetch?: typeof globalThis.fetch): Transport {
  const { baseUrl, local } = server;
  // Node reads the proxy variables from `proxyEnv` since 22.21.
  const agentOptions = {
    keepAlive: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_TIMEOUT_MS,
    proxyEnv: local ? undefined : process.env,
  };
  let hasAnswered = false;

  function open({ url, body, headers, signal, idleMs }: HttpRequest): Promise<HttpResponse> {
    return new Promise((resolve, reject) => {
      // Not an import, which would touch the module's WebSocket getter and so load `fetch` after all.
      const http = process.getBuiltinModule(baseUrl.protocol === "https:" ? "node:https" : "node:http");
      const kind = `${baseUrl.protocol} ${local}`;
      const agent = agents.get(kind) ?? new http.Agent(agentOptions);
      agents.set(kind, agent);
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
      request.on("error", reject);
      if (!Array.isArray(body)) return void request.end(body);
      request.setHeader(
        "content-length",
        body.reduce((sum, piece) => sum + piece.length, 0),
      );
      for (const piece of body) request.write(piece);
      request.end();
    });
  }

  async function openByFetch(send: typeof globalThis.fetch, request: HttpRequest): Promise<HttpResponse> {
    const { url, body, headers, idleMs } = request;
    const ending = new AbortController();
    const signal = request.signal ? AbortSignal.any([request.signal, ending.signal]) : ending.signal;
    const idle = setTimeout(() => ending.abort(stalled(idleMs)), idleMs).unref();
    signal.addEventListener("abort", () => clearTimeout(idle));
    try {
      const response = await send(url.href, {
        method: body ? "POST" : "GET",
        body: Array.isArray(body) ? Buffer.concat(body).toString() : body,
        headers,
        signal,
        redirect: "manual",
      });
      hasAnswered = true;
      const watch = new TransformStream({
        transform(piece, onward): void {
          idle.refresh();
          onward.enqueue(piece);
        },
      });
      const watched = (response.body ?? new Blob([]).stream()).pipeThrough(watch, { signal });
      const pieces = Readable.fromWeb(watched as Parameters<typeof Readable.fromWeb>[0]);
      pieces.on("close", () => ending.abort());
      return Object.assign(pieces, { statusCode: response.status, headers: Object.fromEntries(response.headers) });
    } catch (error) {
      clearTimeout(idle);
      // `fetch` keeps the system's error, with its code, as the cause.
      throw error instanceof TypeError && error.cause ? error.cause : error;
    }
  }

  function stalled(idleMs: number): ModelError {
    const what = say`${baseUrl.host} sent nothing for ${Math.ceil(idleMs / 1000)} s`;
    const next = say`Check the base URL and the network, then try again.`;
    return Object.assign(new ModelError(hasAnswered ? "retry" : "none", what, next), { down: true });
  }

  return (request) =>
    (ownFetch ? openByFetch(ownFetch, request) : open(request)).catch((error: unknown) => {
      request.signal?.throwIfAborted();
      throw error instanceof ModelError ? error : networkError(server, error, hasAnswered);
    });
}
