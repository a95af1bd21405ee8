import fs from "node:fs";
import { createAgent, createModel, listModels, type Model } from "@lyra/agent-core";
import { LyraError } from "@lyra/tool-schemas";
import { clip, hint } from "@lyra/tool-schemas/internal";
import type { Core } from "../core.ts";
import type { Kernel } from "../kernel.ts";
import type { ModelProfile } from "../settings/schema.ts";
import { chooseModel, fileOf, keyFromEnv } from "./choose.ts";
import { PRESETS, type Preset } from "./presets.ts";

const PROBE_MS = 1000;

export function noModel(): string {
  return (
    `No model is set up.${hint("set-up-model")} To name one in the environment, set LYRA_API (openai-chat, ` +
    "openai-responses, anthropic or gemini), LYRA_BASE_URL, LYRA_MODEL and LYRA_API_KEY. A provider's own key, such " +
    "as OPENAI_API_KEY, works too."
  );
}

/** An address to try. With no `apiKey`, the one stored for that address or the provider's variable is used. */
export type Endpoint = Pick<ModelProfile, "api" | "baseUrl"> & { apiKey?: string };

/** Model profiles, and all that a host needs to set one up. No key ever comes back out. */
export interface Models {
  readonly presets: readonly Preset[];
  /** What a run would use; nothing if no model is set up. `wanted` is a profile's name or a model's id. */
  current(wanted?: string): (ModelProfile & { name?: string }) | undefined;
  list(): (ModelProfile & { name: string; active: boolean })[];
  /** Stores a profile and makes it the active one. */
  save(name: string, profile: ModelProfile & { apiKey?: string }): void;
  /** As `save`, named after the provider. A second model of one provider is kept beside the first. Gives the name. */
  add(provider: string, profile: ModelProfile & { apiKey?: string }): string;
  use(name: string): void;
  /** Also deletes its key, and the model itself if Lyra downloaded it. */
  remove(name: string): void;
  /** The presets that need no further set-up: their key is in the environment, or their server answers here. */
  discover(): Promise<Preset[]>;
  /** The ids of the models that a provider offers. */
  offered(endpoint: Endpoint, signal?: AbortSignal): Promise<string[]>;
  /** Sends one tiny request, and throws the provider's reason if it fails. */
  test(profile: Endpoint & { model: string }, signal?: AbortSignal): Promise<void>;
}

/** The model for a run. Throws `unavailable`, with the variables to set, if there is none. */
export async function openModel(kernel: Kernel, wanted?: string): Promise<Model> {
  const chosen = chooseModel(kernel, wanted);
  if (!chosen) throw new LyraError("unavailable", noModel());
  const own = kernel.features.values().map((feature) => feature.model?.(kernel, chosen));
  return own.find(Boolean) ?? createModel(chosen);
}

/** Ends at the first sign of a reply, so that it costs next to nothing. */
export async function tryModel(model: Model, signal?: AbortSignal): Promise<void> {
  for await (const event of createAgent({ model, maxSteps: 1 }).run("Say OK.", { signal })) {
    if (event.type === "error") throw new LyraError("failed", event.message);
    if (signal?.aborted) throw new LyraError("timeout", `${model.model} did not answer in time. Check the connection.`);
    if (event.type !== "retry") return;
  }
}

export function openModels(core: Core): Models {
  const { env, settings, secrets } = core;

  function list(): ReturnType<Models["list"]> {
    const { models, model } = settings.read();
    return Object.entries(models).map(([name, profile]) => ({ name, ...profile, active: name === model }));
  }

  function known(typed: string): string {
    const match =
      list().find(({ name }) => name === typed) ??
      list().find(({ name }) => name.toLowerCase() === typed.toLowerCase());
    if (match) return match.name;
    throw new LyraError("not_found", `There is no model profile "${clip(typed, 40)}".${hint("list-models")}`);
  }

  function storedKey(baseUrl: string): string | undefined {
    return list()
      .filter((profile) => profile.baseUrl === baseUrl)
      .map(({ name }) => secrets.get(`model:${name}`))
      .find(Boolean);
  }

  function withKey<Given extends Endpoint>(endpoint: Given): Given {
    const { apiKey, baseUrl } = endpoint;
    return { ...endpoint, apiKey: apiKey?.trim() || (storedKey(baseUrl) ?? keyFromEnv(env, baseUrl)) };
  }

  async function isReady(preset: Preset): Promise<boolean> {
    if (preset.keyVariables.length) return keyFromEnv(env, preset.baseUrl) !== undefined;
    return (await listModels(preset, AbortSignal.timeout(PROBE_MS)).catch(() => [])).length > 0;
  }

  function save(name: string, { apiKey, ...profile }: ModelProfile & { apiKey?: string }): void {
    if (!name.trim()) throw new LyraError("bad_arguments", "The profile has no name. Give it a short one.");
    const key = apiKey?.trim() || storedKey(profile.baseUrl);
    settings.update(({ models }) => ({ model: name, models: { ...models, [name]: profile } }));
    secrets.set({ [`model:${name}`]: key });
  }

  return {
    presets: PRESETS,
    list,
    current(wanted) {
      const chosen = chooseModel(core, wanted);
      delete chosen?.apiKey;
      return chosen;
    },
    save,
    add(provider, profile) {
      const taken = list().some(({ name, model }) => name === provider && model !== profile.model);
      const name = taken ? `${provider}/${profile.model}` : provider;
      save(name, profile);
      return name;
    },
    use: (name) => settings.set("model", known(name)),
    remove(typed) {
      const name = known(typed);
      const [file] = list().flatMap((profile) => (profile.name === name ? (fileOf(profile) ?? []) : []));
      settings.update(({ model, models: { [name]: _removed, ...models } }) => ({
        models,
        model: model === name ? Object.keys(models)[0] : model,
      }));
      secrets.set({ [`model:${name}`]: undefined });
      if (!file?.startsWith(core.dataPath("models", "/"))) return;
      if (!list().some((profile) => fileOf(profile) === file)) fs.rmSync(file, { force: true });
    },
    async discover() {
      const ready = await Promise.all(PRESETS.map(isReady));
      return PRESETS.filter((_, index) => ready[index]);
    },
    offered: (endpoint, signal) => listModels(withKey(endpoint), signal),
    test: async (profile, signal) => tryModel(createModel(withKey(profile)), signal),
  };
}
