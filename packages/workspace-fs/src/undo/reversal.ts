import fs from "node:fs";
import type { FileChange } from "@lyra/tool-schemas";
import { attempt, changedSince } from "../disk/failures.ts";
import { MAX_TEXT_BYTES, stateOf } from "../disk/read.ts";
import { sweep, withTemporary } from "../disk/temporary.ts";
import { copyFile, flush, move, setOwnership, withParents } from "../disk/write.ts";
import { describeChange, opaqueChange } from "../text/diff.ts";
import { textForDiff } from "../text/stored-text.ts";
import type { Reversal } from "./rehearsal.ts";
import type { Step } from "./store.ts";

export function describeReversal({ step }: Reversal): string {
  if (step.from) return `Move ${step.shown} back to ${step.from.shown}`;
  return `${step.before === "absent" ? "Remove" : "Restore"} ${step.shown}`;
}

export async function diffOfReversal({ step, content }: Reversal): Promise<FileChange> {
  const now = content.now ? await textForDiff(content.now) : "";
  const restored = content.restored ? await textForDiff(content.restored) : "";
  if (now === undefined || restored === undefined) return opaqueChange(step.shown);
  return describeChange(step.shown, now, restored);
}

function restoreFile(step: Step, copy: string): Promise<void> {
  return withTemporary(step.path, async (temporary) => {
    await copyFile(copy, temporary);
    flush(temporary);
    // Build tools must see a reverted edit as new. A large file is known by its time, so it keeps that.
    if (step.after !== "absent" && fs.statSync(temporary).size <= MAX_TEXT_BYTES)
      attempt(() => fs.utimesSync(temporary, new Date(), new Date()));
    if (step.ownership) setOwnership(temporary, step.ownership);
    if (stateOf(step.path) !== step.after) throw changedSince(step.shown);
    await withParents(step.path, () => fs.renameSync(temporary, step.path));
  });
}

export async function applyReversal({ step, content }: Reversal): Promise<void> {
  const { path, before, after, from } = step;
  if (from) return withParents(from.path, () => move(path, from.path));
  if (content.restored) return restoreFile(step, content.restored);
  if (before.startsWith("link:")) return withParents(path, () => fs.symlinkSync(before.slice("link:".length), path));
  if (before === "folder") {
    fs.mkdirSync(path, { recursive: true });
    if (step.ownership) setOwnership(path, step.ownership);
  } else if (after === "folder") {
    sweep(path);
    // An earlier reversal may have put a file of the person's back into it.
    if (fs.readdirSync(path).length === 0) fs.rmdirSync(path);
  } else fs.unlinkSync(path);
}
