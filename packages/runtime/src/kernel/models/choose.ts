import { fileURLToPath } from "node:url";
import type { Api } from "@lyra/agent-core";
import { OLLAMA } from "@lyra/agent-core/internal";
import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import type { Environment } from "../places.ts";
import { APIS, type ModelProfile } from "../settings/schema.ts";
import { sameAddress } from "./address.ts";
import { withHeaders } from "./header-secrets.ts";
import { PRESETS, type Preset } from "./presets.ts";

export interface ChosenModel extends ModelProfile {
  /** The stored profile that it comes from, if any. */
  name?: string;
  apiKey?: string;
}

type Partly = Omit<ChosenModel, "model"> & { model?: string };

const variable = (env: Environment, name: string): string | undefined => env[name]?.trim() || undefined;

const origin = (url: string): string | undefined => URL.parse(url)?.origin;

export const presetAt = (baseUrl: string): Preset | undefined =>
  PRESETS.find((preset) => origin(preset.baseUrl) === origin(baseUrl));

/** A profile whose address is a `file:` URL names a GGUF file, which Lyra runs on this device. */
export const fileOf = ({ baseUrl }: Pick<ModelProfile, "baseUrl">): string | undefined =>
  baseUrl.startsWith("file:///") ? fileURLToPath(baseUrl) : undefined;

type ModelAddress = Pick<ModelProfile, "baseUrl" | "model">;

/** Lyra runs it, or a server here does. Ollama only passes its cloud models on. */
export function isOnDevice(profile: ModelAddress): boolean {
  const isLoopback = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(URL.parse(profile.baseUrl)?.hostname ?? "");
  return !!fileOf(profile) || (isLoopback && !OLLAMA.cloudModel.test(profile.model));
}

/** A conversation never leaves the device by itself. A server here may be a gateway, so Lyra's own models avoid it. */
export const mayFallBack = (from: ModelAddress, to: ModelAddress): boolean =>
  fileOf(from) ? !!fileOf(to) : !isOnDevice(from) || isOnDevice(to);

/** A provider's usual key variable serves that provider's own address, and no other. */
export function keyFromEnv(env: Environment, baseUrl: string): string | undefined {
  return presetAt(baseUrl)
    ?.keyVariables.map((name) => variable(env, name))
    .find(Boolean);
}

function apiFromEnv(env: Environment): Api | undefined {
  const typed = variable(env, "LYRA_API");
  const api = APIS.find((known) => known === typed?.toLowerCase());
  if (api || !typed) return api;
  throw new LyraError("bad_arguments", say`LYRA_API is "${clip(typed, 40)}". Set it to one of ${APIS.join(", ")}.`);
}

/** The provider that the variables point to: by `LYRA_BASE_URL`, or else the usual one for `LYRA_API`. */
function namedByEnv(env: Environment, active?: ChosenModel): Partly | undefined {
  const api = apiFromEnv(env);
  const usual =
    api === active?.api ? active : PRESETS.find((preset) => preset.api.split("-")[0] === api?.split("-")[0]);
  const baseUrl = variable(env, "LYRA_BASE_URL") ?? (api && usual?.baseUrl);
  if (!baseUrl) return undefined;
  // A stored key goes only to the address that it was stored for.
  if (active && sameAddress(active.baseUrl, baseUrl)) return { ...active, api: api ?? active.api };
  const preset = presetAt(baseUrl);
  return {
    api: api ?? (preset?.baseUrl === baseUrl.replace(/\/$/, "") ? preset.api : "openai-chat"),
    baseUrl,
    model: preset?.model,
  };
}

function foundByKey(env: Environment): Partly | undefined {
  // These two SDKs send their key to a gateway when one is named, and such a key must not go elsewhere.
  const gateways: Record<string, string | undefined> = {
    openai: variable(env, "OPENAI_BASE_URL"),
    anthropic: variable(env, "ANTHROPIC_BASE_URL"),
  };
  const preset = PRESETS.find(({ baseUrl }) => keyFromEnv(env, baseUrl));
  if (!preset) return undefined;
  const gateway = gateways[preset.name];
  // Not every gateway has Responses, and OpenAI's own newer models take tools nowhere else.
  const isOpenAi = URL.parse(gateway ?? preset.baseUrl)?.hostname.endsWith(".openai.com");
  const api = !isOpenAi && preset.api === "openai-responses" ? "openai-chat" : preset.api;
  return { api, baseUrl: gateway ?? preset.baseUrl, model: preset.model, apiKey: keyFromEnv(env, preset.baseUrl) };
}

/** A profile's name as it is stored. Typed in another case, it must not pass for a model's id at another provider. */
export function storedName(models: Record<string, ModelProfile>, typed?: string): string | undefined {
  if (typed === undefined || Object.hasOwn(models, typed)) return typed;
  return Object.keys(models).find((name) => name.toLowerCase() === typed.toLowerCase());
}

/** `LYRA_MODEL`, unless the environment names a provider too, whose model it then is. */
export const profileFromEnv = (env: Environment): string | undefined =>
  variable(env, "LYRA_BASE_URL") || variable(env, "LYRA_API") ? undefined : variable(env, "LYRA_MODEL");

/** `wanted`, a profile's name or a model's id, beats the `LYRA_` variables, then the settings, then providers' keys. */
export function chooseModel(
  { env, settings, secrets }: Pick<Core, "env" | "settings" | "secrets">,
  wanted?: string,
): ChosenModel | undefined {
  const { models, model: activeName } = settings.read();
  const stored = (name?: string): ChosenModel | undefined => {
    const profile = name !== undefined && Object.hasOwn(models, name) ? models[name] : undefined;
    if (!profile || name === undefined) return undefined;
    const apiKey = secrets.get(`model:${name}`) ?? keyFromEnv(env, profile.baseUrl);
    return { ...withHeaders(name, profile, secrets.all()), name, apiKey };
  };
  const byFlag = stored(storedName(models, wanted));
  if (byFlag) return byFlag;

  const id = wanted ?? storedName(models, profileFromEnv(env)) ?? variable(env, "LYRA_MODEL");
  const active = stored(id) ?? stored(activeName);
  const chosen = namedByEnv(env, active) ?? active ?? foundByKey(env);
  if (!chosen && activeName !== undefined) {
    throw new LyraError("not_found", say`In ${settings.file}, "model" names no profile.`, {
      next: { topic: "list-models" },
    });
  }
  if (!chosen) return undefined;
  const model = id === undefined || id === chosen.name ? chosen.model : id;
  if (!model)
    throw new LyraError("bad_arguments", say`LYRA_BASE_URL is set, but no model is named. Set LYRA_MODEL too.`);
  if (chosen.name && fileOf(chosen) && model !== chosen.model) {
    throw new LyraError("not_found", say`There is no model profile "${clip(model, 80)}".`, {
      next: { topic: "list-models" },
    });
  }
  return {
    ...chosen,
    model,
    apiKey: variable(env, "LYRA_API_KEY") ?? chosen.apiKey ?? keyFromEnv(env, chosen.baseUrl),
  };
}
