import os from "node:os";
import path from "node:path";
import { codeOf } from "@lyra/platform";
import { type FileAccess, LyraError, say } from "@lyra/tool-schemas";
import { type Account, findLogin } from "../account.ts";
import type { FileServer } from "../files/session.ts";
import type { RemoteFileToolOptions } from "../files/tools.ts";

export interface FolderToolOptions extends RemoteFileToolOptions {
  /** Shared storage. */
  global?: FileAccess;
  /** A private folder, where downloads wait until they are all there. */
  dataFolder: string;
  /** Why an account, or with none shared storage, may not be copied from or to just now. */
  closed?(role: "from" | "to", account?: Account): string | undefined;
}

export interface LocalSide {
  files: FileAccess;
  path: string;
}

export interface RemoteSide {
  id: string;
  server: FileServer;
  path: string;
}

export type Side = LocalSide | RemoteSide;

export const isWithin = (file: string, folder: string): boolean => `${file}/`.startsWith(path.join(folder, "/"));

/** Where a typed folder lies. A name before a colon is always an account's, so that a typo makes no local folder. */
export async function findSide(role: "from" | "to", typed: string, options: FolderToolOptions): Promise<Side> {
  const { accounts, workspace, global, timeoutMs } = options;
  function expectOpen(account?: Account): void {
    const reason = options.closed?.(role, account);
    if (reason) throw new LyraError("disabled", reason, { instruction: "Only the user can turn it on." });
  }

  if (/^(https?|davs?|s?ftps?|ssh):\/\//i.test(typed))
    throw new LyraError("invalid_path", say`That is a URL. Name a folder on a server as ACCOUNT:path.`);
  const [, id, remotePath] = /^([^/:]+):(.*)$/s.exec(typed) ?? [];
  if (id) {
    const login = findLogin(accounts, "folders", id);
    expectOpen(login.account);
    return { id: login.account.id, server: { login, timeoutMs, keepsConnection: true }, path: remotePath || "." };
  }

  const root = (await workspace.folder(".")).real;
  const full = path.resolve(root, typed.replace(/^~(?=\/|$)/, os.homedir));
  // Another name of the workspace, such as one under /sdcard, is the workspace too.
  const isOutside = (error: unknown): boolean => codeOf(error) === "invalid_path";
  if (!global || isWithin(full, root) || !(await workspace.folder(typed).then(() => false, isOutside)))
    return { files: workspace, path: typed };
  expectOpen();
  return { files: global, path: full };
}
