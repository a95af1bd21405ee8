import type { Api } from "../messages.ts";
import type { ModelFacts } from "./catalogue.ts";
import { createConnection } from "./connection.ts";
import type { ServerOptions } from "./model-server.ts";

/** A model as one provider or another lists it. */
interface Listed {
  id?: string;
  name?: string;
  display_name?: string;
  displayName?: string;
  supportedGenerationMethods?: string[];
  context_length?: number;
  context_window?: number;
  max_context_length?: number;
  max_model_len?: number;
  max_input_tokens?: number;
  inputTokenLimit?: number;
  architecture?: { input_modalities?: string[] };
  capabilities?: { vision?: boolean; image_input?: { supported?: boolean } };
  /** OpenRouter's, in dollars for one token. */
  pricing?: { prompt?: string; completion?: string; input_cache_read?: string; input_cache_write?: string };
}

// Ollama cuts what passes its window without a word, so there a guess must not be too high.
export const OLLAMA = { port: "11434", window: 4096, cloudModel: /[:-]cloud$/ };

const PATHS: Partial<Record<Api, string>> = {
  anthropic: "/v1/models?limit=1000",
  gemini: "/v1beta/models?pageSize=1000",
};

const perMillion = (price?: string): number => Number((Number(price) * 1e6).toPrecision(6));

function factsOf(listed: Listed): ModelFacts {
  const { architecture, capabilities, pricing } = listed;
  const { context_length, context_window, max_context_length, max_model_len, max_input_tokens } = listed;
  const windows = [context_length, context_window, max_context_length, max_model_len, max_input_tokens];
  const [input, output] = [perMillion(pricing?.prompt), perMillion(pricing?.completion)];
  const cached = perMillion(pricing?.input_cache_read) || input;
  const written = perMillion(pricing?.input_cache_write);
  const vision =
    architecture?.input_modalities?.includes("image") ?? capabilities?.vision ?? capabilities?.image_input?.supported;
  const facts = {
    name: listed.display_name ?? listed.displayName ?? (listed.id && listed.name),
    contextWindow: [...windows, listed.inputTokenLimit].find((size) => Number.isInteger(size) && Number(size) >= 1024),
    vision: typeof vision === "boolean" ? vision : undefined,
    prices: input >= 0 && output >= 0 ? { input, output, cached, ...(written && { written }) } : undefined,
  };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value != null));
}

/** A server's models by their ids, in its own order, with what it says of each. */
export async function describeOffered(options: ServerOptions, signal?: AbortSignal): Promise<Map<string, ModelFacts>> {
  const list = await createConnection(options).get<{ data?: Listed[]; models?: Listed[] } | Listed[]>(
    PATHS[options.api] ?? "/models",
    options.api === "anthropic" ? { "anthropic-version": "2023-06-01" } : {},
    signal,
  );
  const { data, models = [] } = Array.isArray(list) ? { data: list } : (list ?? {});
  const listed = data ?? models.filter((model) => model.supportedGenerationMethods?.includes("generateContent"));
  return new Map(listed.map((model) => [String(model.id ?? model.name).replace(/^models\//, ""), factsOf(model)]));
}

/** The window that Ollama gave a model, which depends on its memory and settings. Known only while it is loaded. */
export async function loadedWindow(
  options: ServerOptions & { model: string },
  signal?: AbortSignal,
): Promise<number | undefined> {
  const url = URL.parse(options.baseUrl ?? "");
  if (url?.port !== OLLAMA.port) return undefined;
  const connection = createConnection({ ...options, baseUrl: url.origin });
  const { models } = await connection.get<{ models?: Listed[] }>("/api/ps", {}, signal);
  const loaded = models?.find(({ name }) => name === options.model || name === `${options.model}:latest`);
  return loaded && factsOf(loaded).contextWindow;
}

/** The names of a server's models, in its own order. Most providers refuse this for a wrong key. */
export async function listModels(options: ServerOptions, signal?: AbortSignal): Promise<string[]> {
  return [...(await describeOffered(options, signal)).keys()];
}
