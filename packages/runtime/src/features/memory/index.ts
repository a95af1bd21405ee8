import type { Family } from "@lyra/tool-schemas";
import type { Parts } from "../../kernel/kernel.ts";
import { openMemories } from "./memories.ts";

/** The families that work on Lyra's own data. */
export function dataFamilies(parts: Parts): Family[] {
  const { core, history } = parts;
  return [
    {
      name: "memory",
      summary: "remember facts; search past chats",
      tools: async () => [
        ...(await import("./history-tools.ts")).historyTools(history),
        ...(await import("./memory-tools.ts")).memoryTools(openMemories(core)),
      ],
    },
    {
      name: "skills",
      summary: "read installed skills",
      tools: async () => (await import("../skills/tools.ts")).skillTools(core.dataPath("skills")),
    },
    {
      name: "backup",
      summary: "back up or restore Lyra's data",
      tools: async () => (await import("../backup/tools.ts")).backupTools(parts),
    },
  ];
}
