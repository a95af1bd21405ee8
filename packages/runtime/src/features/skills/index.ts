import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { skillsPrompt } from "./installed.ts";

export const skills: BuiltInFeature = {
  name: "skills",
  settings: async (kernel) => (await import("./by-chat.ts")).skillSettings(kernel),
  families: ({ dataPath }) => [
    {
      name: "skills",
      summary: "read installed skills",
      tools: async () => (await import("./tools.ts")).skillTools(dataPath("skills")),
    },
  ],
  instructions: ({ settings, dataPath }) =>
    settings.read().families.skills === false ? "" : skillsPrompt(dataPath("skills")),
};
