import { createHash } from "node:crypto";
import type { Database, Mask } from "@lyra/approval-audit/internal";
import { say, type Words } from "@lyra/tool-schemas";
import { broken } from "../../kernel/backup/checked.ts";
import type { ImportStep, Mode } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";
import { isRunning, type Runner } from "../../kernel/store/conversation-log.ts";
import { type BackupLine, maskLine } from "./format.ts";
import { type Incoming, openMessages, queueImport } from "./import-queue.ts";

/** A backup's conversations, with their messages checked and on disk, where a transaction can read them. */
export interface StagedConversations {
  heads: Map<string, Incoming>;
  file: string;
  database: Database;
}

/** An id that is the same at every import. */
export const derivedId = (...from: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(from)).digest("hex").slice(0, 12);

export const openStage = (file: string): StagedConversations => ({
  heads: new Map(),
  file,
  database: openMessages(file),
});

export async function stageConversations(
  { heads, database }: StagedConversations,
  lines: AsyncIterable<BackupLine>,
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
  // The file may have to be moved, without its log.
  database.get("PRAGMA wal_checkpoint(TRUNCATE)");
}

/** A conversation that is at work, such as the one that asked for the import, is never touched. */
export function conversationStep(core: Core, staged: StagedConversations, mode: Mode): ImportStep {
  const database = core.database();
  const stored = database.all<Runner & { id: string; length: number }>(
    "SELECT id, length, runner_pid, runner_start FROM conversations",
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
  const line = (verb: Words, lengths: number[]): Words[] => {
    const messages = lengths.reduce((sum, length) => sum + length, 0);
    if (lengths.length === 0) return [];
    const counted = lengths.length === 1 ? say`1 conversation` : say`${lengths.length} conversations`;
    return [messages === 1 ? say`${verb} ${counted} (1 message)` : say`${verb} ${counted} (${messages} messages)`];
  };

  return {
    lines: [
      ...line(
        say`Remove`,
        removed.map(({ length }) => length),
      ),
      ...line(
        say`Add`,
        placed.filter(({ from }) => from === 0).map(({ head }) => head.length),
      ),
      ...line(
        say`Extend`,
        placed.filter(({ from }) => from > 0).map(({ head, from }) => head.length - from),
      ),
    ],
    apply: (files) => queueImport(core, { removed, placed }, staged, files),
  };
}
