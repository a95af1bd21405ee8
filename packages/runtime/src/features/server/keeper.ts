import { isDeepStrictEqual } from "node:util";
import { type MiniServer, type MiniServerConfig, startMiniServer } from "@lyra/local-services";
import { messageOf } from "@lyra/tool-schemas/internal";
import type { Core } from "../../kernel/core.ts";
import type { ServiceReport } from "../../kernel/service-line/control.ts";

/** Holds the mini server inside the background service. */
export interface ServerKeeper {
  /** Starts, restarts or stops it to match. One call at a time. */
  match(wanted: MiniServerConfig | undefined): Promise<void>;
  report(): Omit<ServiceReport, "pid">;
}

export function keepServer(core: Core): ServerKeeper {
  let held: { server: MiniServer; config: MiniServerConfig } | undefined;
  let serverError: string | undefined;
  return {
    async match(config) {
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
    },
    report: () => ({ server: held?.server.url, serverError }),
  };
}
