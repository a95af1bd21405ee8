import fs from "node:fs";
import { sweep } from "@lyra/platform/atomic-write";
import { say } from "@lyra/tool-schemas";
import { attempt, changedSince, explain } from "../disk/failures.ts";
import { withTemporary } from "../disk/temporary.ts";
import { copyFile, flush, move, moveNow, setOwnership, withParents } from "../disk/write.ts";
import { firstFew } from "../text/totals.ts";
import { flipped, ownershipOf, type Step, type StoredChange } from "./record.ts";
import { losesFile, type Reversal } from "./rehearsal.ts";
import { exclusively } from "./running.ts";
import type { Store } from "./store.ts";

export interface Run {
  store: Store;
  batch: string;
  /** Whether what goes is copied first, so that this can be taken back in its turn. */
  keep: boolean;
  swept: Set<string>;
}

function setAttributes(file: string, { ownership, modified, before }: Step): void {
  if (modified !== undefined && before !== "folder") attempt(() => fs.utimesSync(file, new Date(), modified / 1000));
  if (ownership) setOwnership(file, ownership);
}

/** The last look before something is replaced or removed. */
function checkUnchanged({ step, now }: Reversal): fs.Stats | undefined {
  const stats = fs.lstatSync(step.path, { throwIfNoEntry: false });
  const edited = now?.stats && stats?.isFile() && stats.size !== now.size;
  if (!stats !== !now || edited) throw changedSince(step.shown);
  return stats;
}

async function apply(reversal: Reversal, inverse: Step, { store, keep, swept }: Run): Promise<void> {
  const { step, work, restored } = reversal;
  const { path, before, from } = step;
  if (from) return withParents(from.path, () => move(path, from.path));
  const stats = checkUnchanged(reversal);
  if (stats) Object.assign(inverse, { ownership: ownershipOf(stats), modified: stats.mtimeMs });
  if (work === "attributes") return setAttributes(path, step);
  if (keep && stats?.isFile()) Object.assign(inverse, await store.copies.keep(path));
  /** Copying takes a while, in which the file may have been written again. */
  const ifUntouched = <T>(work: () => T): T =>
    exclusively(store.folder, () => {
      const last = fs.lstatSync(path, { throwIfNoEntry: false });
      if (last?.ctimeMs !== stats?.ctimeMs || last?.size !== stats?.size) throw changedSince(step.shown);
      return work();
    });
  const copy = restored?.file;
  if (copy) {
    const restore = async (temporary: string): Promise<void> => {
      await copyFile(copy, temporary);
      if (stats) flush(temporary);
      setAttributes(temporary, step);
      await ifUntouched(() => withParents(path, () => fs.renameSync(temporary, path)));
    };
    return withTemporary(path, restore, swept);
  }
  if (stats?.isDirectory()) {
    sweep(path);
    // An earlier reversal may have put a file of the person's back into it.
    if (fs.readdirSync(path).length === 0) fs.rmdirSync(path);
  } else if (stats) ifUntouched(() => fs.unlinkSync(path));
  if (before.startsWith("link:")) await withParents(path, () => fs.symlinkSync(before.slice("link:".length), path));
  if (before !== "folder") return;
  fs.mkdirSync(path, { recursive: true });
  setAttributes(path, step);
}

/**
 * Takes one change back, and records that as a change on the other shelf. The steps that are left stay on record.
 * `stayed` is given if the undo is not whole.
 */
export async function takeBack(change: StoredChange, all: Reversal[], run: Run, stayed?: string[]): Promise<void> {
  const { store, batch } = run;
  const reversals = all.filter(({ work }) => work !== "left");
  const left = all.flatMap(({ step, work }) => (work === "left" ? step : [])).reverse();
  const remains = left.length > 0;
  if (remains && reversals.length === 0) return;
  // An undo that a kill cut short has taken these back already.
  const earlierSteps = change.shelf === "pending" ? [] : change.steps.slice(change.made);
  const steps = earlierSteps.toReversed().map(flipped);
  const taken = [...reversals.map(({ step }) => step).reverse(), ...earlierSteps];
  // Progress is counted from the last step, so those that stay go first. None of them rests on one that goes.
  if (remains) store.rewrite({ ...change, steps: [...left, ...taken] });
  const log = store.follow(change);
  try {
    for (const reversal of reversals) {
      const { step, work } = reversal;
      const inverse = flipped(step);
      try {
        const moved = work === "move" && moveNow(step.path, inverse.path);
        if (!moved && work !== "none" && work !== "lost") await apply(reversal, inverse, run);
      } catch (error) {
        throw explain(error, step.shown);
      }
      if (work !== "lost" && !reversal.isMoot) steps.push(inverse);
      log.takenBack();
    }
  } finally {
    log.close();
  }
  const { call, turn, conversation, summary, words, leaves, earlier, root } = change;
  const isUndo = change.shelf !== "undone";
  const lost = reversals.flatMap(({ step, work }) => (work === "lost" ? step.shown : []));
  const held = isUndo && reversals.some((one) => losesFile(one) && (lost.length > 0 || one.step.doubt));
  const inverse = { call, turn, conversation, summary, words, leaves, earlier, root, batch, steps };
  // On a full disk, the undo matters more than the way back from it.
  attempt(() =>
    store.add({ ...inverse, ...(isUndo && { stayed }), ...(held && { held }) }, isUndo ? "undone" : "json"),
  );
  if (!remains) return store.remove(change);
  const gone = lost.length > 0 ? [say`${firstFew(lost)} (no copy was kept)`] : [];
  store.rewrite({ ...change, steps: left, made: left.length, leaves: [...(leaves ?? []), ...gone] });
  for (const { copy } of taken) if (copy) store.copies.discard(copy);
}
