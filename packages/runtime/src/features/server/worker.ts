import { isDeepStrictEqual } from "node:util";
import { type MiniServer, type MiniServerConfig, startMiniServer } from "@lyra/local-services";
import { newPassword } from "@lyra/local-services/internal";
import { messageOf } from "@lyra/platform";
import type { BackgroundWorker } from "../../kernel/background-worker.ts";
import type { Core } from "../../kernel/core.ts";
import { isBackup } from "../backup/index.ts";
import { storeWantedServer, type WantedServer, wantedServer } from "./store.ts";

/** A phone's server that was set up when it had no password by default gets one before it listens again. */
function withPassword(core: Core): WantedServer {
  const { config, running } = wantedServer(core);
  if (running && config && !config.password && !config.passwordless && core.places().termux)
    storeWantedServer(core, { config: { ...config, password: newPassword() }, running });
  return wantedServer(core);
}

/** Holds the mini server inside the background service, and starts, restarts or stops it to match the store. */
export function miniServerWorker(core: Core): BackgroundWorker {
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
        withhold: isBackup,
      });
      held = { server, config };
    } catch (error) {
      serverError = messageOf(error);
    }
  }

  return {
    async round() {
      const { config, running } = withPassword(core);
      await match(running ? config : undefined);
      return { busy: running };
    },
    report: () => ({ server: held?.server.url, serverError }),
    end: () => match(undefined),
  };
}
