import { createAgent, createModel, listModels, type Model } from "@lyra/agent-core";
import {
  describeModel,
  describeOffered,
  loadedWindow,
  type ModelFacts,
  priceOf,
  recallModel,
} from "@lyra/agent-core/internal";
import type { StartedSignIn } from "@lyra/remote-services/mcp";
import { hint, LyraError, reasonFor, say, type Words } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import type { Kernel, ModelRun } from "../kernel.ts";
import { lazy } from "../lazy.ts";
import type { ModelProfile } from "../settings/schema.ts";
import { sameAddress } from "./address.ts";
import { checkProfile, type KeyedProfile, type ProfileChanges, touchesRequests, withChanges } from "./changes.ts";
import { type ChosenModel, chooseModel, fileOf, isOnDevice, keyFromEnv, mayFallBack, presetAt } from "./choose.ts";
import { FORMATS } from "./formats.ts";
import { takeHeaders, withHeaders } from "./header-secrets.ts";
import { openNotes } from "./notes.ts";
import { otherRegion, PRESETS, type Preset } from "./presets.ts";
import { openProfiles } from "./profiles.ts";

const PROBE_MS = 1000;
const LIST_MS = 5000;
const PATIENCE_MS = 60_000;

export function noModel(): Words {
  return say`No model is set up.${hint("set-up-model")} To name one in the environment, set LYRA_API (openai-chat, openai-responses, anthropic or gemini), LYRA_BASE_URL, LYRA_MODEL and LYRA_API_KEY. A provider's own key, such as OPENAI_API_KEY, works too.`;
}

/** An address to try. With no `apiKey`, the one stored for that address or the provider's variable is used. */
export type Endpoint = Pick<ModelProfile, "api" | "baseUrl" | "headers"> & { apiKey?: string };

/** Model profiles, and all that a host needs to set one up. No key or header's value ever comes back out. */
export interface Models {
  readonly presets: readonly Preset[];
  /** The wire formats, the one that most servers speak first. */
  readonly formats: typeof FORMATS;
  /** What a run would use; nothing if no model is set up. `wanted` is a profile's name or a model's id. */
  current(wanted?: string): (ModelProfile & { name?: string }) | undefined;
  list(): (ModelProfile & { name: string; active: boolean })[];
  /** Stores a profile, in the place of any of that name, and makes it the active one. */
  save(name: string, profile: ModelProfile & { apiKey?: string }): void;
  /** As `save`, named after the provider. Another profile or key of that name is kept beside it. Gives the name. */
  add(provider: string, profile: ModelProfile & { apiKey?: string }): string;
  /** Tries a profile for up to a minute, and adds it once it has answered. A cancelled try saves nothing. */
  setUp(provider: string, profile: ModelProfile & { apiKey?: string }, signal?: AbortSignal): Promise<string>;
  /**
   * Begins a sign-in in the browser, at a preset that `signsIn`. Its key then serves this address wherever none is
   * given, and is stored by the next `setUp` or `edit` there.
   */
  signIn(baseUrl: string, signal?: AbortSignal): Promise<StartedSignIn>;
  /** Changes or renames a profile, after trying it if a field of its requests is given. It gets no other's key. */
  edit(name: string, changes: ProfileChanges, signal?: AbortSignal): Promise<void>;
  /**
   * A model's name, window, vision and prices, as far as its provider's list or the catalogue gives them. With no
   * address, that of a profile with this model is taken, and else its maker's.
   */
  describe(model: string, baseUrl?: string): ModelFacts;
  /** What is not stored of its secrets, as after a backup without them. Only a preset's key is known to be `needed`. */
  lacks(name: string): { key?: "needed" | "absent"; headers: string[] };
  use(name: string): void;
  /** Also deletes its key, and the model itself if Lyra downloaded it. The first one left follows the one in use. */
  remove(name: string): void;
  /** The presets that need no further set-up: their key is in the environment, or their server answers here. */
  discover(): Promise<Preset[]>;
  /** The ids of the models that a provider offers. */
  offered(endpoint: Endpoint, signal?: AbortSignal): Promise<string[]>;
  /** Sends one tiny request, and throws the provider's reason if it fails. */
  test(profile: Endpoint & { model: string }, signal?: AbortSignal): Promise<void>;
}

