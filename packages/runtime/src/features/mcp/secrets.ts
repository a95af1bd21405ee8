// A server's keys come as variables, as headers, in its URL or among its arguments. They move to the secrets, and the
// settings keep a mark in their place.
import type { McpSettings } from "../../kernel/settings/schema.ts";
import { isFile, MARK, maskedParts, namesSecret, URL_WITH_KEY } from "../../kernel/settings/secret-values.ts";

export const secretPrefix = (server: string): string => `mcp:${server}:`;

function mapValues(server: McpSettings, change: (slot: string, value: string) => string): McpSettings {
  const each = (kind: string, values: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(`${kind}:${name}`, value)]));
  if ("url" in server) return { ...server, url: change("url", server.url), headers: each("header", server.headers) };
  return {
    ...server,
    args: server.args?.map((arg, index) => change(`arg:${index}`, arg)),
    env: each("env", server.env),
  };
}

/** Splits a server into what the settings may hold and the secrets, by their names. */
export function takeSecrets(name: string, server: McpSettings): { open: McpSettings; secrets: Record<string, string> } {
  const secrets: Record<string, string> = {};
  const args = "command" in server ? (server.args ?? []) : [];
  const open = mapValues(server, (slot, value) => {
    const [kind, index] = slot.split(":");
    const label = /^[\w-]+(?=[=:])/.exec(value)?.[0] ?? "";
    const flag = /^-[\w-]+$/.exec(args[Number(index) - 1] ?? "")?.[0] ?? "";
    const keyInArgument =
      kind === "arg" && !isFile(value) && (namesSecret(label) || (!value.startsWith("-") && namesSecret(flag)));
    // A row that was listed or backed up has only the mark.
    if (value.endsWith(MARK)) return value;
    if (kind !== "env" && kind !== "header" && !keyInArgument && !URL_WITH_KEY.test(value)) return value;
    secrets[secretPrefix(name) + slot] = value;
    return kind === "url" ? `${new URL(value).origin}/${MARK}` : MARK;
  });
  return { open, secrets };
}

/** Puts the secrets back. `missing` names those that are not stored, as after a backup without them. */
export function withSecrets(
  name: string,
  open: McpSettings,
  secrets: Record<string, string>,
): { server: McpSettings; missing: string[] } {
  const missing: string[] = [];
  const server = mapValues(open, (slot, value) => {
    const stored = value.endsWith(MARK) ? secrets[secretPrefix(name) + slot] : value;
    if (stored === undefined) missing.push(slot);
    return stored ?? value;
  });
  return { server, missing };
}

/**
 * An edited server, with the secrets of `old` in the place of the marks that still stand. They never go to another
 * host or program. `missing` names the marks that nothing fills.
 */
export function withKeptSecrets(
  name: string,
  edited: McpSettings,
  old: McpSettings,
  stored: Record<string, string>,
): { server: McpSettings; missing: string[] } {
  const receiver = (server: McpSettings): unknown => ("url" in server ? URL.parse(server.url)?.origin : server.command);
  if (receiver(edited) !== receiver(old)) return withSecrets(name, edited, {});
  // An argument is known by its place, which an edit can move.
  const marked = (server: McpSettings): string[] =>
    ("args" in server && server.args ? server.args : []).flatMap((arg, index) =>
      arg.endsWith(MARK) ? `${secretPrefix(name)}arg:${index}` : [],
    );
  const from = marked(old);
  const to = marked(edited);
  const others = Object.entries(stored).filter(([secret]) => !from.includes(secret));
  const moved = from.length === to.length ? to.map((secret, index) => [secret, stored[from[index] ?? ""]]) : [];
  return withSecrets(name, edited, Object.fromEntries([...others, ...moved]));
}

/** What to mask of a stored secret, if it is a server's. */
export function maskedSecret(name: string, value: string): string[] | undefined {
  const [feature, , kind, label = ""] = name.split(":");
  return feature === "mcp" ? maskedParts(value, kind === "env" || kind === "header" ? label : undefined) : undefined;
}
