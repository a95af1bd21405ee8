import { defineTool, LyraError, type Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/backup";
import { createGlobalAccess, createWorkspaceAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import { fileSource, guardedTarget, type RemoteLocation, webdavSource, webdavTarget } from "./locations.ts";
import { passphraseSource } from "./protection.ts";

/** Whether the arguments mean WebDAV. One that does not fit is refused, or the backup would go somewhere else. */
function isRemote(
  where: string | undefined,
  { local_path, server_id, remote_path }: RemoteLocation & { local_path?: string },
): boolean {
  const named = server_id ?? remote_path;
  const remote = where ? where === "webdav" : named !== undefined;
  if (remote ? !local_path : !named) return remote;
  throw new LyraError("bad_arguments", "Give server_id and remote_path for webdav, or else local_path, but not both.");
}

/** The zip code loads with the first call, not with a list of the tools. */
export function backupTools(core: Kernel): Tool[] {
  const { scopes } = core;
  return [
    defineTool(schemas.exportBackup, async ({ destination, ...place }, context) => {
      const { planExport } = await import("./export.ts");
      const { signal } = context;
      if (isRemote(destination, place)) return planExport(core, await webdavTarget(core, place, context), { signal });
      const target = await guardedTarget(core, createWorkspaceAccess(scopes.workspace()), place.local_path, context);
      const encrypt = target.mustEncrypt ? passphraseSource(core, context) : undefined;
      return planExport(core, target, { encrypt, signal });
    }),

    defineTool(schemas.importBackup, async ({ source: where, mode, ...place }, context) => {
      const { local_path } = place;
      if (!isRemote(where, place) && !local_path)
        throw new LyraError("bad_arguments", "local_path is missing. Name the backup's zip.");
      const access =
        where === "global" ? createGlobalAccess(scopes.global()) : createWorkspaceAccess(scopes.workspace());
      const source = local_path
        ? await fileSource(access, local_path, context)
        : await webdavSource(core, place, context);
      return (await import("./import.ts")).planImport(core, source, { mode, owner: false }, context);
    }),
  ];
}
