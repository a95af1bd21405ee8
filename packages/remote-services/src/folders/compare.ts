// What to copy, worked out from two listings and nothing else.
import { foldPath } from "@lyra/platform";
import { type Glob, say, type Text } from "@lyra/tool-schemas";
import { isPart } from "../files/upload.ts";
import { below, type Entry, isPlainName, type Listing } from "./listing.ts";

/** Paths are from the top of each side. */
export interface Copy {
  from: string;
  to: string;
  entry: Entry;
  replaces?: Entry;
}

export interface Comparison {
  copies: Copy[];
  /** To be made, parents first. */
  folders: string[];
  unchanged: number;
  /** Files that are newer at the destination. */
  newer: Copy[];
  leftOut: { name: string; reason: Text }[];
  /** Files and folders that get another name, since the destination cannot hold theirs. */
  renamed: { from: string; to: string }[];
}

/** The nearest name that the destination can hold, if there is one. */
export type Storable = (name: string) => string | undefined;

/** The same for all names that some storage takes for one. */
export const spellingKey = (name: string): string => foldPath(name.toUpperCase());

function isSameTime(from: Entry, to: Entry): boolean {
  if (from.modified === undefined || to.modified === undefined) return true;
  // exFAT keeps hundredths of a second, servers whole ones, and FAT only even ones.
  const earlier = from.modified < to.modified ? from : to;
  if (Math.abs(from.modified - to.modified) < (earlier.slack ?? 10)) return true;
  const cut = (time: number, step: number): number => Math.floor(time / step) * step;
  return (
    [cut(from.modified, 1000), cut(from.modified, 2000)].includes(to.modified) ||
    from.modified === cut(to.modified, 1000)
  );
}

/** How the file at the destination stands to its source. */
export function standing(from: Entry, to: Entry): "unchanged" | "newer" | "outdated" {
  if (!isSameTime(from, to)) return (to.modified as number) > (from.modified as number) ? "newer" : "outdated";
  return from.size === undefined || to.size === undefined || from.size === to.size ? "unchanged" : "outdated";
}

/** Picks, at the destination, just the files and folders that the source has. */
export function counterparts(source: Listing, storable: Storable): Glob {
  const keyOf = (names: string[]): string => spellingKey(names.map((name) => storable(name) ?? name).join("/"));
  const folders = new Map([...source].map(([folder, entries]) => [entries, keyOf(folder.split("/"))]));
  const folderKeys = new Set(folders.values());
  let fileKeys: Set<string> | undefined;
  return {
    enters: (names) => folderKeys.has(keyOf(names)),
    picks(names) {
      fileKeys ??= new Set(
        [...folders].flatMap(([entries, key]) => entries.map(({ name }) => below(key, keyOf([name])))),
      );
      return fileKeys.has(keyOf(names));
    },
  };
}

function obstacle({ name, kind }: Entry): Text | undefined {
  if (!isPlainName(name)) return say`its name leads outside the folder`;
  if (name.includes("\uFFFD")) return say`its name is not stored as UTF-8`;
  return kind === "other" ? say`it is a link or a special file` : undefined;
}

export function isWanted(folder: string, { name, kind }: Entry, glob?: Glob): boolean {
  if (kind === "file" && isPart(name)) return false;
  const names = glob ? below(folder, name).split("/") : [];
  return !glob || (kind === "folder" ? glob.enters(names) : glob.picks(names));
}

/** `destination` is empty if that folder is missing. */
export function compare(source: Listing, destination: Listing, storable: Storable, glob?: Glob): Comparison {
  const result: Comparison = { copies: [], folders: [], unchanged: 0, newer: [], leftOut: [], renamed: [] };

  /** Gives the reason, if it is left out. */
  function place(entry: Entry, from: string, to: string, there?: Entry): Text | undefined {
    if (there && there.kind !== entry.kind) {
      if (there.kind === "other") return say`a link or a special file has its name there`;
      return there.kind === "file" ? say`a file has its name there` : say`a folder has its name there`;
    }
    if (entry.kind === "folder") {
      if (!source.has(from) || (there && !destination.has(to))) return say`the folder cannot be read`;
      visit(from, to, !!there);
      return;
    }
    const verdict = there ? standing(entry, there) : "outdated";
    if (verdict === "unchanged") result.unchanged++;
    else (verdict === "newer" ? result.newer : result.copies).push({ from, to, entry, replaces: there });
  }

  function visit(fromFolder: string, toFolder: string, exists: boolean): void {
    const copiesBefore = result.copies.length;
    if (!exists) result.folders.push(toFolder);
    const present = Map.groupBy((exists && destination.get(toFolder)) || [], ({ name }) => spellingKey(name));
    const entries = (source.get(fromFolder) ?? [])
      .filter((entry) => isWanted(fromFolder, entry, glob))
      .map((entry) => {
        const name = storable(entry.name);
        const key = spellingKey(name ?? "");
        const alike = present.get(key) ?? [];
        const same =
          alike.find((other) => other.name === name) ??
          alike.find((other) => other.name.normalize() === name?.normalize());
        // Of those that want one name, first comes one that has it by itself, and then one that is there already.
        return {
          entry,
          name,
          key,
          alike,
          same,
          rank: (name === entry.name ? 0 : 3) + (same?.name === name ? 0 : same ? 1 : 2),
        };
      })
      .sort((a, b) => a.rank - b.rank || (a.entry.name < b.entry.name ? -1 : 1));
    const takenKeys = new Map<string, string>();
    const takenEntries = new Set<Entry | undefined>();

    function settle({ entry, name, key, alike, same }: (typeof entries)[number], from: string): Text | undefined {
      if (name === undefined) return say`the destination cannot hold its name`;
      const rival = takenKeys.get(key);
      if (rival !== undefined && (!same || takenEntries.has(same))) return say`it could be taken for ${rival} there`;
      const there = same ?? alike[0];
      // On some storage these are two files, so one never replaces the other.
      if (there && !same && entry.kind === "file" && standing(entry, there) !== "unchanged")
        return say`it could be taken for ${there.name} there`;
      takenKeys.set(key, entry.name);
      takenEntries.add(there);
      const to = below(toFolder, there?.name ?? name);
      const before = result.copies.length + result.folders.length;
      const reason = place(entry, from, to, there);
      const isCopied = result.copies.length + result.folders.length > before;
      if (isCopied && (there?.name ?? name).normalize() !== entry.name.normalize()) result.renamed.push({ from, to });
      return reason;
    }

    for (const candidate of entries) {
      const from = below(fromFolder, candidate.entry.name);
      const reason = obstacle(candidate.entry) ?? settle(candidate, from);
      if (reason) result.leftOut.push({ name: candidate.entry.kind === "folder" ? `${from}/` : from, reason });
    }
    if (!exists && glob && result.copies.length === copiesBefore) result.folders.pop();
  }

  visit("", "", destination.has(""));
  return result;
}
