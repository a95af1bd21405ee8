import type { JsonSchema, Media, Text, ToolResult } from "@lyra/tool-schemas";
import type { Usage } from "../messages.ts";
import type { Connection } from "./connection.ts";

export type Fields = Record<string, unknown>;

export interface WireOptions {
  model: string;
  /** By default the provider's own limit, or at most 32,000 where it wants one named. */
  maxOutputTokens?: number;
  /** How hard a reasoning model thinks. By default the provider decides. */
  reasoning?: "low" | "medium" | "high";
  /** By default the provider's own. */
  temperature?: number;
  /** Fields to add to each request's body or to replace in it, such as `tool_choice`, or a function that reshapes it. */
  body?: Fields | ((body: Fields, request: ModelRequest) => Fields);
}

export interface OfferedTool {
  name: string;
  description: string;
  parameters: JsonSchema;
  /** For a model that `picksTools`: it need only be named, until a request calls for it. */
  spare?: boolean;
  /** For such a model too: a call may change something. */
  changes?: boolean;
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
  /** For a model that `picksTools`: the result as data, and whether `text` holds only a part of it. */
  result?: ToolResult;
  isCut?: boolean;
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
  /**
   * The names of the `tools` that each call among the turns loaded, for a provider that can add tools at that place
   * and so keep its cache. Absent where no tool can be loaded.
   */
  additions?: ReadonlyMap<Exchange, string[]>;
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
  /** What the price depends on beyond `usage`: the input that was written to the cache, or the provider's own bill. */
  billing?: { written?: number; dollars?: number };
  /** The server read only a part of the request, and seems to have this context window. The agent asks again within it. */
  truncatedTo?: number;
  /** Why it ended early: `"output limit"`, or the provider's own word for a refusal. */
  cutBy?: string;
  /** Any JSON, such as signatures. It is stored, and comes back on this turn in later requests to the same model. */
  replay?: unknown;
  /** What the person should know of how the reply was got, such as a setting that had to be left out. */
  notices?: Text[];
}

export const OUTPUT_LIMIT = "output limit";

/** Stands among a stream's events for `data: [DONE]`. */
export const END_OF_STREAM: Fields = Object.freeze({});

/** One wire format. */
export interface Wire<Event = unknown> {
  body(request: ModelRequest, options: WireOptions, baseUrl: URL): object;
  /** Whether `body` can make use of a request's `additions` for this model. */
  addsTools?(model: string, baseUrl: URL): boolean;
  /** The paths of the fields that a request can do without. `*` stands for each item of a list. */
  optional: string[];
  /** The paths under which the output limit may go, the usual one first. */
  limit: string[];
  /** Sends the body, and gives the JSON of each event of the reply. */
  send(connection: Connection, body: Fields, signal: AbortSignal, model: string): AsyncIterable<Event>;
  /** Gives nothing if the stream ended before the reply did. */
  read(events: AsyncIterable<Event>, onDelta: (delta: Delta) => void): Promise<Reply | undefined>;
}

/** The tools that a request's turns add, which are not to be described at its start. */
export function addedTools({ turns, additions }: ModelRequest): Set<string> {
  if (!additions?.size) return new Set();
  const calls = turns.flatMap((turn) => (turn.role === "user" ? [] : turn.calls));
  return new Set(calls.flatMap((call) => additions.get(call) ?? []));
}

export function dataUrl({ mime_type, data }: Media): string {
  return `data:${mime_type};base64,${data}`;
}

/** Pictures as a provider's parts, each after a line that says what it is of. */
export function labelled<Text, Picture>(
  media: Media[],
  text: (label: string) => Text,
  picture: (item: Media) => Picture,
): (Text | Picture)[] {
  return media.flatMap((item) => (item.name ? [text(`[Picture: ${item.name}]`), picture(item)] : [picture(item)]));
}

/** The pictures of a step's results, for a provider that takes them apart from those results. */
export function picturesOf(calls: Exchange[]): Media[] {
  return calls.flatMap(({ name, media }, at) =>
    media.map((item) => (item.name || calls.length === 1 ? item : { ...item, name: `from call ${at + 1}, ${name}` })),
  );
}
