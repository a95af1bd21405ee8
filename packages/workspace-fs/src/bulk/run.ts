import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "@lyra/platform";
import { LyraError, type Text, type ToolContext } from "@lyra/tool-schemas";
import type { Item } from "../disk/draft.ts";
import { attempt, changedSince, explain } from "../disk/failures.ts";
import { type State, stampOf, stateOfBytes } from "../disk/read.ts";
import { sweep, temporaryIn } from "../disk/temporary.ts";
import { copyFile, flush, move, moveNow, setOwnership } from "../disk/write.ts";
import { within } from "../scope/paths.ts";
import type { Area } from "../tools/area.ts";
import { named, ownershipOf, type Step } from "../undo/record.ts";
import { exclusively } from "../undo/running.ts";
import type { Progress } from "../undo/store.ts";
import type { Batch, Operation } from "./batch.ts";
import { folderOf } from "./effects.ts";

const SLICE = 500;

export interface BatchRun {
  summary: Text;
  context: ToolContext;
  /** The files that are copied for undo before they go. */
  kept: Set<Item>;
  /** Writes the new files that have no content yet. */
  fill?(temporaryOf: (item: Item) => string): Promise<void>;
}

const isNew = ({ from, item }: Operation): boolean => !from && item.kind !== "folder";

/** The file that an operation deletes or replaces. */
export function victimOf({ to, item, replaces }: Operation): Item | undefined {
  const old = to ? replaces : item;
  return old?.kind === "file" ? old : undefined;
}

/** The deepest folder above everything that changes, which therefore stays where it is. */
export function commonFolder(operations: Operation[]): string {
  const folders = new Set<string>();
  for (const { from, to } of operations) {
    if (from) folders.add(folderOf(from.real));
    if (to) folders.add(folderOf(to.real));
  }
  let [common = "/"] = folders;
  for (const folder of folders) while (!within(folder, common)) common = folderOf(common);
  return common;
}

/**
 * Makes all the changes or none. New files are first written into a temporary folder, and what is deleted waits there
 * until the end, so that each step, and the way back from it, is a rename.
 */
