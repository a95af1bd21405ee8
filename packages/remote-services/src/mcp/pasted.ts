import { evaluate, parse } from "@humanwhocodes/momoa";
import { isObject } from "@lyra/platform";
import { LyraError, say, type Text } from "@lyra/tool-schemas";
import * as z from "zod";
import { parseCommandLine, withScheme } from "./command-line.ts";
import type { McpServer } from "./server.ts";

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const pairs = z.record(z.string(), text).nullish();
const word = z.string().trim().min(1).nullish();
// Each client that READMEs are written for has its own spelling, and keys of its own that mean nothing here.
const entry = z.object({
  command: z.union([word, z.array(z.string()).min(1)]),
  args: z.array(text).nullish(),
  env: pairs,
  environment: pairs,
  cwd: word,
  url: word,
  serverUrl: word,
  httpUrl: word,
  baseUrl: word,
  headers: pairs,
  type: word,
  transport: word.catch(undefined),
  disabled: z.boolean().nullish(),
  enabled: z.boolean().nullish(),
});

const LOOKS_LIKE_JSON = /^([[{]|\/[/*]|["'“]?[^\s:]*["'”]?\s*:(?!\/\/)|["“][^"”]*["”]\s*:)/;

type Fields = Record<string, unknown>;

const isEntry = (value: Fields): boolean =>
  ["command", "url", "serverUrl", "httpUrl", "baseUrl"].some((key) => key in value && !isObject(value[key]));

function unwrap(outer: Fields, key: string): Fields {
  const inner = outer[key];
  return isObject(inner) && !isEntry(inner) ? inner : outer;
}

function parseLoosely(json: string): Fields {
  // It is an object or only the fields of one, and a comma may follow either.
  for (const whole of [`[${json}\n]`, `[{${json}\n}]`]) {
    try {
      // JSON5 also takes the no-break spaces with which a web page indents.
      const [value, ...more] = evaluate(parse(whole, { mode: "json5" })) as unknown[];
      if (isObject(value) && more.length === 0) return value;
    } catch {
      // The parser's own message would quote the text, and that may hold a key.
    }
  }
  const hint = /[“”]/.test(json)
    ? say`Its curly quotes must be straight ones`
    : say`Check its quotes, commas and braces`;
  throw new LyraError("bad_arguments", say`That is not valid JSON. ${hint}.`);
}

function toServer(name: string, value: unknown): McpServer[] {
  const refuse = (problem: Text): LyraError => new LyraError("bad_arguments", say`The server "${name}" ${problem}.`);
  const { data, error } = entry.safeParse(value);
  if (!data) throw refuse(say`has an invalid ${error.issues[0]?.path.join(".") || say`entry`}`);
  if (data.disabled || data.enabled === false) return [];
  const url = data.url ?? data.serverUrl ?? data.httpUrl ?? data.baseUrl;
  const kind = data.type ?? data.transport;
  const [command, ...first] = [data.command ?? []].flat();
  if (command) {
    const env = data.env ?? data.environment ?? {};
    return [{ name, command, args: [...first, ...(data.args ?? [])], env, ...(data.cwd && { cwd: data.cwd }) }];
  }
  if (!url) throw refuse(say`has neither a "command" nor a "url"`);
  return [{ name, url, headers: data.headers ?? {}, ...(kind && { sse: kind.toLowerCase() === "sse" }) }];
}

/**
 * Reads the `mcpServers` JSON that READMEs give, also as a fragment, in a code fence, with comments or with trailing
 * commas; or a plain command line or URL. `name` renames a lone server, or names an entry that has no name. Trust is never taken from it.
 */
export function parseMcpServers(pasted: string, name?: string): McpServer[] {
  const bare = withScheme(
    pasted
      .trim()
      .replace(/^```\w*|```$/g, "")
      .trim(),
  );
  if (!LOOKS_LIKE_JSON.test(bare)) return [parseCommandLine(bare, name)];
  const found = ["mcp", "mcpServers", "servers"].reduce(unwrap, parseLoosely(bare));
  if (isEntry(found) && !name)
    throw new LyraError("bad_arguments", say`That server has no name. Give one before the JSON.`);
  const entries = Object.entries(isEntry(found) ? { [String(name)]: found } : found);
  const servers = entries.flatMap(([key, value]) => toServer(key, value));
  if (servers.length === 0) {
    throw new LyraError(
      "bad_arguments",
      say`That JSON has no enabled server. It should look like {"mcpServers": {"name": {"command": …}}}.`,
    );
  }
  if (name && servers.length > 1)
    throw new LyraError("bad_arguments", say`That JSON has several servers. Leave out the name.`);
  return servers.map((server) => ({ ...server, name: name ?? server.name }));
}
