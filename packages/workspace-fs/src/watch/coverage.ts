// What undo will cover of a command, found out by looking before the person is asked.
import { formatBytes } from "@lyra/platform";
import {
  type CommandReach,
  joined,
  say,
  type Text,
  type ToolContext,
  type WatchPlan,
  type WrittenPath,
} from "@lyra/tool-schemas";
import { within } from "../scope/paths.ts";
import { firstFew } from "../text/totals.ts";
import type { Store } from "../undo/store.ts";
import { type CopyPlan, planCopies } from "./copying.ts";
import { gitFolderOf } from "./git.ts";
import { type Entries, foldersIn } from "./listing.ts";
import { createMatcher, losesContent } from "./matcher.ts";
import { destroys, selectNamed } from "./named-paths.ts";
import type { Places, Root } from "./roots.ts";
import { shownFrom } from "./settle.ts";
import { type Limits, type Survey, survey } from "./survey.ts";

export type Look = Root & Survey & { folders: Entries };

export interface Coverage extends CopyPlan {
  looks: Look[];
  tooLarge: string[];
  /** The writes that no look takes in. */
  uncovered: WrittenPath[];
  ended: number;
}

export interface Request {
  store: Store;
  reach: CommandReach;
  places: Places;
  roots: Root[];
  /** Folders that are known to be too large. */
  skipped: string[];
  limits: Limits;
}

export async function findCoverage(request: Request, { signal, turn }: ToolContext): Promise<Coverage> {
  const { store, reach, places, roots, skipped, limits } = request;
  const looks: Look[] = [];
  const tooLarge: string[] = [];
  const deadline = performance.now() + limits.milliseconds * 2;
  async function look(root: Root, milliseconds: number): Promise<boolean> {
    const found = milliseconds > 0 && (await survey({ ...root, limits: { ...limits, milliseconds }, signal }));
    if (found) looks.push({ ...root, ...found, folders: foldersIn(found.listings) });
    return !!found;
  }

  for (const root of roots) {
    if (looks.some(({ folders }) => folders.get(root.root)?.kind === "folder")) continue;
    const time = skipped.includes(root.root) ? 0 : Math.min(limits.milliseconds, deadline - performance.now());
    if (!(await look(root, time))) tooLarge.push(root.root);
  }
  const folders: Entries = new Map(looks.flatMap((one) => [...one.folders]));
  const watched = { folders, roots: looks.map(({ root }) => root), tooLarge };
  const { selections, closed: uncovered } = selectNamed(reach, watched, places);
  for (const selection of selections) {
    const [start = "/"] = selection.starts;
    const root = { root: start, top: start, isClosed: places.isClosed };
    const { writes } = selection;
    const time = writes.every(({ path }) => skipped.includes(path)) ? 0 : limits.milliseconds;
    if (await look({ ...root, selection }, time)) continue;
    if (writes.some(losesContent) && (await look({ ...root, selection: { ...selection, whole: false } }, time)))
      continue;
    tooLarge.push(...new Set(writes.map(({ path }) => path)));
    uncovered.push(...writes.filter(({ action }) => action !== "unknown"));
  }
  return { looks, tooLarge, uncovered, ...planCopies(store, looks, reach, turn), ended: performance.now() };
}

/** The folders that are passed over, and of which nothing is named. */
function unwatchedIn(looks: Look[]): string[] {
  const unwatched = new Set<string>();
  for (const { folders, selection } of looks) {
    const { covering } = createMatcher(selection?.writes ?? []);
    for (const [real, { kind }] of folders) {
      if (kind === "unwatched") unwatched.add(real);
      else if (selection && covering(real).length > 0) unwatched.delete(real);
    }
  }
  return [...unwatched];
}

export function describeCoverage(
  { looks, tooLarge, uncovered, exposed, destroyed }: Coverage,
  reach: CommandReach,
  workspace: string,
): Omit<WatchPlan, "start"> {
  const shown = (real: string): Text => (real === workspace ? say`the workspace` : shownFrom(workspace)(real));
  const few = (paths: Iterable<string>, count?: number): Text => firstFew([...new Set(paths)].map(shown), count);
  const { covering } = createMatcher(reach.writes?.filter(({ action }) => action !== "move") ?? []);
  const unwatched = unwatchedIn(looks);
  const reached = unwatched.filter((real) => covering(real).length > 0);
  const deleted = reached.filter((real) => covering(real).some(losesContent));
  const closed = uncovered.filter(({ path }) => !tooLarge.includes(path)).map(({ path }) => path);
  const skipped = [...closed, ...(reach.complete ? reached : unwatched)];
  const garbled = looks.flatMap((look) => look.garbled);
  const isLost = (write: WrittenPath): boolean => destroys(write) || (!!reach.foreign && write.action === "delete");
  const lost = [...destroyed, ...deleted, ...uncovered.filter(isLost).map(({ path }) => path)];

  const roots = looks.flatMap(({ root, selection }) => (selection || unwatched.includes(root) ? [] : root));
  const named = looks
    .flatMap(({ selection }) => selection?.writes.map(({ path }) => path) ?? [])
    .filter((path) => !gitFolderOf(path) && (!roots.includes(path) || unwatched.some((real) => within(path, real))));
  const watched = [...roots, ...named];
  const isAll = reach.complete && skipped.length + tooLarge.length + exposed.size + garbled.length === 0;
  const covers =
    watched.length > 0 ? say`Undo covers ${few(watched)}, and nothing else.` : say`Undo covers none of it.`;
  const large = Array.from(exposed, ([real, size]) => say`${shown(real)} (${formatBytes(size)})`);
  const note = [
    isAll ? say`Undo covers all that it can change.` : covers,
    tooLarge.length > 0 && say`Too large to watch: ${few(tooLarge)}.`,
    exposed.size > 0 && say`Too large to keep, so only a move can be undone: ${firstFew(large)}.`,
    skipped.length > 0 && say`Not watched: ${few(skipped)}.`,
    garbled.length > 0 && say`Not watched, as the name is not UTF-8: ${few(garbled)}.`,
  ];
  const outside = [...closed, ...deleted];
  const warning = [
    tooLarge.length > 0 && say`no undo in ${few(tooLarge, 1)}: too large to watch`,
    exposed.size > 0 && say`undo keeps no copy of ${few(exposed.keys(), 1)}: too large`,
    outside.length > 0 && say`no undo for ${few(outside, 1)}`,
  ];
  return {
    note: joined(note, " "),
    warning: warning.some(Boolean) ? joined(warning, "; ") : undefined,
    irreversible: lost.length > 0,
  };
}
