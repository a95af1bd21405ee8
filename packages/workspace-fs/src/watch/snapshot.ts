import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../disk/failures.ts";
import type { Store } from "../undo/store.ts";

const VERSION = 1;
const FIELDS = ["mode", "uid", "gid", "ino", "size", "mtimeMs", "ctimeMs"] as const;

/** What is known of one path. */
export interface Entry extends Record<(typeof FIELDS)[number], number> {
  kind: "file" | "folder" | "link" | "unwatched";
  /** A file's content, where a copy of it is kept. */
  hash?: string;
  /** Where a link leads. */
  target?: string;
  birthtimeMs?: number;
}

/** By real path, parents first. */
export type Entries = Map<string, Entry>;

/** A watched folder just before a command. It also spares the next command from reading the same files again. */
export interface Snapshot {
  id: string;
  /** When the walk began. */
  time: number;
  entries: Entries;
}

const folderOf = (store: Store): string => path.join(store.folder, "watched");

export const snapshotFile = (store: Store, root: string): string =>
  path.join(folderOf(store), hash("sha256", root).slice(0, 16));

/** The last used first. */
export function snapshotFiles(store: Store): string[] {
  const files = (attempt(() => fs.readdirSync(folderOf(store))) ?? []).map((name) => path.join(folderOf(store), name));
  const used = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return files.sort((a, b) => used(b) - used(a));
}

/** A line of JSON, then the names and hashes, then the numbers as doubles, which are slow to print and to parse. */
export function writeSnapshot(file: string, time: number, entries: Entries): string {
  const id = randomUUID();
  const numbers = new Float64Array(entries.size * FIELDS.length);
  let [words, at] = ["", 0];
  for (const [name, entry] of entries) {
    words += `${name}\0${entry.kind}\0${entry.hash ?? entry.target ?? ""}\0`;
    numbers[at++] = entry.mode;
    numbers[at++] = entry.uid;
    numbers[at++] = entry.gid;
    numbers[at++] = entry.ino;
    numbers[at++] = entry.size;
    numbers[at++] = entry.mtimeMs;
    numbers[at++] = entry.ctimeMs;
  }
  const head = `${JSON.stringify({ version: VERSION, id, time, count: entries.size })}\n`;
  const temporary = `${file}.${id}`;
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(temporary, head + words, { mode: 0o600 });
    fs.appendFileSync(temporary, new Uint8Array(numbers.buffer));
    // Renaming over a file makes ext4 write the new one out first.
    fs.rmSync(file, { force: true });
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
  return id;
}

export function readSnapshot(file: string): Snapshot | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const start = bytes.indexOf("\n") + 1;
    const { version, id, time, count } = JSON.parse(bytes.toString("utf8", 0, start));
    const end = bytes.length - count * FIELDS.length * 8;
    const words = bytes.toString("utf8", start, end).split("\0");
    if (version !== VERSION || words.length !== count * 3 + 1) return;
    const numbers = new Float64Array(new Uint8Array(bytes.subarray(end)).buffer);
    const entries: Entries = new Map();
    for (let [word, at] = [0, 0]; word < count * 3; word += 3) {
      const kind = words[word + 1];
      const entry = {
        kind,
        mode: numbers[at++],
        uid: numbers[at++],
        gid: numbers[at++],
        ino: numbers[at++],
        size: numbers[at++],
        mtimeMs: numbers[at++],
        ctimeMs: numbers[at++],
        hash: (kind === "file" && words[word + 2]) || undefined,
        target: kind === "link" ? words[word + 2] : undefined,
      };
      entries.set(words[word] ?? "", entry as Entry);
    }
    return { id, time, entries };
  } catch {
    return; // Missing or damaged: the files are read again.
  }
}
