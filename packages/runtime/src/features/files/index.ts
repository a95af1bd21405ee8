import { createFileTools, createGlobalTools } from "@lyra/workspace-fs";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { globalDocumentTools } from "../documents/index.ts";
import { agentsFile } from "./agents-file.ts";

export const files: BuiltInFeature = {
  name: "files",
  families: ({ scopes }) => [
    {
      name: "files",
      summary: "files in the workspace",
      everyday: true,
      tools: () => createFileTools(scopes.workspace()),
    },
  ],
  instructions: ({ places }) => agentsFile(places().workspace),
};

export const sharedStorage: BuiltInFeature = {
  name: "shared-storage",
  families: ({ scopes, dataPath }) => [
    {
      name: "global",
      summary: "files outside the workspace, such as Download or DCIM",
      prefix: "global_",
      tools: () => [...createGlobalTools(scopes.global()), ...globalDocumentTools({ scopes, dataPath })],
    },
  ],
};
