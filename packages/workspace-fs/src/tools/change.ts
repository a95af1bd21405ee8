import fs from "node:fs";
import path from "node:path";
import { say, type ToolContext, type Words } from "@lyra/tool-schemas";
import { stateOf } from "../disk/read.ts";
import { withTemporary } from "../disk/temporary.ts";
import { flush, setOwnership, withParents } from "../disk/write.ts";
import { checkFileName, existingFile } from "../scope/expect.ts";
import { missingParents } from "../scope/paths.ts";
import type { Place } from "../scope/scope.ts";
import { named, ownershipOf, type Step } from "../undo/record.ts";
import { exclusively } from "../undo/running.ts";
import type { Area } from "./area.ts";

/** One change to one place, as it was planned. */
export interface PlannedChange {
  place: Place;
  summary: Words;
  context: ToolContext;
  /** `destructive` when no copy will be kept of the file that is there. */
  risk: "changes" | "destructive";
}

export function planChange(area: Area, place: Place, summary: Words, context: ToolContext): PlannedChange {
  return riskOfLosing(area, place, context.turn) === "changes"
    ? { place, summary, context, risk: "changes" }
    : { place, summary: say`${summary} (too large to undo)`, context, risk: "destructive" };
}

export function riskOfLosing({ undo }: Area, { stats }: Place, turn?: string): PlannedChange["risk"] {
  return undo && stats?.isFile() && !undo.recorder.canKeep(stats.size, turn) ? "destructive" : "changes";
}

/** Resolves the path of a file that is to be made or replaced. */
export function writableFile({ scope }: Area, typed: string): Place {
  const place = scope.resolve(typed);
  checkFileName(typed);
  // A rename would replace a read-only file without complaint.
  if (place.stats) fs.accessSync(existingFile(place).real, fs.constants.W_OK);
  scope.checkWritable(place);
  return place;
}

/** The step that takes `place` from what it holds now to `after`. */
export function stepTo({ real, shown, stats }: Place, after: Step["after"]): Step {
  return {
    path: real,
    shown,
    before: stateOf(real),
    after,
    ownership: stats && ownershipOf(stats),
    modified: stats?.mtimeMs,
  };
}

/** Puts the change on record, checks once more that nothing has changed, makes parent folders and calls `apply`. */
export async function commit(
  { undo }: Area,
  { place, summary, context, risk }: PlannedChange,
  steps: () => Step[],
  apply: () => void | Promise<void>,
): Promise<void> {
  // Nothing is awaited between the check and the start of `apply`, so two calls cannot both pass it.
  function checked(): Promise<void> {
    context.signal.throwIfAborted();
    place.confirm();
    return withParents(place.real, apply);
  }
  if (!undo) return checked();
  const store = undo.recorder;
  const parents = missingParents(place.real).map((folder): Step => {
    const shown = path.join(place.shown, path.relative(place.real, folder));
    return { path: folder, shown, before: "absent", after: "folder", incidental: true };
  });
  const own = steps();
  const keep = risk === "changes" && own.some((step) => step.before.startsWith("file:")) ? place.real : undefined;
  const { id: call, turn, conversation } = context;
  const change = { call, turn, conversation, ...named(summary), steps: [...parents, ...own], atOnce: true };
  return store.record(change, keep, () => exclusively(store.folder, checked));
}

/** Has `fill` write a temporary file, and puts that in place in one step. `check` can still call it off. */
export function replaceFile(
  area: Area,
  change: PlannedChange,
  fill: (temporary: string) => Promise<void>,
  check?: () => void,
): Promise<void> {
  const { place } = change;
  place.confirm();
  async function stage(temporary: string): Promise<void> {
    await fill(temporary);
    if (place.stats) {
      flush(temporary);
      setOwnership(temporary, place.stats);
    }
    await commit(
      area,
      change,
      () => [stepTo(place, stateOf(temporary))],
      () => {
        check?.();
        fs.renameSync(temporary, place.real);
      },
    );
  }
  return withTemporary(place.real, stage, area.swept);
}
