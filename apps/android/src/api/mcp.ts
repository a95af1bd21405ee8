import { LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure, withField } from "./procedure.ts";

const name = z.string().trim().min(1);

export function mcpApi({ lyra, runs }: AppHost) {
  /** A sign-in belongs to the server, since the page is out of view while the person is at the provider's. */
  let signingIn: { name: string; stop: AbortController; done: Promise<unknown> } | undefined;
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
      signingIn?.stop.abort();
      const [servers, stop] = [await lyra.mcpServers(), new AbortController()];
      const { url, done } = await servers.signIn(name, { signal: stop.signal });
      async function finish(closing: AbortSignal): Promise<void> {
        closing.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
        await done;
        await servers.test(name, { signal: stop.signal });
      }
      signingIn = { name, stop, done: runs.during(finish) };
      signingIn.done.catch(() => {});
      return url;
    }),
    "mcp/signed-in": procedure({ name }, async ({ name }) => {
      if (signingIn?.name !== name) throw new LyraError("not_found", say`That sign-in has ended. Start it again.`);
      await signingIn.done;
    }),
    "mcp/stop-sign-in": procedure({}, () => signingIn?.stop.abort()),
  };
}
