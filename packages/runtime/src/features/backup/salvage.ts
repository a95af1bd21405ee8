// Reading around a damaged page.
import type { Database } from "@lyra/approval-audit/internal";

const SQLITE_CORRUPT = 11;
// A page holds fewer rows than this. Past it the damage is wide, and is crossed in growing strides.
const SINGLE_STEPS = 2000;
const LAST_ROWID = 2 ** 40;

/** SQLite notices a broken page, but not zeros inside a long value: those show as text that is not JSON. */
export const isDamage = (error: unknown): boolean =>
  error instanceof SyntaxError || ((error as { errcode?: number }).errcode ?? 0) % 256 === SQLITE_CORRUPT;

/** Every row of a table that can still be read, in order. `onDamage` hears of each gap. */
export function* readableRows<Row>(
  database: Database,
  table: string,
  columns: string,
  onDamage: () => void,
): Generator<Row> {
  const sql = `SELECT rowid AS at_row, ${columns} FROM ${table} WHERE rowid >= ? ORDER BY rowid`;
  for (let next = 0, misses = 0; next < LAST_ROWID; next += 2 ** Math.max(0, ++misses - SINGLE_STEPS)) {
    try {
      for (const { at_row, ...row } of database.each<{ at_row: number }>(sql, next)) {
        [next, misses] = [at_row + 1, 0];
        if (Object.values(row).some((value) => typeof value === "string" && value.includes("\0\0\0\0"))) onDamage();
        else yield row as Row;
      }
      return;
    } catch (error) {
      if (!isDamage(error)) throw error;
      onDamage();
    }
  }
}
