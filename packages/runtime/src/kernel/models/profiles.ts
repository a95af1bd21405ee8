import fs from "node:fs";
import { clip } from "@lyra/platform";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import { sameAddress } from "./address.ts";
import { checkProfile, type KeyedProfile } from "./changes.ts";
import { fileOf, mayFallBack } from "./choose.ts";
import { takeHeaders, withHeaders, withoutSecrets } from "./header-secrets.ts";

/** The stored profiles, with their secrets. */
export interface Profiles {
  /** The stored name for one that was typed in any letter case. */
  known(typed: string): string;
  all(): (KeyedProfile & { name: string })[];
  /** The key of the profiles at this address, unless they have several. */
  keyAt(baseUrl: string): string | undefined;
  /** Stores it in the place of any of that name, and with `use` makes it the active one. */
  put(name: string, profile: KeyedProfile, use: boolean): void;
  /** Stores it under a name that replaces no other profile or key, and gives that. */
  add(wanted: string, profile: KeyedProfile): string;
  /** Gives the name as it would be stored, or throws if another profile has it. */
  checkName(name: string, wanted: string): string;
  rename(name: string, wanted: string): void;
  remove(name: string): void;
}

const noName = (): LyraError =>
  new LyraError("bad_arguments", say`The profile has no name. Give it a short one.`, { field: "name" });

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

  function keyAt(baseUrl: string): string | undefined {
    const keys = new Set(all().flatMap((each) => (sameAddress(each.baseUrl, baseUrl) && each.apiKey) || []));
    return keys.size === 1 ? [...keys][0] : undefined;
  }

  function checkName(name: string, typed: string): string {
    const wanted = typed.trim();
    if (!wanted) throw noName();
    if ((find(wanted)?.name ?? name) === name) return wanted;
    throw new LyraError("exists", say`${clip(wanted, 40)} already exists. Choose another name.`, { field: "name" });
  }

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
    if (!name.trim()) throw noName();
    if (profile.fallback) profile.fallback = checkedFallback(name, profile, profile.fallback);
    const before = all().find((each) => each.name === name);
    const stays = before && sameAddress(before.baseUrl, profile.baseUrl);
    const key = apiKey?.trim() || (stays ? before.apiKey : undefined);
    // A profile that was listed has marks in the place of its headers' values.
    const { headers } = withHeaders(name, profile, stays ? secrets.all() : {});
    const taken = takeHeaders(name, { ...profile, headers: { ...(stays && profile.headers), ...headers } });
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
    checkName,
    rename(name, wanted) {
      const stored = secrets.all();
      const old = withoutSecrets(name, stored);
      const moved = Object.keys(old).map((secret) => [secret.slice(0, -name.length) + wanted, stored[secret]]);
      // Both names hold the secrets meanwhile, so that a kill loses none.
      secrets.set({ ...withoutSecrets(wanted, stored), ...Object.fromEntries(moved) });
      settings.update(({ model, models }) => ({
        model: model === name ? wanted : model,
        models: Object.fromEntries(
          Object.entries(models).map(([each, profile]) => [
            each === name ? wanted : each,
            profile.fallback === name ? { ...profile, fallback: wanted } : profile,
          ]),
        ),
      }));
      secrets.set(old);
    },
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
        put(stored, { ...old, apiKey: old.apiKey ?? keyAt(profile.baseUrl), ...fields } as KeyedProfile, true);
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
