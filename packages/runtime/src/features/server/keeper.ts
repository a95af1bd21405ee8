import { isDeepStrictEqual } from "node:util";
import { type MiniServer, type MiniServerConfig, startMiniServer } from "@lyra/local-services";
import { messageOf } from "@lyra/platform";
import type { Chore } from "../../kernel/chore.ts";
import type { Core } from "../../kernel/core.ts";
import { wantedServer } from "./store.ts";

/** Holds the mini server inside the background service, and starts, restarts or stops it to match the store. */
export function keepServer(core: Core): Chore {
  let held: { server: MiniServer; config: MiniServerConfig } | undefined;
  let serverError: string | undefined;

  async function match(config: MiniServerConfig | undefined): Promise<void> {
    if (held && isDeepStrictEqual(held.config, config)) return;
    await held?.server.close();
    held = serverError = undefined;
    if (!config) return;
    try {
      const server = await startMiniServer({
        ...config,
        stateFolder: core.dataPath("server"),
        exclude: [core.dataPath()],
      });
      held = { server, config };
    } catch (error) {
      serverError = messageOf(error);
    }
  }

  return {
    async round() {
      const { config, running } = wantedServer(core);
      await match(running ? config : undefined);
      return { busy: running };
    },
    report: () => ({ server: held?.server.url, serverError }),
    end: () => match(undefined),
  };
}
