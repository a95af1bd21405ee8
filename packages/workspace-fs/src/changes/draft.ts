import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { sweep, temporaryIn } from "@lyra/platform/atomic-write";
import {
  type Draft,
  type Effect,
  LyraError,
  type ResolvedPath,
  type StagedCall,
  say,
  spell,
  type ToolContext,
  type Words,
} from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import type { Item } from "../disk/item.ts";
import { createOverlay, type Overlay } from "../disk/overlay.ts";
import { MIB, stateOf, stateOfBytes } from "../disk/read.ts";
import type { Area } from "../scope/area.ts";
import { overlayView, type View } from "../scope/view.ts";
import { confirmFree, confirmUnchanged, explainFailure, writeContent } from "./commit.ts";
import { netOperations } from "./net-operations.ts";
import { makesFile, type Operation, pathOf } from "./operation.ts";
import { planCommit } from "./plan.ts";
import type { Stager } from "./staging.ts";

/** Staged content goes to the disk past either of these. */
const MAX_FILE_IN_MEMORY = MIB;
const MAX_IN_MEMORY = 16 * MIB;
/** More than a card shows. Past it, diffs are no longer kept. */
const MAX_DESCRIBED = 8 * MIB;
const MAX_CALLS_NOTED = 20;

/** A draft as the tools of this package see it. */
export interface SharedDraft extends Draft {
  overlay: Overlay;
  view: View;
  count: { calls: number; files: number; operations: number };
  /** Takes in one call's operations, all or none. */
  add(stager: Stager, call: StagedCall, context: ToolContext): Promise<void>;
  /** Keeps an item's file until the draft is closed, whatever is staged later. */
  pin(item: Item): void;
  /** The path of a staged item's content, which is written there if need be. */
  fileOf(item: Item): Promise<string>;
  /** Its changes are on the disk. */
  applied: boolean;
}

