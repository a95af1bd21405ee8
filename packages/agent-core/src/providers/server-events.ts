import { createParser } from "eventsource-parser";
import { parseJson } from "../json.ts";
import { droppedError, providerError } from "./model-error.ts";
import type { ModelServer } from "./model-server.ts";
import { END_OF_STREAM, type Fields } from "./wire.ts";

const LAST_EVENTS = new Set<unknown>(["message_stop", "response.completed", "response.incomplete"]);
// A response that ends by itself leaves its socket for the next request, but some servers never end theirs.
const LINGER_MS = 250;

interface ServerEvent {
  event?: string | null;
  data: string;
}

export async function* decodeEvents(body: AsyncIterable<Uint8Array>): AsyncGenerator<ServerEvent> {
  const decoder = new TextDecoder();
  const ready: ServerEvent[] = [];
  const parser = createParser({ onEvent: (event) => ready.push(event) });
  for await (const piece of body) {
    parser.feed(decoder.decode(piece, { stream: true }));
    yield* ready.splice(0);
  }
  // Some servers leave out the blank line after their last event.
  parser.feed("\n\n");
  yield* ready;
}

/** The JSON of each event that has any. */
export async function* parseEvents(server: ModelServer, events: AsyncIterable<ServerEvent>): AsyncGenerator<unknown> {
  for await (const { event, data } of events) {
    const value = data.trim() === "[DONE]" ? END_OF_STREAM : parseJson(data);
    if (event === "error") throw providerError(server, value ?? data);
    // To pass over a garbled event could drop a piece from the middle of a call's arguments.
    if (!value && data.trim().startsWith("{")) throw droppedError(server);
    if (value) yield value;
  }
}

/** The error in an event, in each of the places where providers put one. */
function failureIn(event: Fields): unknown {
  const { error, response, choices, type } = event as Fields & { response?: Fields; choices?: Fields[] };
  return error || response?.error || choices?.[0]?.error || (type === "error" ? event : undefined);
}

/** Throws an event that holds an error, and calls `close` if the stream outlasts its last event. */
export async function* watchEvents(
  server: ModelServer,
  events: AsyncIterable<unknown>,
  close: () => void,
): AsyncGenerator<unknown> {
  let lingering: NodeJS.Timeout | undefined;
  try {
    for await (const event of events as AsyncIterable<Fields>) {
      const failure = failureIn(event);
      if (failure) throw providerError(server, failure);
      yield event;
      if (event === END_OF_STREAM || LAST_EVENTS.has(event.type)) lingering ??= setTimeout(close, LINGER_MS);
    }
  } catch (error) {
    if (!lingering) throw error;
  } finally {
    clearTimeout(lingering);
  }
}
