import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { codeOf, messageOf } from "@lyra/platform";
import type { Lyra } from "@lyra/runtime";
import { LyraError, setHints } from "@lyra/tool-schemas";
import { knowsToken } from "./access.ts";
import { createDownloads } from "./downloads.ts";
import { APP_HINTS } from "./hints.ts";
import { createRoutes } from "./routes.ts";
import { createRuns } from "./runs.ts";
import { createUploads } from "./uploads.ts";

/** Fixed, because an installed web app belongs to its address. */
export const DEFAULT_PORT = 8765;

export interface App {
  origin: string;
  /** With the token in its fragment. */
  url: string;
  /** Cancels the runs and stops serving. Absent when another process was serving the app already. */
  close?(): Promise<void>;
}

function addressOf(port: number, token: string): App {
  const origin = `http://127.0.0.1:${port}`;
  return { origin, url: `${origin}/#token=${token}` };
}

/** Serves the app on loopback; port 0 picks a free one. `pages` is the folder with the built page. */
export async function serveApp(lyra: Lyra, { port, pages }: { port: number; pages: string }): Promise<App> {
  if (!fs.existsSync(pages)) throw new LyraError("not_found", `The app's page is not in ${pages}. Install Lyra again.`);
  setHints(APP_HINTS);
  const [tokens, owner] = await Promise.all([lyra.appTokens(), lyra.owner()]);
  const token = tokens.own();
  // A large upload may take any time.
  const server = http.createServer({ requestTimeout: 0 });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    const taken = codeOf(error) === "EADDRINUSE";
    const there = addressOf(port, token);
    if (taken && (await knowsToken(there.origin, token))) return there;
    const why = taken ? "another program has it. Do not open the app there" : messageOf(error);
    throw new LyraError("unavailable", `Cannot listen on port ${port}: ${why}. Pick another with --port.`);
  }
  const bound = (server.address() as AddressInfo).port;
  const runs = createRuns(lyra);
  const [uploads, downloads] = [createUploads(), createDownloads(tokens)];
  const routes = createRoutes({ lyra, owner, tokens, runs, uploads, downloads }, { port: bound, pages });
  // The model SDKs in this process need the real Request and Response.
  server.on("request", getRequestListener(routes.fetch, { overrideGlobalObjects: false }));
  // Android may kill the service that runs schedules. The Activity screen reports one that stays down.
  lyra.keepService(() => {}, { afterStop: true });

  return {
    ...addressOf(bound, token),
    async close() {
      server.close().closeAllConnections();
      await runs.close();
      await uploads.close();
    },
  };
}
