import type { IncomingMessage } from "node:http";
import { parseJson } from "../json.ts";
import type { Endpoint } from "./endpoint.ts";
import { droppedError, providerError } from "./model-error.ts";
import { type Decode, END_OF_STREAM, type Fields } from "./wire.ts";

const LAST_EVENTS = new Set<unknown>(["message_stop", "response.completed", "response.incomplete"]);
// A response that ends by itself leaves its socket for the next request, but some servers never end theirs.
const LINGER_MS = 250;

/** The error in an event, in each of the places where providers put one. */
function failureIn(event: Fields | undefined): unknown {
  const { error, response, choices, type } = (event ?? {}) as Fields & { response?: Fields; choices?: Fields[] };
  return error || response?.error || choices?.[0]?.error || (type === "error" ? event : undefined);
}

/** The JSON of each event in a streamed reply. One that holds an error is thrown. */
export async function* readEvents(endpoint: Endpoint, body: IncomingMessage, decode: Decode): AsyncGenerator<unknown> {
  let lingering: NodeJS.Timeout | undefined;
  try {
    // A decoder needs only a body to iterate.
    for await (const { event, data } of decode({ body } as unknown as Response)) {
      const value = data === "[DONE]" ? END_OF_STREAM : (parseJson(data) as Fields | undefined);
      const failure = failureIn(value) ?? (event === "error" ? (value ?? data) : undefined);
      if (failure) throw providerError(endpoint, failure);
      // To pass over a garbled event could drop a piece from the middle of a call's arguments.
      if (!value && data.trim().startsWith("{")) throw droppedError(endpoint);
      if (value) yield value;
      if (value === END_OF_STREAM || LAST_EVENTS.has(value?.type))
        lingering ??= setTimeout(() => body.destroy(), LINGER_MS);
    }
  } catch (error) {
    if (!lingering) throw error;
  } finally {
    clearTimeout(lingering);
  }
}
