import { escapeLine, mimeTypeOf } from "@lyra/platform";
import { say, type Text } from "@lyra/tool-schemas";
import { parseJson } from "../json.ts";
import { createBodyEncoder } from "./body-encoder.ts";
import { droppedError, ModelError, providerError } from "./model-error.ts";
import { type ModelServer, resolveServer, type ServerOptions, urlOf } from "./model-server.ts";
import { decodeEvents, parseEvents, watchEvents } from "./server-events.ts";
import { createTransport, type HttpRequest, type HttpResponse } from "./transport.ts";
import type { Fields } from "./wire.ts";

const LOOKUP_IDLE_MS = 10_000;
const LARGEST_BODY = 16 * 2 ** 20;
const HEADERS = { "content-type": "application/json", "user-agent": "lyra" };

/** Posts a body with the key added, and gives the response once it is known to be a stream. */
export type Post = (url: URL, body: HttpRequest["body"], headers: HttpRequest["headers"]) => Promise<HttpResponse>;

/** One server. Whatever goes wrong there is thrown as a `ModelError`. */
export interface Connection {
  server: ModelServer;
  idleMs: number;
  get<Body>(path: string, headers: HttpRequest["headers"], signal?: AbortSignal): Promise<Body>;
  /** Posts `body`, and gives the JSON of the answer. */
  post<Body>(path: string, body: object, signal?: AbortSignal): Promise<Body>;
  /** Posts `body`, and gives the JSON of each server-sent event. */
  events<Event>(path: string, body: object, signal: AbortSignal): AsyncIterable<Event>;
  /** The same, for a client that makes the request and decodes the reply by itself. */
  stream<Event>(signal: AbortSignal, open: (post: Post) => Promise<AsyncIterable<unknown>>): AsyncIterable<Event>;
}

async function readBody(response: HttpResponse): Promise<unknown> {
  let all = "";
  for await (const piece of response.setEncoding("utf8")) {
    all += piece;
    if (all.length > LARGEST_BODY) break;
  }
  return parseJson(all) ?? all;
}

export function createConnection(options: ServerOptions): Connection {
  const server = resolveServer(options);
  const idleMs = options.idleTimeoutMs ?? (server.local ? 20 : 5) * 60_000;
  const transport = createTransport(server, options.fetch);
  const encode = createBodyEncoder();

  function wrongAnswer(what: Text): ModelError {
    const usual = options.api.startsWith("openai") ? say`, which usually ends in /v1` : "";
    return new ModelError("none", say`${server.baseUrl.host} answered with ${what}`, say`Check the base URL${usual}.`);
  }

  function explain(error: unknown, signal?: AbortSignal): unknown {
    if (signal?.aborted) return signal.reason;
    // The clients wrap what the transport throws, and hold a provider's own error in `error`.
    const { cause, error: fault } = Object(error) as Fields;
    const known = [error, cause].find((each) => each instanceof ModelError);
    return known ?? (fault ? providerError(server, fault) : droppedError(server));
  }

  async function send(request: HttpRequest): Promise<HttpResponse> {
    const response = await transport(request);
    const { statusCode = 0, headers } = response;
    const isPage = mimeTypeOf(headers["content-type"])?.subtype.includes("html");
    if (statusCode < 300 && !isPage) return response;
    const body = await readBody(response);
    if (statusCode >= 400) throw providerError(server, isPage ? "a web page, not an API's answer" : body, response);
    const target = URL.parse(headers.location ?? "", request.url.href);
    throw wrongAnswer(
      statusCode < 300 ? say`a web page` : say`a redirect to ${escapeLine(`${target?.origin}${target?.pathname}`)}`,
    );
  }

  async function* stream<Event>(signal: AbortSignal, open: Parameters<Connection["stream"]>[1]): AsyncGenerator<Event> {
    const credentials = await server.credentials();
    let response: HttpResponse | undefined;
    // A client puts an error of its own in the place of one that mentions a timeout.
    let failure: unknown;
    const post: Post = async (url, body, headers) => {
      try {
        response = await send({ url, body, headers: { ...headers, ...credentials }, signal, idleMs });
        if (mimeTypeOf(response.headers["content-type"])?.essence !== "application/json") return response;
        const whole = await readBody(response);
        throw (whole as Fields).error ? providerError(server, whole, response) : wrongAnswer(say`JSON, not a stream`);
      } catch (error) {
        failure = error;
        throw error;
      }
    };
    try {
      yield* watchEvents(server, await open(post), () => response?.destroy()) as AsyncIterable<Event>;
      signal.throwIfAborted();
    } catch (error) {
      throw explain(failure ?? error, signal);
    } finally {
      response?.destroy();
    }
  }

  async function json<Body>(path: string, request: Pick<HttpRequest, "headers" | "body" | "signal">): Promise<Body> {
    const headers = { ...HEADERS, ...request.headers, ...(await server.credentials()) };
    try {
      const body = await readBody(
        await send({ ...request, url: urlOf(server, path), headers, idleMs: LOOKUP_IDLE_MS }),
      );
      if (typeof body !== "object") throw wrongAnswer(say`something that is not JSON`);
      if ((body as Fields).error) throw providerError(server, body, { statusCode: 200, headers: {} });
      return body as Body;
    } catch (error) {
      throw explain(error, request.signal);
    }
  }

  return {
    server,
    idleMs,
    stream,
    events: (path, body, signal) =>
      stream(signal, async (post) =>
        parseEvents(server, decodeEvents(await post(urlOf(server, path), encode(body), HEADERS))),
      ),
    get: (path, headers, signal) => json(path, { headers, signal }),
    post: (path, body, signal) => json(path, { headers: {}, body: JSON.stringify(body), signal }),
  };
}
