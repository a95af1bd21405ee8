import type { Family } from "@lyra/tool-schemas";
import type { Parts } from "../../kernel/kernel.ts";

export function serviceFamilies(parts: Parts): Family[] {
  const load = (): Promise<typeof import("../server/tools.ts")> => import("../server/tools.ts");
  return [
    {
      name: "schedule",
      summary: "run tasks later or regularly",
      tools: async () => (await load()).scheduleTools(parts),
    },
    { name: "server", summary: "serve a folder over HTTP", tools: async () => (await load()).serverTools(parts) },
  ];
}
