import { SECRET_NAME } from "@lyra/platform";
import type { Environment } from "./places.ts";

/** Set for everything that the agent starts, so that a `lyra` among them knows not to act as the owner. */
export const AGENT_MARKER = "LYRA_INSIDE_AGENT";

/** The environment for a program that the agent starts: no keys or passwords, and the marker set. */
export function agentEnvironment(env: Environment, secrets: string[], keep: string[]): Record<string, string> {
  const passes = (entry: [string, string | undefined]): entry is [string, string] => {
    const [name, value] = entry;
    return value !== undefined && (keep.includes(name) || !(SECRET_NAME.test(name) || secrets.includes(value)));
  };
  return { ...Object.fromEntries(Object.entries(env).filter(passes)), [AGENT_MARKER]: "1" };
}
