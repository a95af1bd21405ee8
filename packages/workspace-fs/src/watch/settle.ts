import fs from "node:fs";
import { type FileChange, say, type Text } from "@lyra/tool-schemas";
import { lineage, within } from "../scope/paths.ts";
import { type Compared, describeChanges } from "../text/file-changes.ts";
import { firstFew } from "../text/totals.ts";
import { copyName } from "../undo/copies.ts";
import { isDetour, pathsOf, type Step, type UndoEntry } from "../undo/record.ts";
import type { Store } from "../undo/store.ts";
import { compare } from "./compare.ts";
import { differences, type Entries, type Entry, foldersIn, type Listings } from "./listing.ts";
import { readSnapshot } from "./snapshot.ts";
import { survey } from "./survey.ts";

/** Wider than before the command, since giving up now would lose an undo that was promised. */
const LIMITS = { entries: 200_000, milliseconds: 30_000 };
/** How long after its last sign of life a killed process may still have run. */
const LAST_BREATH_MS = 3000;

/** All that is needed to record a command, also for another process if this one is killed. */
export interface WatchedCommand {
  entry: UndoEntry;
  /** Its place in the order of changes when it began. */
  id: string;
  workspace: string;
  exclude: string[];
  leaves: Text[];
  snapshots: { root: string; top: string; file: string; id?: string }[];
}

export interface Looked {
  root: string;
  top: string;
  time: number;
  listings: Listings;
  isClosed(real: string): boolean;
}

export const shownFrom =
  (workspace: string) =>
  (real: string): string =>
    within(real, workspace) ? real.slice(workspace.length + 1) || "." : real;

function comparisons(store: Store, steps: Step[]): Compared[] {
  const all: Compared[] = [];
  const parents = new Set(steps.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
  for (const step of steps) {
    const { path, shown, from, before, after } = step;
    if (from && !isDetour(from.path)) all.push({ shown: from.shown });
    if (isDetour(path) || (step.incidental && parents.has(path))) continue;
    const copy = store.copies.fileOf(step);
    const isText = !from && before !== after && (copy || before === "absent") && /^(file:|absent)/.test(after);
    const sides = { before: copy ? { file: copy } : undefined, after: after === "absent" ? undefined : { file: path } };
    all.push(isText ? { shown, ...sides } : { shown });
  }
  return all;
}

const merged = (all: Entries[]): Entries =>
  all.length === 1 ? (all[0] as Entries) : new Map(all.flatMap((entries) => [...entries]));

/** Looks again, and records what is different. After a kill, only what changed `until` then is the command's. */
export async function settle(
  store: Store,
  command: WatchedCommand,
  looks: Looked[],
  until?: number,
): Promise<{ changes: FileChange[]; note?: string }> {
  const shown = shownFrom(command.workspace);
  const [befores, afters, leaves]: [Entries[], Entries[], Text[]] = [[], [], []];
  for (const { listings, ...where } of looks) {
    const now = await survey({ ...where, limits: LIMITS, earlier: foldersIn(listings) });
    if (now) {
      const { before, after } = differences(listings, now.listings, where.time);
      befores.push(before);
      afters.push(after);
    } else leaves.push(say`what it did in ${shown(where.root)}, which grew too large to look through`);
  }
  const id = store.nextId();
  // Another process, or another conversation, may have made changes of its own meanwhile.
  const isNext = Number.parseInt(id, 10) === Number.parseInt(command.id, 10) + 1;
  const meanwhile = isNext ? [] : [...store.newestFirst(["json", "pending", "undone"], command.id)];
  const others = new Set(meanwhile.flatMap(({ steps }) => pathsOf(steps)));
  const moved = new Set(meanwhile.flatMap(({ steps }) => pathsOf(steps.filter(({ from }) => from))));
  const late: string[] = [];
  function isOthers(real: string, now: Entry | undefined): boolean {
    if (others.has(real) || (moved.size > 0 && lineage(real).some((way) => moved.has(way)))) return true;
    const isLate = until !== undefined && now !== undefined && now.kind !== "folder" && now.ctimeMs > until;
    return isLate && late.push(shown(real)) > 0;
  }
  const time = Math.min(...looks.map((look) => look.time));
  const { steps, left } = compare({ before: merged(befores), after: merged(afters), time, shown, isOthers });
  if (left.length > 0) leaves.push(say`${firstFew(left.map(shown))} (not watched, or moved in from elsewhere)`);
  if (late.length > 0) leaves.push(say`${firstFew([...new Set(late)])} (changed after Lyra was stopped)`);

  const lost = steps.filter((step) => step.before.startsWith("file:") && step.before !== step.after && !copyName(step));
  const said = [...leaves, ...(lost.length > 0 ? [`${firstFew(lost.map((step) => step.shown))} (too large)`] : [])];
  const kept = steps.flatMap((step) => store.copies.fileOf(step) ?? []);
  for (const file of kept) store.charge(fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0, command.entry.turn);
  leaves.unshift(...command.leaves);
  if (steps.length + leaves.length > 0) store.add({ ...command.entry, steps, leaves }, "json", until ? command.id : id);
  const changes = until ? [] : (await describeChanges(comparisons(store, steps))).changes;
  await store.finish(pathsOf(steps).filter((file) => !isDetour(file)));
  return { changes, ...(said.length > 0 && { note: `Undo cannot take back ${said.join(", or ")}.` }) };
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
  await settle(store, command, looks, alive + LAST_BREATH_MS);
}
