import { defineTool, type Tool } from "@lyra/tool-schemas";
import { copyFolder } from "@lyra/tool-schemas/folders";
import { pruneDownloads } from "./download-folders.ts";
import { type FolderToolOptions, findSide } from "./sides.ts";
import { openSource } from "./source.ts";

export type { FolderToolOptions } from "./sides.ts";

/** The `folders` family: `copy_folder`, between any two of the workspace, shared storage and file servers. */
export function createFolderTools(options: FolderToolOptions): Tool[] {
  return [
    defineTool(copyFolder, async ({ from, to, glob }, context) => {
      pruneDownloads(options.dataFolder, options.accounts);
      const origin = await findSide("from", from, options);
      const destination = await findSide("to", to, options);
      const pattern = glob?.trim() ? await options.workspace.glob(glob) : undefined;
      const source = await openSource(origin, pattern, options.dataFolder, context);
      return "server" in destination
        ? (await import("./to-server.ts")).planToServer(source, destination, context)
        : (await import("./to-device.ts")).planToDevice(source, destination, context);
    }),
  ];
}
