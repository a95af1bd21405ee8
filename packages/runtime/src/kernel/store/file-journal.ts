// A journal of the files that were changed inside a database transaction, so that they roll back with it.
import fs from "node:fs";
import path from "node:path";
import type { Database } from "@lyra/approval-audit/internal";
import { getMark } from "./marks.ts";

export const JOURNAL_FOLDER = "unsettled";
export const JOURNAL = "journal.json";

export interface Journal {
  version: 1;
  /** The mark `settled` has it once the transaction has committed. */
  id: string;
  /** What was at each place lies beside the journal, named by its index. */
  places: { place: string; existed: boolean }[];
}

/** Takes the files back, unless their transaction committed. A kill in the middle of this only has it done again. */
export function recoverFiles(database: Database, folder: string): void {
  if (!fs.existsSync(folder)) return;
  // Whoever has the write lock knows that the transaction has ended.
  database.transaction(() => {
    const file = path.join(folder, JOURNAL);
    const journal: Journal | undefined = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined;
    const undone = journal && journal.id !== getMark(database, "settled") ? [...journal.places.entries()] : [];
    for (const [index, { place, existed }] of undone.reverse()) {
      const old = path.join(folder, String(index));
      if (existed && !fs.lstatSync(old, { throwIfNoEntry: false })) continue;
      if (!existed || [place, old].some((at) => fs.lstatSync(at, { throwIfNoEntry: false })?.isDirectory()))
        fs.rmSync(place, { recursive: true, force: true });
      if (existed) fs.renameSync(old, place);
    }
    fs.rmSync(file, { force: true });
    fs.rmSync(folder, { recursive: true, force: true });
  });
}
