import fs, { type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { attempt, isGarbled } from "../disk/failures.ts";
import { isTemporary } from "../disk/temporary.ts";
import { lineage, within } from "../scope/paths.ts";
import type { Rules } from "../tools/search-filter.ts";
import type { Entries, Entry } from "./snapshot.ts";

const SLICE_MS = 50;
const NO_THROW = { throwIfNoEntry: false };

export interface Limits {
  entries: number;
  milliseconds: number;
}

export interface Walk {
  /** A folder, or a single path that need not exist. */
  root: string;
  /** No `.gitignore` above this counts. */
  top: string;
  isClosed(real: string): boolean;
  limits: Limits;
  signal?: AbortSignal;
  /** An earlier look. Its choice of folders holds, whatever has become of `.gitignore`. */
  earlier?: Entries;
}

export interface Survey {
  time: number;
  entries: Entries;
  /** Names that are not UTF-8, and so cannot be followed. */
  garbled: string[];
}

function entryOf(stats: Stats, kind: Entry["kind"], target?: string): Entry {
  const { mode, uid, gid, ino, size, mtimeMs, ctimeMs, birthtimeMs } = stats;
  return { kind, mode, uid, gid, ino, size, mtimeMs, ctimeMs, hash: undefined, target, birthtimeMs };
}

/** `rules` are deepest first. */
async function withOwnRules(folder: string, rules: Rules[]): Promise<Rules[]> {
  if (!fs.existsSync(`${folder}/.gitignore`)) return rules;
  const own = (await import("../tools/search-filter.ts")).ownRules(folder);
  return own ? [own, ...rules] : rules;
}

function isIgnored(real: string, rules: Rules[]): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(`${real.slice(folder.length + 1)}/`);
    if (ignored || unignored) return ignored;
  }
  return false;
}

function statsOf(file: string): Stats | undefined {
  try {
    return fs.lstatSync(file, NO_THROW);
  } catch {
    return undefined;
  }
}

/** Looks at all that is watched under a root, and reads no file. Gives nothing once it is past the limits. */
export async function survey({ root, top, isClosed, limits, signal, earlier }: Walk): Promise<Survey | undefined> {
  const [time, began] = [Date.now(), performance.now()];
  const entries: Entries = new Map();
  const garbled: string[] = [];
  const folders: { folder: string; above: Rules[] }[] = [];
  let known: Map<number, Entry> | undefined;

  function isWatched(real: string, name: string, stats: Stats, rules: Rules[]): boolean {
    if (name === ".git" || isClosed(real)) return false;
    let was = earlier?.get(real);
    if (earlier && was?.kind !== "folder" && was?.kind !== "unwatched") {
      // An unwatched folder that was renamed must not pass for one full of new files.
      known ??= new Map([...earlier.values()].filter(({ kind }) => kind === "unwatched").map((one) => [one.ino, one]));
      was = known.get(stats.ino);
      if (was?.mtimeMs !== stats.mtimeMs) was = undefined;
    }
    return was ? was.kind === "folder" : !isIgnored(real, rules);
  }

  function note(real: string, name: string, rules: Rules[]): void {
    const stats = statsOf(real);
    if (!stats) {
      if (isGarbled(name)) garbled.push(real);
    } else if (stats.isFile()) {
      if (!name.startsWith(".") || !isClosed(real)) entries.set(real, entryOf(stats, "file"));
    } else if (stats.isDirectory()) {
      const watched = isWatched(real, name, stats, rules);
      entries.set(real, entryOf(stats, watched ? "folder" : "unwatched"));
      if (watched) folders.push({ folder: real, above: rules });
    } else if (stats.isSymbolicLink() && !isClosed(real)) {
      const target = attempt(() => fs.readlinkSync(real));
      if (target) entries.set(real, entryOf(stats, "link", target));
    }
  }

  let rules: Rules[] = [];
  for (const folder of lineage(root).slice(1).reverse())
    if (within(folder, top)) rules = await withOwnRules(folder, rules);
  note(root, root.slice(root.lastIndexOf("/") + 1), rules);

  let rested = began;
  for (const { folder, above } of folders) {
    const names = attempt(() => fs.readdirSync(folder));
    if (!names) Object.assign(entries.get(folder) ?? {}, { kind: "unwatched" });
    if (entries.size + (names?.length ?? 0) > limits.entries) return;
    const own = names?.includes(".gitignore") ? await withOwnRules(folder, above) : above;
    let count = 0;
    for (const name of names ?? []) {
      if (!name.startsWith(".lyra-") || !isTemporary(name)) note(`${folder}/${name}`, name, own);
      if (count++ % 256 > 0 || performance.now() - rested < SLICE_MS) continue;
      await setImmediate(undefined, { signal });
      rested = performance.now();
      if (rested - began > limits.milliseconds) return;
    }
  }
  return { time, entries, garbled };
}
