import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { rowsOfDeletedMemories } from "./deleted-rows.ts";
import { memoriesPrompt, openMemories, savedLines } from "./memories.ts";

export { LONGEST_MEMORY } from "./memories.ts";

export const memory: BuiltInFeature = {
  name: "memory",
  deletedRows: rowsOfDeletedMemories,
  backup: async (kernel) => (await import("./backup.ts")).memorySection(kernel),
  families: (kernel) => [
    {
      name: "memory",
      summary: "remember facts; search past chats",
      tools: async () => [
        ...(await import("./history-tools.ts")).historyTools(kernel.history),
        ...(await import("./memory-tools.ts")).memoryTools(openMemories(kernel)),
      ],
    },
  ],
};

export const remembered: BuiltInFeature = {
  name: "remembered",
  live: true,
  linesMadeBy: savedLines,
  instructions: (kernel) => (kernel.settings.read().families.memory === false ? "" : memoriesPrompt(kernel)),
};
