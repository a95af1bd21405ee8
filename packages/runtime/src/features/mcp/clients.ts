import fs from "node:fs";
import path from "node:path";
import { createMcpClient } from "@lyra/remote-services/internal";
import type { McpClient, McpTool } from "@lyra/remote-services/mcp";
import type { Family } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { type JsonFile, openJsonFile } from "../../kernel/settings/json-file.ts";
import { withSecrets } from "./secrets.ts";
import { signInStore } from "./sign-ins.ts";

/** This process's clients, which follow the settings as they change. */
export interface McpClients {
  families(): Family[];
  get(name: string): McpClient | undefined;
  /** The tools that a server had when it was last reached. */
  knownTools(name: string): McpTool[] | undefined;
  /** Stops the server here, and forgets its tools. */
  forget(name: string): Promise<void>;
}

export function openMcpClients(core: Core): McpClients {
  const open = new Map<string, { key: string; client: McpClient }>();
  const pathOf = (name: string): string => core.dataPath("mcp-tools", `${encodeURIComponent(name)}.json`);
  const fileOf = (name: string): JsonFile<McpTool[] | undefined> =>
    openJsonFile(pathOf(name), 1, ({ tools }) => (Array.isArray(tools) ? tools : undefined));

  // The lists are only a cache: without one, the server is asked again.
  function knownTools(name: string): McpTool[] | undefined {
    try {
      return fileOf(name).read();
    } catch {
      return undefined;
    }
  }

  function remember(name: string, tools: McpTool[]): void {
    fs.mkdirSync(path.dirname(pathOf(name)), { recursive: true, mode: 0o700 });
    core.database().transaction(() => fileOf(name).write({ tools }));
  }

  async function stop(name: string): Promise<void> {
    const client = open.get(name)?.client;
    open.delete(name);
    await client?.close();
  }

  function current(): Map<string, { client: McpClient }> {
    const servers = core.settings.read().mcpServers;
    for (const name of open.keys()) if (!Object.hasOwn(servers, name)) void stop(name);
    for (const [name, settings] of Object.entries(servers)) {
      const { server, missing } = withSecrets(name, settings, core.secrets.all());
      const key = JSON.stringify(server);
      if (open.get(name)?.key === key) continue;
      void stop(name);
      if (missing.length > 0) continue;
      const env = "command" in server && { env: { ...core.agentEnv(), ...server.env } };
      const options = { tools: knownTools(name), onTools: (tools: McpTool[]) => remember(name, tools) };
      // A lyra that the agent started could not store a refreshed token, and the old one would be spent.
      const signIn = core.insideAgent ? undefined : signInStore(core.secrets, name);
      open.set(name, { key, client: createMcpClient({ ...server, ...env, name }, { ...options, signIn }) });
    }
    return open;
  }

  core.onClose(() => Promise.all([...open.keys()].map(stop)));
  return {
    families: () => [...current().values()].map(({ client }) => client.family()),
    get: (name) => current().get(name)?.client,
    knownTools,
    forget(name) {
      fs.rmSync(pathOf(name), { force: true });
      return stop(name);
    },
  };
}
