import fs from "node:fs";
import { type CommandReach, type FileChange, say, type Text } from "@lyra/tool-schemas";
import { folderOf, within } from "../scope/paths.ts";
import { type Compared, describeChanges, factsOf, movedEnds } from "../text/file-changes.ts";
import { firstFew } from "../text/totals.ts";
import { copyName } from "../undo/copies.ts";
import { isDetour, kindOf, pathsOf, type Step, type UndoEntry } from "../undo/record.ts";
import { heldNote } from "../undo/space.ts";
import type { Store } from "../undo/store.ts";
import { type Attribution, attribute, type Event } from "./attribution.ts";
import { compare } from "./compare.ts";
import { gitFolderOf, markIndexes, textOf } from "./git.ts";
import { differences, type Entries, foldersIn, isRecent, type ListedEntry, type Listings } from "./listing.ts";
import { createMatcher } from "./matcher.ts";
import type { Root } from "./roots.ts";
import { readSnapshot } from "./snapshot.ts";
import { survey } from "./survey.ts";

/** Wider than before the command, since giving up now would lose an undo that was promised. */
const LIMITS = { entries: 200_000, milliseconds: 30_000 };
/** How long after its last heartbeat a killed process may still have run. */
const AFTER_HEARTBEAT_MS = 3000;

/** All that is needed to record a command, also for another process if this one is killed. */
export interface WatchedCommand {
  entry: UndoEntry;
  /** Its place in the order of changes when it began. */
  id: string;
  workspace: string;
  exclude: string[];
  leaves: Text[];
  snapshots: (Omit<Root, "isClosed"> & { file: string; id?: string })[];
  reach?: CommandReach;
  /** The paths of its writes that did not exist when it began. */
  fresh?: string[];
  /** It moves something from a place that is not watched. */
  movesIn?: boolean;
  /** What each `HEAD` held whose repository is not watched. */
  heads?: Record<string, string | undefined>;
  /** By path, the copies of files that are too large for a snapshot. */
  large?: Record<string, string>;
}

export type Looked = Root & { time: number; listings: Listings };

interface Circumstances {
  jobs?(): CommandReach[];
  /** Whether the file tools could show a path's content. */
  isShared?(real: string): boolean;
  /** After a kill, only what changed by this time is the command's. */
  until?: number;
}

export const shownFrom =
  (workspace: string) =>
  (real: string): string =>
    within(real, workspace) ? real.slice(workspace.length + 1) || "." : real;

const isLost = (step: Step): boolean =>
  step.before.startsWith("file:") && step.before !== step.after && !copyName(step);

function comparisons(store: Store, steps: Step[], isShared: Circumstances["isShared"]): Compared[] {
  const all: Compared[] = [];
  const parents = new Set(steps.map(({ path }) => folderOf(path)));
  const origins = new Map(steps.flatMap(({ path, from }) => (from && isDetour(path) ? [[path, from]] : [])));
  for (const step of steps) {
    const { path, shown, from, before, after } = step;
    if (isDetour(path) || gitFolderOf(path) || (step.incidental && parents.has(path))) continue;
    if (from) {
      all.push(...movedEnds((origins.get(from.path) ?? from).shown, shown, kindOf(after)));
      continue;
    }
    const copy = store.copies.fileOf(step);
    const isText = before !== after && (copy || before === "absent") && /^(file:|absent)/.test(after);
    const sides = { before: copy ? { file: copy } : undefined, after: after === "absent" ? undefined : { file: path } };
    const facts = factsOf(kindOf(before), kindOf(after), isLost(step));
    all.push({ shown, facts, ...(isText && isShared?.(path) && sides) });
  }
  return all;
}

