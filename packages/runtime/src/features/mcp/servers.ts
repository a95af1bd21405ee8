import { validateHeaderName, validateHeaderValue } from "node:http";
import { isDeepStrictEqual } from "node:util";
import { clip } from "@lyra/platform";
import {
  type McpPresetClient,
  type McpServer,
  parseMcpServers,
  type StartedSignIn,
  signInToMcp,
} from "@lyra/remote-services/mcp";
import { atField, LyraError, say, type Text } from "@lyra/tool-schemas";
import { freeName } from "../../kernel/free-name.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import type { McpSettings } from "../../kernel/settings/schema.ts";
import { MARK } from "../../kernel/settings/secret-values.ts";
import { openMcpClients } from "./clients.ts";
import { receiverOf, secretPrefix, takeSecrets, withKeptSecrets, withSecrets } from "./secrets.ts";
import { signInStore } from "./sign-ins.ts";

/** A server with `[secret]` in place of each secret, and the names of the tools that it had when last reached. */
export type McpServerRow = McpServer & { tools?: string[] };

/** The outside MCP servers. Secrets go in and never come out. */
export interface McpServers {
  list(): McpServerRow[];
  /** By its name, in any letter case. */
  find(name: string): McpServerRow | undefined;
  /** Reads the `mcpServers` JSON, command line or URL that a README gives. `name` is for a lone server. */
  parse(json: string, name?: string): McpServer[];
  /** Gives the server as `add` would store it, secrets included, or throws. */
  check(server: McpServer): McpServer;
  /**
   * Stores it, in place of any of that name, and starts nothing. With `beside` no other server or key is replaced: it
   * takes a second name, such as `notes-2`.
   */
  add(server: McpServer, options?: { beside?: boolean }): Promise<McpServerRow>;
  /**
   * Changes the server of that name. A `[secret]` keeps its stored value, unless it would go to another host or
   * program. Its sign-in and rules stay if only its headers, or variables that name no host, change.
   */
  edit(server: McpServer): Promise<McpServerRow>;
  /** Whether a secret of it is not stored, as after restoring a backup without them. */
  lacksSecret(name: string): boolean;
  /** Starts or reaches it, and learns its tools. */
  test(name: string, options?: { signal?: AbortSignal }): Promise<McpServerRow>;
  /** Begins a sign-in by OAuth, for the person to finish in a browser. The tokens are kept with its secrets. */
  signIn(name: string, options?: { signal?: AbortSignal; client?: McpPresetClient }): Promise<StartedSignIn>;
  /** Also forgets its secrets and the standing rules for its tools. */
  remove(name: string): Promise<void>;
}

export const PLACEHOLDER =
  /(\$\{|\{env:)[^}]*\}|(^|[\s=:/])\$[a-z_]+(_\w+)?(?=$|[\s&/])|<[a-z][\w -]*>|(^|[\s=])your[_-][\w-]*(key|token|secret)/i;

const wrong = (message: Text): LyraError => new LyraError("bad_arguments", message);

/** READMEs name servers like "Brave Search" or "github.com/a/b", and the name becomes part of every tool's. */
function tidyName(name: string): string {
  return name
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")
    .replace(/^[_-]+|[_-]+$/g, "");
}

const UNFILLED = {
  "in part": say`It stands for a whole value, so no part of that can be changed alone.`,
  "not stored": say`None is stored for this server.`,
  moved: say`A saved value goes only to the host or program that it was given for.`,
};

const asStored = (settings: McpSettings): unknown => JSON.parse(JSON.stringify(settings));

function check(server: McpServer): McpServer {
  const name = tidyName(server.name);
  if (!name || Buffer.byteLength(name) > 64)
    throw atField("name", wrong(say`"${clip(server.name, 80)}" cannot be a name. Use one short word.`));
  const values = "url" in server ? { ...server.headers, URL: server.url } : (server.env ?? {});
  const [unfilled] = Object.entries(values).find(([, value]) => PLACEHOLDER.test(value)) ?? [];
  if (unfilled) throw wrong(say`In ${name}, ${unfilled} still holds a placeholder. Put the real value in its place.`);
  if (!("url" in server)) return { ...server, name };

  const url = URL.parse(server.url);
  if (!url || !/^https?:$/.test(url.protocol))
    throw wrong(say`The URL of ${name} must start with https:// or http://.`);
  for (const [header, value] of Object.entries(server.headers ?? {})) {
    try {
      validateHeaderName(header);
      validateHeaderValue(header, value);
    } catch {
      const problem = say`A header of ${name} holds a character that HTTP does not allow. Write it as "Name: value", on one line.`;
      throw atField("headers", wrong(problem));
    }
  }
  return { ...server, name, sse: (server.sse ?? /\/sse\/?$/.test(url.pathname)) || undefined };
}

