import { createHash } from "node:crypto";
import { type Database, type Mask, openDatabase } from "@lyra/approval-audit/internal";
import {
  deleteConversation,
  indexMessage,
  isRunning,
  type Runner,
  storeMessage,
} from "../../kernel/store/conversation-log.ts";
import { counted, type Mode, type Step } from "./difference.ts";
import { broken, type ConversationHead, type Line, maskLine } from "./format.ts";

type Incoming = ConversationHead & { length: number };

/** A backup's conversations, with their messages checked and on disk, where a transaction can read them. */
export interface StagedConversations {
  heads: Map<string, Incoming>;
  database: Database;
}

/** An id that is the same at every import. */
export const derivedId = (...from: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(from)).digest("hex").slice(0, 12);

export const openStage = (file: string): StagedConversations => ({
  heads: new Map(),
  database: openDatabase(file, [
    "CREATE TABLE messages (conversation, position, time, message, UNIQUE (conversation, position))",
  ]),
});

export async function stageConversations(
  { heads, database }: StagedConversations,
  lines: AsyncIterable<Line>,
  mask: Mask,
  signal: AbortSignal,
): Promise<void> {
  let head: Incoming | undefined;
  database.run("BEGIN");
  for await (const raw of lines) {
    signal.throwIfAborted();
    const line = maskLine(mask, raw);
    if ("conversation" in line) {
      head = { ...line.conversation, length: 0 };
      if (heads.has(head.id)) throw broken("its conversations", `the id ${head.id} is used twice`);
      heads.set(head.id, head);
    } else if (head) {
      database.run(
        "INSERT INTO messages VALUES (?, ?, ?, ?)",
        head.id,
        head.length++,
        line.time,
        JSON.stringify(line.message),
      );
    } else throw broken("its conversations", "a message belongs to none");
  }
  database.run("COMMIT");
}

/** A conversation that is at work, such as the one that asked for the import, is never touched. */
export function conversationStep(database: Database, staged: StagedConversations, mode: Mode): Step {
  const stored = database.all<Runner & { id: string; length: number }>(
    "SELECT id, length, runner_pid, runner_seen FROM conversations",
  );
  const staying = new Map(stored.filter((row) => mode === "merge" || isRunning(row)).map((row) => [row.id, row]));
  const removed = stored.filter(({ id }) => !staying.has(id));
  const timeAt = (from: Database, id: string, position: number): number | undefined =>
    from.get<{ time: number }>("SELECT time FROM messages WHERE conversation = ? AND position = ?", id, position)?.time;

  /** One that went on differently here and in the backup is kept twice, the backup's under an id derived from its own. */
  function place(head: Incoming, id = head.id): { head: Incoming; id: string; from: number } {
    const here = staying.get(id);
    if (!here) return { head, id, from: 0 };
    const last = Math.min(here.length, head.length) - 1;
    const agrees = timeAt(database, id, last) === timeAt(staged.database, head.id, last);
    const fits = agrees && (here.length >= head.length || !isRunning(here));
    return fits ? { head, id, from: here.length } : place(head, derivedId(id));
  }

  const placed = Array.from(staged.heads.values(), (head) => place(head)).filter(
    ({ head, from }) => from < head.length,
  );
  const line = (verb: string, lengths: number[]): string[] => {
    const messages = lengths.reduce((sum, length) => sum + length, 0);
    return lengths.length
      ? [`${verb} ${counted(lengths.length, "conversation")} (${counted(messages, "message")})`]
      : [];
  };

  return {
    lines: [
      ...line(
        "Remove",
        removed.map(({ length }) => length),
      ),
      ...line(
        "Add",
        placed.filter(({ from }) => from === 0).map(({ head }) => head.length),
      ),
      ...line(
        "Extend",
        placed.filter(({ from }) => from > 0).map(({ head, from }) => head.length - from),
      ),
    ],
    apply() {
      for (const { id } of removed) deleteConversation(database, id);
      let first: number | undefined;
      for (const { head, id, from } of placed) {
        const { title, source, workspace, created, todo, branch, endings = [] } = head;
        // What it has read is unknown, so it counts as private.
        database.run(
          `INSERT INTO conversations (id, title, source, workspace, created, updated, state, parent, branched_at)
           VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET state = ?6`,
          ...[id, title, source, workspace, created, JSON.stringify({ todo, privateData: true })],
          ...[branch?.parent ?? null, branch?.position ?? null],
        );
        for (const { position, ...ending } of endings)
          database.run("INSERT OR IGNORE INTO endings VALUES (?, ?, ?)", id, position, JSON.stringify(ending));
        // A call that waited here has its result in the backup, or none, and must not run when the chat goes on.
        database.run("DELETE FROM approvals WHERE conversation = ?", id);
        database.run("DELETE FROM questions WHERE conversation = ?", id);
        const sql = "SELECT time, message FROM messages WHERE conversation = ? AND position >= ? ORDER BY position";
        for (const { time, message } of staged.database.each<{ time: number; message: string }>(sql, head.id, from)) {
          const stored = storeMessage(database, id, JSON.parse(message), time);
          first ??= stored;
        }
      }
      // Any other write makes the index flush, so it is several times quicker to fill in a pass of its own.
      const added = "SELECT id, message FROM messages WHERE id >= ?";
      for (const { id, message } of database.each<{ id: number; message: string }>(added, first ?? null))
        indexMessage(database, id, JSON.parse(message));
    },
  };
}
