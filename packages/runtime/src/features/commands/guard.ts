import { type Classification, classifyCommand } from "@lyra/command-channels/guard";
import type { Core } from "../../kernel/core.ts";

/** Says what a script would do if it were started in the workspace. It runs nothing. */
export type Guard = (script: string) => Classification;

export function openGuard(core: Core): Guard {
  const { workspace, home, storage, data } = core.places();
  const env = core.agentEnv();
  const options = { cwd: workspace, home, storage, dataFolder: data, prefix: env.PREFIX, env };
  return (script) => classifyCommand(script, options);
}