export function createDraft({ undo, swept }: Area): SharedDraft {
  const overlay = createOverlay();
  const operations: Operation[] = [];
  const privately = new Set<Operation>();
  const roots = new Map<string, boolean>();
  const count = { calls: 0, files: 0, operations: 0 };
  const version = createHash("sha256");
  /** Files of the spool that a copy or a reader needs too. */
  const pinned = new Set<string | undefined>();
  let spool: { folder: string; files: number; end?(): void } | undefined;
  let inMemory = 0;
  let described = 0;
  let isOpen = true;
  /** Writes that no standing rule may cover, which the plan for the whole draft must keep. */
  const unruled: Effect[] = [];
  /** Each call's notes for the card, by their English, so that a loop says the same only once. */
  const noted = new Map<string, Words[]>();
  let readsPrivate = false;

  function spoolPath(): string {
    if (!spool) {
      const parent = undo ? path.join(undo.recorder.folder, "drafts") : os.tmpdir();
      const folder = temporaryIn(parent);
      sweep(parent);
      spool = { folder, files: 0, end: undo?.recorder.running.begin({ staging: folder }) };
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    }
    return `${spool.folder}/${spool.files++}`;
  }

  async function moveToSpool(item: Item, signal: AbortSignal): Promise<void> {
    const file = spoolPath();
    await writeContent(item, file, signal).catch((error: unknown) => {
      fs.rmSync(file, { force: true });
      throw error;
    });
    const { size, mtimeMs } = fs.lstatSync(file);
    Object.assign(item, { file, size, modified: mtimeMs, bytes: undefined, fill: undefined });
  }

  /** Frees staged content that a later operation has replaced or deleted. */
  function release(item: Item): void {
    if (item.kind !== "file" || item.stats) return;
    inMemory -= item.bytes?.length ?? 0;
    if (item.file && !pinned.has(item.file)) fs.rmSync(item.file, { force: true });
    item.bytes = undefined;
  }

  /** A document's bytes can differ from run to run, by a time in them, so what its tool says of it counts. */
  function fingerprint({ item, text, details, copyOf }: Operation): string {
    if (text || details) return stateOfBytes(Buffer.from(`${text?.after} ${spell(details?.text ?? "")}`));
    return copyOf ? "" : item.bytes ? stateOfBytes(item.bytes) : stateOf(item.file ?? "");
  }

  function checkCurrent({ shared }: Stager): void {
    if (!isOpen) throw new LyraError("conflict", "The draft is closed, so nothing more can be changed in it.");
    if (shared?.calls !== count.calls)
      throw new LyraError("conflict", "Another call changed the draft meanwhile. Make changes one at a time.");
  }

  function take(operation: Operation): void {
    const { from, to, item, replaces, copyOf, diff, details } = operation;
    if (from) overlay.put(from.real, undefined);
    if (to) overlay.put(to.real, item);
    if (copyOf) pinned.add(item.file);
    // A card may cut its list of names, and the effects have only the folders.
    version.update(`${(from ?? copyOf)?.real}\0${to?.real}\0`);
    if (makesFile(operation)) {
      version.update(`${fingerprint(operation)} ${item.keepsTime && !copyOf && item.modified}\n`);
      inMemory += item.bytes?.length ?? 0;
    }
    if (replaces || !to) release(replaces ?? item);
    operation.text = undefined;
    described += (diff?.diff.length ?? 0) + spell(details?.text ?? "").length;
    if (described > MAX_DESCRIBED) Object.assign(operation, { diff: undefined, details: undefined, rewritten: true });
    operations.push(operation);
    count.operations++;
    if (item.kind !== "folder") count.files++;
  }

  /** Beside paths in the workspace, those in shared storage are given in full. */
  function labelled(operation: Operation): Operation {
    if (!privately.has(operation) || privately.size === operations.length) return operation;
    const full = (at?: ResolvedPath): ResolvedPath | undefined => at && { ...at, shown: at.real };
    return { ...operation, from: full(operation.from), to: full(operation.to), copyOf: full(operation.copyOf) };
  }

  function notesSoFar(): Words[] {
    const all = [...noted.values()];
    const more = all.splice(MAX_CALLS_NOTED).flat().length;
    return [...all.flat(), ...(more > 0 ? [say`and ${more} more`] : [])];
  }

  const draft: SharedDraft = {
    overlay,
    view: overlayView(overlay),
    count,
    applied: false,
    revision: () => count.calls,
    async add(stager, call, { signal }) {
      checkCurrent(stager);
      let held = inMemory;
      for (const operation of stager.operations.filter(makesFile)) {
        const { item } = operation;
        const size = item.bytes?.length ?? 0;
        if (!item.fill && size <= MAX_FILE_IN_MEMORY && (size === 0 || held + size <= MAX_IN_MEMORY)) held += size;
        else
          await moveToSpool(item, signal).catch((error: unknown) => {
            throw explainFailure(error, pathOf(operation).shown);
          });
      }
      checkCurrent(stager);
      if (call.notes?.length) noted.set(call.notes.join("\n"), call.notes);
      if (stager.operations.length === 0) return;
      count.calls++;
      for (const operation of stager.operations) take(operation);
      for (const operation of stager.area.global ? stager.operations : []) privately.add(operation);
      for (const effect of call.effects ?? []) version.update(`${effect.version}\n`);
      unruled.push(...(call.effects ?? []).filter(({ action, scope }) => action === "write" && !scope));
      roots.set(stager.bounds.root, !!stager.area.global);
      readsPrivate ||= !!call.readsPrivate;
    },
    pin: (item) => void pinned.add(item.file),
    async fileOf(item) {
      const copy = { ...item };
      if (copy.bytes) await moveToSpool(copy, new AbortController().signal);
      return copy.file ?? "";
    },
    async plan(context, call = {}) {
      isOpen = false;
      const workspace = [...roots].find(([, isPrivate]) => !isPrivate)?.[0];
      const all = { operations: operations.map(labelled), overlay, undo, swept, roots: [...roots.keys()], workspace };
      const changes = { ...all, operations: netOperations(all) };
      if (changes.operations.length === 0) return;
      const effects = [...unruled, ...(call.effects ?? [])];
      const notes = [...notesSoFar(), ...(call.notes ?? [])];
      const plan = await planCommit(
        changes,
        { ...call, effects, notes, readsPrivate: readsPrivate || call.readsPrivate },
        context,
      );
      const content = version.copy().digest("base64url");
      return {
        ...plan,
        effects: plan.effects.map((effect, at) =>
          at > 0 ? effect : { ...effect, version: `${effect.version ?? ""} ${content}` },
        ),
        confirm() {
          confirmUnchanged(changes);
          confirmFree(changes);
        },
        async run() {
          const output = await plan.run();
          draft.applied = true;
          return output;
        },
      };
    },
    close() {
      isOpen = false;
      attempt(() => spool && fs.rmSync(spool.folder, { recursive: true, force: true }));
      spool?.end?.();
    },
  };
  return draft;
}
