import fs from "node:fs";
import { isObject } from "@lyra/platform";
import { say, spell } from "@lyra/tool-schemas";
import { type Difference, describe, differences, keptLocally, naming, same } from "../../kernel/backup/difference.ts";
import { keyMask } from "../../kernel/backup/masked-files.ts";
import type { ImportOptions, ImportStep } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";
import { canonicalAddress } from "../../kernel/models/address.ts";
import { type Settings, settingsSchema } from "../../kernel/settings/schema.ts";
import { MARK } from "../../kernel/settings/secret-values.ts";
import type { Contents } from "./format.ts";
import { secretWords, settingLines, settingName } from "./settings-words.ts";

/** All that a model's import may set. A setting that is not named here counts as one that widens rights. */
const HARMLESS = ["maxSteps", "approvalMinutes"];
const SECRET_OWNERS: Record<string, string> = { model: "models", account: "accounts", mcp: "mcpServers" };

/** The values that differ from the defaults, with a key for each entry of a table, as in `models.work`. */
function flatten({ blocklist, ...settings }: Settings): Map<string, unknown> {
  const defaults: Record<string, unknown> = settingsSchema.parse({});
  const entries = Object.entries(settings).flatMap(([field, value]): [string, unknown][] => {
    if (same(value, defaults[field])) return [];
    return isObject(value) && field !== "automaticBackup"
      ? Object.entries(value).map(([name, entry]) => [`${field}.${name}`, entry])
      : [[field, value]];
  });
  return new Map([...entries, ...blocklist.map((host): [string, unknown] => [`blocklist.${host}`, true])]);
}

function withChanges(settings: Settings, changes: Difference<unknown>[]): Partial<Settings> {
  const current: Record<string, unknown> = settings;
  const changed: Record<string, unknown> = {};
  for (const { key, after } of changes) {
    const [field = "", name] = key.split(/\.(.*)/s);
    const old = changed[field] ?? current[field];
    if (name === undefined) changed[field] = after;
    else if (Array.isArray(old)) changed[field] = after ? [...old, name] : old.filter((host) => host !== name);
    else changed[field] = JSON.parse(JSON.stringify({ ...(old as object), [name]: after }));
  }
  return changed;
}

/** The key of the profile, account or server that a secret is sent to. A search engine's key has none. */
function ownerOf(secret: string): string | undefined {
  const [, kind = "", name] =
    /^(model)(?:-header:[^:]*)?:(.*)$/s.exec(secret) ?? /^(account|mcp):([^:]*):/.exec(secret) ?? [];
  return name && `${SECRET_OWNERS[kind]}.${name}`;
}

/** What decides who receives an entry's secrets. */
function destination(entry: unknown): unknown {
  if (!isObject(entry)) return undefined;
  if (entry.baseUrl) return canonicalAddress(String(entry.baseUrl));
  return entry.url ? [entry.url, entry.smtp] : entry;
}

/** What a model may do with a change: block more hosts, and add accounts that nothing uses until they are tested. */
function harmless(change: Difference<unknown>, secrets: string[]): Difference<unknown> | undefined {
  const { key, before, after } = change;
  if (HARMLESS.includes(key) || (key.startsWith("blocklist.") && after)) return change;
  if (!key.startsWith("accounts.") || before || secrets.some((secret) => ownerOf(secret) === key)) return undefined;
  return { key, after: { ...(after as object), pins: undefined, unverified: true } };
}

function mayNeedSecret({ key, after }: Difference<unknown>): boolean {
  if (!isObject(after)) return false;
  if (key.startsWith("mcpServers.")) return JSON.stringify(after).includes(MARK);
  return key.startsWith("accounts.") || (key.startsWith("models.") && !String(after.baseUrl).startsWith("file:"));
}

function localFolder({ key, after }: Difference<unknown>): unknown {
  if (key === "automaticBackup" && isObject(after) && !after.account) return after.folder;
  return ["workspace", "storageRoot"].includes(key) ? after : undefined;
}

export function settingsStep(core: Core, contents: Contents, { mode, owner }: ImportOptions): ImportStep {
  const [here, there] = [flatten(core.settings.read()), flatten(contents.settings)];
  const stored = new Map(Object.entries(core.secrets.all()));
  // A setting that differs only in having its key masked must not replace the one that has the key.
  const maskKeys = keyMask(core.secretValues());
  for (const [key, value] of here) if (same(maskKeys(value), there.get(key))) there.set(key, value);
  const { changes: wanted, kept } = differences(here, there, mode);
  const isLostFolder = (change: Difference<unknown>): boolean => {
    const folder = String(localFolder(change));
    return folder.startsWith("/") && !fs.existsSync(folder);
  };
  const possible = wanted.filter((change) => !isLostFolder(change));
  const changes = owner ? possible : possible.flatMap((change) => harmless(change, [...stored.keys()]) ?? []);
  const refused = possible.filter(
    ({ key, after }) => after !== undefined && !changes.some((change) => change.key === key),
  );

  // A secret, stored or imported, holds only for the address that it was saved with.
  const outcome = new Map([...here, ...changes.map(({ key, after }) => [key, after] as const)]);
  const fitting = (secrets: Map<string, string>, savedWith: Map<string, unknown>): [string, string][] =>
    [...secrets].filter(([name]) => {
      const key = ownerOf(name);
      return !key || same(destination(savedWith.get(key)), destination(outcome.get(key)));
    });
  const offered = new Map(Object.entries(contents.secrets));
  const [old, imported] = [fitting(stored, here), owner ? fitting(offered, there) : []];
  const final = new Map(mode === "merge" ? [...imported, ...old] : [...old, ...imported]);
  const secrets = differences(stored, final, "replace").changes;
  const secretLines = describe(secrets, (_, name) => secretWords(name, ownerOf(name)));
  const keyless = changes.filter(
    (change) => mayNeedSecret(change) && ![...final.keys()].some((name) => ownerOf(name) === change.key),
  );

  return {
    lines: [
      ...changes.flatMap(settingLines),
      // A server can have many.
      ...new Map(secretLines.map((line) => [spell(line), line])).values(),
    ],
    leftOut: [
      ...keptLocally(say`Settings`, kept.map(settingName)),
      ...naming(
        say`Settings for folders that do not exist here`,
        wanted.filter(isLostFolder).map(({ key }) => settingName(key)),
      ),
      ...naming(
        say`Settings that only the owner's own import restores`,
        refused.map(({ key }) => settingName(key)),
      ),
      ...naming(
        say`Keys and passwords, to enter again where they are needed`,
        keyless.map(({ key }) => settingName(key)),
      ),
    ],
    apply(files) {
      for (const name of ["config.json", "secrets.json"]) files.guard(core.dataPath(name));
      // Old secrets go first and new ones last, so that not even a kill leaves one with another address.
      if (secrets.length) core.secrets.set(Object.fromEntries(secrets.map(({ key }) => [key, undefined])));
      if (changes.length) core.settings.update((settings) => withChanges(settings, changes));
      if (secrets.length) core.secrets.set(Object.fromEntries(secrets.map(({ key, after }) => [key, after])));
    },
  };
}
