import { createMask, openDatabase } from "@lyra/approval-audit/internal";
import { say, spell, type Words } from "@lyra/tool-schemas";
import { same } from "../../kernel/backup/difference.ts";
import { jsonFile, textFile } from "../../kernel/backup/file-set.ts";
import { keyMask, maskedFile } from "../../kernel/backup/masked-files.ts";
import type { BackupSection, BackupSnapshot } from "../../kernel/backup/section.ts";
import { type NewEntry, withZip, writeZip } from "../../kernel/backup/zip.ts";
import type { Core } from "../../kernel/core.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { takeHeaders } from "../../kernel/models/header-secrets.ts";
import type { Settings } from "../../kernel/settings/schema.ts";
import { MIGRATIONS } from "../../kernel/store/migrations.ts";
import { takeSecrets } from "../mcp/index.ts";
import { conversationLines } from "./conversation-lines.ts";
import { FORMAT, maskLine, type SavedRule } from "./format.ts";
import { readableRows } from "./salvage.ts";
import { seal } from "./sealed-secrets.ts";

const CHUNK_CHARACTERS = 1 << 16;

const pretty = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const sectionsOf = (kernel: Kernel): Promise<BackupSection[]> =>
  Promise.all(kernel.features.flatMap((feature) => feature.backup?.(kernel) ?? []));

/** `config.json` is for people to edit too, so a key may have been typed into a server or an address there. */
function splitSecrets(core: Core): { settings: Settings; secrets: Record<string, string> } {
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
  return { settings, secrets };
}

const withoutLogins = (json: string): string => json.replace(/("\w+:\/\/[^\s/:"]*):[^\s/"]*@/g, "$1@");

interface WriteOptions {
  /** Adds the keys and passwords, sealed with it. */
  passphrase?: string;
  /** Nobody can read the backup who could not read the keys, so one in a setting or a skill stays there. */
  verbatim?: boolean;
  signal?: AbortSignal;
}

export interface Written {
  /** What a damaged store kept it from reading. */
  lost: Words[];
  /** The files in which a key was masked, so that they do not work as they are. */
  masked: string[];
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
  core: Kernel,
  file: string,
  { passphrase, verbatim, signal }: WriteOptions,
): Promise<Written> {
  const sections = await sectionsOf(core);
  const lost = new Map<string, Words>();
  const lose = (what: Words): unknown => lost.set(spell(what), what);
  const masked = new Set<string>();
  const maskKeys = keyMask(verbatim ? [] : core.secretValues());
  const database = openDatabase(core.dataPath("lyra.db"), MIGRATIONS);
  const snapshot: BackupSnapshot = {
    rows: <Row>(table: string) => [...readableRows<Row>(database, table, "*", () => lose(say`some of the ${table}`))],
    // A key that was stored after it was pasted into a chat is still in that chat.
    mask: createMask(core.secretValues()),
  };
  try {
    // Settings change under the write lock too, so holding it for a moment makes them agree with the snapshot.
    const { settings: stored, secrets } = core.database().transaction(() => {
      database.run("BEGIN");
      database.get("SELECT 1 FROM sqlite_schema");
      return splitSecrets(core);
    });
    const settings = withoutLogins(pretty(maskKeys(stored)));
    if (!same(maskKeys(stored), stored)) masked.add("settings.json");
    const rules = snapshot
      .rows<SavedRule & { conversation: string | null }>("rules")
      .filter((rule) => !rule.conversation && maskKeys(rule.scope) === rule.scope);
    const entries: NewEntry[] = [
      textFile("settings.json", settings),
      ...(passphrase === undefined ? [] : [jsonFile("secrets.json", seal(secrets, settings, passphrase))]),
      jsonFile(
        "rules.json",
        rules.map(({ action, scope, risk }) => ({ action, scope, risk })),
      ),
      ...sections
        .flatMap((section) => section.save(snapshot))
        .map((saved) => (verbatim ? saved : maskedFile(saved, maskKeys, (name) => masked.add(name)))),
      {
        name: "conversations.jsonl",
        read: () => jsonLines(conversationLines(database, snapshot, lose).map((line) => maskLine(snapshot.mask, line))),
      },
      // Last, since only then is it known what was lost.
      {
        name: "manifest.json",
        read: () => [pretty({ ...FORMAT, created: new Date(), ...(lost.size > 0 && { lost: [...lost.keys()] }) })],
      },
    ];
    await writeZip(file, entries, signal);
  } finally {
    database.close();
  }
  // A backup that an import would refuse must fail now, and not on the day that it is needed.
  await withZip(file, "the backup", async () => {});
  return { lost: [...lost.values()], masked: [...masked] };
}
