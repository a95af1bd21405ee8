import fs from "node:fs";
import path from "node:path";
import { type AuditLog, openAuditLog } from "@lyra/approval-audit";
import { type Database, openDatabase } from "@lyra/approval-audit/internal";
import { LyraError } from "@lyra/tool-schemas";
import { AGENT_MARKER, agentEnvironment } from "./environment.ts";
import { lazy } from "./lazy.ts";
import { maskedHeader } from "./models/header-secrets.ts";
import { KEY_VARIABLES } from "./models/presets.ts";
import { type Environment, findPlaces, fixedPlaces, type Places } from "./places.ts";
import type { Settings } from "./settings/schema.ts";
import { openSecrets, type Secrets } from "./settings/secrets.ts";
import { openSettings, type SettingsFile } from "./settings/settings.ts";
import { type DeletedRows, rowsDeletedEarlier } from "./store/deleted-rows.ts";
import { JOURNAL_FOLDER, recoverFiles } from "./store/file-journal.ts";
import { MIGRATIONS } from "./store/migrations.ts";

// Local servers take placeholder keys such as "ollama", which are words and not secrets.
const SHORTEST_KEY = 12;

export interface ServiceModule {
  moduleUrl: string;
  serve(): Promise<void>;
}

export interface CoreOptions {
  env?: Environment;
  workspace?: string;
  /** The module that the background service runs. It is passed in, since that module needs the features. */
  serviceModule?(): Promise<ServiceModule>;
}

/** The data folder, opened: what every part of the runtime stands on. Nothing is read or made until it is used. */
export interface Core {
  env: Environment;
  /** A path in the data folder. */
  dataPath(...parts: string[]): string;
  places(): Places;
  settings: SettingsFile;
  secrets: Secrets;
  database(): Database;
  audit: AuditLog;
  /** Every value that must stay out of results and logs. */
  secretValues(): string[];
  /** The environment for a program that the agent starts. */
  agentEnv(): Record<string, string>;
  /** This process was started by one of the agent's own commands. */
  insideAgent: boolean;
  /** Throws unless the owner started this process. `what` completes "cannot …". */
  requireOwner(what: string): void;
  serviceModule: CoreOptions["serviceModule"];
  /** Has `close` end something that was opened, such as a connection. */
  onClose(end: () => unknown): void;
  close(): Promise<void>;
}

/** What a feature knows about the rows and secrets that it stores. */
export interface CoreHooks {
  /** For an audit log from before it could erase: the rows about what this feature had deleted by then. */
  deletedRows?: DeletedRows;
  /** What to mask of a stored secret, if it is this feature's. By default, the whole value. */
  maskedSecret?(name: string, value: string): string[] | undefined;
}

export function openCore(
  { env = process.env, workspace, serviceModule }: CoreOptions,
  features: readonly CoreHooks[] = [],
): Core {
  const { data } = fixedPlaces(env);
  const dataPath = (...parts: string[]): string => path.join(data, ...parts);
  const insideAgent = !!env[AGENT_MARKER];
  const audit = openAuditLog(dataPath("audit.db"), {
    deletedEarlier: () =>
      rowsDeletedEarlier(
        database(),
        features.flatMap(({ deletedRows }) => deletedRows ?? []),
      ),
  });
  const endings: (() => unknown)[] = [];
  let opened: Database | undefined;

  function database(): Database {
    if (opened) return opened;
    const store = openDatabase(dataPath("lyra.db"), MIGRATIONS);
    // The folder may have been made by hand, with the usual open mode.
    if (fs.statSync(data).mode & 0o077) fs.chmodSync(data, 0o700);
    try {
      recoverFiles(store, dataPath(JOURNAL_FOLDER));
    } catch (error) {
      store.close();
      throw error;
    }
    opened = store;
    return opened;
  }

  function requireOwner(what: string): void {
    if (!insideAgent) return;
    throw new LyraError(
      "blocked",
      `A lyra started by the agent's own command cannot ${what}. Run it yourself in a terminal.`,
    );
  }

  // The database's write lock serves the JSON files too: unlike a lock file, it cannot outlive a killed process.
  function exclusive(work: () => void): void {
    requireOwner("change settings");
    // Inside a larger change, the files in the journal are its own.
    if (!database().inTransaction()) recoverFiles(database(), dataPath(JOURNAL_FOLDER));
    database().transaction(work);
  }

  const file = openSettings(dataPath("config.json"), exclusive);
  const secrets = openSecrets(dataPath("secrets.json"), exclusive);
  // Settings are often read before the store is opened, and must not be those of an import that was killed.
  const recoverOnce = lazy(() => fs.existsSync(dataPath(JOURNAL_FOLDER)) && !!database());
  function read(): Settings {
    recoverOnce();
    return file.read();
  }
  const settings = { ...file, read };

  function secretValues(): string[] {
    const fromEnv = [...KEY_VARIABLES, "LYRA_MCP_TOKEN"]
      .map((name) => env[name]?.trim() ?? "")
      .filter((key) => key.length >= SHORTEST_KEY);
    const stored = Object.entries(secrets.all()).filter(
      ([name, key]) => !name.startsWith("model:") || key.length >= SHORTEST_KEY,
    );
    return [
      ...fromEnv,
      ...stored.flatMap(([name, value]) => {
        if (name.startsWith("model-header:")) return maskedHeader(name, value);
        return features.map(({ maskedSecret }) => maskedSecret?.(name, value)).find(Boolean) ?? value;
      }),
    ];
  }

  return {
    env,
    dataPath,
    places: lazy(() => findPlaces(env, settings.read(), workspace)),
    settings,
    secrets,
    database,
    audit,
    secretValues,
    agentEnv: () => agentEnvironment(env, secretValues(), settings.read().keepVariables),
    insideAgent,
    requireOwner,
    serviceModule,
    onClose: (end) => void endings.push(end),
    async close() {
      await Promise.allSettled(endings.splice(0).map(async (end) => end()));
      audit.close();
      opened?.close();
      opened = undefined;
    },
  };
}
