// The settings and secrets of an import, as a person reads them. All of a value is shown, since it steers later runs.
import { isObject, shellQuote } from "@lyra/platform";
import { joined, say, type Text, type Words } from "@lyra/tool-schemas";
import { type Difference, describe } from "../../kernel/backup/difference.ts";
import type { Settings } from "../../kernel/settings/schema.ts";

const NAMES: Record<keyof Settings, (entry: string) => Words> = {
  workspace: () => say`the workspace`,
  storageRoot: () => say`the folder of shared storage`,
  storageFolders: () => say`the folders allowed in shared storage`,
  model: () => say`the model in use`,
  models: (name) => say`the model ${name}`,
  accounts: (id) => say`the account ${id}`,
  blocklist: (host) => say`blocked host ${host}`,
  searxngUrl: () => say`the address of SearXNG`,
  browserPath: () => say`the browser's program`,
  mcpServers: (name) => say`the MCP server ${name}`,
  tools: (name) => say`the switch of the tool ${name}`,
  families: (name) => say`the switch of the family ${name}`,
  maxSteps: () => say`the most steps in a run`,
  dailyDollars: () => say`the daily cap in US dollars`,
  approvalMinutes: () => say`the minutes that a request waits`,
  undoMebibytes: () => say`the MiB that undo keeps`,
  wakeLock: () => say`keeping the phone awake`,
  automaticBackup: () => say`automatic backup`,
  keepVariables: () => say`the secret variables that commands get`,
};

const keysOf = (value: unknown): string => Object.keys(Object(value)).join(", ");

/** The fields of a profile, an account, a server and automatic backup. */
const FIELDS: Record<string, (value: unknown, all: Record<string, unknown>) => Text | false> = {
  model: String,
  baseUrl: (url) => say`at ${String(url)}`,
  url: (url) => say`at ${String(url)}`,
  api: (api) => say`format ${String(api)}`,
  contextWindow: (tokens) => say`a window of ${Number(tokens)} tokens`,
  maxOutputTokens: (tokens) => say`replies of up to ${Number(tokens)} tokens`,
  vision: (sees) => (sees ? say`with pictures` : say`without pictures`),
  reasoning: (effort) => say`reasoning effort ${String(effort)}`,
  temperature: (value) => say`temperature ${Number(value)}`,
  fallback: (name) => say`falls back to ${String(name)}`,
  headers: (headers) => keysOf(headers) && say`with the headers ${plain(headers)}`,
  smtp: (url) => say`sends by ${String(url)}`,
  pins: (pins) => keysOf(pins) && say`trusts ${plain(pins)}`,
  unverified: (is) => !!is && say`not usable until it is tested`,
  command: (command, { args = [] }) => say`runs ${[command, args].flat().map(String).map(shellQuote).join(" ")}`,
  args: () => false,
  env: (env) => keysOf(env) && say`with the variables ${plain(env)}`,
  cwd: (folder) => say`in the folder ${String(folder)}`,
  folder: (folder) => say`in the folder ${String(folder)}`,
  sse: (is) => !!is && "SSE",
  trustReadOnly: (is) => !!is && say`the tools that it calls read-only run unasked`,
  timeoutSeconds: (seconds) => say`waits up to ${Number(seconds)} seconds`,
  every: (every) => (every === "day" ? say`every day` : say`every week`),
  at: String,
  account: (id) => say`on the account ${String(id)}`,
  keep: (count) => say`keeps the last ${Number(count)}`,
  encrypted: (is) => (is ? say`encrypted` : say`unencrypted`),
};

function plain(value: unknown): Text {
  if (typeof value === "boolean") return value ? say`on` : say`off`;
  if (Array.isArray(value)) return joined(value.map(plain), ", ");
  if (!isObject(value)) return String(value);
  return joined(
    Object.entries(value).map(([name, each]) => say`${name} = ${plain(each)}`),
    ", ",
  );
}

/** `key` is a setting, or an entry of a table as in `models.work`. */
export function settingName(key: string): Words {
  const [field, entry = ""] = key.split(/\.(.*)/s);
  return NAMES[field as keyof Settings](entry);
}

export function settingLines(change: Difference<unknown>): Words[] {
  const { key, after } = change;
  if (after === undefined || isObject(after) || key.startsWith("blocklist.")) return describe([change], settingWords);
  return [say`Set ${settingName(key)} to: ${plain(after)}`];
}

function settingWords(value: unknown, key: string): Words {
  if (key.startsWith("blocklist.")) return settingName(key);
  if (!isObject(value)) return say`${settingName(key)}: ${plain(value)}`;
  const order = Object.keys(FIELDS);
  const parts = Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .sort(([one], [other]) => order.indexOf(one) - order.indexOf(other))
    .map(([field, each]) => FIELDS[field]?.(each, value) ?? plain({ [field]: each }));
  return say`${settingName(key)}: ${joined(parts, "; ")}`;
}

/** `owner` is the key of the profile, account or server that the secret is sent to. */
export function secretWords(secret: string, owner?: string): Words {
  if (owner) return say`the key or password of ${settingName(owner)}`;
  if (secret.startsWith("search:")) return say`the key of the search engine ${secret.slice("search:".length)}`;
  return secret === "backup:passphrase" ? say`the passphrase of automatic backup` : say`secret ${secret}`;
}
