// Erasing takes the text out of rows, and adds a row that lists them, so text that goes in any other way is noticed.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { archiveFile, readArchive, removeUnfinishedArchives, writeArchive } from "./audit-archive.ts";
import {
  type AuditRow,
  decodeRow,
  digestOf,
  isIntact,
  type Link,
  START,
  type StoredEntry,
  type StoredRow,
  splitText,
} from "./audit-chain.ts";
import type { Database } from "./database.ts";

export type RowFilter = (row: AuditRow) => boolean;

interface Erasure {
  /** The row as it will be. */
  row: StoredRow;
  /** Its archive, if it is in one. */
  file?: string;
  /** Absent for a row that had been tampered with, which must go on failing the check. */
  digest?: string;
}

function withoutText(row: StoredRow): StoredRow | undefined {
  if (row.text) return { ...row, text: null };
  const { kept, text } = splitText(JSON.parse(row.entry));
  return text && { ...row, entry: JSON.stringify({ ...kept, erased: true }) };
}

/** A damaged row or file must not keep the others' text in the log. `verify` reports it. */
function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function findErasures(database: Database, log: string, matches: RowFilter): Erasure[] {
  const found: Erasure[] = [];
  let previous = START;
  function visit(stored: StoredRow, file?: string): void {
    const decoded = unlessDamaged(() => decodeRow(stored));
    const row = decoded && matches(decoded) && withoutText(stored);
    if (row) found.push({ row, file, digest: isIntact(previous, stored) ? digestOf(previous, row) : undefined });
    previous = stored;
  }
  for (const mark of database.all<Link>("SELECT seq, hash FROM archived ORDER BY seq")) {
    const file = archiveFile(log, mark);
    for (const stored of unlessDamaged(() => readArchive(file)) ?? []) visit(stored, file);
    previous = mark;
  }
  for (const stored of database.each<StoredRow>("SELECT * FROM audit ORDER BY seq")) visit(stored);
  return found;
}

/** Gives the rows that it erased, as they are now. After a kill the log verifies, and the same call does the rest. */
export function eraseText(
  database: Database,
  log: string,
  matches: RowFilter,
  append: (entry: Omit<StoredEntry, "time">) => void,
): AuditRow[] {
  function eraseInLog(): Erasure[] {
    const found = findErasures(database, log, matches);
    if (found.length === 0) return found;
    for (const { row, file } of found)
      if (!file) database.run("UPDATE audit SET entry = ?, text = NULL WHERE seq = ?", row.entry, row.seq);
    append({
      phase: "outcome",
      call: randomUUID(),
      tool: "erase_audit_text",
      decision: "safe",
      summary: `Erase deleted text from ${found.length} of the log's rows`,
      effects: [],
      ok: true,
      erases: Object.fromEntries(found.flatMap(({ row, digest }) => (digest ? [[row.seq, digest]] : []))),
    });
    return found;
  }
  const erasures = database.transaction(eraseInLog, { durable: true });
  if (erasures.length === 0) return [];
  // Only now that the erasure is on record, and under the lock, which keeps two processes from rewriting one file.
  database.transaction(() => {
    removeUnfinishedArchives(database, log);
    for (const [file, inFile] of Map.groupBy(erasures, (erasure) => erasure.file)) {
      if (!file || !fs.existsSync(file)) continue;
      const bySeq = new Map(inFile.map(({ row }) => [row.seq, row]));
      const rows = readArchive(file).map((row) => bySeq.get(row.seq) ?? row);
      writeArchive(file, rows);
    }
  });
  database.compact();
  return erasures.map(({ row }) => decodeRow(row));
}
