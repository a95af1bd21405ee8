// Any header may hold a key, so their values are kept with the secrets, and a profile has a mark in their place.

import type { ModelProfile } from "../settings/schema.ts";
import { MARK, maskedParts } from "../settings/secret-values.ts";

type Values = Record<string, string>;

// The profile comes last, as its name may hold colons.
const secretName = (profile: string, header: string): string => `model-header:${header.toLowerCase()}:${profile}`;

/** Splits a profile into what the settings may hold and the secrets, by their names. */
export function takeHeaders<Profile extends ModelProfile>(
  name: string,
  profile: Profile,
): { open: Profile; secrets: Values } {
  const entries = Object.entries(profile.headers ?? {});
  const { headers: _, ...rest } = profile;
  const marks = entries.length > 0 && { headers: Object.fromEntries(entries.map(([header]) => [header, MARK])) };
  const given = entries.filter(([, value]) => value !== MARK);
  return {
    open: { ...rest, ...marks } as Profile,
    secrets: Object.fromEntries(given.map(([header, value]) => [secretName(name, header), value])),
  };
}

/** Puts the values back. A header whose value is not stored, as after a backup without secrets, is left out. */
export function withHeaders<Profile extends ModelProfile>(name: string, profile: Profile, secrets: Values): Profile {
  if (!profile.headers) return profile;
  const entries = Object.entries(profile.headers).flatMap(([header, value]) => {
    const stored = value === MARK ? secrets[secretName(name, header)] : value;
    return stored === undefined ? [] : [[header, stored]];
  });
  return { ...profile, headers: Object.fromEntries(entries) };
}

/** The change to the secrets that removes a profile's key and headers. */
export function withoutSecrets(name: string, secrets: Values): Record<string, undefined> {
  const own = Object.keys(secrets).filter((secret) => /^model(?:-header:[^:]*)?:(.*)$/s.exec(secret)?.[1] === name);
  return Object.fromEntries(own.map((secret) => [secret, undefined]));
}

/** What to mask of a stored header: nothing if it is plainly no key. */
export const maskedHeader = (secret: string, value: string): string[] => maskedParts(value, secret.split(":")[1] ?? "");
