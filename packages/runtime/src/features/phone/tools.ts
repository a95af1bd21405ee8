import { createAndroidShell } from "@lyra/command-channels/device";
import { createPhoneTools } from "@lyra/phone";
import type { Tool } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import { commandOptions } from "../commands/index.ts";

export function phoneTools(kernel: Kernel): Tool[] {
  const tools = createPhoneTools({
    env: kernel.agentEnv,
    dataFolder: kernel.dataPath("phone"),
    workspace: kernel.files("the global_* tools for shared storage"),
    global: createGlobalAccess(kernel.scopes.global()),
    shell: createAndroidShell(commandOptions(kernel)),
  });
  // Whoever switches shared storage off means these twins too.
  const closed = (): string | undefined =>
    kernel.settings.read().families.global === false ? "The family global is switched off." : undefined;
  return tools.map((tool) =>
    tool.name.startsWith("global_") ? { ...tool, unavailable: () => closed() ?? tool.unavailable?.() } : tool,
  );
}
