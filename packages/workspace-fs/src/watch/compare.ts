import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { attempt } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, type State, stampOf, stateOf } from "../disk/read.ts";
import { lineage } from "../scope/paths.ts";
import { ownershipOf, type Step } from "../undo/record.ts";
import type { Event } from "./attribution.ts";
import { type Entries, isRecent, type ListedEntry } from "./listing.ts";

/** Hashing stops here. Later files are known by size and time. */
const MAX_HASHED_BYTES = 256 * 1024 * 1024;

export interface Looks {
  before: Entries;
  after: Entries;
  /** When the first look began. */
  time: number;
  shown(real: string): string;
  /** Whether a change is not the command's doing. A move has an `origin`. */
  isOthers(event: Event, real: string, now: ListedEntry | undefined, origin?: string): boolean;
  /** Whether a new file may be the only copy of one from elsewhere. */
  isMovedIn(real: string, now: ListedEntry): boolean;
}

export interface Difference {
  /** In an order in which they could have been made. */
  steps: Step[];
  /** New here, and not the command's to remove: unwatched folders, and files brought in from unwatched places. */
  left: string[];
}

const parentOf = (file: string): string => file.slice(0, file.lastIndexOf("/"));
const identity = ({ kind, ino, size, mtimeMs }: ListedEntry): string => `${kind} ${ino} ${size} ${mtimeMs}`;
const isFolder = (entry?: ListedEntry): boolean => entry?.kind === "folder" || entry?.kind === "unwatched";

const sameFile = (a: ListedEntry, b: ListedEntry): boolean =>
  a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino && a.mode === b.mode;

function stateBefore({ kind, hash, target, size, mtimeMs }: ListedEntry): State {
  if (kind === "file") return hash ? `file:${hash}` : stampOf(size, mtimeMs);
  return kind === "link" ? `link:${target}` : "folder";
}

/** Finds the folders that were renamed, with whatever is unwatched in them, and gives `before` as it is after that. */
function moveFolders({ before, after, shown, isOthers }: Looks, steps: Step[]): Entries {
  const arrivals = new Map<number, string>();
  for (const [real, now] of after) if (isFolder(now) && !before.has(real)) arrivals.set(now.ino, real);
  if (arrivals.size === 0) return before;
  const [was, renamed, taken] = [new Map<string, ListedEntry>(), new Map<string, string>(), new Set<string>()];
  let files: Map<string, string[]> | undefined;

  /** Numbers are used again, so the same folder must also have its time or one of its files. */
  function isSame(origin: string, old: ListedEntry, to: string): boolean {
    if (after.get(to)?.mtimeMs === old.mtimeMs) return true;
    files ??= Map.groupBy(before.keys(), parentOf);
    return !!files
      .get(origin)
      ?.some((file) => after.get(to + file.slice(origin.length))?.ino === before.get(file)?.ino);
  }

  for (const [origin, old] of before) {
    const parent = parentOf(origin);
    let real = renamed.has(parent) ? renamed.get(parent) + origin.slice(parent.length) : origin;
    const to = isFolder(old) && !after.has(real) ? arrivals.get(old.ino) : undefined;
    const ways = to ? lineage(to).slice(1) : [];
    const isFree = ways.every((way) => !taken.has(way) && (!before.has(way) || isFolder(before.get(way))));
    if (to && isFree && !was.has(to) && isSame(origin, old, to) && !isOthers("moved", to, after.get(to), real)) {
      for (const way of ways.reverse()) {
        const made = !before.has(way) && !was.has(way) && after.get(way);
        if (!made) continue;
        steps.push({ path: way, shown: shown(way), before: "absent", after: "folder", incidental: true });
        was.set(way, made);
      }
      steps.push({
        path: to,
        shown: shown(to),
        before: "absent",
        after: "folder",
        from: { path: real, shown: shown(real) },
      });
      taken.add(to);
      real = to;
    }
    if (real !== origin && isFolder(old)) renamed.set(origin, real);
    was.set(real, old);
  }
  return was;
}

