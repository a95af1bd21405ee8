import fs from "node:fs";
import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { hint } from "@lyra/tool-schemas/internal";
import { attempt } from "../disk/failures.ts";
import { type State, stateOf } from "../disk/read.ts";
import { isTemporary } from "../disk/temporary.ts";
import { entryPath, isRespelling, within } from "../scope/paths.ts";
import type { Step, StoredChange } from "./store.ts";

/** One step to take back. */
export interface Reversal {
  step: Step;
  /** Files that hold the content at this path just before and just after the reversal. */
  content: { now?: string; restored?: string };
}

interface Seen {
  state: State;
  file?: string;
}

const ABSENT: Seen = { state: "absent" };

/** Makes a function that takes changes back on paper, newest first, and gives the work that each really needs. */
export function createRehearsal(): (change: StoredChange) => Reversal[] {
  const imagined = new Map<string, Seen>();
  const moves: { from: string; to: string }[] = [];

  /** Where the thing that would be at `file` is at present. */
  function onDisk(file: string): string | undefined {
    let at = file;
    for (const { from, to } of moves.toReversed()) {
      if (within(at, from)) at = to + at.slice(from.length);
      else if (within(at, to)) return;
    }
    return at;
  }

  function look(file: string): Seen {
    const known = imagined.get(file);
    const real = onDisk(file);
    if (known || !real) return known ?? ABSENT;
    // A folder on the way that has become a link would lead the undo somewhere else.
    const state = entryPath(real) === real ? attempt(() => stateOf(real)) : undefined;
    return { state: state ?? "special", file: real };
  }

  function isEmpty(folder: string): boolean {
    const real = onDisk(folder);
    const names = (real && attempt(() => fs.readdirSync(real))) || [];
    return names.every((name) => isTemporary(name) || look(path.join(folder, name)).state === "absent");
  }

  function moveBack(from: string, to: string): void {
    const entries = [...imagined];
    for (const [file] of entries) if (within(file, from) || within(file, to)) imagined.delete(file);
    for (const [file, seen] of entries) if (within(file, to)) imagined.set(from + file.slice(to.length), seen);
    moves.push({ from, to });
  }

  function reverse(step: Step, change: StoredChange): Reversal | undefined {
    const refuse = (problem: string): LyraError =>
      new LyraError(
        "conflict",
        `Cannot undo "${change.summary}": ${problem}. Nothing was changed. It can be skipped.${hint("skip-undo")}`,
      );
    const now = look(step.path);
    if (step.from) {
      const origin = isRespelling(step.path, step.from.path) ? ABSENT : look(step.from.path);
      if (origin.state === step.after && (now.state === "absent" || change.pending)) return;
      if (now.state !== step.after) throw refuse(`${step.shown} has changed since`);
      if (origin.state !== "absent") throw refuse(`something else is now at ${step.from.shown}`);
      moveBack(step.from.path, step.path);
      return { step, content: {} };
    }
    if (now.state === step.before) return;
    if (now.state !== step.after || (now.state === "folder" && !isEmpty(step.path))) {
      if (step.incidental) return;
      throw refuse(`${step.shown} has changed since`);
    }
    const restored = step.before.startsWith("file:") ? change.copy : undefined;
    if (restored && stateOf(restored) !== step.before) throw refuse(`no copy of ${step.shown} was kept`);
    imagined.set(step.path, { state: step.before, file: restored });
    return { step, content: { now: now.state.startsWith("file:") ? now.file : undefined, restored } };
  }

  return (change) => change.steps.toReversed().flatMap((step) => reverse(step, change) ?? []);
}
