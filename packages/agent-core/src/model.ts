import type { Api } from "./messages.ts";
import { createConnection } from "./providers/connection.ts";
import type { EndpointOptions } from "./providers/endpoint.ts";
import { droppedError } from "./providers/model-error.ts";
import type { Delta, Fields, ModelRequest, Reply, Wire, WireOptions } from "./providers/wire.ts";

export interface ModelOptions extends EndpointOptions, WireOptions {
  /** In tokens. By default it is guessed from the model's name. */
  contextWindow?: number;
  /** With `false`, pictures are never sent. */
  vision?: boolean;
}

/** What an agent talks to. `createModel` makes one, and any object of this shape is a provider of one's own. */
export interface Model {
  /** The wire format, or any name for one's own. With `model`, it decides whose `replay` comes back. */
  readonly api: Api | (string & {});
  readonly model: string;
  readonly contextWindow: number;
  readonly vision: boolean;
  /**
   * Makes one request, and streams its text and reasoning to `onDelta`. The agent does the retrying and summarising
   * that a thrown `ModelError` asks for; any other error ends the run.
   */
  reply(request: ModelRequest, signal: AbortSignal, onDelta: (delta: Delta) => void): Promise<Reply>;
}

const WIRES: Record<Api, () => Promise<{ wire: Wire }>> = {
  "openai-chat": () => import("./providers/openai-chat.ts"),
  "openai-responses": () => import("./providers/openai-responses.ts"),
  anthropic: () => import("./providers/anthropic.ts"),
  gemini: () => import("./providers/gemini.ts"),
};

const WINDOWS: [RegExp, number][] = [
  [/gemini|gpt-4\.1/i, 1_000_000],
  [/gpt-5/i, 272_000],
  [/claude/i, 200_000],
];
const OLLAMA_PORT = "11434";

/** Ollama cuts what passes its small default window without a word, so there a guess must not be too high. */
function guessWindow(model: string, baseUrl: URL): number {
  if (baseUrl.port === OLLAMA_PORT) return 4096;
  return WINDOWS.find(([pattern]) => pattern.test(model))?.[1] ?? 128_000;
}

/** Names a model. Nothing is loaded or sent until its first request. Throws for a URL or key that cannot be one. */
export function createModel(options: ModelOptions): Model & { readonly api: Api } {
  const { api, model, vision = true } = options;
  const connection = createConnection(options);
  return {
    api,
    model,
    vision,
    contextWindow: options.contextWindow ?? guessWindow(model, connection.baseUrl),
    async reply(request, signal, onDelta) {
      const { wire } = await WIRES[api]();
      const usual = wire.body(request, options, connection.baseUrl) as Fields;
      const body = typeof options.body === "function" ? options.body(usual, request) : { ...usual, ...options.body };
      const reply = await wire.read(connection.events(wire.path(model), body, signal, wire.decode), onDelta);
      if (!reply) throw droppedError(connection);
      return reply;
    },
  };
}

interface ModelList {
  data?: { id: string }[];
  models?: { name: string; supportedGenerationMethods?: string[] }[];
}

const LIST_PATHS: Partial<Record<Api, string>> = {
  anthropic: "/v1/models?limit=1000",
  gemini: "/v1beta/models?pageSize=1000",
};

/** The names of an endpoint's models, in its own order. Most providers refuse this for a wrong key. */
export async function listModels(options: EndpointOptions, signal?: AbortSignal): Promise<string[]> {
  const list = await createConnection(options).get<ModelList | ModelList["data"]>(
    LIST_PATHS[options.api] ?? "/models",
    signal,
  );
  const { data, models = [] } = Array.isArray(list) ? { data: list } : (list ?? {});
  const chatModels = models.filter((model) => model.supportedGenerationMethods?.includes("generateContent"));
  const names = data?.map(({ id }) => id) ?? chatModels.map(({ name }) => name);
  return names.map((name) => name.replace(/^models\//, ""));
}
