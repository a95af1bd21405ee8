import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MIB, type State } from "../disk/read.ts";
import { copyFile, type Ownership } from "../disk/write.ts";

const VERSION = 1;
const MAX_RECORDS = 5000;
const KIB = 1024;

/** What a change did to one path. */
export interface Step {
  path: string;
  shown: string;
  before: State;
  after: State;
  /** That of the file or folder that was there before. */
  ownership?: Ownership;
  /** Where it was moved from. */
  from?: { path: string; shown: string };
  /** A folder made only on the way to something else. Undo leaves it if it has come to hold more. */
  incidental?: boolean;
}

export interface UndoEntry {
  call: string;
  turn?: string;
  conversation?: string;
  /** ISO 8601. */
  time: string;
  summary: string;
}

export interface Change extends Omit<UndoEntry, "time"> {
  steps: Step[];
}

export interface StoredChange extends Change, UndoEntry {
  id: string;
  /** Its process never confirmed it, so it may not have happened. */
  pending: boolean;
  /** Where the replaced or deleted file is, if a copy was kept. */
  copy: string;
}

export interface Store {
  canKeep(size: number): boolean;
  record(change: Change, keep: string | undefined, apply: () => void | Promise<void>): Promise<void>;
  newestFirst(): Generator<StoredChange>;
  remove(id: string): void;
}

/**
 * One small file to a change, so that processes need no lock. `ID.copy` and `ID.pending` are written before the change,
 * and the latter becomes `ID.json` after it. Ids sort by time.
 */
export function createStore(folder: string, maxBytes: number): Store {
  const fileOf = (id: string, kind: string): string => path.join(folder, `${id}.${kind}`);
  // Its length is the space in use, in KiB: a counter to which any process can add in one atomic call.
  const usageFile = path.join(folder, "usage");
  const capacity = maxBytes / KIB;
  const costOf = (bytes: number): number => Math.ceil(Math.max(bytes / KIB, capacity / MAX_RECORDS));
  const names = (): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : []).sort().reverse();

  function remove(id: string): void {
    for (const kind of ["json", "pending", "copy"]) fs.rmSync(fileOf(id, kind), { force: true });
  }

  function reserve(bytes: number): number {
    if (!fs.existsSync(folder)) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.appendFileSync(usageFile, Buffer.alloc(costOf(bytes)), { mode: 0o600 });
    return fs.statSync(usageFile).size;
  }

  /** Frees a quarter more than it must, so that the folder is read only once in many changes. */
  function dropOldest(): void {
    const sizes = new Map<string, number>();
    for (const name of names()) {
      const id = /^(\d.+)\.(json|pending|copy)$/.exec(name)?.[1];
      const size = fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
      if (id) sizes.set(id, (sizes.get(id) ?? 0) + size);
    }
    let [seen, kept] = [0, 0];
    for (const [id, size] of sizes) {
      seen += costOf(size);
      if (kept === 0 || seen <= capacity * 0.75) kept = seen;
      else remove(id);
    }
    fs.truncateSync(usageFile, kept);
  }

  function read(id: string, kind: string): StoredChange | undefined {
    let stored: Change & UndoEntry & { version: number };
    try {
      stored = JSON.parse(fs.readFileSync(fileOf(id, kind), "utf8"));
    } catch {
      return; // Cut off by a kill, or removed by another process.
    }
    if (stored?.version > VERSION)
      throw new LyraError("failed", `The undo history in ${folder} was written by a newer Lyra. Update to use it.`);
    if (Array.isArray(stored?.steps)) return { ...stored, id, pending: kind === "pending", copy: fileOf(id, "copy") };
  }

  return {
    remove,
    canKeep(size) {
      if (size > maxBytes / 2) return false;
      // On a full disk, a large file must still be deletable.
      const disk = size > MIB ? attempt(() => fs.statfsSync(folder)) : undefined;
      return !disk || disk.bavail * disk.bsize > size;
    },
    async record(change, keep, apply) {
      const now = new Date();
      const json = JSON.stringify({ version: VERSION, time: now.toISOString(), ...change });
      const usage = reserve(Buffer.byteLength(json) + (keep ? fs.lstatSync(keep).size : 0));
      const id = `${now.getTime()}-${String(usage).padStart(10, "0")}-${randomUUID().slice(0, 8)}`;
      try {
        if (keep) await copyFile(keep, fileOf(id, "copy"));
        fs.writeFileSync(fileOf(id, "pending"), json, { flag: "wx", mode: 0o600 });
        await apply();
      } catch (error) {
        remove(id);
        throw error;
      }
      // The change is made, so nothing from here on may report it as failed.
      attempt(() => fs.renameSync(fileOf(id, "pending"), fileOf(id, "json")));
      if (usage > capacity) attempt(dropOldest);
    },
    *newestFirst() {
      for (const name of names()) {
        const [, id, kind] = /^(\d.+)\.(json|pending)$/.exec(name) ?? [];
        const change = id && kind && read(id, kind);
        if (change) yield change;
      }
    },
  };
}
