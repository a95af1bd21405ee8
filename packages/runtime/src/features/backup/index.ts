import type { BuiltInFeature } from "../../kernel/kernel.ts";

export const backup: BuiltInFeature = {
  name: "backup",
  families: (kernel) => [
    {
      name: "backup",
      summary: "back up or restore Lyra's data",
      tools: async () => (await import("./tools.ts")).backupTools(kernel),
    },
  ],
};
