import fs from "node:fs";
import path from "node:path";
import { type FileAccess, LyraError, type Plan, say, type ToolContext, type ToolResult } from "@lyra/tool-schemas";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../../kernel/kernel.ts";
import type { ToolCallOptions } from "../../kernel/policy.ts";
import { act } from "../../owner/act.ts";
import { webdavFiles } from "../accounts/index.ts";
import { type AutomaticBackup, openAutomatic } from "./automatic.ts";
import { checkPassphrase } from "./encryption.ts";
import { type ExportOptions, given, planExport } from "./export.ts";
import { planImport } from "./import.ts";
import { backupName, fileSource, fileTarget, guardedTarget, webdavSource, webdavTarget } from "./locations.ts";
import { passphraseSource } from "./protection.ts";

export interface BackupPlace {
  /** On this device, where a relative path starts from the workspace, or on the server. */
  path?: string;
  /** The id of a WebDAV account. */
  account?: string;
  /** Seals or opens the keys and passwords. Without it they are left out. It opens an encrypted backup too. */
  passphrase?: string;
}

/** The owner's backups. Unlike the tools, they reach any file, and carry rules, switches, servers and secrets. */
export interface Backup {
  /**
   * With a folder or no path, it names the file. `encrypt` puts the whole zip under the passphrase, as an age file.
   * In a phone's shared storage that happens unless `encrypt` is false, and a missing passphrase is asked for.
   * Its content is an `ExportedFile`.
   */
  export(to?: BackupPlace & { encrypt?: boolean }, options?: ToolCallOptions): Promise<ToolResult>;
  /**
   * Asks with a preview of every change. Its content is `{ changes, left_out, old_state_saved_in?, warning? }`.
   * `left_out` is words, and `warning_words` has the warning as words.
   */
  import(
    from: BackupPlace & { path: string; mode?: "merge" | "replace" },
    options?: ToolCallOptions,
  ): Promise<ToolResult>;
  /** The folders, and the files that may be backups, in a folder of a WebDAV account. The newest file comes first. */
  browse(account: string, folder?: string, signal?: AbortSignal): Promise<RemoteBackups>;
  automatic: AutomaticBackup;
}

type RemoteBackups = {
  folders: string[];
  files: { name: string; size?: number; modified?: string }[];
  /** The folder holds more than was listed. */
  cut: boolean;
};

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
    if (!fs.existsSync(folder)) throw new LyraError("not_found", say`There is no folder ${folder}. Check the path.`);
    const name = path.basename(file) + (typed.endsWith("/") ? "/" : "");
    return { access: createWorkspaceAccess({ workspace: folder, home: false, undo: scopes.undo }), name, folder };
  }

  return {
    automatic: openAutomatic(core),
    async browse(account, folder = ".", signal) {
      const { entries, note } = await (await webdavFiles(core, account)).list(folder, { signal });
      const timeOf = ({ modified = "" }: { modified?: string }): number => Date.parse(modified) || 0;
      return {
        folders: entries.filter(({ kind }) => kind === "folder").map(({ name }) => name),
        files: entries
          .filter(({ kind, name }) => kind === "file" && /\.(zip|age|bak)$/i.test(name))
          .map(({ name, size, modified }) => ({ name, size, modified }))
          .sort((a, b) => timeOf(b) - timeOf(a) || b.name.localeCompare(a.name)),
        cut: note !== undefined,
      };
    },
    export({ passphrase, encrypt, ...to } = {}, options) {
      async function plan(context: ToolContext): Promise<Plan> {
        if (passphrase !== undefined || encrypt) checkPassphrase(encrypt ? passphrase?.trim() : passphrase);
        const { signal } = context;
        const sealing: ExportOptions = encrypt
          ? { encrypt: given(passphrase ?? ""), keys: true, signal, owner: true }
          : { keys: passphrase, signal, owner: true };
        const fresh = backupName("backup", encrypt);
        if (to.account)
          return planExport(
            core,
            await webdavTarget(core, { server_id: to.account, remote_path: to.path }, context, fresh),
            sealing,
          );
        const { access, name, folder } = locate(to.path);
        const found =
          encrypt === undefined
            ? await guardedTarget(core, access, name, context)
            : { ...(await fileTarget(access, name, context, fresh)), mustEncrypt: false };
        const target = { ...found, shown: path.join(folder, found.shown) };
        if (!target.mustEncrypt) return planExport(core, target, sealing);
        const source = passphrase === undefined ? passphraseSource(core, context) : given(passphrase);
        return planExport(core, target, { encrypt: source, keys: true, signal, owner: true });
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
