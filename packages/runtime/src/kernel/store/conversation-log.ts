// The writing side of the history: what a running agent stores and reloads.
import type { Conversation, Message, Prompt, RunErrorCode, StopReason, UserMessage } from "@lyra/agent-core";
import { createMask, type Database } from "@lyra/approval-audit/internal";
import { clip } from "@lyra/platform";
import { isAlive, ownStart } from "@lyra/platform/process";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import { searchedText, searchForm } from "./search-text.ts";

const RETRY_MS = 20_000;

/** Adds a message to a stored conversation, and to the search index. Call it inside a transaction. */
function appendMessage(database: Database, conversation: string, message: Message, time: number): void {
  indexMessage(database, storeMessage(database, conversation, message, time), message);
}

/** The first half of `appendMessage`. It gives the id for `indexMessage`. */
export function storeMessage(database: Database, conversation: string, message: Message, time: number): number {
  // No RETURNING here: it makes a temporary table, which costs more than the statement itself.
  const position = database.get<{ length: number }>(
    "SELECT length FROM conversations WHERE id = ?",
    conversation,
  )?.length;
  if (position === undefined) throw new LyraError("not_found", say`This conversation was deleted. Start a new one.`);
  database.run(
    "UPDATE conversations SET length = length + 1, updated = max(updated, ?) WHERE id = ?",
    time,
    conversation,
  );
  database.run("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?)", conversation, position, time, JSON.stringify(message));
  const { id } = database.get("SELECT last_insert_rowid() AS id") as { id: number };
  if (message.role === "summary") {
    database.run(
      "UPDATE conversations SET context_start = ? WHERE id = ?",
      Math.max(0, position - message.kept),
      conversation,
    );
  }
  return id;
}

export function indexMessage(database: Database, id: number, message: Message): void {
  const text = searchedText(message);
  if (text) database.run("INSERT INTO said (rowid, text) VALUES (?, ?)", id, searchForm(text));
}

/** Takes its standing rules and waiting requests with it. Call it inside a transaction. */
export function deleteConversation(database: Database, id: string): void {
  database.run("DELETE FROM conversations WHERE id = ?", id);
  database.run("DELETE FROM rules WHERE conversation = ?", id);
  database.run("DELETE FROM approvals WHERE conversation = ?", id);
}

export interface Runner {
  runner_pid: number | null;
  runner_start: string | null;
}

export function isRunning({ runner_pid, runner_start }: Runner): boolean {
  return runner_pid !== null && isAlive(runner_pid, runner_start);
}

/** How a run ended, where it did not finish: stopped by the person, or by an error, with its cause. */
export interface Ending {
  reason: Exclude<StopReason, "finished">;
  code?: RunErrorCode;
  message?: string;
  words?: Words;
}

export interface ClaimedConversation extends Conversation {
  save(message: Message): void;
  /** Stores a message that has to wait. It stays among the `unread` until it is saved. */
  hold(prompt: Prompt): void;
  unread(): UserMessage[];
  /** Notes, at the last message if there is one, why the run stops there. */
  end(ending: Ending): void;
  /** Lets another run have it. */
  release(): void;
}

/** Takes a conversation for one run, making it if it is new, and loads as much as a request needs. */
export function claimConversation(
  core: Core,
  id: string,
  first: { title: string; source: string },
): ClaimedConversation {
  const database = core.database();
  const row = database.transaction(() => {
    if (database.get("SELECT 1 FROM arriving WHERE conversation = ?", id))
      throw new LyraError("conflict", say`A backup is still being restored into this conversation. Try again shortly.`);
    const title = clip(createMask(core.secretValues())(first.title).trim().replace(/\s+/g, " "), 80);
    database.run(
      "INSERT OR IGNORE INTO conversations (id, title, source, workspace, created, updated) VALUES (?1, ?2, ?3, ?4, ?5, ?5)",
      ...[id, title, first.source, core.places().workspace, Date.now()],
    );
    const [found] = database.all<Runner & { state: string; context_start: number }>(
      "SELECT * FROM conversations WHERE id = ?",
      id,
    );
    if (!found || isRunning(found)) {
      throw new LyraError(
        "conflict",
        say`Conversation ${id} is at work in process ${found?.runner_pid}. Wait for it, or start a new one.`,
      );
    }
    database.run("UPDATE conversations SET runner_pid = ?, runner_start = ? WHERE id = ?", process.pid, ownStart(), id);
    return found;
  });
  const sql = "SELECT message FROM messages WHERE conversation = ? AND position >= ? ORDER BY position";
  const state = JSON.parse(row.state);
  let storedState = row.state;
  const masked = <Value>(value: Value): Value => createMask(core.secretValues())(value);

  /** On a full disk it is tried again, or the claim would last as long as this process. */
  function release(): void {
    if (!attempt(() => core.database().run("UPDATE conversations SET runner_pid = NULL WHERE id = ?", id)))
      setTimeout(release, RETRY_MS).unref();
  }

  return {
    id,
    state,
    messages: database.all<{ message: string }>(sql, id, row.context_start).map(({ message }) => JSON.parse(message)),
    save(message) {
      const stateNow = JSON.stringify(state);
      database.transaction(() => {
        const stored = masked(message);
        appendMessage(database, id, stored, Date.now());
        if (message.role === "user") {
          const held = "SELECT min(rowid) FROM inbox WHERE conversation = ? AND message IN (?, ?)";
          database.run(
            `DELETE FROM inbox WHERE rowid = (${held})`,
            id,
            // A message gets its date only as it joins.
            JSON.stringify({ ...message, date: undefined }),
            JSON.stringify({ ...stored, date: undefined }),
          );
        }
        if (message.role === "tool") database.run("DELETE FROM questions WHERE call = ?", message.id);
        if (stateNow !== storedState) database.run("UPDATE conversations SET state = ? WHERE id = ?", stateNow, id);
      });
      storedState = stateNow;
    },
    hold(prompt) {
      const message = masked({
        ...(typeof prompt === "string" ? { content: prompt } : prompt),
        role: "user",
        date: undefined,
      });
      // On a full disk it still waits in memory.
      attempt(() => database.run("INSERT INTO inbox VALUES (?, ?, ?)", id, message.content, JSON.stringify(message)));
    },
    unread: () =>
      database
        .all<{ message: string }>("SELECT message FROM inbox WHERE conversation = ? ORDER BY rowid", id)
        .map(({ message }) => JSON.parse(message)),
    end(ending) {
      const sql =
        "INSERT OR REPLACE INTO endings SELECT id, length - 1, ? FROM conversations WHERE id = ? AND length > 0";
      attempt(() => database.run(sql, JSON.stringify(masked(ending)), id));
    },
    release,
  };
}

/** Gives whether it was written. A failure, on a full disk say, must not hide the run's own error. */
function attempt(write: () => void): boolean {
  try {
    write();
    return true;
  } catch {
    return false;
  }
}
