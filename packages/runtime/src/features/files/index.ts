import { createFileTools, createGlobalTools } from "@lyra/workspace-fs";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { globalDocumentTools } from "../documents/index.ts";
import { agentsFile, agentsFilesOnTheWay } from "./agents-file.ts";

const IN_WORKSPACE = /^(run_command$|(read|write|edit|append|list|search|create|delete|rename|copy|change)_(?!skill))/;

export const files: BuiltInFeature = {
  name: "files",
  families: ({ scopes, preparePicture }) => [
    {
      name: "files",
      summary: "files in the workspace",
      everyday: true,
      tools: () => createFileTools({ ...scopes.workspace(), preparePicture }),
    },
  ],
  instructions: ({ places }) => agentsFile(places().workspace),
  // Other tools take paths too, but of other places.
  noteOn: ({ places }, tool, args) => (IN_WORKSPACE.test(tool) ? agentsFilesOnTheWay(places().workspace, args) : []),
};

export const sharedStorage: BuiltInFeature = {
  name: "shared-storage",
  families: ({ scopes, dataPath, preparePicture }) => [
    {
      name: "global",
      summary: "files outside the workspace, such as Download or DCIM",
      prefix: "global_",
      tools: () => [
        ...createGlobalTools({ ...scopes.global(), preparePicture }),
        ...globalDocumentTools({ scopes, dataPath }),
      ],
    },
  ],
};
