import { createPlanningTools, createSubAgentTools } from "@lyra/agent-core";
import type { Family } from "@lyra/tool-schemas";
import { createFileTools, createGlobalTools } from "@lyra/workspace-fs";
import type { Parts } from "../kernel/kernel.ts";
import { remoteFamilies } from "./accounts/index.ts";
import { commandFamilies } from "./commands/index.ts";
import { dataFamilies } from "./memory/index.ts";
import { serviceFamilies } from "./schedules/index.ts";
import { webFamily } from "./web/index.ts";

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
