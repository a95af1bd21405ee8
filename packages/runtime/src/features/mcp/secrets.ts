// A server's keys come as variables, as headers, in its URL or among its arguments. They move to the secrets, and the
// settings keep a mark in their place.
import { isDeepStrictEqual } from "node:util";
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

const NAMES_HOST = /host|ur[il]|endpoint|server|addr|domain|proxy|(^|_)(base|port)$/i;

/**
 * All that decides who gets a server's secrets. `npx` or `docker` says nothing of that, so for a program it is the
 * whole command less its switches and keys, and the variables that name a host.
 */
export function receiverOf(server: McpSettings): unknown {
  const hostOf = (value: string): string | undefined => URL.parse(/\w+:\/\/\S+/.exec(value)?.[0] ?? "")?.host;
  if ("url" in server) return URL.parse(server.url)?.origin;
  const { command, args = [], env = {}, cwd } = server;
  const open = (takeSecrets("", server).open as typeof server).args ?? [];
  const words = open.flatMap((arg, index) => {
    if (arg === MARK) return hostOf(args[index] ?? "") ?? MARK;
    return /^-\w$|^--[\w-]+$/.test(arg) ? [] : arg;
  });
  const hosts = Object.entries(env).flatMap(([variable, value]) => {
    const host = hostOf(value) ?? (NAMES_HOST.test(variable) && !namesSecret(variable) && value);
    return host ? `${variable}=${host}` : [];
  });
  return [command, cwd, words, hosts.sort()];
}

/**
 * An edited server, with the secrets of `old` in the place of its marks. They never go to another receiver. `unfilled`
 * is the first mark that keeps nothing, and why.
 */
export function withKeptSecrets(
  name: string,
  edited: McpSettings,
  old: McpSettings,
  stored: Record<string, string>,
): { server: McpSettings; unfilled?: { slot: string; why: "in part" | "not stored" | "moved" } } {
  function marksOf(server: McpSettings): [slot: string, value: string][] {
    const marks: [string, string][] = [];
    mapValues(server, (slot, value) => {
      if (value.includes(MARK)) marks.push([slot, value]);
      return value;
    });
    return marks;
  }
  const marks = marksOf(edited);
  // An argument is known by its place, which an edit can move.
  const argumentsOf = (server: McpSettings): string[] =>
    marksOf(server).flatMap(([slot]) => (slot.startsWith("arg:") ? secretPrefix(name) + slot : []));
  const from = argumentsOf(old);
  const to = argumentsOf(edited);
  const others = Object.entries(stored).filter(([secret]) => !from.includes(secret));
  const moved = from.length === to.length ? to.map((secret, index) => [secret, stored[from[index] ?? ""]]) : [];
  const { server, missing } = withSecrets(name, edited, Object.fromEntries([...others, ...moved]));

  const whole = (slot: string): string => (slot === "url" && "url" in old ? old.url : MARK);
  const partial = marks.find(([slot, value]) => value !== whole(slot));
  if (partial) return { server: edited, unfilled: { slot: partial[0], why: "in part" } };
  if (missing[0]) return { server: edited, unfilled: { slot: missing[0], why: "not stored" } };
  if (marks[0] && !isDeepStrictEqual(receiverOf(server), receiverOf(withSecrets(name, old, stored).server)))
    return { server: edited, unfilled: { slot: marks[0][0], why: "moved" } };
  return { server };
}

/** What to mask of a stored secret, if it is a server's. */
export function maskedSecret(name: string, value: string): string[] | undefined {
  const [feature, , kind, label = ""] = name.split(":");
  return feature === "mcp" ? maskedParts(value, kind === "env" || kind === "header" ? label : undefined) : undefined;
}
