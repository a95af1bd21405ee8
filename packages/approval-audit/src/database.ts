import fs from "node:fs";
import path from "node:path";
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { loadSqlite, messageOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { updateReserve } from "./disk-reserve.ts";

const BUSY_MS = 15_000;
const SQLITE_BUSY = 5;
const SQLITE_FULL = 13;

/** A SQLite file that several processes use at once. Statements are prepared once. */
export interface Database {
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined;
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[];
  /** Rows one at a time, for a result too large to hold. */
  each<Row>(sql: string, ...values: SQLInputValue[]): IteratorObject<Row>;
  /** Gives the number of rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number;
  /**
   * All of `work` or none of it. Any commit outlasts a kill; a `durable` one outlasts a power cut too.
   * After an `erasing` one, what it deleted is in none of the files.
   */
  transaction<Value>(work: () => Value, options?: { durable?: boolean; erasing?: boolean }): Value;
  /** Writes the file anew, which frees the space of what was deleted and leaves no stray copy of it. */
  compact(): void;
  inTransaction(): boolean;
  close(): void;
}

/** SQL, or a function for what SQL cannot say. */
type Migration = string | ((database: Database) => void);

/** Opens or makes the file. Its format version is the number of `migrations` applied, so that list only ever grows. */
export function openDatabase(file: string, migrations: readonly Migration[], { reserve = false } = {}): Database {
  try {
    const connection = connect(file);
    const database = wrap(connection, file, () => updateReserve(path.dirname(file), reserve));
    const version = (): number => database.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
    if (version() > migrations.length) {
      connection.close();
      throw new LyraError("unavailable", say`${file} was written by a newer Lyra. Update Lyra to open it.`);
    }
    if (version() < migrations.length) {
      database.transaction(() => {
        for (const migration of migrations.slice(version())) {
          if (typeof migration === "string") connection.exec(migration);
          else migration(database);
        }
        connection.exec(`PRAGMA user_version = ${migrations.length}`);
      });
    }
    return database;
  } catch (cause) {
    if (cause instanceof LyraError) throw cause;
    const next = say`Check free space and permissions; if the file is damaged, move it aside.`;
    throw new LyraError("failed", say`Could not open ${file} (${messageOf(cause)}). ${next}`, { cause });
  }
}

function connect(file: string): DatabaseSync {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  updateReserve(path.dirname(file));
  const connection = new (loadSqlite().DatabaseSync)(file, { timeout: BUSY_MS });
  // SQLite does not wait for a lock when two processes turn a new file to WAL at the same moment.
  for (const deadline = Date.now() + BUSY_MS; ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)) {
    try {
      connection.exec("PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON");
      return connection;
    } catch (error) {
      if (((error as { errcode: number }).errcode & 0xff) !== SQLITE_BUSY || Date.now() > deadline) throw error;
    }
  }
}

const isFull = (error: unknown): boolean => (error as { errcode?: number })?.errcode === SQLITE_FULL;

function wrap(connection: DatabaseSync, file: string, makeRoom: () => void): Database {
  const statements = new Map<string, StatementSync>();
  function prepared(sql: string): StatementSync {
    const statement = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }
  function explained(cause: unknown): unknown {
    if (!isFull(cause)) return cause;
    return new LyraError("failed", say`The disk is full, so ${file} could not be written. Free some space.`, { cause });
  }
  function run(sql: string, values: SQLInputValue[], mayRetry: boolean): number {
    try {
      return Number(prepared(sql).run(...values).changes);
    } catch (error) {
      if (!mayRetry || !isFull(error)) throw explained(error);
      makeRoom();
      return run(sql, values, false);
    }
  }
  return {
    get: <Row>(sql: string, ...values: SQLInputValue[]) => prepared(sql).get(...values) as Row | undefined,
    all: <Row>(sql: string, ...values: SQLInputValue[]) => prepared(sql).all(...values) as Row[],
    each: <Row>(sql: string, ...values: SQLInputValue[]) => prepared(sql).iterate(...values) as IteratorObject<Row>,
    run: (sql, ...values) => run(sql, values, !connection.isTransaction),
    transaction(work, { durable = false, erasing = false } = {}) {
      if (connection.isTransaction) return work();
      makeRoom();
      if (durable) connection.exec("PRAGMA synchronous = FULL");
      try {
        prepared("BEGIN IMMEDIATE").run();
        const value = work();
        prepared("COMMIT").run();
        // The write-ahead log still holds the pages as they were.
        if (erasing) connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
        return value;
      } catch (error) {
        throw explained(error);
      } finally {
        if (connection.isTransaction) connection.exec("ROLLBACK");
        if (durable) connection.exec("PRAGMA synchronous = NORMAL");
      }
    },
    compact() {
      try {
        connection.exec("VACUUM");
      } catch {
        // It needs room for a second copy. What was deleted has been overwritten where it stood in any case.
      }
      connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    },
    inTransaction: () => connection.isTransaction,
    close: () => connection.close(),
  };
}
