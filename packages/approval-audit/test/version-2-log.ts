import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";

/** Writes a log as version 2 stored it, with its first `archived` rows in an archive. Gives the rows' hashes. */
export function version2Log(file: string, entries: object[], archived = 0): string[] {
  for (const ending of ["", "-wal", "-shm"]) fs.rmSync(file + ending, { force: true });
  const database = new DatabaseSync(file);
  database.exec(`CREATE TABLE audit (seq INTEGER PRIMARY KEY, entry TEXT NOT NULL, hash TEXT NOT NULL) STRICT;
    CREATE TABLE head (seq INTEGER NOT NULL, hash TEXT NOT NULL) STRICT;
    CREATE TABLE archived (seq INTEGER PRIMARY KEY, hash TEXT NOT NULL) STRICT;
    CREATE TRIGGER no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
    CREATE TRIGGER no_delete BEFORE DELETE ON audit WHEN old.seq > (SELECT coalesce(max(seq), 0) FROM archived)
    BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END;
    PRAGMA user_version = 2; BEGIN`);
  let previous = "";
  const rows = entries.map((fields, index) => {
    const usual = { time: "2026-01-01T00:00:00.000Z", phase: "outcome", call: `c${index + 1}`, decision: "approved" };
    const entry = JSON.stringify({ ...usual, ...fields });
    previous = hash("sha256", `${previous}\n${index + 1}\n${entry}`);
    database.prepare("INSERT INTO audit VALUES (?, ?, ?)").run(index + 1, entry, previous);
    return { seq: index + 1, entry, hash: previous };
  });
  database.prepare("INSERT INTO head VALUES (?, ?)").run(rows.length, previous);
  if (archived > 0) {
    const folder = path.join(path.dirname(file), "audit-archive");
    const lines = rows.slice(0, archived).map((row) => `${JSON.stringify(row)}\n`);
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, `${String(archived).padStart(10, "0")}.jsonl.gz`), gzipSync(lines.join("")));
    database.exec(`INSERT INTO archived SELECT seq, hash FROM audit WHERE seq = ${archived};
      DELETE FROM audit WHERE seq <= ${archived}`);
  }
  database.exec("COMMIT");
  database.close();
  return rows.map((row) => row.hash);
}
