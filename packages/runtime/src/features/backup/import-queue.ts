// Storing many conversations takes longer than other processes wait for the write lock. So an import commits the
// list of what it has to do with all its other changes, and then any process can work that off, in short turns.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Message } from "@lyra/agent-core";
import { type Database, openDatabase } from "@lyra/approval-audit/internal";
import { ownStart } from "@lyra/platform/process";
import { LyraError, reasonFor, say } from "@lyra/tool-schemas";
import type { FileChanges } from "../../kernel/backup/staging.ts";
import type { Core } from "../../kernel/core.ts";
import {
  deleteConversation,
  indexMessage,
  isRunning,
  type Runner,
  storeMessage,
} from "../../kernel/store/conversation-log.ts";
import { newId } from "../../kernel/store/ids.ts";
import { getMark, setMark } from "../../kernel/store/marks.ts";
import type { ConversationHead } from "./format.ts";

/** A process that was stopped in an import, or failed in it, may live on. */
const STALLED_MS = 60_000;
const TURN_MS = 700;
// A process that waits for the lock looks every 100 ms.
const PAUSE_MS = 120;
const MESSAGES_AT_ONCE = 200;
const CHARACTERS_AT_ONCE = 1 << 20;
const PURGED_AT_ONCE = 10_000;
const FOLDER = "importing";
// In place of a conversation's id, the two tasks that follow removals.
const [START_PURGE, END_PURGE] = ["<", ">"];

export type Incoming = ConversationHead & { length: number };
type QueuedConversation = { rowid: number; conversation: string; head: string | null };
type Removed = { id: string; length: number };
type RunningImport = Runner & { stage: string; runner_seen: number };

export const openMessages = (file: string): Database =>
  openDatabase(file, [
    "CREATE TABLE messages (conversation, position, time, message, UNIQUE (conversation, position))",
  ]);

const nextTask = (database: Database): QueuedConversation | undefined =>
  database.get("SELECT rowid, * FROM arriving ORDER BY rowid");

// Each of the next three does a little, and gives whether its task is done.

function removeSome(database: Database, id: string): boolean {
  const newest = "SELECT id FROM messages WHERE conversation = ? ORDER BY position DESC LIMIT ?";
  const gone = database.run(`DELETE FROM messages WHERE id IN (${newest})`, id, MESSAGES_AT_ONCE);
  if (gone < MESSAGES_AT_ONCE) deleteConversation(database, id);
  else database.run("UPDATE conversations SET length = length - ? WHERE id = ?", gone, id);
  return gone < MESSAGES_AT_ONCE;
}

/** Merging the index drops the words of removed messages, far sooner than erasing each message's would. */
function purgeSome(database: Database, start: boolean): boolean {
  const changes = (): number => database.get<{ count: number }>("SELECT total_changes() AS count")?.count ?? 0;
  const before = changes();
  // A negative count of pages begins a merge of everything, and a positive one goes on with it.
  database.run(`INSERT INTO said (said, rank) VALUES ('merge', ${start ? -100 : 100})`);
  return start || changes() - before < 2;
}

/** A merge pauses only after it has written pages, so it is run whenever half is gone, while it has some to write. */
function* withPurges(removed: Removed[]): Generator<{ id: string }> {
  let [left, gone] = [removed.reduce((sum, { length }) => sum + length, 0), 0];
  for (const conversation of removed) {
    yield conversation;
    [left, gone] = [left - conversation.length, gone + conversation.length];
    if (conversation !== removed.at(-1) && gone < Math.max(left, PURGED_AT_ONCE)) continue;
    yield* [{ id: START_PURGE }, { id: END_PURGE }];
    gone = 0;
  }
}

function openConversation(database: Database, id: string, head: Incoming): void {
  const { title, source, workspace, created, todo, branch } = head;
  // What it has read is unknown, so it counts as private.
  database.run(
    `INSERT INTO conversations (id, title, source, workspace, created, updated, state, parent, branched_at)
     VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET state = ?6`,
    ...[id, title, source, workspace, created, JSON.stringify({ todo, privateData: true })],
    ...[branch?.parent ?? null, branch?.position ?? null],
  );
}

