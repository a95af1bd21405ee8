import fs from "node:fs";
import type { ToolCall } from "@lyra/agent-core";
import { createMask, type Database } from "@lyra/approval-audit/internal";
import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { newId } from "../../kernel/store/ids.ts";
import { searchForm, searchWords } from "../../kernel/store/search-text.ts";
import { rowsOfDeletedMemories } from "./deleted-rows.ts";

export const MOST_MEMORIES = 500;
export const LONGEST_MEMORY = 2000;
const PROMPT_CHARACTERS = 4000;

export interface Memory {
  id: string;
  content: string;
  category: string;
  created: string;
  updated: string;
}

/** What Lyra remembers in every conversation. */
export interface Memories {
  /** Oldest first. With `query`, those that hold every word of it. */
  list(query?: string): Memory[];
  get(id: string): Memory;
  /** Gives the memory that says the same, if there is one, and then adds none. */
  save(memory: { content: string; category?: string }): Memory;
  update(id: string, change: { content?: string; category?: string }): Memory;
  /** Erases its text from the audit log too. */
  delete(id: string): void;
}

const oneLine = (text: string): string => text.trim().replace(/\s+/g, " ");

/** Equal for two memories that say the same. */
export const comparisonKey = ({ content }: { content: string }): string => oneLine(content).normalize().toLowerCase();

export const allMemories = (database: Database): Memory[] =>
  database.all<Memory>("SELECT * FROM memories ORDER BY created, rowid").map((row) => ({ ...row }));

export function putMemory(database: Database, { id, content, category, created, updated }: Memory): void {
  database.run(
    "INSERT INTO memories VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET (content, category, created, updated) = (?2, ?3, ?4, ?5)",
    ...[id, content, category, created, updated],
  );
}

/** The memory that already says this. Throws if there is neither one nor room for another. */
export function findDuplicateOrCheckLimit(all: Memory[], content: string): Memory | undefined {
  const twin = all.find((memory) => comparisonKey(memory) === comparisonKey({ content }));
  if (twin || all.length < MOST_MEMORIES) return twin;
  throw new LyraError("too_large", say`There are ${MOST_MEMORIES} memories, which is the limit. Delete one first.`);
}

export function openMemories({
  database,
  secretValues,
  audit,
  dataPath,
}: Pick<Core, "database" | "secretValues" | "audit" | "dataPath">): Memories {
  function get(id: string): Memory {
    const memory = database().get<Memory>("SELECT * FROM memories WHERE id = ?", id.trim().toLowerCase());
    if (memory) return { ...memory };
    throw new LyraError("not_found", say`There is no memory "${clip(id, 40)}". read_memories gives the ids.`);
  }

  function store(given: Memory): Memory {
    const content = createMask(secretValues())(given.content.trim());
    if (!content || content.length > LONGEST_MEMORY) {
      throw new LyraError(
        "bad_arguments",
        say`A memory takes 1 to ${LONGEST_MEMORY} characters. Write one short fact.`,
      );
    }
    const memory = { ...given, content, category: clip(oneLine(given.category).toLowerCase(), 40) || "other" };
    putMemory(database(), memory);
    return memory;
  }

  return {
    get,
    list(query = "") {
      const words = searchWords(query);
      return allMemories(database()).filter(({ content, category }) => {
        const text = searchForm(`${content} ${category}`);
        return words.every((word) => text.includes(word));
      });
    },
    save: ({ content, category = "" }) =>
      database().transaction(() => {
        const now = new Date().toISOString();
        const twin = findDuplicateOrCheckLimit(allMemories(database()), content);
        return twin ?? store({ id: newId(4), content, category, created: now, updated: now });
      }),
    update: (id, change) =>
      database().transaction(
        () => {
          const old = get(id);
          const { content = old.content, category = old.category } = change;
          return store({ ...old, content, category, updated: new Date().toISOString() });
        },
        { erasing: true },
      ),
    delete(typed) {
      const { id } = get(typed);
      // The memory goes last, so that after a kill it is there to be deleted again.
      audit.erase(rowsOfDeletedMemories(database(), id));
      // A model on the device keeps the start of its prompt, which has the memories.
      for (const file of fs.globSync("*", { cwd: dataPath("models", "prompt-cache") }))
        fs.rmSync(dataPath("models", "prompt-cache", file), { force: true });
      database().transaction(() => database().run("DELETE FROM memories WHERE id = ?", id), { erasing: true });
    },
  };
}

const HEADING = "What you remember of the user:";
const lineOf = ({ content }: { content: string }): string => `- ${oneLine(content)}`;

/** What `memoriesPrompt` has of the memories that these calls saved. */
export function savedLines(calls: ToolCall[]): string[] {
  const saved = calls.filter(({ tool }) => tool === "save_memory");
  return [HEADING, ...saved.map((call) => lineOf({ content: String(Object(call.arguments).content) }))];
}

/** The newest memories that fit, oldest first, so that a new one leaves the text before it as it was. */
export function memoriesPrompt({ database }: Pick<Core, "database">): string {
  const all = allMemories(database()).map(lineOf);
  if (all.length === 0) return "";
  let room = PROMPT_CHARACTERS;
  const older = all.findLastIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  const rest = older < 0 ? [] : [`(${older + 1} older ones are left out. Search them with read_memories.)`];
  return [HEADING, ...all.slice(older + 1), ...rest].join("\n");
}
