// Each copy from a server keeps its downloads in a folder of its own in the data folder.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Account, AccountSource } from "../account.ts";

export const KEPT_DAYS = 7;

export const nameFor = (...parts: unknown[]): string => hash("sha256", JSON.stringify(parts)).slice(0, 24);

const prefixOf = ({ url }: Account): string => nameFor(url).slice(0, 8);

/** `job` names the two folders of the copy. */
export const downloadFolder = (dataFolder: string, account: Account, job: string[]): string =>
  path.join(dataFolder, prefixOf(account) + nameFor(...job).slice(8));

/** Removes what unfinished copies have left, once it is too old or its account is gone. */
export function pruneDownloads(dataFolder: string, accounts: Pick<AccountSource, "list">): void {
  const oldest = Date.now() - KEPT_DAYS * 86_400_000;
  try {
    for (const name of fs.readdirSync(dataFolder).filter((one) => /^[\da-f]{24}$/.test(one))) {
      const folder = path.join(dataFolder, name);
      const hasAccount = accounts.list().some((account) => name.startsWith(prefixOf(account)));
      if (!hasAccount || fs.statSync(folder).mtimeMs < oldest) fs.rmSync(folder, { recursive: true, force: true });
    }
  } catch {
    // Nothing was ever fetched, another process is at it too, or the accounts cannot be read just now.
  }
}
