import { say } from "@lyra/tool-schemas";
import * as z from "zod";
import { readJson } from "../../kernel/backup/checked.ts";
import { textFile } from "../../kernel/backup/file-set.ts";
import type { BackupSection, ImportStep, Mode } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";

const FILE = "usage.json";
const LARGEST = 64 << 20;

const [name, count] = [z.string().max(1000), z.int()];
const rowSchema = z.object({
  ...{ conversation: name, day: z.iso.date(), model: name, host: name },
  ...{ replies: count, input: count, output: count, cached: count },
  // Earlier releases stored no price.
  dollars: z.number().min(0).default(0),
  unpriced: count.nullable().default(null),
});
type Row = z.output<typeof rowSchema>;

const keyOf = ({ conversation, day, model, host }: Row): string => JSON.stringify([conversation, day, model, host]);
const valuesOf = (row: Row): (string | number | null)[] => rowSchema.keyof().options.map((field) => row[field]);

/** Counts only grow, so a merge takes the larger of two, and importing twice counts nothing twice. */
function usageStep({ database }: Pick<Core, "database">, there: Row[], mode: Mode): ImportStep {
  const here = new Map(
    database()
      .all<Row>("SELECT * FROM usage")
      .map((row) => [keyOf(row), row.replies]),
  );
  const newer = there.filter((row) => row.replies > (here.get(keyOf(row)) ?? 0));
  const replaces =
    mode === "replace" && (here.size !== there.length || there.some((row) => row.replies !== here.get(keyOf(row))));
  return {
    // With no figures, which a conversation at work would change between the preview and the yes.
    lines: replaces ? [say`Replace the token counts`] : newer.length > 0 ? [say`Add token counts`] : [],
    apply() {
      if (replaces) database().run("DELETE FROM usage");
      for (const row of replaces ? there : newer)
        database().run("INSERT OR REPLACE INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ...valuesOf(row));
    },
  };
}

export const usageSection = (core: Core): BackupSection => ({
  save: ({ rows }) => [textFile(FILE, JSON.stringify(rows("usage")))],
  async read({ files }) {
    // The first release wrote none, and then even a replace leaves the counts as they are.
    const file = files.find((candidate) => candidate.name === FILE);
    const rows = file && (await readJson(file, z.array(rowSchema), LARGEST));
    return ({ mode }) => (rows ? usageStep(core, rows, mode) : { lines: [], apply() {} });
  },
});
