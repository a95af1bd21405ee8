// A journal of the files that were changed inside a database transaction, so that they roll back with it.
import fs from "node:fs";
import path from "node:path";
import type { Database } from "@lyra/approval-audit/internal";
import { LyraError, say } from "@lyra/tool-schemas";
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

/** Only the Lyra that wrote a journal knows what it means, so any other version is left untouched. */
function readJournal(file: string): Journal | undefined {
  if (!fs.existsSync(file)) return undefined;
  let journal: Partial<Journal> | undefined;
  try {
    journal = JSON.parse(fs.readFileSync(file, "utf8"));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (journal?.version === 1 && Array.isArray(journal.places)) return journal as Journal;
  throw new LyraError(
    "unavailable",
    Number(journal?.version) > 1
      ? say`${file} was written by a newer Lyra. Update Lyra to open it.`
      : say`${file} is damaged, so an unfinished import cannot be rolled back. Move its folder aside, which keeps the old files, and check your settings and skills.`,
  );
}

/** Takes the files back, unless their transaction committed. A kill in the middle of this only has it done again. */
export function recoverFiles(database: Database, folder: string): void {
  if (!fs.existsSync(folder)) return;
  // Whoever has the write lock knows that the transaction has ended.
  database.transaction(() => {
    const file = path.join(folder, JOURNAL);
    const journal = readJournal(file);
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
