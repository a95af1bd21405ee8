import { hash } from "node:crypto";
import type { AuditEntry, AuditSink } from "./audit-entry.ts";
import { type Database, openDatabase } from "./database.ts";

const MIGRATIONS = [
  `CREATE TABLE audit (seq INTEGER PRIMARY KEY, entry TEXT NOT NULL, hash TEXT NOT NULL) STRICT;
   CREATE TABLE head (seq INTEGER NOT NULL, hash TEXT NOT NULL) STRICT;
   INSERT INTO head VALUES (0, '');
   CREATE TRIGGER no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
   CREATE TRIGGER no_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;`,
];

export interface AuditRow extends AuditEntry {
  seq: number;
  time: string;
  hash: string;
}

/** `head` is the newest hash. Kept somewhere else, it shows later that the log was not rewritten from the start. */
export type Verification = { ok: true; rows: number; head: string } | { ok: false; seq: number; problem: string };

export interface AuditLog extends AuditSink {
  /** Oldest first. `last` keeps only that many of the newest, and `before` only rows below that `seq`. */
  rows(range?: { last?: number; before?: number }): Iterable<AuditRow>;
  verify(): Verification;
  close(): void;
}

interface Link {
  seq: number;
  hash: string;
}

type Stored = Link & { entry: string };

const START: Link = { seq: 0, hash: "" };

function nextLink(previous: Link, entry: string): Link {
  return { seq: previous.seq + 1, hash: hash("sha256", `${previous.hash}\n${previous.seq + 1}\n${entry}`) };
}

/** An append-only log in a SQLite file, each row hashed with the one before. Several processes may share it. */
export function openAuditLog(file: string): AuditLog {
  let opened: Database | undefined;
  function database(): Database {
    opened ??= openDatabase(file, MIGRATIONS);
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
      for (const row of database().each<Stored>(sql, before - last, before)) {
        yield { seq: row.seq, ...JSON.parse(row.entry), hash: row.hash };
      }
    },
    verify() {
      // One statement is one snapshot, so rows that another process adds meanwhile do not look like damage.
      const sql = "SELECT seq, entry, hash FROM audit UNION ALL SELECT seq, NULL, hash FROM head";
      let previous = START;
      for (const row of database().each<Link & { entry: string | null }>(sql)) {
        const wanted = row.entry === null ? previous : nextLink(previous, row.entry);
        if (row.seq > wanted.seq) return broken(previous.seq + 1, "was removed");
        if (row.seq !== wanted.seq || row.hash !== wanted.hash) return broken(wanted.seq, "was changed");
        if (row.entry === null) return { ok: true, rows: row.seq, head: row.hash };
        previous = wanted;
      }
      return broken(previous.seq + 1, "may be missing, since the log's end mark was removed");
    },
    close() {
      opened?.close();
      opened = undefined;
    },
  };
}

function broken(seq: number, what: string): Verification {
  return { ok: false, seq, problem: `Row ${seq} ${what}.` };
}
