import type { JsonSchema, Media } from "@lyra/tool-schemas";
import type { Usage } from "../messages.ts";

export type Fields = Record<string, unknown>;

export interface WireOptions {
  model: string;
  /** By default the provider's own limit, or 32,000 where it wants one named. */
  maxOutputTokens?: number;
  /** How hard a reasoning model thinks. By default the provider decides. */
  reasoning?: "low" | "medium" | "high";
  /** Fields to add to each request's body or to replace in it, such as `tool_choice` or `temperature`. */
  body?: Fields;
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

export interface ModelRequest {
  system: string;
  tools: OfferedTool[];
  turns: Turn[];
}

export interface Delta {
  type: "text" | "reasoning";
  text: string;
}

/** All of a reply but its text and reasoning, which were streamed. */
export interface Reply {
  /** `arguments` is JSON text, which may be empty or unfinished. */
  calls: { id?: string; name: string; arguments: string }[];
  usage?: Usage;
  /** Why it ended early: the output limit, or the provider's own word for a refusal. */
  cutBy?: string;
  replay?: unknown;
}

export const OUTPUT_LIMIT = "output limit";

/** Stands among a stream's events for `data: [DONE]`. */
export const END_OF_STREAM = Object.freeze({});

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

export interface SdkClient {
  post(url: string, options: { body: object; signal: AbortSignal }): { asResponse(): Promise<Response> };
}

/** Leaves retries and time limits to us, and an SDK no setting to take from the environment. The key is added later. */
export const SDK_OPTIONS = {
  apiKey: "unused",
  baseURL: "http://unused.invalid",
  maxRetries: 0,
  timeout: 2 ** 31 - 1,
  logLevel: "off",
} as const;

/** One wire format. */
export interface Wire<Event = unknown> {
  /** The provider's own SDK, where it has a light enough one. */
  client?(fetch: Fetch): SdkClient;
  path(model: string): string;
  body(request: ModelRequest, options: WireOptions, baseUrl: URL): object;
  /** Gives nothing if the stream ended before the reply did. */
  read(events: AsyncIterable<Event>, onDelta: (delta: Delta) => void): Promise<Reply | undefined>;
}

export function dataUrl({ mime_type, data }: Media): string {
  return `data:${mime_type};base64,${data}`;
}
