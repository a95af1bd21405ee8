import type { Family } from "@lyra/tool-schemas";
import { createWebTools } from "@lyra/web-research";
import { createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import type { Parts } from "../parts.ts";
import { searchOptions } from "../web-settings.ts";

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
