import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { isDiskFull, messageOf } from "@lyra/platform";
import { sweep } from "@lyra/platform/atomic-write";
import { joined, LyraError, say, type Text, type ToolContext } from "@lyra/tool-schemas";
import { attempt, changedSince, explain } from "../disk/failures.ts";
import { type Item, readItem } from "../disk/item.ts";
import { lookAt } from "../disk/overlay.ts";
import { type State, stampOf, stateOf, stateOfBytes } from "../disk/read.ts";
import { copyFile, flush, move, moveNow, setOwnership } from "../disk/write.ts";
import { lineage, spellingKey } from "../scope/paths.ts";
import { firstFew } from "../text/totals.ts";
import { masked, named, ownershipOf, type Step } from "../undo/record.ts";
import { exclusively, LockBusy } from "../undo/running.ts";
import type { Progress } from "../undo/store.ts";
import { refuseMaskOverKey } from "./masked-keys.ts";
import { type ChangeSet, lostFile, makesFile, type Operation, onlyOne, pathOf } from "./operation.ts";
import { planTemporaries } from "./temporaries.ts";

const SLICE = 500;

export interface CommitOptions {
  summary: Text;
  context: ToolContext;
  /** The files that go with no copy for undo. */
  unkept: Set<Item>;
}

/** What a `fill` fails at may be a server's doing, and is for its tool to explain. A full disk is not. */
class FillFailure extends Error {}

/** Writes a staged item's content to a free path. With a `mode`, the caller sets the item's own afterwards. */
export async function writeContent(item: Item, file: string, signal: AbortSignal, mode = item.mode): Promise<void> {
  if (item.kind === "link") return fs.symlinkSync(fs.readlinkSync(item.file ?? ""), file);
  if (item.bytes) fs.writeFileSync(file, item.bytes, { flag: "wx", mode: (mode ?? 0o666) & 0o777 });
  else if (item.file) await copyFile(item.file, file, signal);
  else
    await item.fill?.(file).catch((cause: unknown) => {
      throw isDiskFull(cause) ? cause : new FillFailure("", { cause });
    });
  if (item.file) return;
  // Shared storage may refuse these, and the file is whole all the same.
  if (mode !== undefined && mode === item.mode) attempt(() => fs.chmodSync(file, mode & 0o777));
  if (item.keepsTime) attempt(() => fs.utimesSync(file, new Date(), item.modified / 1000));
}

export const explainFailure = (error: unknown, shown: string): unknown =>
  error instanceof FillFailure ? error.cause : explain(error, shown);

/** Throws `conflict` if the changes no longer fit the disk. Files that were only read or listed may have changed. */
export function confirmUnchanged(
  { operations, overlay }: ChangeSet,
  withContent = true,
  isMade: (operation: Operation) => boolean = () => false,
): void {
  const files = new Set(withContent ? operations.map(({ item, replaces }) => (replaces ?? item).file) : []);
  const targets = new Set(operations.map((one) => !isMade(one) && one.to?.real));
  overlay.confirm((file, item) => (item ? item.kind !== "file" || files.has(file) : targets.has(file)));
}

/** Throws `conflict` if a new name has been taken, which `commit` finds out only as it gets there. */
export function confirmFree({ operations }: ChangeSet): void {
  const vacated = new Set(operations.flatMap(({ from }) => (from ? spellingKey(from.real) : [])));
  for (const { to, replaces, incidental } of operations) {
    if (!to || replaces || incidental || !lookAt(to.real)) continue;
    if (!lineage(to.real).some((real) => vacated.has(spellingKey(real)))) throw changedSince(to.shown);
  }
}

/** Shared storage's times can be seconds apart, so content decides where it is at hand. A copy's time can be a little off. */
function isStill({ kind, size, modified, bytes }: Item, now: Item): boolean {
  if (now.kind !== kind) return false;
  if (kind !== "file") return true;
  if (now.size !== size) return false;
  return bytes ? readItem(now, size).equals(bytes) : Math.abs(now.modified - modified) <= 0.01;
}

