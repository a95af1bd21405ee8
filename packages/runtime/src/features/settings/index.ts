import type { BuiltInFeature } from "../../kernel/kernel.ts";

export const settings: BuiltInFeature = {
  name: "settings",
  families: (kernel) => [
    {
      name: "settings",
      summary: "block sites; add skills, servers, accounts; switch tools, model; clear undo",
      tools: async () => (await import("./tools.ts")).settingsTools(kernel),
    },
  ],
  settings: async (kernel) => (await import("./switches.ts")).switchSettings(kernel),
};
