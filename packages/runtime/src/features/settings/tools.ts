import { defineTool, LyraError, say, type Tool, worded } from "@lyra/tool-schemas";
import { freeUndoSpace, manageSettings } from "@lyra/tool-schemas/settings";
import type { Kernel } from "../../kernel/kernel.ts";

/** Each feature plans the changes to its own settings. */
export function settingsTools(kernel: Kernel): Tool[] {
  return [
    defineTool(manageSettings, async (call, context) => {
      const parts = await Promise.all(kernel.features.flatMap((feature) => feature.settings?.(kernel) ?? []));
      if (call.action === "show") {
        const run = async (): Promise<{ content: object }> => ({
          content: Object.assign({}, ...parts.map((part) => part.shown())),
        });
        return worded({ risk: "safe", summary: say`Show Lyra's settings`, effects: [], run });
      }
      kernel.requireOwner("change settings");
      const plan = parts.map(({ actions }) => actions[call.action]).find(Boolean);
      if (!plan) throw new LyraError("unavailable", `This Lyra cannot ${call.action}.`);
      return plan(call, context);
    }),
    defineTool(freeUndoSpace, async () => {
      kernel.requireOwner("clear the undo history");
      return { ...(await kernel.scopes.undo.planClear()), alwaysAsk: true };
    }),
  ];
}
