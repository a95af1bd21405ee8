import fs from "node:fs";
import path from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { codeOf, loadSqlite } from "@lyra/platform";
import { indexed, type Passage, shown } from "./passages.ts";

// An index of another version is made anew, so raise this when a reader's text or `indexed` changes.
const VERSION = 2;
const BUSY_MS = 30_000;
// A passage's row number holds its file's id above this many bits.
const BITS = 20;
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, stamp TEXT, problem TEXT);
  CREATE VIRTUAL TABLE IF NOT EXISTS passages USING fts5(text, place UNINDEXED, tokenize = 'porter unicode61 remove_diacritics 2');
  PRAGMA user_version = ${VERSION};`;

export interface IndexedFile {
  id: number;
  path: string;
  stamp: string;
  /** Why some or all of it is not in the index. It goes on from the file's name. */
  problem: string | null;
}

export interface ReadFile extends Omit<IndexedFile, "id"> {
  passages: Passage[];
}

export interface IndexFile {
  files(): IndexedFile[];
  add(files: ReadFile[]): void;
  /** Leaves no word of them in the file. */
  forget(files: IndexedFile[]): void;
  /** The best passages first. */
  find(match: string, among: IndexedFile[], limit: number): (Passage & { file: number })[];
  close(): void;
}

const fileIn = (folder: string): string => path.join(folder, "index.db");

export function discardIndex(folder: string): void {
  for (const ending of ["", "-journal"]) fs.rmSync(fileIn(folder) + ending, { force: true });
}

/** SQLite's codes for a file that is corrupt, or no database. */
export const isDamaged = (error: unknown): boolean =>
  [11, 26].includes(Number((error as { errcode?: number })?.errcode) & 0xff);

/** SQLite's code for a full disk, or the system's where not even the folder could be made. */
export const isFull = (error: unknown): boolean =>
  (error as { errcode?: number })?.errcode === 13 || codeOf(error) === "ENOSPC";

function connect(folder?: string): DatabaseSync {
  if (folder) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const database = new (loadSqlite().DatabaseSync)(folder ? fileIn(folder) : ":memory:", { timeout: BUSY_MS });
  try {
    // No write-ahead log, which would keep old pages. Freed ones are overwritten.
    database.exec("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL");
    const version = database.prepare("PRAGMA user_version").get()?.user_version;
    if (version !== VERSION) {
      const drop = version ? "DROP TABLE IF EXISTS files; DROP TABLE IF EXISTS passages;" : "";
      database.exec(`BEGIN IMMEDIATE; ${drop} ${SCHEMA} COMMIT`);
    }
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** The index in `folder`, or one in memory. Closing it rolls back a change that failed. */
export function openIndex(folder?: string): IndexFile {
  const database = connect(folder);
  return {
    files: () => database.prepare("SELECT id, path, stamp, problem FROM files").all() as unknown as IndexedFile[],

    add(files) {
      const addFile = database.prepare("INSERT OR IGNORE INTO files (path, stamp, problem) VALUES (?, ?, ?)");
      const addPassage = database.prepare(
        `INSERT INTO passages (rowid, text, place) VALUES ((? << ${BITS}) + ?, ?, ?)`,
      );
      database.exec("BEGIN IMMEDIATE");
      for (const { path, stamp, problem, passages } of files) {
        const { changes, lastInsertRowid: id } = addFile.run(path, stamp, problem);
        // Another search got there first.
        if (!changes) continue;
        for (const [at, { text, place }] of passages.entries())
          addPassage.run(id, BigInt(at), indexed(text), JSON.stringify(place));
      }
      database.exec("COMMIT");
    },

    forget(files) {
      if (files.length === 0) return;
      const dropFile = database.prepare("DELETE FROM files WHERE id = ?");
      const dropPassages = database.prepare(
        `DELETE FROM passages WHERE rowid >= ? << ${BITS} AND rowid < ? << ${BITS}`,
      );
      database.exec("BEGIN IMMEDIATE");
      let dropped = 0;
      for (const { id } of files) {
        dropFile.run(id);
        dropped += Number(dropPassages.run(id, id + 1).changes);
      }
      // A deletion only marks the words as gone. Merging the index drops them.
      if (dropped > 0) database.exec("INSERT INTO passages (passages) VALUES ('optimize')");
      database.exec("COMMIT");
    },

    find(match, among, limit) {
      const best = database.prepare(`
        SELECT found >> ${BITS} AS file, text, place FROM (
          SELECT rowid AS found, bm25(passages) AS score FROM passages
          WHERE passages MATCH ? AND rowid >> ${BITS} IN (SELECT value FROM json_each(?)) ORDER BY score LIMIT ?
        ) JOIN passages ON passages.rowid = found ORDER BY score`);
      const rows = best.all(match, JSON.stringify(among.map(({ id }) => id)), limit);
      return rows.map(({ file, text, place }) => ({
        file: Number(file),
        text: shown(String(text)),
        place: JSON.parse(String(place)),
      }));
    },

    close: () => database.close(),
  };
}
