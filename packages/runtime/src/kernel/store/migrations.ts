import type { Rule } from "@lyra/approval-audit";
import type { Database } from "@lyra/approval-audit/internal";
import { newId } from "./ids.ts";
import { migrateRule, migrateTiming } from "./migrated-shapes.ts";
import { searchedText, searchForm } from "./search-text.ts";

/** The format of `lyra.db`. A released step is never edited: a change is a new step at the end. */
export const MIGRATIONS = [
  `
  CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    source TEXT NOT NULL,
    workspace TEXT NOT NULL,
    created INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    length INTEGER NOT NULL DEFAULT 0,
    -- The position of the first message that the newest summary does not stand for.
    context_start INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT '{}',
    runner_pid INTEGER,
    runner_seen INTEGER
  ) STRICT;
  CREATE INDEX conversations_by_time ON conversations (updated);

  CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    position INTEGER NOT NULL,
    time INTEGER NOT NULL,
    message TEXT NOT NULL,
    UNIQUE (conversation, position)
  ) STRICT;

  -- What was said, folded for searching. A row's id is its message's.
  CREATE VIRTUAL TABLE said USING fts5 (text, tokenize = 'trigram case_sensitive 1');
  CREATE TRIGGER forget_said AFTER DELETE ON messages BEGIN DELETE FROM said WHERE rowid = old.id; END;

  CREATE TABLE rules (
    id TEXT PRIMARY KEY,
    created TEXT NOT NULL,
    action TEXT NOT NULL,
    scope TEXT NOT NULL,
    risk TEXT NOT NULL,
    conversation TEXT
  ) STRICT;

  CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    call TEXT NOT NULL UNIQUE,
    conversation TEXT,
    source TEXT NOT NULL,
    request TEXT NOT NULL,
    pid INTEGER NOT NULL,
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    answer TEXT
  ) STRICT;

  CREATE TABLE memories (
    id TEXT PRIMARY KEY,
    content TEXT NOT NULL,
    category TEXT NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL
  ) STRICT;

  CREATE TABLE schedules (id TEXT PRIMARY KEY, schedule TEXT NOT NULL) STRICT;

  -- These two hold one row at most.
  CREATE TABLE mini_server (config TEXT NOT NULL, running INTEGER NOT NULL) STRICT;
  CREATE TABLE service (pid INTEGER NOT NULL, port INTEGER NOT NULL, token TEXT NOT NULL) STRICT;
  `,
  `
  -- A branch: the conversation that it came from, which may have been deleted since, and how many messages they share.
  ALTER TABLE conversations ADD COLUMN parent TEXT;
  ALTER TABLE conversations ADD COLUMN branched_at INTEGER;
  CREATE INDEX conversations_by_parent ON conversations (parent) WHERE parent IS NOT NULL;

  -- Messages that were sent to a turn, and have not joined it yet.
  CREATE TABLE inbox (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    content TEXT NOT NULL,
    message TEXT NOT NULL
  ) STRICT;

  CREATE TABLE questions (
    call TEXT PRIMARY KEY,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    question TEXT NOT NULL,
    answer TEXT
  ) STRICT;

  -- Why a run did not finish, by the position of its last message.
  CREATE TABLE endings (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    position INTEGER NOT NULL,
    ending TEXT NOT NULL,
    PRIMARY KEY (conversation, position)
  ) STRICT;
  `,
  `
  -- The tokens of a conversation's replies, by local day and model. They outlive the conversation, as their cost does.
  CREATE TABLE usage (
    conversation TEXT NOT NULL,
    day TEXT NOT NULL,
    model TEXT NOT NULL,
    host TEXT NOT NULL,
    replies INTEGER NOT NULL,
    input INTEGER NOT NULL,
    output INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    UNIQUE (conversation, day, model, host)
  ) STRICT;
  INSERT INTO usage
    SELECT conversation, date(time / 1000, 'unixepoch', 'localtime'), coalesce(message ->> '$.replay.model', ''), '',
      count(*), round(total(message ->> '$.usage.input')), round(total(message ->> '$.usage.output')),
      round(total(message ->> '$.usage.cached'))
    FROM messages WHERE iif(json_valid(message), message ->> '$.usage.input', NULL) IS NOT NULL GROUP BY 1, 2, 3;
  `,
  `
  -- By default the index only marks a row as deleted, and keeps its words.
  INSERT INTO said (said, rank) VALUES ('secure-delete', 1);
  `,
  `
  CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- What an approved import has still to do, in order: remove a conversation or, with a head, fill it.
  CREATE TABLE arriving (conversation TEXT NOT NULL, head TEXT) STRICT;
  `,
  (database: Database): void => {
    // A process is known by its id and its start. A row from before has no start, and is judged by the id alone.
    database.run("ALTER TABLE service ADD COLUMN start TEXT");
    database.run("ALTER TABLE approvals ADD COLUMN start TEXT");
    database.run("ALTER TABLE conversations ADD COLUMN runner_start TEXT");
    // A lapsed claim's id may be another program's by now.
    database.run("UPDATE conversations SET runner_pid = NULL WHERE runner_seen < ?", Date.now() - 60_000);
    database.run("ALTER TABLE conversations DROP COLUMN runner_seen");
    migrateRules(database);
    migrateSchedules(database);
  },
  `
  -- What the replies cost when they were made, and how many had no known price. Null until earlier rows are priced.
  ALTER TABLE usage ADD COLUMN dollars REAL NOT NULL DEFAULT 0;
  ALTER TABLE usage ADD COLUMN unpriced INTEGER;
  `,
  `
  -- What each event task has seen of its folder, mailbox or page.
  CREATE TABLE event_cursors (schedule TEXT PRIMARY KEY, cursor TEXT NOT NULL) STRICT;
  `,
  indexNamesAndAnswers,
];

