import type { BuiltInFeature } from "../../kernel/kernel.ts";

export const server: BuiltInFeature = {
  name: "server",
  families: (kernel) => [
    {
      name: "server",
      summary: "serve a folder over HTTP",
      tools: async () => (await import("./tools.ts")).serverTools(kernel),
    },
  ],
  demand: async (kernel) => ({ needed: (await import("./store.ts")).wantedServer(kernel).running }),
  chore: async (kernel) => (await import("./keeper.ts")).keepServer(kernel),
};
