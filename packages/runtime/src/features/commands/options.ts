import type { CommandOptions } from "@lyra/command-channels";
import { AGENT_MARKER } from "../../kernel/environment.ts";
import type { Kernel } from "../../kernel/kernel.ts";

/** The same for the command and device tools, `ssh_exec`'s guard and output, the doctor and the list of jobs. */
export function commandOptions({
  scopes,
  dataPath,
  places,
  agentEnv,
}: Pick<Kernel, "scopes" | "dataPath" | "places" | "agentEnv">): CommandOptions {
  return {
    workspace: scopes.workspace().workspace,
    dataFolder: dataPath(),
    storage: places().storage,
    env: agentEnv,
    watcher: scopes.watcher,
    marker: { [AGENT_MARKER]: "1" },
  };
}