export async function runBatch(area: Area, { operations, draft }: Batch, run: BatchRun): Promise<void> {
  const { summary, context, kept, fill } = run;
  const { signal } = context;
  const store = area.undo?.recorder;
  const needsRoom = operations.some((one) => one.item.kind !== "folder" && !(one.from && one.to));
  const staging = needsRoom ? temporaryIn(commonFolder(operations)) : undefined;
  const staged = new Map(operations.filter(isNew).map(({ item }, index) => [item, `${staging}/${index}`]));
  const asideOf = (index: number): string => `${staging}/old-${index}`;
  const contentOf = (item: Item): string => staged.get(item) ?? item.file ?? "";

  async function stage({ item, replaces }: Operation, index: number): Promise<void> {
    const temporary = contentOf(item);
    if (item.kind === "link") return fs.symlinkSync(fs.readlinkSync(item.file ?? ""), temporary);
    if (item.bytes) fs.writeFileSync(temporary, item.bytes, { flag: "wx" });
    else if (item.file) await copyFile(item.file, temporary, signal);
    if (replaces) {
      flush(temporary);
      const old = fs.lstatSync(contentOf(replaces));
      setOwnership(temporary, old);
      await copyFile(contentOf(replaces), asideOf(index), signal);
    }
    const { size, mtimeMs } = fs.lstatSync(temporary);
    Object.assign(item, { size, modified: mtimeMs });
  }

  function stateOf(item: Item): State {
    if (item.kind === "folder") return "folder";
    if (item.kind === "link") return `link:${fs.readlinkSync(contentOf(item))}`;
    return item.bytes ? stateOfBytes(item.bytes) : stampOf(item.size, item.modified);
  }

  function stepOf({ from, to, item, replaces, incidental }: Operation): Step {
    const { real: path = "", shown = "" } = to ?? from ?? {};
    if (from && to)
      return { path, shown, before: "absent", after: stateOf(item), from: { path: from.real, shown: from.shown } };
    const [old, after] = to ? [replaces, stateOf(item)] : [item, "absent" as const];
    if (!old) return { path, shown, before: "absent", after, incidental };
    const stats = staged.has(old) ? fs.lstatSync(contentOf(old)) : old.stats;
    return { path, shown, before: stateOf(old), after, ownership: stats && ownershipOf(stats), modified: old.modified };
  }

  /** Gives a promise only where there is something to wait for. */
  function apply({ from, to, item, replaces }: Operation, index: number): unknown {
    if (item.kind === "folder" && !(from && to)) {
      if (to) return fs.mkdirSync(to.real, { mode: (item.stats?.mode ?? 0o777) | 0o700 });
      sweep(from?.real ?? "");
      return fs.rmdirSync(from?.real ?? "");
    }
    const [source, target] = [from?.real ?? contentOf(item), to?.real ?? asideOf(index)];
    if (!replaces) return moveNow(source, target) || move(source, target, signal);
    function swap(): void {
      const { size, mtimeMs } = fs.lstatSync(target);
      if (size !== replaces?.size || mtimeMs !== replaces.modified) throw changedSince(target);
      fs.renameSync(source, target);
    }
    return store ? exclusively(store.folder, swap) : swap();
  }

  async function revert({ from, to, item, replaces }: Operation, index: number): Promise<void> {
    const place = (to ?? from)?.real ?? "";
    if (replaces) return fs.renameSync(asideOf(index), place);
    if (!from) return item.kind === "folder" ? fs.rmdirSync(place) : fs.unlinkSync(place);
    if (!to && item.kind === "folder") return fs.mkdirSync(place, { mode: item.stats?.mode });
    const source = to?.real ?? asideOf(index);
    if (!moveNow(source, from.real)) await move(source, from.real);
  }

  async function applyAll(progress?: Progress): Promise<void> {
    signal.throwIfAborted();
    draft.confirm();
    let done = 0;
    try {
      for (const operation of operations) {
        const pending = apply(operation, done);
        if (pending instanceof Promise) await pending;
        progress?.made();
        if (++done % SLICE > 0) continue;
        context.progress({ done, total: operations.length });
        await setImmediate(undefined, { signal });
      }
    } catch (error) {
      const failed = operations[done];
      const problem = explain(error, (failed?.to ?? failed?.from)?.shown ?? "a file");
      for (const operation of operations.slice(0, done).reverse()) {
        await revert(operation, --done).catch((cause: unknown) => {
          const next = `The changes before it could not all be taken back (${messageOf(cause)}). The user can undo them.`;
          throw new LyraError("outcome_unknown", `${messageOf(problem)} ${next}`, { cause });
        });
        progress?.takenBack();
      }
      throw problem;
    }
  }

  const end = staging && store?.running.begin({ staging });
  try {
    if (staging) {
      draft.confirm();
      sweep(folderOf(staging));
      fs.mkdirSync(staging);
      await fill?.(contentOf);
      for (const [index, operation] of operations.entries()) {
        if (index % SLICE === 0) await setImmediate(undefined, { signal });
        if (isNew(operation)) await stage(operation, index);
      }
    }
    if (!store) return await applyAll();
    const steps = operations.map(stepOf);
    for (const [index, operation] of kept.size > 0 ? operations.entries() : []) {
      const old = victimOf(operation);
      if (!old || !kept.has(old)) continue;
      if (index % SLICE === 0) await setImmediate(undefined, { signal });
      Object.assign(steps[index] ?? {}, await store.copies.keep(contentOf(old), signal));
      store.charge(old.size, context.turn);
    }
    const { id: call, turn, conversation } = context;
    await store.record({ call, turn, conversation, ...named(summary), steps }, undefined, applyAll);
  } finally {
    if (staging) attempt(() => fs.rmSync(staging, { recursive: true, force: true }));
    if (end) end();
  }
}
