// Old rows move to gzipped files of JSON lines. The log keeps the last link of each file, so the chain still holds
// when one has been taken elsewhere.
import fs from "node:fs";
import path from "node:path";
import { sweep, writeAtomicSync } from "@lyra/platform/atomic-write";
import type { Link, StoredRow } from "./audit-chain.ts";
import type { Database } from "./database.ts";

const FILE_CHARACTERS = 8 << 20;

const zlib = (): typeof import("node:zlib") => process.getBuiltinModule("node:zlib");

/** Beside the log, as `audit-archive/` is beside `audit.db`. */
const archiveFolder = (log: string): string => `${log.replace(/\.\w+$/, "")}-archive`;

/** Named by its last row, so that names sort as the rows do. */
export const archiveFile = (log: string, { seq }: Link): string =>
  path.join(archiveFolder(log), `${String(seq).padStart(10, "0")}.jsonl.gz`);

/** Throws if the file is damaged. */
export function readArchive(file: string): StoredRow[] {
  const lines = zlib().gunzipSync(fs.readFileSync(file)).toString().split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export function writeArchive(file: string, rows: StoredRow[]): void {
  const lines = rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  writeAtomicSync(file, zlib().gzipSync(lines));
}

/** Removes what a kill during archiving left, which is a second copy of rows that are still in the log. */
export function removeUnfinishedArchives(database: Database, log: string): void {
  const folder = archiveFolder(log);
  sweep(folder);
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const last = database.get<Link>("SELECT seq, hash FROM audit WHERE seq = ?", Number.parseInt(name, 10) || 0);
    const file = path.join(folder, name);
    // One with another hash belongs to a log that was moved aside.
    if (last && file === archiveFile(log, last) && lastHashIn(file) === last.hash) fs.rmSync(file);
  }
}

function lastHashIn(file: string): string | undefined {
  try {
    return readArchive(file).at(-1)?.hash;
  } catch {
    return undefined;
  }
}

/** Moves one file's worth of the oldest rows, and gives their number. A kill leaves them in the log. */
export function archiveSome(database: Database, log: string, before: Date): number {
  function move(): number {
    const rows: StoredRow[] = [];
    let size = 0;
    for (const row of database.each<StoredRow>("SELECT seq, entry, hash, text FROM audit ORDER BY seq")) {
      if (size > FILE_CHARACTERS || new Date(JSON.parse(row.entry).time) >= before) break;
      rows.push(row);
      size += row.entry.length + (row.text?.length ?? 0);
    }
    const last = rows.at(-1);
    if (!last) return 0;
    fs.mkdirSync(archiveFolder(log), { recursive: true, mode: 0o700 });
    writeArchive(archiveFile(log, last), rows);
    database.run("INSERT INTO archived VALUES (?, ?)", last.seq, last.hash);
    return database.run("DELETE FROM audit WHERE seq <= ?", last.seq);
  }
  return database.transaction(move, { durable: true });
}
