import fs from "node:fs";
import { attempt } from "../disk/failures.ts";
import { type Item, newFolder } from "../disk/item.ts";
import { createOverlay, holds as isInState, type Overlay } from "../disk/overlay.ts";
import { isStamp, stateOf } from "../disk/read.ts";
import { folderOf, isRespelling, within } from "../scope/paths.ts";
import type { Copies } from "./copies.ts";
import { createBlocker, detourPartners, onwardMoves, type Part, type Reason } from "./partial.ts";
import type { Step, StoredChange } from "./record.ts";
import { changesFolder, rootOf } from "./workspace-root.ts";

/** A chain of renamed files can hold one another back, each in turn. Past this, all of them are left. */
const MOST_ROUNDS = 20;

/** What taking one step back comes to. */
export interface Reversal {
  step: Step;
  /** `none` if it is as it was already, `lost` if no copy was kept, and `left` if it stays in force. */
  work: "move" | "restore" | "remove" | "attributes" | "none" | "lost" | "left";
  reason?: Reason;
  obstacle?: Obstacle;
  /** What is at the path just before, and just after. */
  now?: Item;
  restored?: Item;
  /** It stays in force with a file that cannot come back, so a redo has nothing to repeat. */
  isMoot?: boolean;
}

/** Why a step cannot be taken back. */
export class Obstacle extends Error {
  readonly change: StoredChange;
  readonly file: string;

  constructor(change: StoredChange, file: string, problem: string) {
    super(problem);
    this.change = change;
    this.file = file;
  }
}

interface Rehearsal {
  draft: Overlay;
  /** Takes a change back in memory, after those that came later. Throws an `Obstacle`. */
  reverse(change: StoredChange): Reversal[];
}

export const hasWork = ({ work }: Reversal): boolean => work !== "none" && work !== "lost" && work !== "left";

/** Whether it removes or replaces a file's content. */
export const losesFile = ({ work, now }: Reversal): boolean =>
  now?.kind === "file" && (work === "remove" || work === "restore");

function restoredItem(step: Step, copies: Copies): Item | undefined {
  const { before } = step;
  if (before === "folder") return newFolder();
  if (before.startsWith("link:")) return { kind: "link", size: 0, modified: 0, state: before };
  const file = copies.fileOf(step);
  const stats = file && fs.statSync(file, { throwIfNoEntry: false });
  if (!stats || !(isStamp(before) ? before.startsWith(`file:${stats.size}@`) : stateOf(file) === before)) return;
  return { kind: "file", size: stats.size, modified: step.modified ?? stats.mtimeMs, file, state: before };
}

