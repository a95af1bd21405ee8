import { clip } from "@lyra/platform";
import { say } from "@lyra/tool-schemas";
import * as z from "zod";
import { id, instant, readJson, requireFile, schemaOf } from "../../kernel/backup/checked.ts";
import { compare, describe } from "../../kernel/backup/difference.ts";
import { jsonFile } from "../../kernel/backup/file-set.ts";
import type { BackupSection, ImportOptions, ImportStep } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";
import { allMemories, comparisonKey, LONGEST_MEMORY, type Memory, MOST_MEMORIES, putMemory } from "./memories.ts";

const FILE = "memories.json";

const memoriesSchema = schemaOf<Memory[]>()(
  z.array(
    z.object({
      id,
      content: z.string().min(1).max(LONGEST_MEMORY),
      category: z.string().max(40),
      created: instant,
      updated: instant,
    }),
  ),
);

function memoryStep(core: Core, memories: Memory[], { mode }: ImportOptions): ImportStep {
  const database = core.database();
  const { changes, leftOut } = compare<Memory>([allMemories(database), memories], mode, {
    noun: say`Memories`,
    most: MOST_MEMORIES,
    essence: comparisonKey,
  });
  return {
    lines: describe(changes, ({ content }) => say`memory: ${content}`),
    leftOut,
    apply() {
      for (const { key, after } of changes) {
        if (after) putMemory(database, after);
        else database.run("DELETE FROM memories WHERE id = ?", key);
      }
    },
  };
}

export const memorySection = (core: Core): BackupSection => ({
  save: ({ rows, mask }) => [
    jsonFile(
      FILE,
      rows<Memory>("memories").map((memory) => ({ ...memory, content: clip(mask(memory.content), LONGEST_MEMORY) })),
    ),
  ],
  async read({ files }) {
    const memories = await readJson(requireFile(files, FILE), memoriesSchema);
    return (options) => memoryStep(core, memories, options);
  },
});
