import { createCommandTools } from "@lyra/command-channels";
import type { Family, Tool } from "@lyra/tool-schemas";
import { commandOptions } from "../../kernel/command-options.ts";
import type { Parts } from "../../kernel/kernel.ts";
import { lazy } from "../../kernel/lazy.ts";

export function commandFamilies(parts: Parts): Family[] {
  const all = lazy(() => createCommandTools(commandOptions(parts)));
  const toolsOf = (family: string): Tool[] => all().filter((tool) => tool.family === family);
  const channel = (name: string, summary: string): Family => ({
    name,
    summary,
    tools: () => toolsOf(name),
    unavailable: () => toolsOf(name)[0]?.unavailable?.(),
  });
  return [
    { name: "commands", summary: "shell commands and jobs", everyday: true, tools: () => toolsOf("commands") },
    channel("system", "Android's shell, through Shizuku"),
    channel("root", "commands as root"),
    {
      name: "device",
      summary: "hardware, battery, location, apps; read and drive the screen",
      async tools() {
        const { createDeviceTools } = await import("@lyra/command-channels/device");
        return createDeviceTools({
          ...commandOptions(parts),
          approvalWaiting: () => parts.approvals.list().length > 0,
        });
      },
    },
  ];
}