/** Turns two looks at the same folders into the steps that lead from one to the other. */
export function compare(looks: Looks): Difference {
  const { after, time, shown, isOthers, isMovedIn } = looks;
  const first: Step[] = [];
  const before = moveFolders(looks, first);
  const hashes = new Map<string, State>();
  let hashed = 0;

  function stateAfter(real: string, now: ListedEntry): State {
    if (now.kind !== "file") return stateBefore(now);
    const known = hashes.get(real);
    if (known) return known;
    const affordable = now.size <= MAX_TEXT_BYTES && hashed < MAX_HASHED_BYTES;
    const state = (affordable && attempt(() => stateOf(real))) || stampOf(now.size, now.mtimeMs);
    hashed += affordable ? now.size : 0;
    hashes.set(real, state);
    return state;
  }

  function sameContent(old: ListedEntry, real: string, now: ListedEntry): boolean {
    if (isFolder(old) || isFolder(now)) return isFolder(old) && isFolder(now);
    if (old.kind !== now.kind || old.size !== now.size) return false;
    if (old.kind === "link") return old.target === now.target;
    if (sameFile(old, now) && !isRecent(old.ctimeMs, time)) return true;
    return old.hash ? stateAfter(real, now) === stateBefore(old) : identity(old) === identity(now);
  }

  const [gone, come] = [new Map<string, ListedEntry>(), new Map<string, ListedEntry>()];
  const attributes: Step[] = [];
  const stepFrom = (path: string, old: ListedEntry, now: State): Step => ({
    ...{ path, shown: shown(path), before: stateBefore(old), after: now },
    ...(old.kind !== "link" && { ownership: ownershipOf(old), modified: old.mtimeMs }),
    ...(old.copy && now !== stateBefore(old) && { copy: old.copy }),
  });
  function noteAttributes(real: string, old: ListedEntry, now: ListedEntry): void {
    const touched = old.kind === "file" && Math.abs(old.mtimeMs - now.mtimeMs) > 0.01;
    if (old.kind !== "link" && (old.mode !== now.mode || touched) && !isOthers("attributes", real, now))
      attributes.push(stepFrom(real, old, stateBefore(old)));
  }
  let stayed = 0;
  for (const [real, now] of after) {
    const old = before.get(real);
    if (old) stayed++;
    if (old?.kind === now.kind && sameFile(old, now) && !isRecent(old.ctimeMs, time)) continue;
    if (old && sameContent(old, real, now)) {
      noteAttributes(real, old, now);
      continue;
    }
    if (old) gone.set(real, old);
    come.set(real, now);
  }
  if (stayed < before.size) {
    // What is in a folder that is not looked into, or can no longer be read, may still be there.
    const isMissing = (real: string): boolean => !!attempt(() => !fs.lstatSync(real, { throwIfNoEntry: false }));
    const isHidden = (real: string): boolean =>
      lineage(real).some((way) => after.get(way)?.kind === "unwatched") && !isMissing(real);
    for (const [real, old] of before) if (!after.has(real) && !isHidden(real)) gone.set(real, old);
  }

  // A large file that crossed to another disk has a new number, and is known by its size and time.
  const keyOf = (entry: ListedEntry): string =>
    entry.size > MAX_TEXT_BYTES ? `${entry.size} ${Math.floor(entry.mtimeMs / 2000)}` : identity(entry);
  const sources = Map.groupBy(
    [...gone].filter(([, old]) => !isFolder(old)),
    ([, old]) => keyOf(old),
  );
  // So is a smaller one of which there is no copy, if it has kept its name.
  const nameKey = (real: string, { size, mtimeMs }: ListedEntry): string =>
    `${real.slice(real.lastIndexOf("/"))} ${size} ${Math.floor(mtimeMs / 2000)}`;
  const uncopied = Map.groupBy(
    [...gone].filter(([, old]) => old.kind === "file" && !old.hash && old.size <= MAX_TEXT_BYTES),
    ([real, old]) => nameKey(real, old),
  );
  const [parkings, moves, unparkings]: [Step[], Step[], Step[]] = [[], [], []];
  const emptied = new Set<string>();
  const park = `.lyra-moving-${randomUUID().slice(0, 8)}`;
  for (const [real, now] of come) {
    const alike = (!isFolder(now) && (sources.get(keyOf(now)) ?? uncopied.get(nameKey(real, now)))) || [];
    const index = alike.length > 1 ? alike.findIndex(([, old]) => old.ino === now.ino) : 0;
    const [origin, old] = alike[index] ?? [];
    if (!origin || !old || !gone.has(origin) || (old.hash && stateAfter(real, now) !== stateBefore(old))) continue;
    if (old.kind === "link" && old.target !== now.target) continue;
    alike.splice(index, 1);
    gone.delete(origin);
    come.delete(real);
    if (isOthers("moved", real, now, origin)) continue;
    emptied.add(real);
    const state = old.kind === "link" ? stateBefore(old) : stampOf(now.size, now.mtimeMs);
    const move = (from: string, path: string): Step => {
      return { path, shown: shown(path), before: "absent", after: state, from: { path: from, shown: shown(from) } };
    };
    if (old.mode !== now.mode)
      attributes.push({ ...stepFrom(real, old, state), before: state, modified: undefined, copy: undefined });
    if (!after.has(origin) && !before.has(real)) {
      moves.push(move(origin, real));
      continue;
    }
    // Names that were swapped or shifted along make way for each other.
    const stays = lineage(origin).find((way) => isFolder(before.get(way)) && isFolder(after.get(way)));
    const parked = `${stays ?? parentOf(origin)}/${park}-${parkings.length}`;
    parkings.push(move(origin, parked));
    unparkings.push(move(parked, real));
  }

  const [deletions, made, removed, written]: [Step[], Step[], Step[], Step[]] = [[], [], [], []];
  const left: string[] = [];
  const replaced = (real: string): boolean => !isFolder(gone.get(real)) && come.has(real) && !isFolder(come.get(real));
  for (const [real, old] of gone) {
    if (replaced(real) || (!emptied.has(real) && isOthers(come.has(real) ? "changed" : "gone", real, after.get(real))))
      continue;
    if (old.kind === "unwatched") left.push(real);
    else (isFolder(old) ? removed : deletions).push(stepFrom(real, old, "absent"));
  }
  const numbers = new Set(come.size > 0 ? Array.from(gone.values(), ({ ino }) => ino) : []);
  for (const [real, now] of come) {
    const old = replaced(real) ? gone.get(real) : undefined;
    const step = { path: real, shown: shown(real), before: "absent" as const };
    if (isOthers(before.has(real) ? "changed" : isFolder(now) ? "folder made" : "made", real, now)) continue;
    const isOld = now.kind === "file" && !numbers.has(now.ino) && !before.has(real) && isMovedIn(real, now);
    if (now.kind === "unwatched" || isOld) left.push(real);
    else if (now.kind === "folder") made.push({ ...step, after: "folder", incidental: !before.has(real) });
    else written.push(old ? stepFrom(real, old, stateAfter(real, now)) : { ...step, after: stateAfter(real, now) });
  }
  const byPath = (a: Step, b: Step): number => (a.path < b.path ? -1 : 1);
  const phases = [deletions, parkings, made, moves, removed.sort(byPath).reverse(), unparkings, written];
  return { steps: [...first, ...phases.flat(), ...attributes.reverse()], left };
}
