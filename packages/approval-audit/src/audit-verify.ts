import fs from "node:fs";
import { archiveFile, readArchive } from "./audit-archive.ts";
import { digestOf, type Link, nextLink, START, type StoredEntry, type StoredRow, sha256 } from "./audit-chain.ts";
import type { Database } from "./database.ts";

/**
 * `head` is the newest hash. Kept somewhere else, it shows later that the log was not rewritten from the start.
 * `unchecked` counts the archived rows whose files are no longer beside the log, and `erased` the rows without their text.
 */
export type Verification =
  | { ok: true; rows: number; head: string; unchecked?: number; erased?: number }
  | { ok: false; seq: number; problem: string };

const broken = (seq: number, what: string): Verification => ({ ok: false, seq, problem: `Row ${seq} ${what}.` });

function parse(entry: string): Partial<StoredEntry> {
  try {
    return Object(JSON.parse(entry));
  } catch {
    return {};
  }
}

export function verify(database: Database, log: string): Verification {
  let previous = START;
  let unchecked = 0;
  let erased = 0;
  let beforeVersion3 = true;
  /** The digests of the rows that lack their text, until a later row records that erasure. */
  const unexplained = new Map<number, string>();

  function followRow(row: StoredRow): Verification | undefined {
    const wanted = nextLink(previous, row.entry);
    if (row.seq > wanted.seq) return broken(wanted.seq, "was removed");
    const entry = parse(row.entry);
    if (entry.text_hash) beforeVersion3 = false;
    const rewritten = beforeVersion3 && entry.erased === true;
    const linked = row.seq === wanted.seq && (row.hash === wanted.hash || rewritten);
    if (!linked || (row.text && sha256(row.text) !== entry.text_hash)) return broken(wanted.seq, "was changed");
    if (rewritten || (entry.text_hash && !row.text)) unexplained.set(row.seq, digestOf(previous, row));
    for (const [seq, digest] of Object.entries(entry.erases ?? {})) {
      if (unexplained.get(Number(seq)) !== digest) continue;
      unexplained.delete(Number(seq));
      erased++;
    }
    previous = { seq: row.seq, hash: row.hash };
    return undefined;
  }

  /** A mark repeats the link before it. */
  function followMark(mark: Link): Verification | undefined {
    if (mark.seq > previous.seq) return broken(previous.seq + 1, "was removed");
    return mark.seq === previous.seq && mark.hash === previous.hash ? undefined : broken(previous.seq, "was changed");
  }

  function followArchive(mark: Link): Verification | undefined {
    const file = archiveFile(log, mark);
    if (!fs.existsSync(file)) {
      // The file may record the erasure of earlier rows.
      unchecked += mark.seq - previous.seq + unexplained.size;
      unexplained.clear();
      previous = mark;
      return undefined;
    }
    try {
      return readArchive(file).values().map(followRow).find(Boolean) ?? followMark(mark);
    } catch {
      return broken(previous.seq + 1, `cannot be read, since ${file} is damaged`);
    }
  }

  function finish(): Verification {
    const [first] = unexplained.keys();
    if (first !== undefined) return broken(first, "was changed");
    const counts = { ...(unchecked > 0 && { unchecked }), ...(erased > 0 && { erased }) };
    return { ok: true, rows: previous.seq, head: previous.hash, ...counts };
  }

  // One statement is one snapshot, so rows that another process adds meanwhile do not look like damage.
  const sql = `SELECT seq, NULL AS entry, NULL AS text, hash, 'archived' AS kind FROM archived
    UNION ALL SELECT seq, entry, text, hash, 'row' FROM audit UNION ALL SELECT seq, NULL, NULL, hash, 'head' FROM head`;
  for (const row of database.each<StoredRow & { kind: string }>(sql)) {
    if (row.kind === "head") return followMark(row) ?? finish();
    const fault = row.kind === "archived" ? followArchive(row) : followRow(row);
    if (fault) return fault;
  }
  return broken(previous.seq + 1, "may be missing, since the log's end mark was removed");
}