function createRehearsal(copies: Copies, part?: Part): Rehearsal {
  const blocker = createBlocker();
  const draft = createOverlay();
  /** Where a file is gone with no copy: what is there in its stead, and the reversal that could not bring it back. */
  const lost = new Map<string, { state: Step["after"]; by?: Reversal }>();
  const holds = (item: Item | undefined, state: Step["after"]): boolean => !!attempt(() => isInState(item, state));

  function moveBack(step: Step, from: NonNullable<Step["from"]>, change: StoredChange, doubtful: boolean): Reversal {
    const gone = lost.get(step.path);
    if (gone) {
      lost.set(step.path, { state: gone.state });
      lost.set(from.path, { state: "absent" });
      return { step, work: "none", isMoot: true };
    }
    const now = draft.get(step.path);
    let origin = draft.get(from.path);
    if (origin && isRespelling(step.path, from.path)) origin = undefined;
    if (origin && holds(origin, step.after) && (!now || doubtful)) return { step, work: "none" };
    if (!holds(now, step.after)) throw new Obstacle(change, step.path, `${step.shown} has changed since`);
    if (origin) throw new Obstacle(change, from.path, `something else is now at ${from.shown}`);
    draft.put(step.path, undefined);
    draft.put(from.path, now);
    for (const [path, entry] of now?.kind === "folder" ? [...lost] : []) {
      if (!within(path, step.path)) continue;
      lost.delete(path);
      lost.set(from.path + path.slice(step.path.length), entry);
    }
    return { step, work: "move", now };
  }

  /** What this step left is gone with no copy, but what was there before it may still come back. */
  function reverseUnderLoss(step: Step, change: StoredChange, current: Set<Step>): Reversal {
    const gone = lost.get(step.path);
    if (!gone) return reverse(step, change, current);
    if (step.before === step.after || step.before === gone.state) return { step, work: "none", isMoot: true };
    lost.delete(step.path);
    const reversal = reverse({ ...step, after: gone.state }, change, current);
    // It lost only a state in between.
    if (gone.by && hasWork(reversal)) Object.assign(gone.by, { work: "none", isMoot: true });
    return reversal;
  }

  function reverse(step: Step, change: StoredChange, current: Set<Step>): Reversal {
    const now = draft.get(step.path);
    const same = step.before === step.after;
    const asAfter = current.has(step) || holds(now, step.after);
    if (!asAfter && holds(now, step.before)) return { step, work: "none" };
    if (!asAfter || (!same && now?.kind === "folder" && attempt(() => draft.names(now).size) !== 0)) {
      if (step.incidental || step.volatile) return { step, work: "none" };
      throw new Obstacle(change, step.path, `${step.shown} has changed since`);
    }
    if (same) {
      if (now?.kind === "file") draft.put(step.path, { ...now, modified: step.modified ?? now.modified });
      return { step, work: "attributes", now };
    }
    const restored = step.before === "absent" ? undefined : restoredItem(step, copies);
    if (step.before !== "absent" && !restored) {
      const by: Reversal = { step, work: "lost" };
      lost.set(step.path, { state: step.after, by });
      return by;
    }
    draft.put(step.path, restored);
    return { step, work: restored ? "restore" : "remove", now, restored };
  }

  /** The volatile steps whose companions are as the change left them. */
  function currentOf({ steps }: StoredChange): Set<Step> {
    const isCurrent = ({ path }: Step): boolean =>
      draft.get(path)?.kind === "file" &&
      steps.every((one) => one.volatile || !within(one.path, folderOf(path)) || holds(draft.get(one.path), one.after));
    return new Set(steps.filter((step) => step.volatile && isCurrent(step)));
  }

  function reverseOrLeave(step: Step, mayLeave: boolean, reversal: () => Reversal): Reversal {
    let reason = part?.left.get(step) ?? (blocker.blocks(step) ? "blocked" : undefined);
    let obstacle: Obstacle | undefined;
    try {
      if (!reason) return reversal();
    } catch (error) {
      if (!(error instanceof Obstacle && mayLeave)) throw error;
      reason = error.file === step.from?.path ? "taken" : "changed";
      obstacle = error;
    }
    blocker.add(step);
    return { step, work: "left", reason, obstacle };
  }

  return {
    draft,
    reverse(change) {
      const root = change.root?.path ?? rootOf(change);
      if (root && !draft.get(root) && !changesFolder(change, root))
        throw new Obstacle(change, root, `its folder ${root} is missing, or was renamed`);
      const current = currentOf(change);
      // Part of a change of branch would leave a tree that belongs to neither.
      const mayLeave = !!part?.unchanged && !change.steps.some(({ path }) => path.endsWith("/.git/HEAD"));
      return change.steps
        .slice(0, change.made)
        .reverse()
        .map((step, index) => {
          const doubtful = change.shelf === "pending" && (index === 0 || !!change.atOnce);
          const { from } = step;
          return reverseOrLeave(step, mayLeave, () =>
            from ? moveBack(step, from, change, doubtful) : reverseUnderLoss(step, change, current),
          );
        });
    },
  };
}

/** Works out what taking `changes` back comes to, newest first. Throws an `Obstacle`. */
export function rehearse(copies: Copies, changes: StoredChange[], part: Part): { draft: Overlay; work: Reversal[][] } {
  const partners = detourPartners(changes.flatMap(({ steps }) => steps));
  // One whose first move the person left out stops where they asked.
  const onward = changes.flatMap(onwardMoves).filter(([, earlier]) => !part.left.has(earlier));
  const pairs = [...partners, ...onward];
  const left = new Map(part.left);
  for (let round = 0; ; round++) {
    const { draft, reverse } = createRehearsal(copies, { ...part, left });
    const work = changes.map(reverse);
    const staying = new Set(work.flat().flatMap(({ step, work }) => (work === "left" ? step : [])));
    // A file must not end up under the name that it has only on its way.
    const halfway = pairs.filter(([half, other]) => staying.has(other) && !staying.has(half));
    if (halfway.length === 0) return { draft, work };
    for (const [half] of round < MOST_ROUNDS ? halfway : pairs) left.set(half, "blocked");
  }
}

/** Whether a kill came between writing the record and making the change, or just as an undo of it ended. */
export function neverHappened(change: StoredChange, copies: Copies): boolean {
  if (change.made === 0) return change.steps.length > 0;
  if (change.shelf !== "pending") return false;
  try {
    const isIdle = ({ step, work }: Reversal): boolean => work === "none" || !!(step.incidental && change.atOnce);
    return createRehearsal(copies).reverse(change).every(isIdle);
  } catch (error) {
    if (error instanceof Obstacle) return false;
    throw error;
  }
}
