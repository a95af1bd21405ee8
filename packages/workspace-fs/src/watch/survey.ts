import fs, { type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { isTemporary } from "@lyra/platform/atomic-write";
import type { WrittenPath } from "@lyra/tool-schemas";
import { attempt, isGarbled } from "../disk/failures.ts";
import { inFolder, lineage, within } from "../scope/paths.ts";
import type { Rules } from "../tools/search-filter.ts";
import {
  type Entries,
  FILE,
  FOLDER,
  LINK,
  type ListedEntry,
  type Listings,
  ROW,
  setRow,
  UNWATCHED,
} from "./listing.ts";
import { createMatcher, isExact, losesContent } from "./matcher.ts";
import type { Selection } from "./named-paths.ts";

const [SLICE, SLICE_MS] = [256, 50];
const { S_IFMT, S_IFREG, S_IFDIR } = fs.constants;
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
  selection?: Selection;
  /** The folders of an earlier look. Its choice among them holds, whatever has become of `.gitignore`. */
  earlier?: Entries;
}

export interface Survey {
  time: number;
  listings: Listings;
  /** Names that are not UTF-8, and so cannot be followed. */
  garbled: string[];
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
export async function survey(walk: Walk): Promise<Survey | undefined> {
  const { root, top, isClosed, limits, signal, selection, earlier } = walk;
  const named = selection && createMatcher(selection.writes);
  const [time, began] = [Date.now(), performance.now()];
  const listings: Listings = new Map();
  const garbled: string[] = [];
  const folders: { folder: string; all: string[]; above: Rules[] }[] = [];
  let [count, rested] = [0, began];
  let known: Map<number, ListedEntry> | undefined;

  /** Whether a folder is looked into although git ignores it. */
  function isNamed(real: string): boolean {
    const opens = (write: WrittenPath): boolean =>
      (!!selection?.whole && !earlier && losesContent(write)) ||
      (write.action !== "move" && write.action !== "delete" && isExact(write, real));
    return !!named && (named.leadsThrough(real) || named.covering(real).some(opens));
  }

  function namesIn(folder: string): string[] {
    const all = fs.readdirSync(folder);
    if (!named || named.covering(folder).some(({ shallow }) => !shallow)) return all;
    const isWanted = (real: string): boolean =>
      named.covering(real).length > 0 || (named.leadsThrough(real) && !!statsOf(real)?.isDirectory());
    return all.filter((name) => isWanted(inFolder(folder, name)));
  }

  function isWatched(real: string, name: string, stats: Stats, rules: Rules[]): boolean {
    if (isClosed(real)) return false;
    let was = earlier?.get(real);
    if (earlier && was?.kind !== "folder" && was?.kind !== "unwatched") {
      // An unwatched folder that was renamed must not pass for one full of new files.
      known ??= new Map([...earlier.values()].filter(({ kind }) => kind === "unwatched").map((one) => [one.ino, one]));
      was = known.get(stats.ino);
      if (was?.mtimeMs !== stats.mtimeMs) was = undefined;
    }
    return was ? was.kind === "folder" : isNamed(real) || (name !== ".git" && !isIgnored(real, rules));
  }

  /** Gives nothing for what is passed over. */
  function kindOf(real: string, name: string, stats: Stats, rules: Rules[]): number | undefined {
    const type = stats.mode & S_IFMT;
    if (type === S_IFREG) return name[0] === "." && (isTemporary(name) || isClosed(real)) ? undefined : FILE;
    if (isTemporary(name)) return;
    if (type !== S_IFDIR) return stats.isSymbolicLink() && !isClosed(real) ? LINK : undefined;
    const all = count <= limits.entries && isWatched(real, name, stats, rules) && attempt(() => namesIn(real));
    if (!all) return UNWATCHED;
    count += all.length;
    folders.push({ folder: real, all, above: rules });
    return FOLDER;
  }

  /** Gives whether it kept within the limits. */
  async function list(folder: string, all: string[], rules: Rules[]): Promise<boolean> {
    const numbers = new Float64Array(all.length * ROW);
    const [names, words]: [string[], string[]] = [[], []];
    function note(name: string): void {
      const real = `${folder}/${name}`;
      const stats = statsOf(real);
      const kind = stats && kindOf(real, name, stats, rules);
      if (!stats && isGarbled(name)) garbled.push(real);
      if (!stats || kind === undefined) return;
      setRow(numbers, names.length, kind, stats);
      names.push(name);
      words.push(kind === LINK ? (attempt(() => fs.readlinkSync(real)) ?? "") : "");
    }
    for (let start = 0; start < all.length && count <= limits.entries; start += SLICE) {
      all.slice(start, start + SLICE).forEach(note);
      if (performance.now() - rested < SLICE_MS) continue;
      await setImmediate(undefined, { signal });
      rested = performance.now();
      if (rested - began > limits.milliseconds) return false;
    }
    listings.set(folder, {
      names: names.join("/"),
      words: words.join("\0"),
      numbers: numbers.subarray(0, names.length * ROW),
    });
    return count <= limits.entries;
  }

  async function listFolders(): Promise<boolean> {
    for (const { folder, all, above } of folders) {
      const own = all.includes(".gitignore") ? await withOwnRules(folder, above) : above;
      if (!(await list(folder, all.splice(0), own))) return false;
    }
    folders.length = 0;
    return true;
  }

  for (const start of selection?.starts ?? []) {
    if (listings.has(start) || !statsOf(start)?.isDirectory()) continue;
    const all = attempt(() => namesIn(start));
    const folder = start === "/" ? "" : start;
    if (!all || !(await list(folder, all, await withOwnRules(start, []))) || !(await listFolders())) return;
  }
  if (selection) return { time, listings, garbled };

  let rules: Rules[] = [];
  for (const folder of lineage(root).slice(1).reverse())
    if (within(folder, top)) rules = await withOwnRules(folder, rules);
  const cut = root.lastIndexOf("/");
  if (root === "/" || !(await list(root.slice(0, cut), [root.slice(cut + 1)], rules))) return;
  return (await listFolders()) ? { time, listings, garbled } : undefined;
}
