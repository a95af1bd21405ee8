import fs from "node:fs";
import path from "node:path";
import { clip, codeOf, fold } from "@lyra/platform";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { LyraError, say } from "@lyra/tool-schemas";

const VERSION = 1;
const isName = (name: string): boolean => /^[\p{L}\p{N}][\p{L}\p{N}\p{M}_-]{0,39}$/u.test(name);

export interface SavedScript {
  name: string;
  description: string;
  code: string;
}

export interface ScriptStore {
  /** By name. A file that cannot be read is left out, and `get` says why. */
  list(): SavedScript[];
  find(name: string): SavedScript | undefined;
  /** As `find`, but throws `not_found`, with the names that there are. */
  get(name: string): SavedScript;
  save(script: SavedScript): void;
  remove(name: string): void;
  /** The file that holds a script of this name, or would. */
  fileOf(name: string): string;
}

const folded = (typed: string): string => fold(typed.trim()).replace(/^\//, "");

/** A name as it is stored. Throws for one that cannot follow a `/` in the chat. */
export function scriptName(typed: string): string {
  if (isName(folded(typed))) return folded(typed);
  const problem = say`"${clip(typed, 60)}" cannot be a script's name. Use one word of up to 40 letters, digits, - and _.`;
  throw new LyraError("bad_arguments", problem, { field: "name" });
}

/** Saved scripts, one JSON file each, in a folder that no file tool should reach. */
export function openScriptStore(folder: string): ScriptStore {
  const fileOf = (name: string): string => path.join(folder, `${scriptName(name)}.json`);

  function find(typed: string): SavedScript | undefined {
    const name = folded(typed);
    if (!isName(name)) return undefined;
    try {
      const { version, description, code } = JSON.parse(fs.readFileSync(fileOf(name), "utf8"));
      if (version === VERSION && typeof code === "string") return { name, description: `${description ?? ""}`, code };
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
    }
    throw new LyraError(
      "failed",
      say`${fileOf(name)} is damaged, or from a newer Lyra. Update Lyra, or delete the file.`,
    );
  }

  function list(): SavedScript[] {
    const files = fs.existsSync(folder) ? fs.readdirSync(folder).filter((file) => file.endsWith(".json")) : [];
    return files.sort().flatMap((file) => {
      try {
        return find(path.basename(file, ".json")) ?? [];
      } catch {
        return [];
      }
    });
  }

  function get(name: string): SavedScript {
    const found = find(name);
    if (found) return found;
    const names = list().map((script) => script.name);
    const others =
      names.length > 0 ? say`The saved ones are: ${clip(names.join(", "), 1000)}` : say`None is saved yet.`;
    throw new LyraError("not_found", say`There is no script "${clip(name, 60)}". ${others}`);
  }

  return {
    list,
    find,
    get,
    fileOf,
    save({ name, description, code }) {
      const file = fileOf(name);
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeAtomicSync(file, `${JSON.stringify({ version: VERSION, description, code }, null, 2)}\n`);
    },
    remove: (name) => fs.rmSync(fileOf(get(name).name)),
  };
}
