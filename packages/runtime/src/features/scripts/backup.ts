import path from "node:path";
import { openScriptStore, type SavedScript, type ScriptStore, scriptName } from "@lyra/scripts";
import { say } from "@lyra/tool-schemas";
import * as z from "zod";
import { readJson, schemaOf } from "../../kernel/backup/checked.ts";
import { describe, differences, keptLocally, keyed, naming, same } from "../../kernel/backup/difference.ts";
import { jsonFile } from "../../kernel/backup/file-set.ts";
import { keyMask } from "../../kernel/backup/masked-files.ts";
import type { BackupSection, ImportOptions, ImportStep } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";

const FILE = "scripts.json";

function isName(name: string): boolean {
  try {
    return scriptName(name) === name;
  } catch {
    return false;
  }
}

const scriptsSchema = schemaOf<SavedScript[]>()(
  z.array(z.object({ name: z.string().refine(isName, "not a name"), description: z.string(), code: z.string() })),
);

const byName = (store: ScriptStore): Map<string, SavedScript> => keyed(store.list(), ({ name }) => name);

function masked(core: Core, { name, description, code }: SavedScript): SavedScript {
  const mask = keyMask(core.secretValues());
  return { name, description: mask(description), code: mask(code) };
}

function scriptStep(core: Core, store: ScriptStore, staged: ScriptStore, { mode, owner }: ImportOptions): ImportStep {
  const here = byName(store);
  const there = byName(staged);
  // A script that differs only in having its key masked must not replace the one that has the key.
  for (const [name, script] of here) if (same(masked(core, script), there.get(name))) there.set(name, script);
  const { changes, kept } = differences(here, there, mode);
  if (!owner) {
    const refused = changes.flatMap(({ key, after }) => (after ? key : []));
    return {
      lines: [],
      leftOut: naming(say`Scripts, which only the owner's own import restores`, refused),
      apply() {},
    };
  }
  return {
    lines: describe(changes, ({ name, description }) => say`script ${name}: ${description}`),
    leftOut: keptLocally(say`Scripts`, kept),
    apply(files) {
      for (const { key, after } of changes) files.put(store.fileOf(key), after && staged.fileOf(key));
    },
  };
}

export const scriptSection = (core: Core, store: ScriptStore): BackupSection => ({
  save() {
    const all = store.list().map((script) => masked(core, script));
    return all.length > 0 ? [jsonFile(FILE, all)] : [];
  },
  async read({ files, scratch }) {
    const file = files.find(({ name }) => name === FILE);
    const staged = openScriptStore(path.join(scratch, "scripts"));
    for (const script of file ? await readJson(file, scriptsSchema) : []) staged.save(script);
    return (options) => scriptStep(core, store, staged, options);
  },
});
