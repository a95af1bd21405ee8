import type { CommandOptions } from "@lyra/command-channels";
import { AGENT_MARKER } from "./environment.ts";
import type { Parts } from "./kernel.ts";

/** The same for the command and device tools, `ssh_exec`'s guard and output, the doctor and the list of jobs. */
export function commandOptions({ core, scopes }: Parts): CommandOptions {
  return {
    workspace: scopes.workspace().workspace,
    dataFolder: core.dataPath(),
    storage: core.places().storage,
    env: core.agentEnv,
    marker: { [AGENT_MARKER]: "1" },
  };
}
