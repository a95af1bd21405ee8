import fs from "node:fs";
import path from "node:path";
import type { McpServer, McpServers } from "@lyra/runtime";
import { type Flags, type Invocation, UsageError } from "../command.ts";
import { countOf } from "../flags.ts";
import { decodeText, readInput } from "../input.ts";
import { note } from "../output.ts";

export const addFlags = {
  env: { value: "NAME=VALUE", short: "e", multiple: true, about: "With add: a variable for the command" },
  header: { value: "HEADER", short: "H", multiple: true, about: 'With add: "Name: value" for the URL' },
  "trust-read-only": { about: "With add: run unasked the tools that it calls read-only" },
  timeout: { value: "SECONDS", about: "With add: how long it may be silent (60)" },
} as const satisfies Flags;

type AddFlags = Invocation<typeof addFlags>["flags"];

const MAX_JSON_BYTES = 1024 * 1024;
const USAGE = "Give a name and a URL, a name and a command, or mcpServers JSON. See: lyra mcp --help";

const isUrl = (word: string): boolean => /^\w+:\/\//.test(word);
const isJson = (word: string): boolean => /^\s*(\{|```|"[^"]*"\s*:)/.test(word);
const isFile = (word: string): boolean => fs.existsSync(word) && !fs.statSync(word).isDirectory();

async function readJson(source: string): Promise<string> {
  if (isJson(source)) return source;
  if (source !== "-") {
    if (!isFile(source)) throw new UsageError(`There is no file ${source}. Check the path.`);
    return decodeText(fs.readFileSync(source), source);
  }
  if (process.stdin.isTTY) note("Paste the mcpServers JSON or the command, then press Enter and Ctrl-D.");
  const text = await readInput({ maxBytes: MAX_JSON_BYTES });
  if (!text?.trim()) throw new UsageError(USAGE);
  return text;
}

async function readServers(servers: McpServers, [first, ...rest]: string[]): Promise<McpServer[]> {
  if (first === undefined) return servers.parse(await readJson("-"));
  if (isUrl(first)) throw new UsageError("The name comes first: lyra mcp add NAME URL");
  const holdsJson = (word: string): boolean => word === "-" || isJson(word) || /^\S+\.jsonc?$/i.test(word);
  const [second, ...args] = rest;
  if (second === undefined) {
    if (/\s/.test(first) && /^(npx|uvx|docker|node|python3?|\w+=)/.test(first)) return servers.parse(first);
    return holdsJson(first) || isFile(first)
      ? servers.parse(await readJson(first))
      : servers.parse(await readJson("-"), first);
  }
  if (args.length > 0) {
    if (isUrl(second)) throw new UsageError('Nothing can follow the URL. Give a key with --header "Name: value".');
    return [{ name: first, command: second, args }];
  }
  if (holdsJson(second) || (/\.jsonc?$/i.test(second) && isFile(second)))
    return servers.parse(await readJson(second), first);
  if (isUrl(second)) return [{ name: first, url: second }];
  return isFile(second) ? [{ name: first, command: second, args: [] }] : servers.parse(second, first);
}

function pairs(given: string[] = [], pattern: RegExp, form: string): Record<string, string> {
  return Object.fromEntries(
    given.map((pair) => {
      const [, name, value = ""] = pattern.exec(pair) ?? [];
      if (name === undefined) throw new UsageError(`Write it as ${form}.`);
      return [name, value];
    }),
  );
}

/** The servers that a command line names, with its flags applied. */
export async function serversToAdd(servers: McpServers, words: string[], flags: AddFlags): Promise<McpServer[]> {
  const env = pairs(flags.env, /^(\w+)=(.*)$/s, "--env NAME=VALUE");
  const headers = pairs(flags.header, /^([\w-]+) *[:=] *(.*)$/s, '--header "Name: value"');
  const common = { trustReadOnly: flags["trust-read-only"], timeoutSeconds: countOf("timeout", flags.timeout) };
  const found = await readServers(servers, words);
  if (found.length > 1 && (flags.env || flags.header)) {
    throw new UsageError("With several servers, put each one's variables and headers in the JSON.");
  }
  return found.map((server) => {
    if ("url" in server ? flags.env : flags.header)
      throw new UsageError("--env goes with a command, and --header with a URL.");
    if ("url" in server) return { ...server, ...common, headers: { ...server.headers, ...headers } };
    // It runs in the home folder, out of the workspace's reach, unless its own words point into this one.
    const { command, args = [] } = server;
    const local = (word: string): boolean => !path.isAbsolute(word) && /[./]/.test(word) && fs.existsSync(word);
    const cwd = server.cwd ?? ([command, ...args].some(local) ? "." : undefined);
    return { ...server, ...common, env: { ...server.env, ...env }, cwd: cwd && path.resolve(cwd) };
  });
}
