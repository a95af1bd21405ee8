import type { Progress } from "@lyra/tool-schemas";
import type { Api } from "./messages.ts";
import type { Adaptations } from "./providers/adaptations.ts";
import { createAsker } from "./providers/ask.ts";
import { describeModel, type ModelFacts } from "./providers/catalogue.ts";
import { createConnection } from "./providers/connection.ts";
import { OLLAMA } from "./providers/model-list.ts";
import type { ServerOptions } from "./providers/model-server.ts";
import type { Delta, ModelRequest, Reply, WireOptions } from "./providers/wire.ts";

export interface ModelOptions extends ServerOptions, WireOptions {
  /** In tokens. By default as the catalogue has it. */
  contextWindow?: number;
  /** With `false`, pictures are never sent. By default as the catalogue has it. */
  vision?: boolean;
}

/** What an agent talks to. `createModel` makes one, and any object of this shape is a provider of one's own. */
export interface Model {
  /** The wire format, or any name for one's own. With `model`, it decides whose `replay` comes back. */
  readonly api: Api | (string & {});
  readonly model: string;
  readonly contextWindow: number;
  readonly vision: boolean;
  /** It is given all tools in their short forms, and itself decides which to describe. For small models. */
  readonly picksTools?: boolean;
  /** Gives the model that takes over for the rest of a run in which this one's provider stays down. */
  fallback?(): Model | Promise<Model>;
  /**
   * Makes one request, and streams its text and reasoning to `onDelta`. The agent does the retrying and summarising
   * that a thrown `ModelError` asks for; any other error ends the run.
   */
  reply(
    request: ModelRequest,
    signal: AbortSignal,
    onDelta: (delta: Delta) => void,
    onProgress?: (progress: Progress) => void,
  ): Promise<Reply>;
}

/** What a host has kept about one model at one address. */
export interface ModelMemory {
  /** From the provider's own list, which beats the catalogue. */
  facts?: ModelFacts;
  lessons?: Adaptations;
  onAdaptation?(lessons: Adaptations): void;
}

const USUAL_WINDOW = 128_000;

/** As `createModel`, for a host that keeps what is learned from one process to the next. */
export function recallModel(options: ModelOptions, memory: ModelMemory): Model & { readonly api: Api } {
  const { api, model } = options;
  const connection = createConnection(options);
  const { baseUrl } = connection.server;
  const facts = { ...describeModel(model, baseUrl.href), ...memory.facts };
  const runsInOllama = baseUrl.port === OLLAMA.port && !OLLAMA.cloudModel.test(model);
  const knownWindow = runsInOllama ? (memory.facts?.contextWindow ?? OLLAMA.window) : facts.contextWindow;
  return {
    api,
    model,
    vision: options.vision ?? facts.vision ?? true,
    contextWindow: options.contextWindow ?? memory.lessons?.window ?? knownWindow ?? USUAL_WINDOW,
    reply: createAsker(connection, options, memory.lessons ?? {}, memory.onAdaptation),
  };
}

/** Names a model. Nothing is loaded or sent until its first request. Throws for a URL or key that cannot be one. */
export function createModel(options: ModelOptions): Model & { readonly api: Api } {
  return recallModel(options, {});
}