/** Both sides of what may differ, in all the looks together. */
async function lookAgain(looks: Looked[]): Promise<{ before: Entries; after: Entries; tooLarge: string[] }> {
  const all = { before: new Map() as Entries, after: new Map() as Entries, tooLarge: [] as string[] };
  for (const { listings, ...where } of looks) {
    const { selection } = where;
    // What was watched of a repository that is gone would not bring it back.
    const writes = selection?.writes.filter(({ path }) => fs.existsSync(gitFolderOf(path) ?? "/"));
    const now = await survey({ ...where, limits: LIMITS, earlier: foldersIn(listings) });
    if (!now) {
      all.tooLarge.push(where.root);
      continue;
    }
    const sides = differences(listings, now.listings, where.time);
    const { covering, leadsThrough } = createMatcher(writes ?? []);
    for (const side of ["before", "after"] as const) {
      if (!selection && all[side].size === 0) all[side] = sides[side];
      else
        for (const [real, entry] of sides[side]) {
          // A folder that is only on the way is no more watched for that.
          const counts = !selection || covering(real).length > 0 || (!all[side].has(real) && leadsThrough(real));
          if (counts) all[side].set(real, entry);
        }
    }
  }
  return all;
}

function eventOf({ from, before, after }: Step): Event {
  if (from) return "moved";
  if (before === after) return "attributes";
  if (before === "absent") return after === "folder" ? "folder made" : "made";
  return after === "absent" ? "gone" : "changed";
}

/** Marks the steps that may not be the command's. The two halves of a detour are one move. */
function markDoubts(steps: Step[], { authorOf }: Attribution): void {
  const origins = new Map(steps.flatMap(({ path, from }) => (from && isDetour(path) ? [[path, from.path]] : [])));
  const ends = new Map(steps.flatMap(({ path, from }) => (from && isDetour(from.path) ? [[from.path, path]] : [])));
  for (const step of steps.filter(({ incidental }) => !incidental)) {
    const from = step.from ? [origins.get(step.from.path) ?? step.from.path] : [];
    const author = authorOf(eventOf(step), ends.get(step.path) ?? step.path, ...from);
    if (author !== "command") step.doubt = author === "meanwhile" ? author : "shared";
  }
}

/** The unwatched folders whose own entries have changed. */
function touchedFolders(before: Entries, after: Entries, looks: Looked[]): string[] {
  const { leadsThrough } = createMatcher(looks.flatMap(({ selection }) => selection?.writes ?? []));
  return [...before].flatMap(([real, { kind, mtimeMs }]) => {
    const isTouched = kind === "unwatched" && (after.get(real)?.mtimeMs ?? mtimeMs) !== mtimeMs;
    return isTouched && !leadsThrough(real) && !looks.some(({ isClosed }) => isClosed(real)) ? real : [];
  });
}

function attributionOf(store: Store, command: WatchedCommand, id: string, jobs: Circumstances["jobs"]): Attribution {
  const isNext = Number.parseInt(id, 10) === Number.parseInt(command.id, 10) + 1;
  const running = (): CommandReach[] =>
    store.running.all().flatMap(({ command: other }) => (other?.id !== command.id && other?.reach) || []);
  return attribute({
    reach: command.reach ?? { paths: [] },
    fresh: command.fresh ?? [],
    recorded: isNext ? [] : [...store.newestFirst(["json", "pending", "undone"], command.id)],
    concurrent: () => [...running(), ...(jobs?.() ?? [])],
  });
}

