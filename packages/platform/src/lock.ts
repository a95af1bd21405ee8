import fs from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { loadSqlite } from "./sqlite.ts";

const SQLITE_BUSY = 5;

interface Connection {
  database: DatabaseSync;
  /** Its file, which may have been deleted and made anew since, and its wait. */
  key: string;
}

/** The one released last stays open, since opening takes longer than the write of a small file that it guards. */
let idle: Connection | undefined;

function connect(file: string, waitMs: number): Connection {
  // Only a missing file may be opened here: closing any descriptor of it drops this process's lock.
  if (!fs.existsSync(file)) fs.closeSync(fs.openSync(file, "a", 0o600));
  const key = `${file} ${fs.statSync(file).ino} ${waitMs}`;
  const last = idle;
  idle = undefined;
  if (last?.key === key) return last;
  last?.database.close();
  return { database: new (loadSqlite().DatabaseSync)(file, { timeout: waitMs }), key };
}

/**
 * Takes the lock that `file` stands for, and gives the function that releases it, or nothing if another still holds it
 * after `waitMs`. The wait blocks the thread.
 *
 * It is an open transaction on an empty database, which is Node's only way to a lock of the kernel's: that ends with
 * its process. The file stays, since two processes could otherwise lock two files of one name. Where no lock can be
 * had, as on a full disk or in Android's shared storage, the work goes ahead without one.
 */
export function tryLock(file: string, waitMs = 0): (() => void) | undefined {
  let held: Connection | undefined;
  try {
    held = connect(file, waitMs);
    held.database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    held?.database.close();
    return (error as { errcode?: number }).errcode === SQLITE_BUSY ? undefined : () => {};
  }
  return () => {
    if (!held) return;
    held.database.exec("ROLLBACK");
    idle?.database.close();
    idle = held;
    held = undefined;
  };
}
