import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { codeOf } from "@lyra/platform";
import { type CommandReach, LyraError, say, type Text, type WriteAction } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, MIB, readBytes } from "../disk/read.ts";
import { inBlocks } from "../undo/copies.ts";
import type { Store } from "../undo/store.ts";
import { FILE, isUnchanged, type Listing, namesOf, ROW, SIZE, unchangedFiles } from "./listing.ts";
import { createMatcher, isExact } from "./matcher.ts";
import { readSnapshot, writeSnapshot } from "./snapshot.ts";
import type { Survey } from "./survey.ts";

const MAX_KEPT_BYTES = 256 * MIB;

/** The sizes of the files of which no copy will be kept, largest first. */
export type Unkept = Map<string, number>;

/** The yes was to a card that promised an undo. The next card says what holds now. */
export const coverageShrank = (why: Text): LyraError =>
  new LyraError("conflict", say`Not run: undo can no longer cover what the user was told, as ${why}. Ask again.`);

export interface CopyPlan {
  unkept: Unkept;
  /** Those of them that the script can change. */
  exposed: Unkept;
  /** Those of them that it is known to delete or overwrite. */
  destroyed: string[];
  /** Files that are too large for a snapshot, and are copied because the script names them. */
  large: string[];
}

/** Files that the script names are kept first, and then the smallest, so that as many as can be are protected. */
export function planCopies(store: Store, surveys: Survey[], reach: CommandReach, turn?: string): CopyPlan {
  const plan: CopyPlan = { unkept: new Map(), exposed: new Map(), destroyed: [], large: [] };
  const all = store.room(turn);
  const listings = surveys.flatMap((survey) => [...survey.listings]);
  let total = 0;
  for (const [, { numbers }] of listings) {
    for (let at = 0; at < numbers.length; at += ROW) {
      const size = numbers[at] === FILE ? (numbers[at + SIZE] ?? 0) : 0;
      total += size > MAX_TEXT_BYTES ? Number.POSITIVE_INFINITY : inBlocks(size);
    }
  }
  if (total <= Math.min(MAX_KEPT_BYTES, all / 2)) return plan;

  const harmful = (reach.writes ?? []).filter(({ action }) => !["create", "attributes", "move"].includes(action));
  const { covering, leadsThrough } = createMatcher(harmful);
  const files = new Map<string, { real: string; size: number; actions: WriteAction[] }>();
  for (const [folder, listing] of listings) {
    const isNear = folder === "" || leadsThrough(folder) || covering(folder).length > 0;
    for (const [index, name] of namesOf(listing).entries()) {
      const size = listing.numbers[index * ROW + SIZE] ?? 0;
      if (listing.numbers[index * ROW] !== FILE || size === 0) continue;
      const real = `${folder}/${name}`;
      const writes = isNear ? covering(real).filter((write) => write.action !== "unknown" || isExact(write, real)) : [];
      files.set(real, { real, size, actions: writes.map(({ action }) => action) });
    }
  }
  const rank = ({ actions }: { actions: WriteAction[] }): number =>
    actions.length === 0 ? 2 : actions.every((action) => action === "unknown") ? 1 : 0;
  let used = 0;
  const unkept = [...files.values()]
    .sort((a, b) => rank(a) - rank(b) || a.size - b.size)
    .filter(({ real, size, actions }) => {
      const isNamed = actions.length > 0;
      const room = Math.min(MAX_KEPT_BYTES, isNamed ? all : all / 2);
      if (used + inBlocks(size) > room || (size > MAX_TEXT_BYTES && !isNamed)) return true;
      used += inBlocks(size);
      if (size > MAX_TEXT_BYTES) plan.large.push(real);
      return false;
    });
  for (const { real, size, actions } of unkept.sort((a, b) => rank(a) - rank(b) || b.size - a.size)) {
    plan.unkept.set(real, size);
    if (actions.length > 0 || !reach.complete) plan.exposed.set(real, size);
    if (actions.includes("delete") || actions.includes("overwrite")) plan.destroyed.push(real);
  }
  return plan;
}

/** Gives the name of each file's copy. */
export async function keepLargeCopies(
  { copies }: Store,
  files: string[],
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const kept: Record<string, string> = {};
  try {
    for (const real of files) kept[real] = (await copies.keep(real, signal)).copy ?? "";
  } catch (error) {
    for (const copy of Object.values(kept)) copies.discard(copy);
    signal.throwIfAborted();
    throw coverageShrank(
      codeOf(error) === "ENOSPC" ? say`the disk has filled up` : say`a copy failed (${codeOf(error)})`,
    );
  }
  return kept;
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
      throw codeOf(error) === "ENOSPC" ? coverageShrank(say`the disk has filled up`) : error;
    }
  }

  async function keepFolder(folder: string, listing: Listing, old: Listing | undefined): Promise<void> {
    const [names, words, known] = [namesOf(listing), listing.words.split("\0"), old?.words.split("\0")];
    for (const [index, place] of unchangedFiles(old, listing, last?.time ?? 0).entries()) {
      if (listing.numbers[index * ROW] !== FILE) continue;
      const real = `${folder}/${names[index]}`;
      words[index] = known?.[place] ?? "";
      if (words[index] || unkept.has(real) || (listing.numbers[index * ROW + SIZE] ?? 0) > MAX_TEXT_BYTES) continue;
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
