import { createScriptTools, openScriptStore, type ScriptStore } from "@lyra/scripts";
import type { Core } from "../../kernel/core.ts";
import type { BuiltInFeature } from "../../kernel/kernel.ts";

/** The saved scripts. They are saved and run through the gate, with `manage_scripts` and `run_script`. */
export type Scripts = Pick<ScriptStore, "list" | "find" | "get" | "remove">;

export const scriptStore = ({ dataPath }: Pick<Core, "dataPath">): ScriptStore => openScriptStore(dataPath("scripts"));

export function openScripts(core: Core): Scripts {
  const { list, find, get, remove } = scriptStore(core);
  return {
    list,
    find,
    get,
    remove(name) {
      core.requireOwner("remove a script");
      remove(name);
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
          store: scriptStore(kernel),
          askModel: async (...asked) => (await import("./ask-model.ts")).askModel(kernel, ...asked),
        }),
    },
  ],
};
