import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { codeOf } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB, readBytes } from "../disk/read.ts";
import { inBlocks } from "../undo/copies.ts";
import type { Store } from "../undo/store.ts";
import { FILE, isUnchanged, type Listing, namesOf, ROW, SIZE, unchangedFiles } from "./listing.ts";
import { readSnapshot, writeSnapshot } from "./snapshot.ts";
import type { Survey } from "./survey.ts";

const MAX_KEPT_BYTES = 256 * MIB;

/** The sizes of the files of which no copy will be kept, largest first. */
export type Unkept = Map<string, number>;

/** The yes was to a card that promised an undo. The next card says what holds now. */
export const brokenPromise = (why: string): LyraError =>
  new LyraError("conflict", `Not run: undo can no longer cover what the user was told, as ${why}. Ask again.`);

/** The smallest files are kept first, so that as many as can be are protected. */
export function unkeptOf(store: Store, surveys: Survey[], turn?: string): Unkept {
  let room = Math.min(MAX_KEPT_BYTES, store.room(turn) / 2);
  const listings = surveys.flatMap((survey) => [...survey.listings]);
  let total = 0;
  for (const [, { numbers }] of listings) {
    for (let at = 0; at < numbers.length; at += ROW) {
      const size = numbers[at] === FILE ? (numbers[at + SIZE] ?? 0) : 0;
      total += size > MAX_TEXT_BYTES ? Number.POSITIVE_INFINITY : inBlocks(size);
    }
  }
  if (total <= room) return new Map();
  const files = listings.flatMap(([folder, listing]) =>
    namesOf(listing).flatMap((name, index) => {
      const size = listing.numbers[index * ROW + SIZE] ?? 0;
      return listing.numbers[index * ROW] === FILE ? { folder, name, size } : [];
    }),
  );
  const unkept = files
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      room -= inBlocks(size);
      return size > 0 && (room < 0 || size > MAX_TEXT_BYTES);
    });
  return new Map(unkept.reverse().map(({ folder, name, size }) => [`${folder}/${name}`, size]));
}

/** Copies the files that have changed since the snapshot in `file`, notes their hashes, and gives the new one's id. */
export async function keepCopies(
  { copies }: Store,
  file: string,
  { time, listings }: Survey,
  unkept: Unkept,
  signal: AbortSignal,
): Promise<string | undefined> {
  const last = readSnapshot(file);
  let [added, read, same] = [0, 0, last?.listings.size === listings.size];

  function keepFile(real: string): ReturnType<typeof copies.keepBytes> {
    try {
      return copies.keepBytes(readBytes(real, MAX_TEXT_BYTES));
    } catch (error) {
      throw codeOf(error) === "ENOSPC" ? brokenPromise("the disk has filled up") : error;
    }
  }

  async function keepFolder(folder: string, listing: Listing, old: Listing | undefined): Promise<void> {
    const [names, words, known] = [namesOf(listing), listing.words.split("\0"), old?.words.split("\0")];
    for (const [index, place] of unchangedFiles(old, listing, last?.time ?? 0).entries()) {
      if (listing.numbers[index * ROW] !== FILE) continue;
      const real = `${folder}/${names[index]}`;
      words[index] = known?.[place] ?? "";
      if (words[index] || unkept.has(real)) continue;
      const kept = attempt(() => keepFile(real));
      words[index] = kept?.state.slice("file:".length) ?? "";
      added += kept?.added ?? 0;
      read += (listing.numbers[index * ROW + SIZE] ?? 0) + 8192;
      if (read < 8 * MIB) continue;
      read = 0;
      await setImmediate(undefined, { signal });
    }
    listing.words = words.join("\0");
  }

  try {
    for (const [folder, listing] of listings) {
      const old = last?.listings.get(folder);
      const unchanged = !!last && !!old && isUnchanged(old, listing, last.time);
      // An empty word may be a file that there was no room for last time.
      if (unchanged && !`\0${old.words}\0`.includes("\0\0")) listing.words = old.words;
      else await keepFolder(folder, listing, old);
      same &&= unchanged && listing.words === old.words;
    }
  } finally {
    copies.spend(added);
  }
  if (!same) return attempt(() => writeSnapshot(file, time, listings));
  attempt(() => fs.utimesSync(file, new Date(), new Date()));
  return last?.id;
}