/** Every request of a conversation, its sub-agents and its scripts passes this model's `reply`, where features see it. */
async function openChosen(kernel: Kernel, chosen: ChosenModel, run: ModelRun): Promise<Model> {
  const own = kernel.features.values().map((feature) => feature.model?.(kernel, chosen));
  const memory = openNotes(kernel).memoryOf(chosen);
  const model = await (own.find(Boolean) ?? recallModel(chosen, memory));
  const prices = memory.facts?.prices ?? describeModel(chosen.model, chosen.baseUrl).prices;
  const use = { run, model: model.model, baseUrl: chosen.baseUrl, prices, onDevice: isOnDevice(chosen) };
  const told = new Set<string>();
  const reply: Model["reply"] = async (request, signal, ...listeners) => {
    for (const feature of kernel.features) if (feature.beforeRequest) await feature.beforeRequest(kernel, use, signal);
    const replied = await model.reply(request, signal, ...listeners);
    const { usage, billing, notices = [] } = replied;
    try {
      const counted = { ...use, usage, dollars: usage && priceOf(usage, billing, prices) };
      const said = kernel.features.flatMap((feature) => feature.replied?.(kernel, counted) ?? []);
      const news = said.filter(({ phrase }) => !told.has(phrase));
      for (const { phrase } of news) told.add(phrase);
      return { ...replied, notices: [...notices, ...news] };
    } catch {
      // A reply that was paid for is not thrown away because it could not be counted.
      return replied;
    }
  };
  return { ...model, reply };
}

/** The model for a run. Throws `unavailable`, with the variables to set, if there is none. */
export async function openModel(kernel: Kernel, wanted?: string, run: ModelRun = { conversation: "" }): Promise<Model> {
  const chosen = chooseModel(kernel, wanted);
  if (!chosen) throw new LyraError("unavailable", noModel());
  const model = await openChosen(kernel, chosen, run);
  // The settings may have been edited by hand, or the other profile changed since.
  const isNamed = chosen.fallback && Object.hasOwn(kernel.settings.read().models, chosen.fallback);
  const other = isNamed && chooseModel(kernel, chosen.fallback);
  if (!other || !mayFallBack(chosen, other)) return model;
  return { ...model, fallback: lazy(() => openChosen(kernel, other, run)) };
}

function stopIfCancelled(signal?: AbortSignal): void {
  if (signal?.aborted) throw new LyraError("cancelled", say`The try was cancelled, and nothing is saved.`);
}

/** Ends at the first sign of a reply, so that it costs next to nothing. */
export async function tryModel(model: Model, signal?: AbortSignal): Promise<void> {
  for await (const event of createAgent({ model, maxSteps: 1 }).run("Say OK.", { signal })) {
    if (event.type === "error") throw new LyraError("failed", event.words ?? event.message, event);
    if (signal?.reason?.name === "TimeoutError") {
      throw new LyraError("timeout", say`${model.model} did not answer in time. Check the connection.`);
    }
    stopIfCancelled(signal);
    if (event.type !== "retry") return;
  }
}

interface ProfileListeners {
  onRename?(from: string, to: string): Promise<void>;
  onRemove?(name: string): void;
}

