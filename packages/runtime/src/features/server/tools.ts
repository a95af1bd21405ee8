import { createMiniServerTools, createScheduleTools, type MiniServerControl } from "@lyra/local-services";
import { LyraError, type Tool } from "@lyra/tool-schemas";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import type { Parts } from "../../kernel/kernel.ts";
import { tell } from "../../kernel/service-line/control.ts";
import { wakeService } from "../../kernel/service-line/launch.ts";
import { openService } from "../../service/service.ts";
import { openSchedules } from "../schedules/store.ts";
import { storeWantedServer, wantedServer } from "./store.ts";

export function scheduleTools({ core }: Parts): Tool[] {
  const changed = async (): Promise<void> => void (await openService(core).start());
  return createScheduleTools({ store: openSchedules(core), workspace: core.places().workspace, changed });
}

export function serverTools({ core, scopes }: Parts): Tool[] {
  const control: MiniServerControl = {
    config: () => wantedServer(core).config,
    probe: async () => (await tell(core, "status"))?.server,
    async apply(config, running) {
      const before = wantedServer(core);
      storeWantedServer(core, { config, running });
      if (!running) return void (await tell(core, "wake"));
      try {
        const { server, serverError } = await wakeService(core);
        if (!server) throw new LyraError("failed", serverError ?? "The mini server did not start. Read its log.");
      } catch (error) {
        storeWantedServer(core, before);
        await tell(core, "wake");
        throw error;
      }
    },
  };
  return createMiniServerTools({
    control,
    workspace: createWorkspaceAccess(scopes.workspace()),
    stateFolder: core.dataPath("server"),
  });
}
