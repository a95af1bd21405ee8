import { shellQuote } from "@lyra/platform";
import type { McpServerRow } from "@lyra/runtime";
import { LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure, withField } from "./procedure.ts";
import { createSignInSlot } from "./sign-in.ts";

const name = z.string().trim().min(1);

const optional = z.string().optional();

/** A server as its form has it: the URL or command, and its headers or variables, one on each line. */
function typedForm(server: McpServerRow): { server: string; headers?: string; env?: string } {
  const lines = (values: object = {}, sign = ""): string =>
    Object.entries(values)
      .map((pair) => pair.join(sign))
      .join("\n");
  if ("url" in server) return { server: server.url, headers: lines(server.headers, ": ") };
  return { server: [server.command, ...(server.args ?? [])].map(shellQuote).join(" "), env: lines(server.env, "=") };
}

function pairsOf(field: "headers" | "env", text = ""): Record<string, string> {
  const pattern = field === "env" ? /^(\w+)\s*=\s*(.*)$/ : /^([^\s:：]+)\s*[:：]\s*(.*)$/;
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const pairs = lines.map((line) => pattern.exec(line)?.slice(1) ?? []);
  if (pairs.every(({ length }) => length > 0)) return Object.fromEntries(pairs);
  const problem = field === "env" ? say`Write each variable as NAME=value.` : say`Write each header as "Name: value".`;
  throw new LyraError("bad_arguments", problem, { field });
}

export function mcpApi({ lyra, runs }: AppHost) {
  const signingIn = createSignInSlot(runs);
  return {
    "mcp/list": procedure({}, async () => {
      const servers = await lyra.mcpServers();
      return servers.list().map((each) => ({
        ...each,
        typed: typedForm(each),
        lacksSecret: servers.lacksSecret(each.name),
      }));
    }),
    "mcp/add": procedure({ name: z.string().optional(), server: name }, async ({ name, server }) => {
      const servers = await lyra.mcpServers();
      const given = await withField("server", () => servers.parse(server, name));
      const checked = await withField("server", () => given.map(servers.check)).catch((error: LyraError) => {
        // With none typed, the name came with the server.
        if (!name || error.field !== "name") error.field = "server";
        throw error;
      });
      const names: string[] = [];
      for (const each of checked) names.push((await servers.add(each, { beside: true })).name);
      return names;
    }),
    "mcp/edit": procedure({ name, server: name, headers: optional, env: optional }, async (typed) => {
      const servers = await lyra.mcpServers();
      return withField("server", () => {
        const [given] = servers.parse(typed.server, typed.name) as [McpServerRow];
        const old = servers.find(typed.name);
        const kept = { timeoutSeconds: old?.timeoutSeconds };
        // What the form has no field for stays, but trust does not pass to another server.
        const base = old && typedForm(old).server === typed.server ? old : kept;
        if ("url" in given) {
          const headers = { ...pairsOf("headers", typed.headers), ...given.headers };
          return servers.edit({ ...base, ...given, headers });
        }
        const env = { ...pairsOf("env", typed.env), ...given.env };
        return servers.edit({ ...base, ...(old && "cwd" in old && { cwd: old.cwd }), ...given, env });
      });
    }),
    "mcp/test": procedure({ name }, async ({ name }, signal) => (await lyra.mcpServers()).test(name, { signal })),
    "mcp/remove": procedure({ name }, async ({ name }) => (await lyra.mcpServers()).remove(name)),

    "mcp/sign-in": procedure({ name }, async ({ name }) => {
      const servers = await lyra.mcpServers();
      return signingIn.start(
        name,
        (signal) => servers.signIn(name, { signal }),
        (signal) => servers.test(name, { signal }),
      );
    }),
    "mcp/signed-in": procedure({ name }, ({ name }) => signingIn.finished(name)),
    "mcp/stop-sign-in": procedure({}, signingIn.stop),
  };
}
