import { createScriptTools, openScriptStore, type ScriptStore } from "@lyra/scripts";
import type { Core } from "../../kernel/core.ts";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { addShortcut, removeShortcuts, type ShortcutKind } from "./shortcuts.ts";

/** The saved scripts. They are saved and run through the gate, with `manage_scripts` and `run_script`. */
export type Scripts = Pick<ScriptStore, "list" | "find" | "get" | "remove"> & {
  /** In Termux, lets Termux:Widget or Tasker start a script in this workspace. Gives the file that it wrote. */
  addShortcut(name: string, kind?: ShortcutKind): string;
};

export const scriptStore = ({ dataPath }: Pick<Core, "dataPath">): ScriptStore => openScriptStore(dataPath("scripts"));

/** The store, which takes a script's shortcuts with it. */
function withShortcuts(core: Core): ScriptStore {
  const store = scriptStore(core);
  return {
    ...store,
    remove(typed) {
      const { name } = store.get(typed);
      store.remove(name);
      if (core.places().termux) removeShortcuts(core, name);
    },
  };
}

export function openScripts(core: Core): Scripts {
  const { list, find, get, remove } = withShortcuts(core);
  return {
    list,
    find,
    get,
    remove(name) {
      core.requireOwner("remove a script");
      remove(name);
    },
    addShortcut(name, kind = "widget") {
      core.requireOwner("make a shortcut");
      return addShortcut(core, get(name).name, kind);
    },
  };
}

export const scripts: BuiltInFeature = {
  name: "scripts",
  backup: async (kernel) => (await import("./backup.ts")).scriptSection(kernel, scriptStore(kernel)),
  families: (kernel) => [
    {
      name: "scripts",
      summary: "save and list scripts",
      everyday: true,
      upFront: ["run_script"],
      tools: () =>
        createScriptTools({
          gate: kernel.gate,
          files: { openDraft: () => kernel.files().openDraft() },
          undo: kernel.scopes.undo.steps,
          store: withShortcuts(kernel),
          askModel: async (...asked) => (await import("./ask-model.ts")).askModel(kernel, ...asked),
        }),
    },
  ],
};
