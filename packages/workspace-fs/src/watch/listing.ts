import type { Stats } from "node:fs";

export const [FILE, FOLDER, LINK, UNWATCHED] = [0, 1, 2, 3];
const KINDS = ["file", "folder", "link", "unwatched"] as const;
/** The places in a row of `numbers`, which starts with the kind. The fifth is not used. */
export const [SIZE, CHANGED, ROW] = [1, 2, 9];

/**
 * One folder's entries, in columns: an object for each of 20,000 files would cost more than looking at them does.
 * Nearly all are unchanged, and only the others become an `Entry`.
 */
export interface Listing {
  /** Joined by slashes. */
  names: string;
  numbers: Float64Array;
  /** For each name, where a link leads or the hash of a file's copy, joined by NULs. */
  words: string;
}

/** By the folder's real path, parents first. The first holds only the root itself. */
export type Listings = Map<string, Listing>;

/** What is known of one path. */
export interface ListedEntry extends Pick<Stats, "mode" | "uid" | "gid" | "ino" | "size" | "mtimeMs" | "ctimeMs"> {
  kind: (typeof KINDS)[number];
  /** A file's content, where a copy of it is kept. */
  hash?: string;
  /** The name of its copy, where it is too large for a hash. */
  copy?: string;
  /** Where a link leads. */
  target?: string;
}

/** By real path, parents first. */
export type Entries = Map<string, ListedEntry>;

export const namesOf = ({ names }: Listing): string[] => (names === "" ? [] : names.split("/"));

export function setRow(numbers: Float64Array, index: number, kind: number, stats: Stats): void {
  const at = index * ROW;
  numbers[at] = kind;
  numbers[at + SIZE] = stats.size;
  numbers[at + CHANGED] = stats.ctimeMs;
  numbers[at + 3] = stats.mtimeMs;
  numbers[at + 5] = stats.ino;
  numbers[at + 6] = stats.mode;
  numbers[at + 7] = stats.uid;
  numbers[at + 8] = stats.gid;
}

function entryAt(numbers: Float64Array, index: number, word: string | undefined): ListedEntry {
  const row = numbers.subarray(index * ROW, (index + 1) * ROW);
  const [code = FILE, size = 0, ctimeMs = 0, mtimeMs = 0, , ino = 0, mode = 0, uid = 0, gid = 0] = row;
  const text = word ? { [code === LINK ? "target" : "hash"]: word } : {};
  return { kind: KINDS[code] ?? "file", size, ctimeMs, mtimeMs, ino, mode, uid, gid, ...text };
}

/** A file changed in the very tick of a look could change again and keep its times. Some disks tick every 2 s. */
export const isRecent = (changed: number, time: number): boolean =>
  changed > time - 2000 && (changed > time - 20 || changed % 1000 === 0);

export const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** Whether nothing in a folder can have changed since `old` was taken at `time`. */
export function isUnchanged(old: Listing, now: Listing, time: number): boolean {
  if (old.names !== now.names || !bytesOf(old.numbers).equals(bytesOf(now.numbers))) return false;
  const { numbers } = old;
  for (let at = CHANGED; at < numbers.length; at += ROW) if (isRecent(numbers[at] ?? 0, time)) return false;
  return true;
}

/** For each entry of `now`, its index in `old` if it is a file that cannot have changed since, or else -1. */
export function unchangedFiles(old: Listing | undefined, now: Listing, time: number): number[] {
  const places = old && old.names !== now.names ? new Map(namesOf(old).map((name, at) => [name, at])) : undefined;
  return namesOf(now).map((name, index) => {
    const place = places ? (places.get(name) ?? -1) : index;
    if (!old || place === -1 || now.numbers[index * ROW] !== FILE) return -1;
    for (let at = 0; at < ROW; at++) if (old.numbers[place * ROW + at] !== now.numbers[index * ROW + at]) return -1;
    return isRecent(old.numbers[place * ROW + CHANGED] ?? 0, time) ? -1 : place;
  });
}

/** Adds a listing's entries that `wanted` picks. */
function addEntries(
  entries: Entries,
  folder: string,
  listing: Listing,
  wanted: (kind: number, index: number) => boolean,
): void {
  const { numbers } = listing;
  let [names, words]: (string[] | undefined)[] = [];
  for (let index = 0; index * ROW < numbers.length; index++) {
    if (!wanted(numbers[index * ROW] ?? FILE, index)) continue;
    names ??= namesOf(listing);
    words ??= listing.words.split("\0");
    entries.set(`${folder}/${names[index]}`, entryAt(numbers, index, words[index]));
  }
}

const isFolder = (kind: number): boolean => kind === FOLDER || kind === UNWATCHED;

export function foldersIn(listings: Listings): Entries {
  const entries: Entries = new Map();
  for (const [folder, listing] of listings) addEntries(entries, folder, listing, isFolder);
  return entries;
}

/** Both sides of all that may differ between two looks, and every folder. */
export function differences(before: Listings, after: Listings, time: number): { before: Entries; after: Entries } {
  const sides = { before: new Map() as Entries, after: new Map() as Entries };
  const settled = new Map<string, Set<number> | "all">();
  for (const [folder, now] of after) {
    const old = before.get(folder);
    const places = old && isUnchanged(old, now, time) ? undefined : unchangedFiles(old, now, time);
    settled.set(folder, places ? new Set(places) : "all");
    addEntries(sides.after, folder, now, places ? (_, index) => places[index] === -1 : isFolder);
  }
  for (const [folder, old] of before) {
    const same = settled.get(folder);
    addEntries(sides.before, folder, old, same === "all" ? isFolder : (_, index) => !same?.has(index));
  }
  return sides;
}
