import type { LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure, withField } from "./procedure.ts";
import { createSignInSlot } from "./sign-in.ts";

const name = z.string().trim().min(1);

export function mcpApi({ lyra, runs }: AppHost) {
  const signingIn = createSignInSlot(runs);
  return {
    "mcp/list": procedure({}, async () => (await lyra.mcpServers()).list()),
    "mcp/add": procedure({ name: z.string().optional(), server: name }, async ({ name, server }) => {
      const servers = await lyra.mcpServers();
      const host = /^https?:/i.test(server) ? URL.parse(server)?.hostname : undefined;
      const given = await withField("server", () => servers.parse(server, name ?? host));
      const checked = await withField("server", () => given.map(servers.check)).catch((error: LyraError) => {
        // With none typed, the name came with the server.
        if (!name) error.field = "server";
        throw error;
      });
      const names: string[] = [];
      for (const each of checked) names.push((await servers.add(each, { beside: true })).name);
      return names;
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
