import { createMask, type Database, openDatabase } from "@lyra/approval-audit/internal";
import { clip } from "@lyra/tool-schemas/internal";
import type { Core } from "../../kernel/core.ts";
import { takeHeaders } from "../../kernel/models/header-secrets.ts";
import { folderFiles } from "../../kernel/packing/file-set.ts";
import { type NewEntry, withZip, writeZip } from "../../kernel/packing/zip.ts";
import { takeSecrets } from "../../kernel/settings/mcp-secrets.ts";
import type { Lineage } from "../../kernel/store/branches.ts";
import { MIGRATIONS } from "../../kernel/store/migrations.ts";
import { allMemories, LONGEST_MEMORY } from "../memory/memories.ts";
import { openSchedules } from "../schedules/store.ts";
import { listSkills } from "../skills/installed.ts";
import { type ConversationHead, FORMAT, type Line, maskLine, type SavedRule, type Task } from "./format.ts";
import { seal } from "./sealed-secrets.ts";

const CHUNK_CHARACTERS = 1 << 16;

const pretty = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const entry = (name: string, text: string): NewEntry => ({ name, read: () => [text] });

export const storedTasks = (core: Core): Task[] =>
  openSchedules(core)
    .list()
    .map(({ since: _since, lastRun: _lastRun, runNow: _runNow, ...task }) => task);

export const lastingRules = (database: Database): SavedRule[] =>
  database.all("SELECT action, scope, risk FROM rules WHERE conversation IS NULL ORDER BY rowid");

/** `config.json` is for people to edit too, so a key may have been typed into a server or an address there. */
function splitSecrets(core: Core): { settings: string; secrets: Record<string, string> } {
  const settings = structuredClone(core.settings.read());
  const secrets = { ...core.secrets.all() };
  for (const [name, server] of Object.entries(settings.mcpServers)) {
    const taken = takeSecrets(name, server);
    settings.mcpServers[name] = taken.open;
    Object.assign(secrets, taken.secrets);
  }
  for (const [name, profile] of Object.entries(settings.models)) {
    const taken = takeHeaders(name, profile);
    settings.models[name] = taken.open;
    Object.assign(secrets, taken.secrets);
  }
  return { settings: pretty(settings).replace(/("\w+:\/\/[^\s/:"]*):[^\s/"]*@/g, "$1@"), secrets };
}

function* conversationLines(database: Database): Generator<Line> {
  const heads =
    "SELECT id, title, source, workspace, created, state, parent, branched_at FROM conversations WHERE length > 0 ORDER BY rowid";
  const messages = "SELECT time, message FROM messages WHERE conversation = ? ORDER BY position";
  const ended = "SELECT json_set(ending, '$.position', position) AS ending FROM endings WHERE conversation = ?";
  type Row = ConversationHead & Lineage & { state: string };
  for (const { state, parent, branched_at, ...head } of database.each<Row>(heads)) {
    const branch = parent ? { parent, position: branched_at ?? 0 } : undefined;
    const endings = database.all<{ ending: string }>(ended, head.id).map(({ ending }) => JSON.parse(ending));
    yield { conversation: { ...head, todo: JSON.parse(state).todo, branch, ...(endings.length > 0 && { endings }) } };
    for (const { time, message } of database.each<{ time: number; message: string }>(messages, head.id))
      yield { time, message: JSON.parse(message) };
  }
}

/** Lines go to the compressor in chunks, since each write is a trip to another thread. */
function* jsonLines<Value>(values: Iterable<Value>): Generator<string> {
  let chunk = "";
  for (const value of values) {
    chunk += `${JSON.stringify(value)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** Writes a backup of one moment, in flat memory, while other processes go on writing. */
export async function writeBackup(
  core: Core,
  file: string,
  { passphrase, signal }: { passphrase?: string; signal?: AbortSignal },
): Promise<void> {
  // A key that was stored after it was pasted into a chat is still in that chat.
  const mask = createMask(core.secretValues());
  const snapshot = openDatabase(core.dataPath("lyra.db"), MIGRATIONS);
  try {
    // Settings change under the write lock too, so holding it for a moment makes them agree with the snapshot.
    const { settings, secrets, memories, tasks } = core.database().transaction(() => {
      snapshot.run("BEGIN");
      return { memories: allMemories(snapshot), tasks: storedTasks(core), ...splitSecrets(core) };
    });
    const skills = listSkills(core.dataPath("skills")).flatMap(({ id, folder }) =>
      Array.from(folderFiles(folder), (skillFile) => ({ ...skillFile, name: `skills/${id}/${skillFile.name}` })),
    );
    const entries = [
      entry("manifest.json", pretty({ ...FORMAT, created: new Date() })),
      entry("settings.json", settings),
      ...(passphrase === undefined ? [] : [entry("secrets.json", pretty(seal(secrets, settings, passphrase)))]),
      entry("rules.json", pretty(lastingRules(snapshot))),
      entry(
        "memories.json",
        pretty(memories.map((memory) => ({ ...memory, content: clip(mask(memory.content), LONGEST_MEMORY) }))),
      ),
      entry(
        "schedules.json",
        pretty(tasks.map((task) => ({ ...task, title: mask(task.title), prompt: mask(task.prompt) }))),
      ),
      {
        name: "conversations.jsonl",
        read: () => jsonLines(conversationLines(snapshot).map((line) => maskLine(mask, line))),
      },
      ...skills,
    ];
    await writeZip(file, entries, signal);
  } finally {
    snapshot.close();
  }
  // A backup that an import would refuse must fail now, and not on the day that it is needed.
  await withZip(file, "the backup", async () => {});
}
