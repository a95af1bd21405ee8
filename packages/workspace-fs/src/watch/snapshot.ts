import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { attempt } from "../disk/failures.ts";
import type { Store } from "../undo/store.ts";
import { bytesOf, FILE, type Listings, ROW } from "./listing.ts";

const VERSION = 1;

/** A watched folder just before a command. It also spares the next command from reading the same files again. */
export interface Snapshot {
  id: string;
  /** When the walk began. */
  time: number;
  listings: Listings;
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

/** A line of JSON, and then the numbers as doubles, which would be slow to print and to parse. */
export function writeSnapshot(file: string, time: number, listings: Listings): string {
  const id = randomUUID();
  const folders = Array.from(listings, ([folder, { names, words, numbers }]) => [folder, names, words, numbers.length]);
  const head = Buffer.from(`${JSON.stringify({ version: VERSION, id, time, folders })}\n`);
  const rows = Array.from(listings.values(), ({ numbers }) => bytesOf(numbers));
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeAtomicSync(file, Buffer.concat([head, ...rows]), "cache");
  return id;
}

export function readSnapshot(file: string): Snapshot | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const start = bytes.indexOf("\n") + 1;
    const { version, id, time, folders } = JSON.parse(bytes.toString("utf8", 0, start));
    if (version !== VERSION) return;
    const all = new Float64Array(new Uint8Array(bytes.subarray(start)).buffer);
    const listings: Listings = new Map();
    let at = 0;
    for (const [folder, names, words, length] of folders) {
      listings.set(folder, { names, words, numbers: all.subarray(at, at + length) });
      at += length;
    }
    return at === all.length ? { id, time, listings } : undefined;
  } catch {
    return; // Missing or damaged: the files are read again.
  }
}

/** The copies that a snapshot counts on. */
export function hashesIn(file: string): string[] {
  return [...(readSnapshot(file)?.listings.values() ?? [])].flatMap(({ words, numbers }) =>
    words.split("\0").filter((word, index) => word !== "" && numbers[index * ROW] === FILE),
  );
}
