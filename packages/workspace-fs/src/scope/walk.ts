import fs, { type Dirent } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { attempt } from "../disk/failures.ts";
import { isTemporary } from "../disk/temporary.ts";
import type { Bounds } from "./scope.ts";

const MAX_WALK_MS = 20_000;
const SLICE_MS = 15;

// `path.join` would normalise each real path again, which takes longer than listing it.
const inside = (folder: string, name: string): string => (folder === "/" ? `/${name}` : `${folder}/${name}`);

/** What a folder holds that is within reach, by name. */
export function visibleEntries(bounds: Bounds, folder: string): Dirent[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isTemporary(name) && !bounds.refusal(inside(folder, name), "browse"))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export interface Walk {
  bounds: Bounds;
  start: string;
  signal: AbortSignal;
  /** Picks the entries of a folder that are worth a visit. */
  choose?(folder: string, entries: Dirent[]): Dirent[];
  enters?(folder: string): boolean;
  /** Gives `true` to end the walk. */
  visit(real: string, entry: Dirent): boolean | Promise<boolean>;
}

/** Visits all under `start`, shallowest first, entering no link and no `.git`. Gives notes on what it missed. */
export async function walk({ bounds, start, signal, choose, enters, visit }: Walk): Promise<string[]> {
  const began = performance.now();
  const folders = [start];
  let [rested, unreadable] = [began, 0];
  for (const folder of folders) {
    const entries = attempt(() => visibleEntries(bounds, folder));
    if (!entries) unreadable++;
    for (const entry of choose?.(folder, entries ?? []) ?? entries ?? []) {
      const real = inside(folder, entry.name);
      if (await visit(real, entry)) return [];
      if (entry.isDirectory() && entry.name !== ".git" && (enters?.(real) ?? true)) folders.push(real);
      if (performance.now() - rested < SLICE_MS) continue;
      await setImmediate();
      signal.throwIfAborted();
      rested = performance.now();
      if (rested - began > MAX_WALK_MS) return [`Stopped after ${MAX_WALK_MS / 1000} s. Search a narrower path.`];
    }
  }
  return unreadable > 0 ? [`${unreadable} folder(s) could not be read.`] : [];
}
