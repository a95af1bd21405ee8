import fs from "node:fs";
import { clip } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import { checkProfile, type KeyedProfile } from "./changes.ts";
import { fileOf, mayFallBack } from "./choose.ts";
import { takeHeaders, withHeaders, withoutSecrets } from "./header-secrets.ts";

/** The stored profiles, with their secrets. */
export interface Profiles {
  /** The stored name for one that was typed in any letter case. */
  known(typed: string): string;
  all(): (KeyedProfile & { name: string })[];
  /** The key of any profile at this address. */
  keyAt(baseUrl: string): string | undefined;
  /** Stores it in the place of any of that name, and with `use` makes it the active one. */
  put(name: string, profile: KeyedProfile, use: boolean): void;
  /** Stores it under a name that replaces no other profile or key, and gives that. */
  add(wanted: string, profile: KeyedProfile): string;
  remove(name: string): void;
}

export function openProfiles({
  settings,
  secrets,
  dataPath,
}: Pick<Core, "settings" | "secrets" | "dataPath">): Profiles {
  const all: Profiles["all"] = () =>
    Object.entries(settings.read().models).map(([name, profile]) => ({
      name,
      ...withHeaders(name, profile, secrets.all()),
      apiKey: secrets.get(`model:${name}`),
    }));

  const find = (typed: string): ReturnType<typeof all>[number] | undefined =>
    all().find(({ name }) => name === typed) ?? all().find(({ name }) => name.toLowerCase() === typed.toLowerCase());

  const keyAt: Profiles["keyAt"] = (baseUrl) => all().find((each) => each.baseUrl === baseUrl && each.apiKey)?.apiKey;

  /** The stored name of the profile's fallback. */
  function checkedFallback(name: string, profile: KeyedProfile, typed: string): string {
    const other = find(typed);
    const wrong = (problem: Words): LyraError =>
      new LyraError("bad_arguments", problem, { field: "fallback", next: { topic: "list-models" } });
    if (!other) throw wrong(say`There is no model profile "${clip(typed, 40)}".`);
    if (other.name === name) throw wrong(say`A profile cannot be its own fallback. Name another.`);
    if (!mayFallBack(profile, other))
      throw wrong(say`A model on this device never falls back to one that may be hosted. Name another on this device.`);
    return other.name;
  }

  function put(name: string, { apiKey, ...profile }: KeyedProfile, use: boolean): void {
    if (!name.trim()) throw new LyraError("bad_arguments", say`The profile has no name. Give it a short one.`);
    if (profile.fallback) profile.fallback = checkedFallback(name, profile, profile.fallback);
    const before = all().find((each) => each.name === name);
    const stays = before?.baseUrl === profile.baseUrl;
    const key = apiKey?.trim() || (stays && before.apiKey) || keyAt(profile.baseUrl);
    // A profile that was listed has marks in the place of its headers' values.
    const taken = takeHeaders(name, withHeaders(name, profile, stays ? secrets.all() : {}));
    const old = withoutSecrets(name, secrets.all());
    checkProfile(profile);
    // First, so that not even a kill leaves them with another address.
    if (before && !stays) secrets.set(old);
    settings.update(({ models, model }) => ({ model: use ? name : model, models: { ...models, [name]: taken.open } }));
    secrets.set({ ...old, [`model:${name}`]: key, ...taken.secrets });
  }

  return {
    all,
    keyAt,
    put,
    known(typed) {
      const match = find(typed);
      if (match) return match.name;
      throw new LyraError("not_found", say`There is no model profile "${clip(typed, 40)}".`, {
        next: { topic: "list-models" },
      });
    },
    add(wanted, profile) {
      const given = Object.entries({ ...profile, apiKey: profile.apiKey?.trim() || undefined });
      const fields = Object.fromEntries(given.filter(([, value]) => value !== undefined));
      for (let count = 0; ; count++) {
        const beside = find(wanted)?.model === profile.model ? wanted : `${wanted}/${profile.model}`;
        const name = count === 0 ? wanted : count === 1 ? beside : `${beside}-${count}`;
        const { name: stored = name, ...old }: Partial<KeyedProfile> & { name?: string } = find(name) ?? {};
        const differs = ([field, value]: [string, unknown]): boolean =>
          value !== undefined && field in fields && JSON.stringify(fields[field]) !== JSON.stringify(value);
        if (Object.entries(old).some(differs)) continue;
        put(stored, { ...old, ...fields } as KeyedProfile, true);
        return stored;
      }
    },
    remove(name) {
      const [file] = all().flatMap((profile) => (profile.name === name ? (fileOf(profile) ?? []) : []));
      settings.update(({ model, models: { [name]: _removed, ...models } }) => ({
        models: Object.fromEntries(
          Object.entries(models).map(([other, profile]) => {
            const { fallback, ...rest } = profile;
            return [other, fallback === name ? rest : profile];
          }),
        ),
        model: model === name ? Object.keys(models)[0] : model,
      }));
      secrets.set(withoutSecrets(name, secrets.all()));
      if (!file?.startsWith(dataPath("models", "/"))) return;
      if (all().some((profile) => fileOf(profile) === file)) return;
      fs.rmSync(file, { force: true });
      fs.rmSync(dataPath("models", "prompt-cache"), { recursive: true, force: true });
    },
  };
}
