// Which steps of a change are taken back, when not all of them are.
import { LyraError, say, type Text } from "@lyra/tool-schemas";
import { absolute, entryPath, lineage, spellingKey, within } from "../scope/paths.ts";
import { gitFolderOf } from "../watch/git.ts";
import { isDetour, kindOf, type Step, type StoredChange } from "./record.ts";
import type { UndoSelection } from "./select.ts";
import { rootOf } from "./workspace-root.ts";

/** Why a step stays in force. `changed`, `taken` and `blocked` are found out on the way, and the others are chosen. */
export type Reason =
  "unchosen" | "not redone" | "shared" | "too large" | "last trace" | "changed" | "taken" | "blocked";

export interface Part {
  /** The steps that are not to be taken back. */
  left: Map<Step, Reason>;
  /** A step whose file has changed since is left too, where otherwise nothing is done. */
  unchanged: boolean;
}

/** What a person ticks: a file, its move, or all of a repository's state, which goes back only whole. */
export const keyOf = ({ path, from }: Step): string => gitFolderOf(path) ?? (from ? `moved:${path}` : path);

/** The other half of each move that takes a detour. */
export function detourPartners(steps: Step[]): Map<Step, Step> {
  const first = new Map(steps.flatMap((step) => (isDetour(step.path) ? [[step.path, step]] : [])));
  const partners = new Map<Step, Step>();
  for (const step of first.size > 0 ? steps : []) {
    const partner = first.get(step.from?.path ?? "");
    if (partner) partners.set(step, partner).set(partner, step);
  }
  return partners;
}

/** Each move of a file that the same change had moved before, as in a swap by way of a third name, with that move. */
export function onwardMoves({ steps }: Pick<StoredChange, "steps">): [later: Step, earlier: Step][] {
  const arrivals = new Map<string, Step>();
  const pairs: [Step, Step][] = [];
  for (const step of steps) {
    const { path, from, after } = step;
    if (after === "absent") arrivals.delete(path);
    if (!from) continue;
    const earlier = arrivals.get(from.path);
    if (earlier) pairs.push([step, earlier]);
    arrivals.delete(from.path);
    arrivals.set(path, step);
  }
  return pairs;
}

/** For each move, the edits that the same change made to that file, under any of its names. */
function editsOfMoved({ steps }: StoredChange): [move: Step, edits: Step[]][] {
  const editsAt = new Map<string, Step[]>();
  const pairs: [Step, Step[]][] = [];
  for (const step of steps) {
    const { path, from, before, after } = step;
    const edits = editsAt.get((from ?? step).path) ?? [];
    editsAt.delete((from ?? step).path);
    if (from) pairs.push([step, edits]);
    else if (kindOf(before) === "file" && kindOf(after) === "file") edits.push(step);
    else continue;
    editsAt.set(path, edits);
  }
  return pairs;
}

/** What the person may have meant: a path in the workspace, as a card shows it, or from where they are. */
function placesOf(typed: string, changes: StoredChange[], workspace: string | undefined): string[] {
  const bases = new Set([workspace, ...changes.map(rootOf), process.cwd()].filter((base) => base !== undefined));
  return [...bases].map((base) => entryPath(absolute(base, typed)));
}

function stepsIn(places: string[], steps: Step[]): Step[] {
  for (const key of [(file: string): string => file, spellingKey]) {
    for (const place of places.map(key)) {
      const found = steps.filter(({ path, from }) => within(key(path), place) || within(key(from?.path ?? ""), place));
      if (found.length > 0) return found;
    }
  }
  return [];
}

export const touchesAny = (paths: string[], change: StoredChange, workspace: string | undefined): boolean =>
  paths.some((typed) => stepsIn(placesOf(typed, [change], workspace), change.steps).length > 0);

/** The steps that touch what the person typed. Throws if there are none. */
function stepsAt(typed: string, changes: StoredChange[], workspace: string | undefined, name: Text): Step[] {
  const places = placesOf(typed, changes, workspace);
  const steps = changes.flatMap((change) => change.steps);
  const found = stepsIn(places, steps);
  if (found.length > 0) return found;
  const isAround = ({ path, from }: Step): boolean =>
    !!from && places.some((place) => within(place, path) || within(place, from.path));
  const folder = steps.find(isAround);
  const problem = folder
    ? say`${typed} was moved with all of ${folder.shown}. Name that folder.`
    : say`"${name}" did not change ${typed}. Name a path that its card shows.`;
  throw new LyraError("not_found", problem);
}

export function choosePart(
  changes: StoredChange[],
  { only = [], except = [], unchanged = false, meanwhile = true, leave }: UndoSelection,
  workspace: string | undefined,
  name: Text,
): Part {
  const steps = changes.flatMap((change) => change.steps);
  const partners = detourPartners(steps);
  const named = (paths: string[]): Set<Step> =>
    new Set(
      paths
        .flatMap((typed) => stepsAt(typed, changes, workspace, name))
        .flatMap((one) => [one, partners.get(one) ?? one]),
    );
  const wanted = named(only);
  for (const [move, edits] of only.length > 0 ? changes.flatMap(editsOfMoved) : [])
    if (wanted.has(move)) for (const edit of edits) wanted.add(edit);
  const unwanted = named(except);
  const keys = new Set(leave);
  for (const step of leave ? steps : []) if (keys.has(keyOf(step))) unwanted.add(step).add(partners.get(step) ?? step);
  // A folder that was made or deleted around a chosen file goes back with it.
  const around = new Set([...wanted].flatMap(({ path, from }) => [...lineage(path), ...lineage(from?.path ?? "/")]));
  const isAround = ({ path, from, before, after }: Step): boolean =>
    !from && before !== after && [before, after].includes("folder") && around.has(path);

  const left = new Map<Step, Reason>();
  const isRedo = changes[0]?.shelf === "undone";
  for (const step of steps) {
    const isWanted = only.length === 0 || wanted.has(step) || isAround(step);
    if (!isWanted || unwanted.has(step) || (step.doubt && !meanwhile))
      left.set(step, isRedo ? "not redone" : "unchosen");
    else if (step.doubt === "shared" && only.length === 0 && !leave && !isRedo) left.set(step, "shared");
  }
  return { left, unchanged };
}

/** Knows which earlier steps a step that is left stands in the way of. */
export function createBlocker(): { add(step: Step): void; blocks(step: Step): boolean } {
  const at = new Set<string>();
  const above = new Set<string>();
  const trees = new Set<string>();
  const endsOf = ({ path, from }: Step): string[] => (from ? [path, from.path] : [path]);
  return {
    add(step) {
      // A file can come back into a folder whose deletion stays, and then the folder comes too.
      const isTree = step.from || (step.before !== step.after && step.after !== "absent");
      for (const end of endsOf(step)) {
        at.add(end);
        if (isTree) trees.add(end);
        for (const folder of lineage(end).slice(1)) above.add(folder);
      }
    },
    blocks(step) {
      if (at.size === 0) return false;
      const takesFolder = step.after === "folder" && step.before !== "folder";
      return endsOf(step).some(
        (end) => at.has(end) || (takesFolder && above.has(end)) || lineage(end).some((way) => trees.has(way)),
      );
    },
  };
}