/** Another call may have put its own files into a folder that this one made. */
function removeIfEmpty(folder: string): void {
  if (lookAt(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

/**
 * Makes all the changes or none, as one undo record. New files are first written under temporary names, and what is
 * deleted waits under one until the end, so that each step, and the way back from it, is a rename.
 */
export async function commit(changes: ChangeSet, { summary, context, unkept }: CommitOptions): Promise<void> {
  const { signal } = context;
  const store = changes.undo?.recorder;
  const only = onlyOne(changes.operations);
  const temporaries = planTemporaries(changes);
  const written = new Map<Item, string>();
  const contentOf = (item: Item): string => written.get(item) ?? item.file ?? "";
  const locked = <T>(work: () => T): T => (store ? exclusively(store.folder, work) : work());
  // Another call may have made the folders on a lone file's way meanwhile.
  const isMade = ({ incidental, to }: Operation): boolean =>
    !!(only && incidental) && lookAt(to?.real ?? "")?.kind === "folder";
  /** The files that a failed commit wrote, and that were written again or removed before it could take them back. */
  const overtaken: string[] = [];
  let { operations } = changes;

  const confirm = (withContent = true): void => confirmUnchanged({ ...changes, operations }, withContent, isMade);

  async function prepare(operation: Operation): Promise<void> {
    const { item, replaces } = operation;
    const temporary = temporaries.newContent(operation);
    await writeContent(item, temporary, signal, replaces && 0o600);
    written.set(item, temporary);
    if (replaces) {
      flush(temporary);
      setOwnership(temporary, replaces.stats ?? fs.lstatSync(contentOf(replaces)));
      if (!only) await copyFile(contentOf(replaces), temporaries.oldContent(operation), signal);
    }
    if (only && item.bytes) return;
    const { size, mtimeMs } = fs.lstatSync(temporary);
    Object.assign(item, { size, modified: mtimeMs });
  }

  /** Reading each of many files would take longer than the change itself. */
  function stateOfItem(item: Item, exact = !!only): State {
    if (item.kind === "folder") return "folder";
    if (item.bytes) return stateOfBytes(item.bytes);
    return exact || item.kind === "link" ? stateOf(contentOf(item)) : stampOf(item.size, item.modified);
  }

  function stepOf(operation: Operation): Step {
    const { from, to, item, replaces, incidental } = operation;
    const { real: path, shown } = pathOf(operation);
    const after = to ? stateOfItem(item) : "absent";
    if (from && to) return { path, shown, before: "absent", after, from: { path: from.real, shown: from.shown } };
    const old = to ? replaces : item;
    if (!old) return { path, shown, before: "absent", after, incidental };
    const ownership = old.stats && ownershipOf(old.stats);
    return { path, shown, before: stateOfItem(old, false), after, ownership, modified: old.modified };
  }

  /** Gives a promise only where there is something to wait for. */
  function apply(operation: Operation): unknown {
    const { from, to, item, replaces } = operation;
    const { real, shown } = pathOf(operation);
    if (item.kind === "folder" && !(from && to)) {
      if (to) return isMade(operation) ? undefined : fs.mkdirSync(real, { mode: (item.mode ?? 0o777) | 0o700 });
      sweep(real);
      return fs.rmdirSync(real);
    }
    if (only && !to) return fs.unlinkSync(real);
    const source = from?.real ?? contentOf(item);
    const target = to?.real ?? temporaries.oldContent(operation);
    const lost = to ? replaces : item.kind === "file" && item.stats && item;
    if (lost && !only) {
      const { size, mtimeMs } = fs.lstatSync(real);
      if (size !== lost.size || mtimeMs !== lost.modified) throw changedSince(shown);
    }
    return replaces ? fs.renameSync(source, target) : moveNow(source, target) || move(source, target, signal);
  }

  let isLockKept = false;
  /** To stop halfway back would do more harm than to go on without the lock. */
  function lockedIfFree(work: () => void): void {
    try {
      if (!isLockKept) return void locked(work);
    } catch (error) {
      if (!(error instanceof LockBusy)) throw error;
      isLockKept = true;
    }
    work();
  }

  async function revert(operation: Operation): Promise<void> {
    const { from, to, item, replaces } = operation;
    const { real, shown } = pathOf(operation);
    if (!from && item.kind === "folder") return removeIfEmpty(real);
    if (replaces || !from) {
      return lockedIfFree(() => {
        const now = lookAt(real);
        if (!now && !replaces) return;
        // What someone else has done there since is theirs, and stays.
        if (!now || !isStill(item, now)) overtaken.push(shown);
        else if (replaces) fs.renameSync(temporaries.oldContent(operation), real);
        else fs.unlinkSync(real);
      });
    }
    if (!to && item.kind === "folder") return fs.mkdirSync(real, { mode: item.mode });
    const source = to?.real ?? temporaries.oldContent(operation);
    if (to && !lookAt(source)) overtaken.push(shown);
    else if (!moveNow(source, from.real)) await move(source, from.real);
  }

  async function applyAll(progress?: Progress): Promise<void> {
    signal.throwIfAborted();
    let done = 0;
    function made(): void {
      done++;
      progress?.made();
    }
    /** Checked and made in one go, so two processes cannot both pass a check. It ends early at a step that must wait. */
    function applySlice(): Promise<void> | undefined {
      if (done === 0) confirm();
      for (const operation of operations.slice(done, done + SLICE - (done % SLICE))) {
        const pending = apply(operation);
        if (pending instanceof Promise) return pending.then(made);
        made();
      }
      return undefined;
    }
    try {
      while (done < operations.length) {
        await locked(applySlice);
        if (done % SLICE > 0) continue;
        context.progress({ done, total: operations.length });
        await setImmediate(undefined, { signal });
      }
    } catch (error) {
      const failed = operations[done];
      const stoppedAt = failed ? pathOf(failed).shown : "a file";
      const problem = explain(error, stoppedAt);
      for (const operation of operations.slice(0, done).reverse()) {
        await revert(operation).catch((cause: unknown) => {
          const next = say`The changes before it could not all be taken back (${messageOf(cause)}). The user can undo them.`;
          throw new LyraError("outcome_unknown", joined([messageOf(problem), next], " "), { cause });
        });
        // Progress is counted from the last step, so the record stays whole from the first that is left.
        if (overtaken.length === 0) progress?.takenBack();
      }
      if (overtaken.length === 0) throw problem;
      throw new LyraError(
        "outcome_unknown",
        say`The change stopped at ${stoppedAt} and was taken back, except in what something else has changed meanwhile: ${firstFew(overtaken)}. Look at that before you try again.`,
        { cause: problem },
      );
    }
  }

  async function forEach(work: (operation: Operation, index: number) => Promise<void> | false): Promise<void> {
    for (const [index, operation] of operations.entries()) {
      if (index % SLICE === SLICE - 1) await setImmediate(undefined, { signal });
      const pending = work(operation, index);
      if (pending) await pending;
    }
  }

  try {
    // Not even a temporary file may follow a new link, and no download is begun for a change that cannot be made.
    if (temporaries.needed) confirm(!only?.item.bytes);
    temporaries.open();
    await forEach((operation) => makesFile(operation) && prepare(operation));
    // What a download or an archive holds is known only now.
    await refuseMaskOverKey(operations, context.secrets, (item) =>
      item.bytes || item.file ? undefined : { file: contentOf(item) },
    );
    if (only) operations = operations.filter((operation) => !isMade(operation));
    if (!store) return await applyAll();
    const steps = operations.map(stepOf);
    const confirmCopies = store.copies.guard();
    const keep = async (old: Item, index: number): Promise<void> => {
      Object.assign(steps[index] ?? {}, await store.copies.keep(contentOf(old), signal));
      store.charge(old.size, context.turn);
    };
    await forEach((operation, index) => {
      const old = lostFile(operation);
      return !!old && !unkept.has(old) && keep(old, index);
    });
    const { id: call, turn, conversation } = context;
    await store.record({ call, turn, conversation, ...named(masked(summary, context)), steps }, (progress) => {
      confirmCopies();
      return applyAll(progress);
    });
  } catch (error) {
    throw explainFailure(error, only ? pathOf(only).shown : "every file");
  } finally {
    temporaries.close();
  }
}
