import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { SECRET_NAME } from "@lyra/platform";
import { findProgram } from "@lyra/platform/termux";
import type { ChangeWatcher } from "@lyra/tool-schemas";

/** Where commands run, and with what. */
export interface CommandOptions {
  /** Where `run_command` starts. */
  workspace: string;
  /** A private folder for jobs and device sessions. A script that names it is blocked, job output aside. */
  dataFolder: string;
  /** Shared storage, through which Shizuku hands back output. By default Android's, or else the home folder. */
  storage?: string;
  /** The commands' environment, asked for at each use if it is a function. By default that of this process, without its keys. */
  env?: NodeJS.ProcessEnv | (() => NodeJS.ProcessEnv);
  /** Variables to set on every channel, those that start with an environment of their own included. */
  marker?: Record<string, string>;
  /** Finds out what each script changes, unless it only reads, for its result and for undo. */
  watcher?: ChangeWatcher;
}

/** The options with their defaults, and the programs that this machine has. */
export interface CommandHost {
  workspace: string;
  dataFolder: string;
  jobsFolder: string;
  storage: string;
  marker: Record<string, string>;
  watcher?: ChangeWatcher;
  env(): NodeJS.ProcessEnv;
  home(): string;
  /** Looks on the `PATH`, then in `folders`, which start from the home folder. */
  find(program: string, ...folders: string[]): string | undefined;
}

// Short enough that a program installed during a conversation is noticed.
const CACHE_MS = 5000;

const withoutKeys = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !SECRET_NAME.test(name)));

export function createHost(options: CommandOptions): CommandHost {
  const env = (): NodeJS.ProcessEnv =>
    (typeof options.env === "function" ? options.env() : options.env) ?? withoutKeys(process.env);
  const found = new Map<string, { file?: string; at: number }>();
  const dataFolder = path.resolve(options.dataFolder);
  return {
    workspace: path.resolve(options.workspace),
    dataFolder,
    jobsFolder: path.join(dataFolder, "jobs"),
    storage: options.storage ?? (process.platform === "android" ? "/storage/emulated/0" : os.homedir()),
    marker: options.marker ?? {},
    watcher: options.watcher,
    env,
    home: () => env().HOME ?? os.homedir(),
    find(program, ...folders) {
      const known = found.get(program);
      if (known && Date.now() - known.at < CACHE_MS) return known.file;
      const file = findProgram(env(), program, ...folders);
      found.set(program, { file, at: Date.now() });
      return file;
    },
  };
}

/** Nothing for a path that is missing or, as is common on Android, may not be looked at. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

export function textOf(file: string): string | undefined {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}
