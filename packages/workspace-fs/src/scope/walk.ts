import { setImmediate } from "node:timers/promises";
import { isTemporary } from "@lyra/platform/atomic-write";
import { attempt } from "../disk/failures.ts";
import type { Entry } from "../disk/item.ts";
import { inFolder } from "./paths.ts";
import type { Located } from "./scope.ts";

const MAX_WALK_MS = 20_000;
const SLICE_MS = 15;

/** What a folder holds that is within reach, by name. */
export function visibleEntries({ view, bounds }: Located, folder: string): Entry[] {
  return view
    .entries(folder)
    .filter(({ name }) => !isTemporary(name) && !bounds.refusal(inFolder(folder, name), "browse"))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export interface Walk {
  start: Located;
  signal: AbortSignal;
  /** Picks the entries of a folder that are worth a visit. */
  choose?(folder: string, entries: Entry[]): Entry[];
  enters?(folder: string): boolean;
  entersGit?: boolean;
  /** Gives `true` to end the walk. */
  visit(real: string, entry: Entry): boolean | Promise<boolean>;
}

/** Visits all under `start`, shallowest first, entering no link and by default no `.git`. Gives notes on what it missed. */
export async function walk({ start, signal, choose, enters, entersGit, visit }: Walk): Promise<string[]> {
  const began = performance.now();
  const folders = [start.real];
  let [rested, unreadable] = [began, 0];
  for (const folder of folders) {
    const entries = attempt(() => visibleEntries(start, folder));
    if (!entries) unreadable++;
    for (const entry of choose?.(folder, entries ?? []) ?? entries ?? []) {
      const real = inFolder(folder, entry.name);
      if (await visit(real, entry)) return [];
      if (entry.isDirectory() && (entersGit || entry.name !== ".git") && (enters?.(real) ?? true)) folders.push(real);
      if (performance.now() - rested < SLICE_MS) continue;
      await setImmediate();
      signal.throwIfAborted();
      rested = performance.now();
      if (rested - began > MAX_WALK_MS) return [`Stopped after ${MAX_WALK_MS / 1000} s. Search a narrower path.`];
    }
  }
  return unreadable > 0 ? [`${unreadable} folder(s) could not be read.`] : [];
}