/** Looks again, and records what is different. */
export async function settle(
  store: Store,
  command: WatchedCommand,
  looks: Looked[],
  { jobs, isShared, until }: Circumstances,
): Promise<{ changes: FileChange[]; note?: string }> {
  const { reach, large = {} } = command;
  const shown = shownFrom(command.workspace);
  const { before, after, tooLarge } = await lookAgain(looks);
  const leaves: Text[] = tooLarge.map(
    (root) => say`what it did in ${shown(root)}, which grew too large to look through`,
  );
  for (const [real, copy] of Object.entries(large)) Object.assign(before.get(real) ?? {}, { copy });

  const id = store.nextId();
  const attribution = attributionOf(store, command, id, jobs);
  const time = Math.min(...looks.map((look) => look.time));
  const late: string[] = [];
  function isOthers(event: Event, real: string, now: ListedEntry | undefined, origin?: string): boolean {
    if (attribution.authorOf(event, real, ...(origin ? [origin] : [])) === "other") return true;
    const isLate = until !== undefined && now !== undefined && now.kind !== "folder" && now.ctimeMs > until;
    return isLate && late.push(shown(real)) > 0;
  }
  const mayMoveIn = reach?.mayMoveIn ?? !reach?.complete;
  const movesTo = reach?.movesTo ?? [];
  const isMovedIn = (real: string, now: ListedEntry): boolean =>
    !!command.movesIn ||
    movesTo.includes(real) ||
    (mayMoveIn && !isRecent(now.mtimeMs, time) && !attribution.isMade(real));
  const { steps, left } = compare({ before, after, time, shown, isOthers, isMovedIn });
  markDoubts(steps, attribution);
  // What took a file's place may have been moved in too, and so may a file that was written to where it arrived.
  for (const step of steps) {
    const now = after.get(step.path);
    if (now?.kind !== "file" || !["made", "changed"].includes(eventOf(step))) continue;
    if (isMovedIn(step.path, now) || movesTo.some((folder) => within(step.path, folder))) step.doubt ??= "meanwhile";
  }
  markIndexes(steps);
  if (!reach?.complete) left.push(...touchedFolders(before, after, looks));
  if (left.length > 0) leaves.push(say`${firstFew(left.map(shown))} (not watched, or moved in from elsewhere)`);
  if (late.length > 0) leaves.push(say`${firstFew([...new Set(late)])} (changed after Lyra was stopped)`);
  if (Object.entries(command.heads ?? {}).some(([file, text]) => textOf(file) !== text)) {
    leaves.push(say`the change of git branch, which git switch takes back`);
    for (const step of steps) step.doubt = "shared";
  }

  const lost = steps.filter(isLost);
  const said = [...leaves, ...(lost.length > 0 ? [`${firstFew(lost.map((step) => step.shown))} (too large)`] : [])];
  const kept = steps.flatMap((step) => (step.before !== step.after && store.copies.fileOf(step)) || []);
  const size = kept.reduce((sum, file) => sum + (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
  store.charge(size, command.entry.turn);
  leaves.unshift(...command.leaves);
  if (steps.length + leaves.length > 0) store.add({ ...command.entry, steps, leaves }, "json", until ? command.id : id);

  const used = new Set(steps.map(({ copy }) => copy));
  for (const copy of Object.values(large)) if (!used.has(copy)) store.copies.discard(copy);
  for (const { selection, file } of command.snapshots) if (selection) fs.rmSync(file, { force: true });
  const changes = until ? [] : (await describeChanges(comparisons(store, steps, isShared))).changes;
  await store.finish(pathsOf(steps).filter((file) => !isDetour(file)));
  const note = [said.length > 0 && `Undo cannot take back ${said.join(", or ")}.`, heldNote(store, size)].filter(
    Boolean,
  );
  return { changes, ...(note.length > 0 && { note: note.join(" ") }) };
}

/** Records a command whose Lyra was killed while it ran, from the snapshots on the disk. */
export async function settleAbandoned(store: Store, command: WatchedCommand, alive: number): Promise<void> {
  // The kill may have come just after the record.
  if (store.newestFirst(["json"], command.id.slice(0, -1)).some(({ call }) => call === command.entry.call)) return;
  const isClosed = (real: string): boolean => command.exclude.some((folder) => within(real, folder));
  const looks = command.snapshots.flatMap(({ file, id, ...where }): Looked[] => {
    const snapshot = readSnapshot(file);
    if (snapshot && snapshot.id === id) return [{ ...where, ...snapshot, isClosed }];
    command.leaves.push(say`what it did in ${where.root} before Lyra was stopped`);
    return [];
  });
  await settle(store, command, looks, { until: alive + AFTER_HEARTBEAT_MS });
}
