import { createDocumentReader } from "@lyra/documents";
import { createWebTools } from "@lyra/web-research";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { renderer } from "../browser/index.ts";
import { searchOptions } from "./settings.ts";

export const web: BuiltInFeature = {
  name: "web",
  settings: async (kernel) => (await import("./by-chat.ts")).webSettings(kernel),
  families: (kernel) => [
    {
      name: "web",
      summary: "search, read pages, download",
      everyday: true,
      tools: () =>
        createWebTools({
          workspace: kernel.files("destination global for shared storage"),
          global: createGlobalAccess(kernel.scopes.global()),
          blocklist: () => kernel.settings.read().blocklist,
          search: () => searchOptions(kernel),
          readDocument: createDocumentReader(),
          render: renderer(kernel),
          env: kernel.env,
        }),
    },
  ],
};
