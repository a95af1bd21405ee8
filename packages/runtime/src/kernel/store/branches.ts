// A branch is a conversation of its own that starts with a copy of another's first messages.
import type { ToolCall } from "@lyra/agent-core";
import type { Database } from "@lyra/approval-audit/internal";
import type { ConversationState } from "@lyra/tool-schemas";
import { newId } from "./ids.ts";

/** A message at which conversations part ways. */
export interface Fork {
  position: number;
  /** One for each way, oldest first. The conversation that was asked about is among them. */
  conversations: string[];
}

type Call = Pick<ToolCall, "id" | "tool">;

export interface Lineage {
  parent: string | null;
  branched_at: number | null;
}

/** A conversation and its ancestors, nearest first. The last may have been deleted, and then has no lineage. */
function lineOf(database: Database, id: string): Map<string, Lineage | undefined> {
  const line = new Map<string, Lineage | undefined>();
  // A backup can claim any parent, so the line may run in a circle.
  for (let next: string | null | undefined = id; next && !line.has(next); next = line.get(next)?.parent)
    line.set(next, database.get<Lineage>("SELECT parent, branched_at FROM conversations WHERE id = ?", next));
  return line;
}

/** The conversation in which the messages below `position` were last added to, so that all retries are siblings. */
function originOf(database: Database, id: string, position: number): string {
  return [...lineOf(database, id)].find(([, lineage]) => (lineage?.branched_at ?? -1) < position)?.[0] ?? id;
}

/** Makes a conversation of the messages below `position`, and gives its id. */
export function makeBranch(database: Database, from: string, position: number, state: ConversationState): string {
  const id = newId();
  database.transaction(() => {
    const summary = database.get<{ start: number }>(
      `SELECT max(0, position - (message ->> 'kept')) AS start FROM messages
       WHERE conversation = ? AND position < ? AND message ->> 'role' = 'summary' ORDER BY position DESC`,
      ...[from, position],
    );
    database.run(
      `INSERT INTO conversations (id, title, source, workspace, created, updated, length, context_start, state, parent, branched_at)
       SELECT ?1, title, 'chat', workspace, ?2, ?2, ?3, ?4, ?5, ?6, ?3 FROM conversations WHERE id = ?7`,
      ...[
        id,
        Date.now(),
        position,
        summary?.start ?? 0,
        JSON.stringify(state),
        originOf(database, from, position),
        from,
      ],
    );
    // The tokens were spent once, so the copies do not count them again.
    database.run(
      `INSERT INTO messages SELECT NULL, ?, position, time, json_remove(message, '$.usage') FROM messages
       WHERE conversation = ? AND position < ? ORDER BY position`,
      ...[id, from, position],
    );
    database.run(
      `INSERT INTO said (rowid, text) SELECT copy.id, said.text FROM messages AS copy
       JOIN messages AS old ON old.conversation = ? AND old.position = copy.position
       CROSS JOIN said ON said.rowid = old.id WHERE copy.conversation = ?`,
      ...[from, id],
    );
    database.run(
      "INSERT INTO endings SELECT ?, position, ending FROM endings WHERE conversation = ? AND position < ?",
      ...[id, from, position],
    );
  });
  return id;
}

export function forksOf(database: Database, id: string): Fork[] {
  const forks: Fork[] = [];
  // Up the line of parents. `child` is the one that leads back to `id`, and shares the messages below `left`.
  let [child, left] = ["", Number.MAX_SAFE_INTEGER];
  for (const [current, lineage] of lineOf(database, id)) {
    const branches = database.all<{ id: string; position: number }>(
      "SELECT id, branched_at AS position FROM conversations WHERE parent = ? AND branched_at <= ? ORDER BY rowid",
      ...[current, left],
    );
    for (const [position, ways] of Map.groupBy(branches, (branch) => branch.position)) {
      const ours = position === left ? child : current;
      const all = [...(lineage ? [current] : []), ...ways.map((way) => way.id)];
      if (all.length > 1) forks.push({ position, conversations: all.map((way) => (way === ours ? id : way)) });
    }
    [child, left] = [current, lineage?.branched_at ?? 0];
  }
  return forks.sort((a, b) => a.position - b.position);
}

/**
 * Gives for each conversation a key that it shares with all those that its forks lead to. Of a deleted conversation's
 * branches, only those that part at the same message lead to one another.
 */
export function treeKeys(database: Database): (id: string) => string {
  const sql = `SELECT id, parent, branched_at, parent IN (SELECT id FROM conversations) AS kept
    FROM conversations WHERE parent IS NOT NULL`;
  const branches = new Map(database.all<Lineage & { id: string; kept: number }>(sql).map((row) => [row.id, row]));
  return (id) => {
    const seen = new Set<string>();
    for (let at = id; !seen.has(at); ) {
      const branch = branches.get(at);
      if (!branch?.parent) return at;
      if (!branch.kept) return `${branch.parent} ${branch.branched_at}`;
      seen.add(at);
      at = branch.parent;
    }
    return id;
  };
}

/** The positions of the person's messages, newest first. */
export function promptPositions(database: Database, id: string, limit: number): number[] {
  const sql = `SELECT position FROM messages WHERE conversation = ? AND message ->> 'role' = 'user'
    ORDER BY position DESC LIMIT ?`;
  return database.all<{ position: number }>(sql, id, limit).map(({ position }) => position);
}

/** The calls in the messages from position `from` up to `before`. */
export function callsBetween(database: Database, id: string, from: number, before: number): Call[] {
  const sql = `SELECT value ->> 'id' AS id, value ->> 'tool' AS tool FROM messages, json_each(message, '$.calls')
    WHERE conversation = ? AND position >= ? AND position < ?`;
  return database.all<Call>(sql, id, from, before);
}
