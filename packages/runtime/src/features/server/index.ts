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
  demand: async (kernel) => ({ needed: !!kernel.database().get("SELECT 1 FROM mini_server WHERE running") }),
  worker: async (kernel) => (await import("./worker.ts")).miniServerWorker(kernel),
};
