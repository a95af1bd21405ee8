import fs from "node:fs";
import path from "node:path";
import { attempt } from "../disk/failures.ts";
import { type Item, newFolder } from "../disk/item.ts";
import { createOverlay, holds as isInState, type Overlay } from "../disk/overlay.ts";
import { isStamp, stateOf } from "../disk/read.ts";
import { isRespelling } from "../scope/paths.ts";
import type { Copies } from "./copies.ts";
import type { Step, StoredChange } from "./record.ts";

/** What taking one step back comes to. */
export interface Reversal {
  step: Step;
  /** `none` if it is as it was already, and `lost` if no copy was kept. */
  work: "move" | "restore" | "remove" | "attributes" | "none" | "lost";
  /** What is at the path just before, and just after. */
  now?: Item;
  restored?: Item;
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

export interface Rehearsal {
  draft: Overlay;
  /** Takes a change back on paper, after those that came later. Throws an `Obstacle`. */
  reverse(change: StoredChange): Reversal[];
}

export const hasWork = ({ work }: Reversal): boolean => work !== "none" && work !== "lost";

function restoredItem(step: Step, copies: Copies): Item | undefined {
  const { before } = step;
  if (before === "folder") return newFolder();
  if (before.startsWith("link:")) return { kind: "link", size: 0, modified: 0, state: before };
  const file = copies.fileOf(step);
  const stats = file && fs.statSync(file, { throwIfNoEntry: false });
  if (!stats || !(isStamp(before) ? before.startsWith(`file:${stats.size}@`) : stateOf(file) === before)) return;
  return { kind: "file", size: stats.size, modified: step.modified ?? stats.mtimeMs, file, state: before };
}

export function createRehearsal(copies: Copies): Rehearsal {
  const draft = createOverlay();
  const holds = (item: Item | undefined, state: Step["after"]): boolean => !!attempt(() => isInState(item, state));

  function moveBack(step: Step, from: NonNullable<Step["from"]>, change: StoredChange, doubtful: boolean): Reversal {
    const now = draft.get(step.path);
    let origin = draft.get(from.path);
    if (origin && isRespelling(step.path, from.path)) origin = undefined;
    if (origin && holds(origin, step.after) && (!now || doubtful)) return { step, work: "none" };
    if (!holds(now, step.after)) throw new Obstacle(change, step.path, `${step.shown} has changed since`);
    if (origin) throw new Obstacle(change, from.path, `something else is now at ${from.shown}`);
    draft.put(step.path, undefined);
    draft.put(from.path, now);
    return { step, work: "move", now };
  }

  function reverse(step: Step, change: StoredChange): Reversal {
    const now = draft.get(step.path);
    const same = step.before === step.after;
    const asAfter = holds(now, step.after);
    if (!asAfter && holds(now, step.before)) return { step, work: "none" };
    if (!asAfter || (!same && now?.kind === "folder" && attempt(() => draft.names(now).size) !== 0)) {
      if (step.incidental) return { step, work: "none" };
      throw new Obstacle(change, step.path, `${step.shown} has changed since`);
    }
    if (same) {
      if (now?.kind === "file") draft.put(step.path, { ...now, modified: step.modified ?? now.modified });
      return { step, work: "attributes", now };
    }
    const restored = step.before === "absent" ? undefined : restoredItem(step, copies);
    if (step.before !== "absent" && !restored) return { step, work: "lost" };
    draft.put(step.path, restored);
    return { step, work: restored ? "restore" : "remove", now, restored };
  }

  return {
    draft,
    reverse: (change) =>
      change.steps
        .slice(0, change.made)
        .reverse()
        .map((step, index) => {
          const doubtful = change.shelf === "pending" && (index === 0 || !!change.atOnce);
          return step.from ? moveBack(step, step.from, change, doubtful) : reverse(step, change);
        }),
  };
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

/** The folder that a change's short paths start from. */
export function rootOf({ steps }: StoredChange): string | undefined {
  const step = steps.find(({ shown }) => !path.isAbsolute(shown));
  return step?.path.endsWith(`/${step.shown}`) ? step.path.slice(0, -step.shown.length - 1) : undefined;
}
