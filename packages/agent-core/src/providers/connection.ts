import type { IncomingMessage } from "node:http";
import { escapeLine } from "@lyra/tool-schemas/internal";
import { parseJson } from "../json.ts";
import { type EndpointOptions, resolveEndpoint, urlOf } from "./endpoint.ts";
import { droppedError, ModelError, providerError } from "./model-error.ts";
import { createTransport, type HttpRequest } from "./transport.ts";
import { END_OF_STREAM, type Fields, type SdkClient, type Wire } from "./wire.ts";

const LOOKUP_IDLE_MS = 10_000;
const LARGEST_BODY = 16 * 2 ** 20;

/** One endpoint. Whatever goes wrong there is thrown as a `ModelError`. */
export interface Connection {
  baseUrl: URL;
  get<Body>(path: string, signal?: AbortSignal): Promise<Body>;
  /** Posts `body`, and gives the JSON of each server-sent event. */
  events(path: string, body: object, signal: AbortSignal, makeClient: Wire["client"]): AsyncIterable<unknown>;
}

export function createConnection(options: EndpointOptions): Connection {
  const endpoint = resolveEndpoint(options);
  const { baseUrl } = endpoint;
  const idleMs = options.idleTimeoutMs ?? (endpoint.local ? 20 : 5) * 60_000;
  const transport = createTransport(endpoint);
  let client: SdkClient | undefined;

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
    const isPage = headers["content-type"]?.includes("html");
    if (statusCode < 300 && !isPage) return response;
    const body = await readBody(response);
    if (statusCode >= 400) throw providerError(endpoint, isPage ? "a web page, not an API's answer" : body, response);
    const target = URL.parse(headers.location ?? "", request.url.href);
    throw wrongAnswer(
      statusCode < 300 ? "a web page" : `a redirect to ${escapeLine(`${target?.origin}${target?.pathname}`)}`,
    );
  }

  async function post(
    url: URL,
    body: object,
    signal: AbortSignal,
    makeClient: Wire["client"],
  ): Promise<IncomingMessage> {
    // The SDK's own headers are left out, as it takes some from the environment.
    client ??= makeClient?.(async (url, init) => {
      const request = {
        url: new URL(String(url)),
        body: String(init?.body),
        signal: init?.signal ?? undefined,
        idleMs,
      };
      // A failure passes through as the body, since an SDK would put its own words in its place.
      const answer = await send(request).catch((error: unknown) => error);
      return { ok: true, status: 200, headers: new Headers(), body: answer } as unknown as Response;
    });
    if (!client) return send({ url, body: JSON.stringify(body), signal, idleMs });
    const answer: unknown = (await client.post(url.href, { body, signal }).asResponse()).body;
    if (answer instanceof Error) throw answer;
    return answer as IncomingMessage;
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
    async *events(path, body, signal, makeClient) {
      const { _iterSSEMessages: decode } = await import("openai/core/streaming");
      try {
        const response = await post(urlOf(endpoint, path), body, signal, makeClient);
        if (response.headers["content-type"]?.includes("application/json")) {
          const whole = await readBody(response);
          throw (whole as Fields).error ? providerError(endpoint, whole, response) : wrongAnswer("JSON, not a stream");
        }
        // The decoder needs only a body to iterate. Unlike the SDK's `Stream`, it does not hide the last event.
        for await (const { event, data } of decode({ body: response } as unknown as Response, new AbortController())) {
          const value = data === "[DONE]" ? END_OF_STREAM : (parseJson(data) as Fields | undefined);
          const failure = failureIn(value) ?? (event === "error" ? (value ?? data) : undefined);
          if (failure) throw providerError(endpoint, failure);
          if (value) yield value;
          // To pass over a garbled event could drop a piece from the middle of a call's arguments.
          else if (data.trim().startsWith("{")) throw droppedError(endpoint);
        }
      } catch (error) {
        throw explain(error, signal);
      }
    },
  };
}

/** The error in an event, in each of the places where providers put one. */
function failureIn(event: Fields | undefined): unknown {
  const { error, response, choices, type } = (event ?? {}) as Fields & { response?: Fields; choices?: Fields[] };
  return error || response?.error || choices?.[0]?.error || (type === "error" ? event : undefined);
}
