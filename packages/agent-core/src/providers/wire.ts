import type { JsonSchema, Media } from "@lyra/tool-schemas";
import type { Usage } from "../messages.ts";

export type Fields = Record<string, unknown>;

export interface WireOptions {
  model: string;
  /** By default the provider's own limit, or 32,000 where it wants one named. */
  maxOutputTokens?: number;
  /** How hard a reasoning model thinks. By default the provider decides. */
  reasoning?: "low" | "medium" | "high";
  /** Fields to add to each request's body or to replace in it, such as `tool_choice`, or a function that reshapes it. */
  body?: Fields | ((body: Fields, request: ModelRequest) => Fields);
}

export interface OfferedTool {
  name: string;
  description: string;
  parameters: JsonSchema;
}

/** What a model reads of a message or a result. */
export interface Content {
  text: string;
  media: Media[];
}

/** A call with its result, so that no request can hold one without the other. */
export interface Exchange extends Content {
  id: string;
  name: string;
  input: Fields;
  ok: boolean;
}

export interface AssistantTurn {
  role: "assistant";
  text: string;
  reasoning: string;
  calls: Exchange[];
  /** The reply's `replay`, if this same model wrote it. */
  replay?: unknown;
}

export type Turn = ({ role: "user" } & Content) | AssistantTurn;

/** A whole request, the same for every provider, and already cut to fit the window. */
export interface ModelRequest {
  system: string;
  tools: OfferedTool[];
  turns: Turn[];
}

/** A piece of a reply, as it is streamed. */
export interface Delta {
  type: "text" | "reasoning";
  text: string;
}

/** All of a reply but its text and reasoning, which were streamed. */
export interface Reply {
  /** `arguments` is JSON text, which may be empty or unfinished. */
  calls: { id?: string; name: string; arguments: string }[];
  usage?: Usage;
  /** Why it ended early: `"output limit"`, or the provider's own word for a refusal. */
  cutBy?: string;
  /** Any JSON, such as signatures. It is stored, and comes back on this turn in later requests to the same model. */
  replay?: unknown;
}

export const OUTPUT_LIMIT = "output limit";

/** Stands among a stream's events for `data: [DONE]`. */
export const END_OF_STREAM: Fields = Object.freeze({});

/**
 * An SDK's decoder of server-sent events. With their types, that is all that is taken from the SDKs: loading a client
 * object, and the `fetch` classes that it needs, takes twice as long as starting Node.
 */
export type Decode = (response: Response) => AsyncIterable<{ event: string | null; data: string }>;

/** One wire format. */
export interface Wire<Event = unknown> {
  decode: Decode;
  path(model: string): string;
  body(request: ModelRequest, options: WireOptions, baseUrl: URL): object;
  /** Gives nothing if the stream ended before the reply did. */
  read(events: AsyncIterable<Event>, onDelta: (delta: Delta) => void): Promise<Reply | undefined>;
}

export function dataUrl({ mime_type, data }: Media): string {
  return `data:${mime_type};base64,${data}`;
}
