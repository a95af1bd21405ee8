import { createPlanningTools, createSubAgentTools } from "@lyra/agent-core";
import type { Family } from "@lyra/tool-schemas";
import { createFileTools, createGlobalTools } from "@lyra/workspace-fs";
import type { Parts } from "../parts.ts";
import { commandFamilies } from "./commands.ts";
import { dataFamilies } from "./data.ts";
import { remoteFamilies } from "./remote.ts";
import { serviceFamilies } from "./services.ts";
import { webFamily } from "./web.ts";

/** Every built-in family, in the order in which a model meets them. All but the everyday ones load on first use. */
export function builtInFamilies(parts: Parts): Family[] {
  const { scopes, gate } = parts;
  return [
    {
      name: "files",
      summary: "files in the workspace",
      everyday: true,
      tools: () => createFileTools(scopes.workspace()),
    },
    ...commandFamilies(parts),
    webFamily(parts),
    {
      name: "planning",
      summary: "TODO list, questions, time",
      everyday: true,
      tools: () => createPlanningTools({ gate }),
    },
    {
      name: "global",
      summary: "files outside the workspace, such as Download or DCIM",
      prefix: "global_",
      tools: () => createGlobalTools(scopes.global()),
    },
    ...remoteFamilies(parts),
    ...dataFamilies(parts),
    ...serviceFamilies(parts),
    {
      name: "agents",
      summary: "hand tasks to sub-agents",
      tools: () =>
        createSubAgentTools({
          gate,
          model: ({ conversation }) => parts.modelOf(conversation),
          instructions: parts.instructions,
        }),
    },
  ];
}
