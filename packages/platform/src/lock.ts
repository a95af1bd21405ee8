import fs from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { loadSqlite } from "./sqlite.ts";

const SQLITE_BUSY = 5;

/**
 * Takes the lock that `file` stands for, and gives the function that releases it, or nothing if another still holds it
 * after `waitMs`. The wait blocks the thread.
 *
 * It is an open transaction on an empty database, which is Node's only way to a lock of the kernel's: that ends with
 * its process. The file stays, since two processes could otherwise lock two files of one name. Where no lock can be
 * had, as on a full disk or in Android's shared storage, the work goes ahead without one.
 */
export function tryLock(file: string, waitMs = 0): (() => void) | undefined {
  let database: DatabaseSync | undefined;
  const release = (): void => void (database?.isOpen && database.close());
  try {
    // Only a missing file may be opened here: closing any descriptor of it drops this process's lock.
    if (!fs.existsSync(file)) fs.closeSync(fs.openSync(file, "a", 0o600));
    database = new (loadSqlite().DatabaseSync)(file, { timeout: waitMs });
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    release();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
  }
  return release;
}
