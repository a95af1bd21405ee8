import fs from "node:fs";
import path from "node:path";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import type { Core } from "../core.ts";
import { JOURNAL, JOURNAL_FOLDER, type Journal, recoverFiles } from "../store/file-journal.ts";
import { newId } from "../store/ids.ts";
import { setMark } from "../store/marks.ts";

const STALE_MS = 24 * 3_600_000;

/** Gives `work` a private folder beside the data, so that what it prepares can be renamed into place. */
export async function withTemporaryFolder<Value>(core: Core, work: (folder: string) => Promise<Value>): Promise<Value> {
  const root = core.dataPath("tmp");
  const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(root, { recursive: true, mode: 0o700 });
  // A killed process leaves its folder behind.
  for (const left of fs.readdirSync(root).map((name) => path.join(root, name))) {
    if (Date.now() - (fs.lstatSync(left, { throwIfNoEntry: false })?.mtimeMs ?? 0) > STALE_MS) remove(left);
  }
  const folder = fs.mkdtempSync(path.join(root, "staged-"));
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}

export interface FileChanges {
  /** Moves `staged` to `place`, instead of whatever is there. Without `staged`, empties the place. */
  put(place: string, staged?: string): void;
  /** Notes a small file that is about to be rewritten. */
  guard(file: string): void;
}

/** One database transaction, whose changes to files are taken back with it, also after a kill. */
export function transactionWithFiles(core: Core, work: (changes: FileChanges) => void): void {
  const [database, folder] = [core.database(), core.dataPath(JOURNAL_FOLDER)];
  const journal: Journal = { version: 1, id: newId(8), places: [] };
  const aside = (): string => path.join(folder, String(journal.places.length));
  function note(place: string, existed: boolean): void {
    journal.places.push({ place, existed });
    writeAtomicSync(path.join(folder, JOURNAL), JSON.stringify(journal));
  }
  const changes: FileChanges = {
    put(place, staged) {
      const [old, existed] = [aside(), !!fs.lstatSync(place, { throwIfNoEntry: false })];
      note(place, existed);
      fs.mkdirSync(path.dirname(place), { recursive: true });
      if (existed) fs.renameSync(place, old);
      if (staged) fs.renameSync(staged, place);
    },
    guard(file) {
      if (!fs.existsSync(file)) return note(file, false);
      fs.writeFileSync(aside(), fs.readFileSync(file), { mode: 0o600, flush: true });
      note(fs.realpathSync(file), true);
    },
  };
  function change(): void {
    recoverFiles(database, folder);
    fs.mkdirSync(folder, { mode: 0o700 });
    work(changes);
    setMark(database, "settled", journal.id);
  }
  try {
    database.transaction(change, { durable: true });
  } finally {
    recoverFiles(database, folder);
  }
}
