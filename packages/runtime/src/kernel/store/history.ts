import type { Message } from "@lyra/agent-core";
import { clip, fold } from "@lyra/platform";
import { type ConversationState, LyraError } from "@lyra/tool-schemas";
import type { UndoJournal } from "@lyra/workspace-fs";
import type { Core } from "../core.ts";
import { type Fork, forksOf, type Lineage, treeKeys } from "./branches.ts";
import { deleteConversation, type Ending, isRunning, type Runner } from "./conversation-log.ts";
import { rowsOfConversations } from "./deleted-rows.ts";
import { excerpt, searchedText, searchWords } from "./search-text.ts";

const MOST_WORDS = 20;
/** A first message waits in the inbox while the model loads, and stays there after a kill. */
const HAS_MESSAGE = "(length > 0 OR id IN (SELECT conversation FROM inbox))";

export interface ConversationInfo {
  id: string;
  title: string;
  /** What started it: `chat`, `schedule` or `import`. */
  source: string;
  workspace: string;
  created: string;
  updated: string;
  /** The number of messages. */
  length: number;
  /** Some process is at work on it now. */
  running: boolean;
  /** For a branch: the conversation that it came from, which may be gone, and how many messages they share. */
  branch?: { parent: string; position: number };
}

export interface StoredMessage {
  /** From 0. */
  position: number;
  time: string;
  message: Message;
}

export interface SearchHit {
  conversation_id: string;
  title: string;
  position: number;
  time: string;
  role: "user" | "assistant";
  /** The text around the first word. */
  text: string;
}

export interface ConversationHit extends ConversationInfo {
  /** The newest message that matches, and the text around the match. Neither is there if only the title matches. */
  position?: number;
  excerpt: string;
}

/** The stored conversations. An id may be cut short, as long as only one starts that way. */
export interface History {
  /** Newest first. With `grouped`, a conversation and its branches are given once, by the newest of them. */
  list(range?: { limit?: number; offset?: number; grouped?: boolean }): ConversationInfo[];
  get(id: string): ConversationInfo & { state: ConversationState };
  /** The newest chat in this workspace. Throws `not_found` if there is none. */
  latest(): ConversationInfo;
  /** Oldest first, summarised ones included. `last` keeps that many of the newest below position `before`. */
  messages(id: string, range?: { last?: number; before?: number }): StoredMessage[];
  /** As `messages`, read as they are wanted, for a conversation too long to hold. */
  each(id: string, range?: { last?: number; before?: number }): IteratorObject<StoredMessage>;
  /** Messages that hold every word, in any case or script, newest first. */
  search(query: string, range?: { limit?: number; from?: Date; to?: Date }): SearchHit[];
  /** Conversations with the query in the title or every word in one message, newest first, each once. */
  find(query: string, range?: { limit?: number; grouped?: boolean }): ConversationHit[];
  /** The messages at which this conversation and its branches, siblings and parents part ways, in order. */
  forks(id: string): Fork[];
  /** The ids of this conversation and of all those that its forks lead to, oldest first. */
  versions(id: string): string[];
  /** The runs that were stopped or failed, by the position of their last message. */
  endings(id: string): Record<number, Ending>;
  /** The text of the messages that were sent to a turn and have not joined it. After a kill, the next run takes them. */
  unread(id: string): string[];
  rename(id: string, title: string): void;
  /** Also drops its standing rules and waiting requests, and erases its text from the audit log and from undo's list. */
  delete(id: string): void;
}

type Row = Runner &
  Lineage &
  Omit<ConversationInfo, "created" | "updated" | "running"> & { created: number; updated: number; state: string };

export const isoTime = (milliseconds: number): string => new Date(milliseconds).toISOString();

function info(row: Row): ConversationInfo {
  const { id, title, source, workspace, length, parent, branched_at } = row;
  return {
    id,
    title,
    source,
    workspace,
    created: isoTime(row.created),
    updated: isoTime(row.updated),
    length,
    running: isRunning(row),
    ...(parent && { branch: { parent, position: branched_at ?? 0 } }),
  };
}

/** The SQL that picks the rows of `said` with every word of a query. */
function saying(query: string): { first: string; tests: string; values: string[] } {
  const words = searchWords(query).slice(0, MOST_WORDS);
  const [first] = words;
  if (!first) throw new LyraError("bad_arguments", "Give at least one word to search for.");
  // The index knows runs of three characters, so shorter words, common in Chinese, are looked for in the text.
  const indexed = words.filter((word) => [...word].length >= 3);
  const short = words.filter((word) => !indexed.includes(word));
  const match = indexed.length ? [indexed.map((word) => `"${word}"`).join(" ")] : [];
  const tests = [...match.map(() => "said MATCH ?"), ...short.map(() => "instr(said.text, ?)")];
  return { first, tests: tests.join(" AND "), values: [...match, ...short] };
}

