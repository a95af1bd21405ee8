import { createMiniServerTools, type MiniServerControl } from "@lyra/local-services";
import { LyraError, type Tool } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { sendCommand } from "../../kernel/service-control/control.ts";
import { wakeService } from "../../kernel/service-control/launch.ts";
import { storeWantedServer, wantedServer } from "./store.ts";

export function serverTools(core: Core & Pick<Kernel, "files">): Tool[] {
  const control: MiniServerControl = {
    config: () => wantedServer(core).config,
    probe: async () => (await sendCommand(core, "status"))?.server,
    async apply(config, running) {
      const before = wantedServer(core);
      storeWantedServer(core, { config, running });
      if (!running) return void (await sendCommand(core, "wake"));
      try {
        const { server, serverError } = await wakeService(core);
        if (!server) throw new LyraError("failed", serverError ?? "The mini server did not start. Read its log.");
      } catch (error) {
        storeWantedServer(core, before);
        await sendCommand(core, "wake");
        throw error;
      }
    },
  };
  return createMiniServerTools({
    control,
    workspace: core.files(),
    passwordByDefault: core.places().termux,
    stateFolder: core.dataPath("server"),
  });
}
