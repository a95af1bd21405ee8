import { defineTool, type Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/scripts";
import type { ScriptToolOptions } from "./options.ts";

export type { ModelAnswer, ModelQuestion, ScriptToolOptions, ToolCatalogue } from "./options.ts";
export { openScriptStore, type SavedScript, type ScriptStore, scriptName } from "./store.ts";

/** The `scripts` family. Nothing of the sandbox is loaded until a script is run. */
export function createScriptTools(options: ScriptToolOptions): Tool[] {
  const { store, askModel } = options;
  return [
    defineTool(schemas.runScript, async (...call) => (await import("./run-script.ts")).plan(options, ...call)),
    store &&
      defineTool(schemas.manageScripts, async (...call) => (await import("./manage-scripts.ts")).plan(store, ...call)),
    askModel &&
      defineTool(schemas.askModel, async (...call) => (await import("./ask-model.ts")).plan(askModel, ...call)),
  ].filter((tool) => tool !== undefined);
}