export function openHistory(core: Core, undo: Pick<UndoJournal, "forget">): History {
  const { database } = core;

  function find(typed: string): Row {
    const id = typed.trim().toLowerCase();
    const [row, another] = database().all<Row>(
      "SELECT * FROM conversations WHERE id >= ?1 AND id < ?1 || '~' ORDER BY id LIMIT 2",
      id,
    );
    if (row && id && (!another || row.id === id)) return row;
    const problem = another && id ? "Several conversations' ids start with" : "There is no conversation";
    throw new LyraError("not_found", `${problem} "${clip(typed, 40)}".`, { next: { topic: "list-conversations" } });
  }

  function idle(id: string): string {
    const row = find(id);
    if (isRunning(row)) throw new LyraError("conflict", "That conversation is at work. Stop it first.");
    return row.id;
  }

  // A query each, since one that stayed open while a slow reader waits would hold back checkpoints.
  function* each(id: string, range: { last?: number; before?: number } = {}): Generator<StoredMessage> {
    const row = find(id);
    const end = Math.min(range.before ?? row.length, row.length);
    const sql = "SELECT time, message FROM messages WHERE conversation = ? AND position = ?";
    for (let position = Math.max(0, end - (range.last ?? end)); position < end; position++) {
      const stored = database().get<{ time: number; message: string }>(sql, row.id, position);
      if (stored) yield { position, time: isoTime(stored.time), message: JSON.parse(stored.message) };
    }
  }

  /** Those that have a message and are `wanted`, newest first. */
  function newest(grouped = false, wanted = (_: Row): boolean => true): IteratorObject<Row> {
    const keyOf = grouped ? treeKeys(database()) : (id: string): string => id;
    const given = new Set<string>();
    return database()
      .each<Row>(`SELECT * FROM conversations WHERE ${HAS_MESSAGE} ORDER BY updated DESC`)
      .filter((row) => wanted(row) && !given.has(keyOf(row.id)) && !!given.add(keyOf(row.id)));
  }

  return {
    list: ({ limit = 20, offset = 0, grouped } = {}) => newest(grouped).drop(offset).take(limit).toArray().map(info),
    get(id) {
      const row = find(id);
      return { ...info(row), state: JSON.parse(row.state) };
    },
    latest() {
      const { workspace } = core.places();
      const sql = `SELECT * FROM conversations WHERE source = 'chat' AND workspace = ? AND ${HAS_MESSAGE}
        ORDER BY updated DESC LIMIT 1`;
      const row = database().get<Row>(sql, workspace);
      if (row) return info(row);
      throw new LyraError(
        "not_found",
        `There is no conversation to continue in ${workspace}. Start one, or pick another.`,
        { next: { topic: "list-conversations" } },
      );
    },
    messages: (id, range) => [...each(id, range)],
    each,
    search(query, { limit = 20, from, to } = {}) {
      const { first, tests, values } = saying(query);
      const sql = `
        SELECT conversation, title, position, time, message FROM (
          SELECT messages.id FROM said CROSS JOIN messages ON messages.id = said.rowid
          WHERE ${tests} AND time BETWEEN ? AND ? ORDER BY time DESC, messages.id DESC LIMIT ?
        ) AS hit JOIN messages USING (id) JOIN conversations ON conversations.id = conversation
        ORDER BY time DESC, hit.id DESC`;
      type Hit = { conversation: string; title: string; position: number; time: number; message: string };
      const hits = database().all<Hit>(
        sql,
        ...values,
        from?.getTime() ?? 0,
        to?.getTime() ?? Number.MAX_SAFE_INTEGER,
        limit,
      );
      return hits.map(({ conversation, title, position, time, message }) => {
        const said: Message = JSON.parse(message);
        return {
          conversation_id: conversation,
          title,
          position,
          time: isoTime(time),
          role: said.role === "assistant" ? "assistant" : "user",
          text: excerpt(searchedText(said), first),
        };
      });
    },
    find(query, { limit = 50, grouped } = {}) {
      const { first, tests, values } = saying(query);
      type Said = { conversation: string; position: number };
      const sql = `SELECT conversation, max(position) AS position
        FROM said CROSS JOIN messages ON messages.id = said.rowid WHERE ${tests} GROUP BY conversation`;
      const said = new Map(
        database()
          .all<Said>(sql, ...values)
          .map((hit) => [hit.conversation, hit.position]),
      );
      const textAt = (id: string, position: number): string =>
        [...each(id, { last: 1, before: position + 1 })].map(({ message }) => searchedText(message)).join();
      return newest(grouped, ({ id, title }) => said.has(id) || fold(title).includes(fold(query.trim())))
        .take(limit)
        .toArray()
        .map((row) => {
          const position = said.get(row.id);
          return {
            ...info(row),
            position,
            excerpt: position === undefined ? "" : excerpt(textAt(row.id, position), first),
          };
        });
    },
    forks: (id) => forksOf(database(), find(id).id),
    versions(id) {
      const keyOf = treeKeys(database());
      const key = keyOf(find(id).id);
      const sql = "SELECT id FROM conversations WHERE id = ? OR parent IS NOT NULL ORDER BY rowid";
      const candidates = database().all<{ id: string }>(sql, key);
      return candidates.map((row) => row.id).filter((other) => keyOf(other) === key);
    },
    endings: (id) =>
      Object.fromEntries(
        database()
          .all<{ position: number; ending: string }>("SELECT * FROM endings WHERE conversation = ?", find(id).id)
          .map(({ position, ending }) => [position, JSON.parse(ending)]),
      ),
    unread: (id) =>
      database()
        .all<{ content: string }>("SELECT content FROM inbox WHERE conversation = ? ORDER BY rowid", find(id).id)
        .map(({ content }) => content),
    rename(id, title) {
      if (!title.trim()) throw new LyraError("bad_arguments", "The title is empty. Type a few words.");
      database().run("UPDATE conversations SET title = ? WHERE id = ?", clip(title.trim(), 200), find(id).id);
    },
    delete(id) {
      core.requireOwner("delete a conversation");
      const deleted = idle(id);
      // The conversation goes last, so that after a kill it is there to be deleted again.
      core.audit.erase(rowsOfConversations((conversation) => conversation === deleted));
      undo.forget(deleted);
      database().transaction(() => deleteConversation(database(), idle(deleted)), { erasing: true });
    },
  };
}
