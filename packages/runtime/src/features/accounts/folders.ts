import type { Account } from "@lyra/remote-services";
import { createFolderTools } from "@lyra/remote-services/folders";
import type { Tool } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import { accountSource, TRANSFERS } from "./source.ts";

/** The tools that read and write one file in each place, by family. */
const ONE_FILE = {
  global: { from: "global_read_file", to: "global_write_file" },
  webdav: { from: "webdav_download_to_workspace", to: "webdav_upload_from_workspace" },
  transfer: { from: "file_transfer_download_to_workspace", to: "file_transfer_upload_from_workspace" },
};

export function folderTools(kernel: Kernel): Tool[] {
  /** What is switched off for one file is off for a whole folder too. */
  function closed(role: "from" | "to", account?: Account): string | undefined {
    const family = !account ? "global" : account.url.startsWith("dav") ? "webdav" : "transfer";
    const tool = ONE_FILE[family][role];
    const { tools, families } = kernel.settings.read();
    if ((tools[tool] ?? families[family]) !== false) return undefined;
    return `${tool} is switched off, so no folder is copied ${role} ${account?.id ?? "shared storage"} either.`;
  }
  return createFolderTools({
    accounts: accountSource(kernel),
    workspace: kernel.files(),
    global: createGlobalAccess(kernel.scopes.global()),
    dataFolder: kernel.dataPath(TRANSFERS),
    closed,
  });
}