function fillSome(database: Database, stage: Database, id: string, head: Incoming): boolean {
  openConversation(database, id, head);
  const from = database.get<{ length: number }>("SELECT length FROM conversations WHERE id = ?", id)?.length ?? 0;
  const sql = "SELECT time, message FROM messages WHERE conversation = ? AND position >= ? ORDER BY position LIMIT ?";
  const added: [number, Message][] = [];
  let characters = 0;
  for (const row of stage.each<{ time: number; message: string }>(sql, head.id, from, MESSAGES_AT_ONCE)) {
    const message: Message = JSON.parse(row.message);
    added.push([storeMessage(database, id, message, row.time), message]);
    characters += row.message.length;
    if (characters > CHARACTERS_AT_ONCE) break;
  }
  // Any other write makes the index flush, so it is several times quicker to fill in a pass of its own.
  for (const [rowid, message] of added) indexMessage(database, rowid, message);
  if (from + added.length < head.length) {
    if (added.length > 0) return false;
    throw new Error(`its copy in the data folder is cut short; delete ${FOLDER}/ there to give it up`);
  }
  for (const { position, ...ending } of head.endings ?? [])
    database.run("INSERT OR IGNORE INTO endings VALUES (?, ?, ?)", id, position, JSON.stringify(ending));
  return true;
}

/** Works for a moment, inside a transaction. Gives whether nothing is left. */
function takeTurn(database: Database, stage: Database, name: string): boolean {
  const until = performance.now() + TURN_MS;
  database.run("INSERT INTO said (said, rank) VALUES ('secure-delete', 0)");
  let task = nextTask(database);
  for (; task && performance.now() < until; task = nextTask(database)) {
    const { rowid, conversation: id, head } = task;
    const done = head
      ? fillSome(database, stage, id, JSON.parse(head))
      : id === START_PURGE || id === END_PURGE
        ? purgeSome(database, id === START_PURGE)
        : removeSome(database, id);
    if (done) database.run("DELETE FROM arriving WHERE rowid = ?", rowid);
  }
  database.run("INSERT INTO said (said, rank) VALUES ('secure-delete', 1)");
  const runner = { runner_pid: process.pid, runner_start: ownStart(), runner_seen: Date.now() };
  setMark(database, "import", task && { stage: name, ...runner });
  return !task;
}

/** Lists the work and takes its first turn, which is all that a small import needs. Call it inside the transaction. */
export function queueImport(
  core: Core,
  { removed, placed }: { removed: Removed[]; placed: { id: string; head: Incoming }[] },
  stage: { file: string; database: Database },
  files: FileChanges,
): void {
  const database = core.database();
  if (nextTask(database))
    throw new LyraError("conflict", say`Another import is under way. Try again when it has ended.`);
  const tasks: { id: string; head?: Incoming }[] = [...withPurges(removed), ...placed];
  for (const { id, head } of tasks) {
    database.run("INSERT INTO arriving VALUES (?, ?)", id, head ? JSON.stringify(head) : null);
    // A call that waited here has its result in the backup, or none, and must not run when the chat goes on.
    database.run("DELETE FROM approvals WHERE conversation = ?", id);
    database.run("DELETE FROM questions WHERE conversation = ?", id);
  }
  const name = `${newId(6)}.db`;
  if (tasks.length > 0 && !takeTurn(database, stage.database, name)) files.put(core.dataPath(FOLDER, name), stage.file);
}

/** Whether an import has work left, and no process is at it. */
export function isAbandoned(core: Core): boolean {
  const running = getMark<RunningImport>(core.database(), "import");
  return running !== undefined && (!isRunning(running) || Date.now() - running.runner_seen > STALLED_MS);
}

/** Does what is left of an import, whoever began it. */
export async function finishImport(core: Core, signal: AbortSignal): Promise<void> {
  const database = core.database();
  const current = (): string | undefined => getMark<RunningImport>(database, "import")?.stage;
  if (!current() && !fs.existsSync(core.dataPath(FOLDER))) return;
  const name = database.transaction(() => {
    const stage = current();
    if (!stage || fs.existsSync(core.dataPath(FOLDER, stage))) return stage;
    // The owner deleted its copy, to give it up.
    database.run("DELETE FROM arriving");
    setMark(database, "import", undefined);
    return undefined;
  });
  if (name) {
    const stage = openMessages(core.dataPath(FOLDER, name));
    try {
      do await sleep(PAUSE_MS, undefined, { signal });
      while (!database.transaction(() => current() !== name || takeTurn(database, stage, name), { durable: true }));
    } catch (cause) {
      const why = signal.aborted ? say`it was stopped` : reasonFor(cause);
      const next = say`The rest are kept, and the background service stores them as soon as it can.`;
      throw new LyraError(
        signal.aborted ? "cancelled" : "failed",
        say`The import has not stored all its conversations yet (${why}). ${next}`,
        { cause },
      );
    } finally {
      stage.close();
    }
  }
  database.transaction(() => current() || fs.rmSync(core.dataPath(FOLDER), { recursive: true, force: true }));
}
