import type { Family } from "@lyra/tool-schemas";
import { createWebTools } from "@lyra/web-research";
import { createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import type { Parts } from "../../kernel/kernel.ts";
import { searchOptions } from "./settings.ts";

export function webFamily({ core, scopes }: Parts): Family {
  return {
    name: "web",
    summary: "search, read pages, download",
    everyday: true,
    tools: () =>
      createWebTools({
        workspace: createWorkspaceAccess(scopes.workspace()),
        global: createGlobalAccess(scopes.global()),
        blocklist: () => core.settings.read().blocklist,
        search: () => searchOptions(core),
        env: core.env,
      }),
  };
}
