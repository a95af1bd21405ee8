import { LyraError, say } from "@lyra/tool-schemas";
import { type ModelProfile, profileSchema } from "../settings/schema.ts";
import { sameAddress } from "./address.ts";

export type KeyedProfile = ModelProfile & { apiKey?: string };

/** What to change in a profile. `null` takes a setting or a header away, and a field that is left out stays. */
export type ProfileChanges = { [Field in Exclude<keyof ModelProfile, "headers">]?: ModelProfile[Field] | null } & {
  headers?: Record<string, string | null>;
  apiKey?: string;
  /** The key from the last sign-in at its address replaces the one that it has. */
  signedIn?: boolean;
  name?: string;
};

/** What Lyra alone reads of a profile. Any other field shapes its requests. */
const LOCAL_FIELDS = ["name", "contextWindow", "vision", "fallback"];

export const touchesRequests = (changes: ProfileChanges): boolean =>
  Object.entries(changes).some(([field, value]) => value !== undefined && !LOCAL_FIELDS.includes(field));

/** Throws for a value that the settings would not take, so that nothing is tried in vain. */
export function checkProfile({ apiKey: _, ...profile }: KeyedProfile): void {
  const [issue] = profileSchema.safeParse(profile).error?.issues ?? [];
  if (issue)
    throw new LyraError("bad_arguments", say`The profile's ${issue.path.join(".")} is wrong (${issue.message}).`, {
      field: String(issue.path[0]),
    });
}

/** A key and headers go only to the address that they were stored for, so a new address starts without them. */
export function withChanges(
  profile: KeyedProfile,
  { name: _, signedIn: _signedIn, ...changes }: ProfileChanges,
): KeyedProfile {
  const { apiKey, headers, ...open } = profile;
  const stays = sameAddress(changes.baseUrl ?? open.baseUrl, open.baseUrl);
  const changed = Object.keys(changes.headers ?? {}).map((name) => name.toLowerCase());
  const kept = Object.entries((stays && headers) || {}).filter(([name]) => !changed.includes(name.toLowerCase()));
  const added = Object.entries(changes.headers ?? {}).filter(([, value]) => value !== null);
  const fields = {
    ...open,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    headers: kept.length + added.length > 0 ? Object.fromEntries([...kept, ...added]) : null,
    apiKey: changes.apiKey?.trim() || (stays && apiKey) || null,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) as KeyedProfile;
}

/** Reads lines of `Name: value`. A name with no value stands for taking that header away. */
export function parseHeaders(lines: string): Record<string, string | null> {
  const entries = lines
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .map((line) => {
      const [, name, value] = /^\s*([^\s:：]+)\s*[:：](.*)$/.exec(line) ?? [];
      if (!name) throw new LyraError("bad_arguments", say`Write each header as "Name: value".`, { field: "headers" });
      return [name, value?.trim() || null];
    });
  return Object.fromEntries(entries);
}
