import fs from "node:fs";
import path from "node:path";
import { tryLock } from "@lyra/platform/lock";
import { isOrphaned, ownedName } from "@lyra/platform/process";
import { LyraError } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import type { WatchedCommand } from "../watch/settle.ts";

const BEAT_MS = 1000;
const LOCK_MS = 15_000;

/** What a kill would leave half done. */
export interface Work {
  /** A folder of temporary files. */
  staging?: string;
  command?: WatchedCommand;
  /** The ids of the records whose changes are being made or taken back. */
  records?: string[];
}

interface Noted extends Work {
  /** When its process was last known to run. */
  alive: number;
  end(): void;
}

export interface Running {
  /** Gives the function that says that the work is over. */
  begin(work: Work): () => void;
  all(): Noted[];
  abandoned(): Noted[];
  /** The work of processes that still run, this one too. */
  live(): Noted[];
}

export function createRunning(history: string): Running {
  const folder = path.join(history, "running");

  function read(name: string): Noted[] {
    const file = path.join(folder, name);
    const noted = { alive: 0, end: () => fs.rmSync(file, { force: true }) };
    try {
      noted.alive = fs.statSync(file).mtimeMs;
      const { version, ...work } = JSON.parse(fs.readFileSync(file, "utf8"));
      return version === 1 ? [{ ...work, ...noted }] : [];
    } catch {
      return [noted];
    }
  }
  const names = (): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);

  return {
    all: () => names().flatMap(read),
    abandoned: () => names().filter(isOrphaned).flatMap(read),
    live: () => names().flatMap((name) => (isOrphaned(name) ? [] : read(name))),
    begin(work) {
      const file = path.join(folder, `${ownedName()}.json`);
      attempt(() => fs.mkdirSync(folder, { recursive: true, mode: 0o700 }));
      attempt(() => fs.writeFileSync(file, JSON.stringify({ version: 1, ...work }), { mode: 0o600 }));
      const beat = setInterval(() => attempt(() => fs.utimesSync(file, new Date(), new Date())), BEAT_MS).unref();
      return () => {
        clearInterval(beat);
        attempt(() => fs.unlinkSync(file));
      };
    },
  };
}

export class LockBusy extends LyraError {}

/** Keeps other processes out while `work` checks a file and replaces it, which it does before its first `await`. */
export function exclusively<T>(history: string, work: () => T): T {
  const release = tryLock(path.join(history, "write.lock"), LOCK_MS);
  if (!release) throw new LockBusy("conflict", "Another Lyra is in the middle of changing a file. Try again.");
  try {
    return work();
  } finally {
    release();
  }
}
