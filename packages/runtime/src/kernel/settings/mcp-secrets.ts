// A server's keys come as variables, as headers, in its URL or among its arguments. They move to the secrets, and the
// settings keep a mark in their place.
import { SECRET_NAME } from "@lyra/platform";
import type { McpSettings } from "./schema.ts";

export const MARK = "[secret]";
const URL_WITH_KEY = /^\w+:\/\/([^/]*:[^/]*@|.*\?.|[^/]*\/.*(?<![\w-])(?=[\w-]*\d)[\w-]{20})/;
/** A word, a number, a media type, a path or a host. Masking one would garble every result that mentions it. */
const ORDINARY = /^([a-z]{1,14}([ ,./_-][a-z]{1,14}){0,2}([.-]?\d)?|[\d.]+|[~.]?\/.*|\w+:\/\/.*)$/i;

const namesSecret = (name: string): boolean =>
  SECRET_NAME.test(name.replaceAll("-", "_")) || /auth|cookie|(^|_)(pwd?|pat|pin)$/i.test(name);
const isFile = (value: string): boolean => /^[~.]?\/.*\.\w+$/.test(value);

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

/** What to mask of one stored value: all of it and the key inside it, or nothing if it is plainly no key. */
export function maskedParts(name: string, value: string): string[] {
  const [, , kind, label = ""] = name.split(":");
  const mayBeOrdinary = (kind === "env" || kind === "header") && (isFile(value) || !namesSecret(label));
  if (mayBeOrdinary && ORDINARY.test(value) && !URL_WITH_KEY.test(value)) return [];
  return [value, ...(value.match(/(?<=[ =:/])(?=[\w.~+-]*\d)[\w.~+-]{16,}(?=$|[&@/])|(?<=^\w+ )\S+$/g) ?? [])];
}