export function openMcpServers(core: Kernel): McpServers {
  const { rules } = core;
  const mcp = core.shared(openMcpClients);
  const list: McpServers["list"] = () =>
    Object.entries(core.settings.read().mcpServers).map(([name, settings]) => ({
      name,
      ...settings,
      tools: mcp.knownTools(name)?.map((tool) => tool.name),
    }));
  const find: McpServers["find"] = (name) =>
    list().find((known) => known.name.toLowerCase() === tidyName(name).toLowerCase() || known.name === name);

  function existing(name: string): McpServerRow {
    const server = find(name);
    if (server) return server;
    throw new LyraError("not_found", say`There is no MCP server "${clip(name, 80)}".`, {
      next: { topic: "list-mcp-servers" },
    });
  }

  /** What was allowed for the old server of that name must not pass to a new one. */
  function replace(name: string, settings?: McpSettings, secrets: Record<string, string> = {}): Promise<void> {
    core.settings.set(["mcpServers", name], settings);
    const old = Object.keys(core.secrets.all()).filter((key) => key.startsWith(secretPrefix(name)));
    core.secrets.set({ ...Object.fromEntries(old.map((key) => [key, undefined])), ...secrets });
    for (const { id, action, scope } of rules.list())
      if (action === "mcp" && scope.startsWith(`${name} `)) rules.revoke(id);
    return mcp.forget(name);
  }

  /** The name is free, or is this very server's, whose stored secrets are the same or missing. */
  function losesNothing(typed: string, settings: McpSettings): boolean {
    const old = find(typed);
    if (!old) return true;
    const { name, tools: _, ...stored } = old;
    const { open, secrets } = takeSecrets(name, settings);
    return (
      isDeepStrictEqual(asStored(open), asStored(takeSecrets(name, stored).open)) &&
      Object.entries(secrets).every(([key, value]) => (core.secrets.get(key) ?? value) === value)
    );
  }

  return {
    list,
    find,
    parse: parseMcpServers,
    check,
    async add(given, { beside } = {}) {
      core.requireOwner("add MCP servers");
      const { name: typed, tools: _, ...settings }: McpServerRow = check(given);
      const wanted = beside ? freeName(typed, (name) => losesNothing(name, settings)) : typed;
      const name = find(wanted)?.name ?? wanted;
      const { open, secrets } = takeSecrets(name, settings);
      // The same server again keeps its sign-in and its rules.
      if (beside && find(name)) core.secrets.set(secrets);
      await (beside && find(name) ? mcp.forget(name) : replace(name, open, secrets));
      return existing(name);
    },
    async edit({ name: typed, tools: _, ...given }: McpServerRow) {
      core.requireOwner("change MCP servers");
      const { name, tools: _tools, ...old } = existing(typed);
      const { server, unfilled } = withKeptSecrets(name, given, old, core.secrets.all());
      if (unfilled) {
        const field = { header: "headers", env: "env" }[unfilled.slot.split(":")[0] ?? ""];
        throw atField(field, wrong(say`Put the real value in the place of ${MARK}. ${UNFILLED[unfilled.why]}`));
      }
      const { name: _name, ...settings } = check({ ...server, name });
      const { open, secrets } = takeSecrets(name, settings);
      const target = (each: McpSettings): unknown => ("url" in each ? each.url : [receiverOf(each), each.args ?? []]);
      const before = withSecrets(name, old, core.secrets.all()).server;
      if (!isDeepStrictEqual(target(settings), target(before))) await replace(name, open, secrets);
      else {
        core.settings.set(["mcpServers", name], open);
        const dropped = Object.keys(core.secrets.all()).filter(
          (key) => key.startsWith(secretPrefix(name)) && /^(env|header):/.test(key.slice(secretPrefix(name).length)),
        );
        core.secrets.set({ ...Object.fromEntries(dropped.map((key) => [key, undefined])), ...secrets });
        await mcp.forget(name);
      }
      return existing(name);
    },
    lacksSecret(typed) {
      const server = existing(typed);
      return withSecrets(server.name, server, core.secrets.all()).missing.length > 0;
    },
    async test(typed, { signal } = {}) {
      const { name } = existing(typed);
      const client = mcp.get(name);
      if (!client) {
        const { missing } = withSecrets(name, existing(name), core.secrets.all());
        throw new LyraError(
          "unavailable",
          say`The secrets of ${name} are not stored (${missing.join(", ")}). It must be added again.`,
          { next: { topic: "add-mcp-server" } },
        );
      }
      await client.connect(signal);
      return existing(name);
    },
    async signIn(typed, { signal, client } = {}) {
      core.requireOwner("sign in to MCP servers");
      const { name, tools: _, ...settings } = existing(typed);
      const { server } = withSecrets(name, settings, core.secrets.all());
      if (!("url" in server))
        throw wrong(say`${name} is a program on this device, and has no sign-in. Give its key as a variable.`);
      return signInToMcp({ ...server, name }, signInStore(core.secrets, name), signal, client);
    },
    async remove(name) {
      core.requireOwner("remove MCP servers");
      await replace(existing(name).name);
    },
  };
}