/** The search index gains the names of attached files, and questions with their answers. */
function indexNamesAndAnswers(database: Database): void {
  const sql = `SELECT id FROM messages WHERE iif(json_valid(message), coalesce(message -> '$.attachments[0]',
    message -> '$.media[0].name', message -> '$.result.content.answer', nullif(instr(message, '"question":'), 0)), NULL) IS NOT NULL`;
  for (const { id } of database.all<{ id: number }>(sql)) {
    const row = database.get("SELECT message FROM messages WHERE id = ?", id) as { message: string };
    const text = searchedText(JSON.parse(row.message));
    if (text) database.run("INSERT OR REPLACE INTO said (rowid, text) VALUES (?, ?)", id, searchForm(text));
  }
}

function migrateRules(database: Database): void {
  for (const stored of database.all<Rule>("SELECT * FROM rules")) {
    const rules = migrateRule(stored);
    if (rules[0] === stored) continue;
    database.run("DELETE FROM rules WHERE id = ?", stored.id);
    for (const { created, action, scope, risk, conversation = null } of rules) {
      database.run("INSERT INTO rules VALUES (?, ?, ?, ?, ?, ?)", newId(4), created, action, scope, risk, conversation);
    }
  }
}

function migrateSchedules(database: Database): void {
  const rows = database.all<{ id: string; schedule: string }>("SELECT * FROM schedules WHERE json_valid(schedule)");
  for (const row of rows) {
    const schedule = JSON.parse(row.schedule);
    schedule.timing = migrateTiming(schedule.timing);
    const { enabled, since, lastRun } = schedule;
    // Pausing a task once left its run going. A run that was started by hand while paused has another `since`.
    if (!enabled && lastRun?.status === "running" && lastRun.started === since) {
      lastRun.status = "cancelled";
      database.run("DELETE FROM approvals WHERE conversation = ?", lastRun.conversation ?? "");
    }
    database.run("UPDATE schedules SET schedule = ? WHERE id = ?", JSON.stringify(schedule), row.id);
  }
}