export function openModels(core: Core, { onRename, onRemove }: ProfileListeners = {}): Models {
  const { env, settings } = core;
  const profiles = openProfiles(core);
  const notes = openNotes(core);
  /** The keys from sign-ins that no profile holds yet, by address. */
  const signedIn = new Map<string, string>();

  function list(): ReturnType<Models["list"]> {
    const { models, model } = settings.read();
    return Object.entries(models).map(([name, each]) => ({
      name,
      ...takeHeaders(name, each).open,
      active: name === model,
    }));
  }

  function withKey<Given extends Endpoint>(endpoint: Given): Given {
    const { apiKey, baseUrl } = endpoint;
    return {
      ...endpoint,
      apiKey: apiKey?.trim() || (signedIn.get(baseUrl) ?? profiles.keyAt(baseUrl) ?? keyFromEnv(env, baseUrl)),
    };
  }

  async function isReady(preset: Preset): Promise<boolean> {
    if (preset.keyVariables.length) return keyFromEnv(env, preset.baseUrl) !== undefined;
    return (await listModels(preset, AbortSignal.timeout(PROBE_MS)).catch(() => [])).length > 0;
  }

  /** Tries a profile, and notes what the provider's own list says of its model. */
  async function prove(profile: KeyedProfile, signal?: AbortSignal): Promise<void> {
    const within = (ms: number): AbortSignal => AbortSignal.any([AbortSignal.timeout(ms), ...(signal ? [signal] : [])]);
    core.requireOwner("change settings");
    await tryModel(createModel(profile), within(PATIENCE_MS)).catch((error: LyraError) => {
      const other = error.status === 401 && otherRegion(profile.baseUrl);
      throw other
        ? new LyraError("failed", say`${reasonFor(error)} A key for ${other.label} needs ${other.name}.`, error)
        : error;
    });
    const offered = await describeOffered(profile, within(LIST_MS)).catch(() => undefined);
    const contextWindow = await loadedWindow(profile, within(LIST_MS)).catch(() => undefined);
    stopIfCancelled(signal);
    const facts = { ...offered?.get(profile.model), ...(contextWindow && { contextWindow }) };
    notes.renew(profile, Object.keys(facts).length > 0 ? facts : undefined);
  }

  return {
    presets: PRESETS,
    formats: FORMATS,
    list,
    current(wanted) {
      const chosen = chooseModel(core, wanted);
      delete chosen?.apiKey;
      return chosen && takeHeaders("", chosen).open;
    },
    save(name, profile) {
      const own = profiles.all().find((each) => each.name === name && sameAddress(each.baseUrl, profile.baseUrl));
      const apiKey = profile.apiKey?.trim() || (own?.apiKey ?? profiles.keyAt(profile.baseUrl));
      profiles.put(name, { ...profile, apiKey }, true);
    },
    add: profiles.add,
    async setUp(provider, profile, signal) {
      checkProfile(profile);
      await prove(withKey(profile), signal);
      const name = profiles.add(provider, {
        ...profile,
        apiKey: profile.apiKey?.trim() || signedIn.get(profile.baseUrl),
      });
      signedIn.delete(profile.baseUrl);
      return name;
    },
    async signIn(baseUrl, signal) {
      core.requireOwner("change settings");
      return (await import("./sign-in.ts")).startSignIn(baseUrl, (key) => signedIn.set(baseUrl, key), signal);
    },
    async edit(typed, changes, signal) {
      const name = profiles.known(typed);
      const { name: _, ...before } = profiles.all().find((each) => each.name === name) as KeyedProfile & {
        name: string;
      };
      // A header whose value is not stored keeps its mark, so that it is still known to be missing.
      const headers = { ...settings.read().models[name]?.headers, ...before.headers };
      const profile = withChanges({ ...before, headers }, changes);
      checkProfile(profile);
      if (changes.signedIn || !profile.apiKey) profile.apiKey = signedIn.get(profile.baseUrl) ?? profile.apiKey;
      const newName = profiles.checkName(name, changes.name ?? name);
      const apiKey = profile.apiKey ?? keyFromEnv(env, profile.baseUrl);
      if (!fileOf(profile) && touchesRequests(changes))
        await prove({ ...withHeaders(name, profile, {}), apiKey }, signal);
      profiles.put(name, profile, false);
      signedIn.delete(profile.baseUrl);
      if (newName === name) return;
      profiles.rename(name, profiles.checkName(name, newName));
      await onRename?.(name, newName);
    },
    lacks(typed) {
      const name = profiles.known(typed);
      const { apiKey, baseUrl = "", headers = {} } = profiles.all().find((each) => each.name === name) ?? {};
      const named = Object.keys(settings.read().models[name]?.headers ?? {});
      const isServed = apiKey ?? keyFromEnv(env, baseUrl) ?? fileOf({ baseUrl });
      const isNeeded = presetAt(baseUrl)?.keyVariables.length;
      return {
        key: isServed ? undefined : isNeeded ? "needed" : "absent",
        headers: named.filter((header) => !Object.hasOwn(headers, header)),
      };
    },
    describe(model, baseUrl = list().find((profile) => profile.model === model)?.baseUrl) {
      return { ...describeModel(model, baseUrl), ...(baseUrl && notes.factsOf({ baseUrl, model })) };
    },
    use: (name) => settings.set("model", profiles.known(name)),
    remove(typed) {
      const name = profiles.known(typed);
      onRemove?.(name);
      profiles.remove(name);
    },
    async discover() {
      const ready = await Promise.all(PRESETS.map(isReady));
      return PRESETS.filter((_, index) => ready[index]);
    },
    offered: (endpoint, signal) => listModels(withKey(endpoint), signal),
    test: async (profile, signal) => tryModel(createModel(withKey(profile)), signal),
  };
}
