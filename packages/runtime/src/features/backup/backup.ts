import fs from "node:fs";
import path from "node:path";
import { type FileAccess, LyraError, type Plan, type ToolContext, type ToolResult } from "@lyra/tool-schemas";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import type { ToolCallOptions } from "../../kernel/policy.ts";
import { act } from "../../owner/act.ts";
import { planExport } from "./export.ts";
import { planImport } from "./import.ts";
import { fileSource, fileTarget, webdavSource, webdavTarget } from "./places.ts";

const SHORTEST_PASSPHRASE = 8;

export interface BackupPlace {
  /** On this device, where a relative path starts from the workspace, or on the server. */
  path?: string;
  /** The id of a WebDAV account. */
  account?: string;
  /** Seals or opens the keys and passwords. Without it they are left out. */
  passphrase?: string;
}

/** The owner's backups. Unlike the tools, they reach any file, and carry rules, switches, servers and secrets. */
export interface Backup {
  /** With a folder or no path, it names the file. Its content is `{ path, bytes }`. */
  export(to?: BackupPlace, options?: ToolCallOptions): Promise<ToolResult>;
  /** Asks with a preview of every change. Its content is `{ changes, left_out, old_state_saved_in?, warning? }`. */
  import(
    from: BackupPlace & { path: string; mode?: "merge" | "replace" },
    options?: ToolCallOptions,
  ): Promise<ToolResult>;
}

export function openBackup(core: Kernel): Backup {
  const { scopes } = core;

  function call(
    name: string,
    args: object,
    plan: (context: ToolContext) => Promise<Plan>,
    options?: ToolCallOptions,
  ): Promise<ToolResult> {
    function owned(context: ToolContext): Promise<Plan> {
      core.requireOwner("export or import a backup");
      return plan(context);
    }
    return act(core, { name, plan: owned }, args, options ?? {});
  }

  /** Access to just the folder of a file, wherever that is. */
  function locate(typed = "."): { access: FileAccess; name: string; folder: string } {
    const named = path.resolve(scopes.workspace().workspace, typed);
    // Termux's ~/storage/downloads is a link.
    const file = fs.existsSync(named) ? fs.realpathSync(named) : named;
    const folder = path.dirname(file);
    if (!fs.existsSync(folder)) throw new LyraError("not_found", `There is no folder ${folder}. Check the path.`);
    const name = path.basename(file) + (typed.endsWith("/") ? "/" : "");
    return { access: createWorkspaceAccess({ workspace: folder, undo: scopes.undo }), name, folder };
  }

  return {
    export({ passphrase, ...to } = {}, options) {
      async function plan(context: ToolContext): Promise<Plan> {
        if (passphrase !== undefined && passphrase.length < SHORTEST_PASSPHRASE)
          throw new LyraError(
            "bad_arguments",
            `The passphrase needs ${SHORTEST_PASSPHRASE} characters or more. Use several words.`,
          );
        const sealing = { passphrase, signal: context.signal };
        if (to.account)
          return planExport(
            core,
            await webdavTarget(core, { server_id: to.account, remote_path: to.path }, context),
            sealing,
          );
        const { access, name, folder } = locate(to.path);
        const target = await fileTarget(access, name, context);
        return planExport(core, { ...target, shown: path.join(folder, target.shown) }, sealing);
      }
      return call("backup_export", to, plan, options);
    },
    import({ passphrase, ...from }, options) {
      async function plan(context: ToolContext): Promise<Plan> {
        const importing = { mode: from.mode ?? "merge", owner: true, passphrase };
        if (from.account)
          return planImport(
            core,
            await webdavSource(core, { server_id: from.account, remote_path: from.path }, context),
            importing,
            context,
          );
        const { access, name } = locate(from.path);
        return planImport(core, await fileSource(access, name, context), importing, context);
      }
      return call("backup_import", from, plan, options);
    },
  };
}
