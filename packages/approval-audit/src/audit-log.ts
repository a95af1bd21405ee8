import { LyraError } from "@lyra/tool-schemas";
import { archiveSome } from "./audit-archive.ts";
import {
  type AuditRow,
  decodeRow,
  encodeRow,
  type Link,
  START,
  type StoredEntry,
  type StoredRow,
  splitText,
} from "./audit-chain.ts";
import type { AuditEntry, AuditSink } from "./audit-entry.ts";
import { eraseText, type RowFilter } from "./audit-erase.ts";
import { type Verification, verify } from "./audit-verify.ts";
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
  `ALTER TABLE audit ADD COLUMN text TEXT;
   DROP TRIGGER IF EXISTS no_update;
   CREATE TRIGGER no_update BEFORE UPDATE ON audit
   WHEN new.seq != old.seq OR new.hash != old.hash OR new.text IS NOT NULL
     OR (new.entry != old.entry AND new.entry NOT LIKE '%"erased":true}')
   BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
   -- The rows up to this one have still to lose the text of what was deleted before the log could erase it.
   CREATE TABLE upgraded (seq INTEGER NOT NULL) STRICT;
   INSERT INTO upgraded SELECT seq FROM head WHERE seq > 0;`,
];

export interface AuditLog extends AuditSink {
  /** Oldest first. `last` keeps only that many of the newest, and `before` only rows below that `seq`. */
  rows(range?: { last?: number; before?: number }): Iterable<AuditRow>;
  verify(): Verification;
  /** Moves the rows from before a time to gzipped files beside the log, and gives their number. Throws if it does not verify. */
  archive(before: Date): number;
  /**
   * Erases the summary, arguments and error of the rows that match, archived ones too, and gives their number. They
   * are asked about oldest first. When, which tool, which files and who approved stay, and the log still verifies.
   */
  erase(matches: RowFilter): number;
  close(): void;
}

export interface AuditLogOptions {
  /** Asked once, when a log from before version 3 is opened: which rows hold text that was deleted meanwhile. */
  deletedEarlier?(): RowFilter;
}

const callOf = ({ conversation, call }: AuditEntry): string => `${conversation} ${call}`;

/** An append-only log in a SQLite file, each row hashed with the one before. Several processes may share it. */
export function openAuditLog(file: string, { deletedEarlier }: AuditLogOptions = {}): AuditLog {
  let opened: Database | undefined;
  /** The calls of this process that have an intent and no outcome yet, and whether the intent was erased. */
  const running = new Map<string, { erased: boolean }>();

  function database(): Database {
    if (opened) return opened;
    opened = openDatabase(file, MIGRATIONS, { reserve: true });
    finishUpgrade(opened);
    return opened;
  }

  function finishUpgrade(upgraded: Database): void {
    const last = upgraded.get<{ seq: number }>("SELECT seq FROM upgraded");
    if (!last || !deletedEarlier) return;
    try {
      const isDeleted = deletedEarlier();
      erase((row) => row.seq <= last.seq && isDeleted(row));
      upgraded.run("DELETE FROM upgraded");
    } catch {
      // A full disk or a damaged store must not close the log. The next process tries again.
    }
  }

  const head = (): Link => database().get<Link>("SELECT seq, hash FROM head") ?? START;

  function insert(...entries: Omit<StoredEntry, "time">[]): void {
    const time = new Date().toISOString();
    let last = head();
    for (const given of entries) {
      const { seq, entry, hash, text = null } = encodeRow(last, { time, ...given });
      database().run("INSERT INTO audit (seq, entry, hash, text) VALUES (?, ?, ?, ?)", seq, entry, hash, text);
      last = { seq, hash };
    }
    database().run("UPDATE head SET seq = ?, hash = ?", last.seq, last.hash);
  }

  function appendAll(given: AuditEntry[]): void {
    const entries = given.map((entry) => {
      // The call that deleted something ends after the erasure, and must not bring the text back.
      const wasErased = running.get(callOf(entry))?.erased;
      running.delete(callOf(entry));
      return wasErased ? splitText({ ...entry, time: new Date().toISOString() }).kept : entry;
    });
    const intents = entries.filter(({ phase }) => phase === "intent");
    const durable = intents.some(({ risk }) => risk === "changes" || risk === "destructive");
    database().transaction(() => insert(...entries), { durable });
    for (const entry of intents) running.set(callOf(entry), { erased: false });
  }

  function erase(matches: RowFilter): number {
    const erased = eraseText(database(), file, matches, insert);
    for (const row of erased) if (running.has(callOf(row))) running.set(callOf(row), { erased: true });
    return erased.length;
  }

  return {
    append: (entry) => appendAll([entry]),
    appendAll,
    *rows({ last = Number.MAX_SAFE_INTEGER, before = head().seq + 1 } = {}) {
      const sql = "SELECT * FROM audit WHERE seq >= ? AND seq < ? ORDER BY seq";
      for (const row of database().each<StoredRow>(sql, before - last, before)) yield decodeRow(row);
    },
    verify: () => verify(database(), file),
    archive(before) {
      const found = verify(database(), file);
      if (!found.ok) throw new LyraError("failed", `${found.problem} Nothing was archived: keep the log as evidence.`);
      let total = 0;
      for (let moved = 1; moved > 0; total += moved) moved = archiveSome(database(), file, before);
      if (total > 0) database().compact();
      return total;
    },
    erase,
    close() {
      opened?.close();
      opened = undefined;
    },
  };
}
