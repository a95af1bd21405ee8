// Small values that change in step with the rest of the store.
import type { Database } from "@lyra/approval-audit/internal";

export function getMark<Value>(database: Database, name: string): Value | undefined {
  const row = database.get<{ value: string }>("SELECT value FROM marks WHERE name = ?", name);
  return row && JSON.parse(row.value);
}

/** `undefined` removes it. */
export function setMark(database: Database, name: string, value: unknown): void {
  if (value === undefined) database.run("DELETE FROM marks WHERE name = ?", name);
  else database.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, JSON.stringify(value));
}
