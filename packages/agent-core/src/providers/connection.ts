import type { IncomingMessage } from "node:http";
import { escapeLine, mimeTypeOf } from "@lyra/tool-schemas/internal";
import { parseJson } from "../json.ts";
import { type EndpointOptions, resolveEndpoint, urlOf } from "./endpoint.ts";
import { droppedError, ModelError, providerError } from "./model-error.ts";
import { readEvents } from "./server-events.ts";
import { createTransport, type HttpRequest } from "./transport.ts";
import type { Decode, Fields } from "./wire.ts";

const LOOKUP_IDLE_MS = 10_000;
const LARGEST_BODY = 16 * 2 ** 20;

/** One endpoint. Whatever goes wrong there is thrown as a `ModelError`. */
export interface Connection {
  baseUrl: URL;
  get<Body>(path: string, signal?: AbortSignal): Promise<Body>;
  /** Posts `body`, and gives the JSON of each server-sent event. */
  events(path: string, body: object, signal: AbortSignal, decode: Decode): AsyncIterable<unknown>;
}

export function createConnection(options: EndpointOptions): Connection {
  const endpoint = resolveEndpoint(options);
  const { baseUrl } = endpoint;
  const idleMs = options.idleTimeoutMs ?? (endpoint.local ? 20 : 5) * 60_000;
  const transport = createTransport(endpoint);

  function wrongAnswer(what: string): ModelError {
    const usual = options.api.startsWith("openai") ? ", which usually ends in /v1" : "";
    return new ModelError("none", `${baseUrl.host} answered with ${what}`, `Check the base URL${usual}.`);
  }

  function explain(error: unknown, signal?: AbortSignal): unknown {
    if (signal?.aborted) return signal.reason;
    return error instanceof ModelError ? error : droppedError(endpoint);
  }

  async function readBody(response: IncomingMessage): Promise<unknown> {
    let text = "";
    for await (const piece of response.setEncoding("utf8")) {
      text += piece;
      if (text.length > LARGEST_BODY) break;
    }
    return parseJson(text) ?? text;
  }

  async function send(request: HttpRequest): Promise<IncomingMessage> {
    const response = await transport(request);
    const { statusCode = 0, headers } = response;
    const isPage = mimeTypeOf(headers["content-type"])?.subtype.includes("html");
    if (statusCode < 300 && !isPage) return response;
    const body = await readBody(response);
    if (statusCode >= 400) throw providerError(endpoint, isPage ? "a web page, not an API's answer" : body, response);
    const target = URL.parse(headers.location ?? "", request.url.href);
    throw wrongAnswer(
      statusCode < 300 ? "a web page" : `a redirect to ${escapeLine(`${target?.origin}${target?.pathname}`)}`,
    );
  }

  return {
    baseUrl,
    async get<Body>(path: string, signal?: AbortSignal): Promise<Body> {
      try {
        const body = await readBody(await send({ url: urlOf(endpoint, path), signal, idleMs: LOOKUP_IDLE_MS }));
        if (typeof body !== "object") throw wrongAnswer("something that is not JSON");
        if ((body as Fields).error) throw providerError(endpoint, body, { statusCode: 200, headers: {} });
        return body as Body;
      } catch (error) {
        throw explain(error, signal);
      }
    },
    async *events(path, body, signal, decode) {
      try {
        const bytes = Buffer.from(JSON.stringify(body));
        const response = await send({ url: urlOf(endpoint, path), body: bytes, signal, idleMs });
        if (mimeTypeOf(response.headers["content-type"])?.essence === "application/json") {
          const whole = await readBody(response);
          throw (whole as Fields).error ? providerError(endpoint, whole, response) : wrongAnswer("JSON, not a stream");
        }
        yield* readEvents(endpoint, response, decode);
      } catch (error) {
        throw explain(error, signal);
      }
    },
  };
}
