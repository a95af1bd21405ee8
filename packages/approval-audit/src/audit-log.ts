import fs from "node:fs";
import { LyraError } from "@lyra/tool-schemas";
import { archiveFile, archiveSome, readArchive } from "./audit-archive.ts";
import { type Link, nextLink, START, type StoredRow } from "./audit-chain.ts";
import type { AuditEntry, AuditSink } from "./audit-entry.ts";
import { type Database, openDatabase } from "./database.ts";

const MIGRATIONS = [
  `CREATE TABLE audit (seq INTEGER PRIMARY KEY, entry TEXT NOT NULL, hash TEXT NOT NULL) STRICT;
   CREATE TABLE head (seq INTEGER NOT NULL, hash TEXT NOT NULL) STRICT;
   INSERT INTO head VALUES (0, '');
   CREATE TRIGGER no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
   CREATE TRIGGER no_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;`,
  `CREATE TABLE archived (seq INTEGER PRIMARY KEY, hash TEXT NOT NULL) STRICT;
   DROP TRIGGER IF EXISTS no_delete;
   CREATE TRIGGER no_delete BEFORE DELETE ON audit WHEN old.seq > (SELECT coalesce(max(seq), 0) FROM archived)
   BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;`,
];

export interface AuditRow extends AuditEntry {
  seq: number;
  time: string;
  hash: string;
}

/**
 * `head` is the newest hash. Kept somewhere else, it shows later that the log was not rewritten from the start.
 * `unchecked` counts the archived rows whose files are no longer beside the log.
 */
export type Verification =
  { ok: true; rows: number; head: string; unchecked?: number } | { ok: false; seq: number; problem: string };

export interface AuditLog extends AuditSink {
  /** Oldest first. `last` keeps only that many of the newest, and `before` only rows below that `seq`. */
  rows(range?: { last?: number; before?: number }): Iterable<AuditRow>;
  verify(): Verification;
  /** Moves the rows from before a time to gzipped files beside the log, and gives their number. Throws if it does not verify. */
  archive(before: Date): number;
  close(): void;
}

/** An append-only log in a SQLite file, each row hashed with the one before. Several processes may share it. */
export function openAuditLog(file: string): AuditLog {
  let opened: Database | undefined;
  function database(): Database {
    opened ??= openDatabase(file, MIGRATIONS, { reserve: true });
    return opened;
  }
  const head = (): Link => database().get<Link>("SELECT seq, hash FROM head") ?? START;

  return {
    append(entry) {
      const write = (): void => {
        const text = JSON.stringify({ time: new Date().toISOString(), ...entry });
        const link = nextLink(head(), text);
        database().run("INSERT INTO audit VALUES (?, ?, ?)", link.seq, text, link.hash);
        database().run("UPDATE head SET seq = ?, hash = ?", link.seq, link.hash);
      };
      const changes = entry.risk === "changes" || entry.risk === "destructive";
      database().transaction(write, { durable: entry.phase === "intent" && changes });
    },
    *rows({ last = Number.MAX_SAFE_INTEGER, before = head().seq + 1 } = {}) {
      const sql = "SELECT * FROM audit WHERE seq >= ? AND seq < ? ORDER BY seq";
      for (const row of database().each<StoredRow>(sql, before - last, before)) {
        yield { seq: row.seq, ...JSON.parse(row.entry), hash: row.hash };
      }
    },
    verify: () => verify(database(), file),
    archive(before) {
      const found = verify(database(), file);
      if (!found.ok) throw new LyraError("failed", `${found.problem} Nothing was archived: keep the log as evidence.`);
      let total = 0;
      for (let moved = 1; moved > 0; total += moved) moved = archiveSome(database(), file, before);
      // Gives the space back to the disk.
      if (total > 0) database().run("VACUUM");
      return total;
    },
    close() {
      opened?.close();
      opened = undefined;
    },
  };
}

function verify(database: Database, log: string): Verification {
  let [previous, unchecked] = [START, 0];
  /** A row with no entry is a mark, which repeats the link before it. */
  function follow(row: Link & { entry?: string | null }): Verification | undefined {
    const wanted = typeof row.entry === "string" ? nextLink(previous, row.entry) : previous;
    if (row.seq > wanted.seq) return broken(previous.seq + 1, "was removed");
    if (row.seq !== wanted.seq || row.hash !== wanted.hash) return broken(wanted.seq, "was changed");
    previous = wanted;
    return undefined;
  }
  function followArchive(mark: Link): Verification | undefined {
    const file = archiveFile(log, mark);
    if (!fs.existsSync(file)) {
      [previous, unchecked] = [mark, unchecked + mark.seq - previous.seq];
      return undefined;
    }
    try {
      return [...readArchive(file), mark].values().map(follow).find(Boolean);
    } catch {
      return broken(previous.seq + 1, `cannot be read, since ${file} is damaged`);
    }
  }

  // One statement is one snapshot, so rows that another process adds meanwhile do not look like damage.
  const sql = `SELECT seq, NULL AS entry, hash, 'archived' AS kind FROM archived
    UNION ALL SELECT seq, entry, hash, 'row' FROM audit UNION ALL SELECT seq, NULL, hash, 'head' FROM head`;
  for (const row of database.each<Link & { entry: string | null; kind: string }>(sql)) {
    const fault = row.kind === "archived" ? followArchive(row) : follow(row);
    if (fault) return fault;
    if (row.kind === "head") return { ok: true, rows: row.seq, head: row.hash, ...(unchecked > 0 && { unchecked }) };
  }
  return broken(previous.seq + 1, "may be missing, since the log's end mark was removed");
}

function broken(seq: number, what: string): Verification {
  return { ok: false, seq, problem: `Row ${seq} ${what}.` };
}
