import { createCommandTools } from "@lyra/command-channels";
import type { Family, Tool } from "@lyra/tool-schemas";
import type { BuiltInFeature, Kernel } from "../../kernel/kernel.ts";
import { lazy } from "../../kernel/lazy.ts";
import { commandOptions } from "./options.ts";

export { commandOptions };

function families(kernel: Kernel): Family[] {
  const all = lazy(() => createCommandTools(commandOptions(kernel)));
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
    { ...channel("root", "commands as root"), offByDefault: true },
    {
      name: "device",
      summary: "hardware, battery, location, apps; read and drive the screen",
      async tools() {
        const { createDeviceTools } = await import("@lyra/command-channels/device");
        return createDeviceTools({
          scalesPictures: true,
          ...commandOptions(kernel),
          approvalWaiting: () => kernel.approvals.list().length > 0,
        });
      },
    },
  ];
}

export const commands: BuiltInFeature = {
  name: "commands",
  families,
  async *doctor(kernel, { root }) {
    yield* (await import("./doctor.ts")).checkChannels(kernel, root);
  },
};
