import { type FileChange, joined, LyraError, type Plan, type StepLog, say, spell, type Text } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { absolute, realPath } from "../scope/paths.ts";
import type { FindReverser, Running } from "./external.ts";
import { forgetSummaries } from "./forget.ts";
import { choosePart, touchesAny } from "./partial.ts";
import type { Request } from "./plan.ts";
import type { UndoPreview } from "./preview.ts";
import { isDetour, isReversible, type StoredChange, type UndoEntry, withoutPieces } from "./record.ts";
import {
  IN_FORCE,
  onRecord,
  type RedoSelection,
  selectRedo,
  selectUndo,
  staleRecords,
  type UndoSelection,
} from "./select.ts";
import { heldBytes, planClear } from "./space.ts";
import { createStepLog } from "./step-log.ts";
import { createStore, type Store } from "./store.ts";
import { followRenames, rootOf } from "./workspace-root.ts";

const MOST_LISTED = 20;

export interface UndoJournalOptions {
  /** Made on the first change. Keep it out of the tools' reach with their `exclude`. */
  folder: string;
  /**
   * By default a tenth of the free disk, from 256 MiB to 4 GiB. The oldest turns make room, and one turn's copies may
   * take half of it. A function is asked at each use.
   */
  maxBytes?: number | (() => number | undefined);
  /** The current workspace. A change that was made in another one then names that. */
  workspace?(): string;
  /** Hears of every real path that was made, changed, moved or deleted, also by a command, an undo or a redo. */
  onChange?(paths: string[]): void;
  /** What takes back a kind of change that is not to files. */
  reverser?: FindReverser;
}

/** It is `partial` if the changes did something that cannot be taken back, or once it has run, if not all was found. */
type EntriesPlan = Plan & { entries: UndoEntry[]; partial?: boolean };

/** The record of what the file tools and watched commands changed. */
export interface UndoJournal {
  /** What can be undone, or with `undone` redone, newest first: 50 unless `limit` says otherwise. */
  list(options?: { limit?: number; undone?: boolean }): UndoEntry[];
  /** Takes back the `entries`. Throws `not_found` if there are none, and `conflict` if a file has changed since. */
  plan(selection?: UndoSelection, running?: Running): Promise<EntriesPlan>;
  /** What undoing one call would do to each file, or why it would not. It throws only where none can go back. */
  preview(call: string): Promise<UndoPreview>;
  /** The bytes of old content that it keeps. */
  heldBytes(): number;
  /** Takes back an undo, and throws as `plan` does. */
  planRedo(selection?: RedoSelection, running?: Running): Promise<EntriesPlan>;
  /** Gives up every change on record, and frees the space of the copies. */
  planClear(): Promise<Plan>;
  /** Each path that a conversation changed, from how it first was to how it is now. `calls` count as its own. */
  diff(conversation: string, also?: { calls: string[] }): Promise<FileChange[]>;
  /** Takes a conversation's words out of the summaries of its changes, which can still be undone. */
  forget(conversation: string): void;
  /** Where a tool records a change that is not to files. */
  readonly steps: StepLog;
  /** For the file tools alone, and outside the promise of compatibility. */
  readonly recorder: Store;
}

/** Keeps what is needed to take changes back. Several processes can share one folder. */
export function createUndoJournal({
  folder,
  maxBytes,
  workspace,
  onChange,
  reverser,
}: UndoJournalOptions): UndoJournal {
  const cap = typeof maxBytes === "function" ? maxBytes : (): number | undefined => maxBytes;
  const here = (): string | undefined => workspace && realPath(absolute(".", workspace()));
  const store = createStore({ folder: absolute(".", folder), maxBytes: cap, workspace: here, onChange });

  /** The workspaces other than the current one that `changes` were made in, unless `name` tells of them. */
  function placed(name: Text, changes: StoredChange[], here: string | undefined): Text {
    const others = [...new Set(changes.map(rootOf))].filter(
      (root) => root && root !== here && !spell(name).includes(root),
    );
    return here && others.length > 0 ? say`${name} (in ${joined(others, " and ")})` : name;
  }

  function entriesOf(changes: StoredChange[]): UndoEntry[] {
    const current = changes.length > 0 ? here() : undefined;
    return changes.map((change) => {
      const { call, turn, conversation, time, steps, stayed, missing } = change;
      const summary = spell(placed(change.summary, [change], current));
      const meanwhile = steps.flatMap(({ doubt, shown }) =>
        doubt === "meanwhile" && !isDetour(`/${shown}`) ? shown : [],
      );
      return {
        ...{ call, turn, conversation, time, summary },
        ...(change.words && { words: say`${placed(change.words, [change], current)}` }),
        ...(!isReversible(change) && { irreversible: true }),
        ...(meanwhile.length > 0 && { meanwhile: meanwhile.slice(0, MOST_LISTED) }),
        ...(stayed && { stayed }),
        ...(missing && { missing }),
      };
    });
  }

  async function requestFor(
    select: () => StoredChange[],
    direction: "undo" | "redo",
    selection: UndoSelection,
  ): Promise<Request> {
    await store.recover();
    const changes = followRenames(select(), here());
    const real = changes.filter(isReversible);
    const only = real[0] ?? changes[0];
    const count = [...withoutPieces(real)].length;
    const name = placed(count > 1 ? say`${count} changes` : (only?.words ?? only?.summary ?? ""), real, here());
    const { skip, only: chosen = [], except = [] } = selection;
    if (skip && chosen.length + except.length > 0)
      throw new LyraError(
        "bad_arguments",
        say`A change is skipped whole. Take back the wanted files first, then skip it.`,
      );
    const part = choosePart(changes, selection, here(), name);
    const named = direction === "redo" || chosen.length > 0 || !!selection.leave;
    return { store, changes, name, direction, part, named };
  }

  async function planFor(
    select: () => StoredChange[],
    direction: "undo" | "redo",
    selection: UndoSelection,
    running?: Running,
  ): Promise<EntriesPlan> {
    const { planReversal, planSkip } = await import("./plan.ts");
    const { expectUnclaimed, whileClaimed } = await import("./claims.ts");
    const request = await requestFor(select, direction, selection);
    expectUnclaimed(store, request.changes);
    const { skip } = selection;
    const real = request.changes.filter(isReversible);
    const plan: Omit<EntriesPlan, "entries"> =
      !skip && real.some(({ external }) => external)
        ? await (await import("./external.ts")).planWithExternal(request, { selection, reverser, running })
        : await (skip ? planSkip : planReversal)(request);
    const stale = staleRecords(store, real);
    function run(): ReturnType<Plan["run"]> {
      return whileClaimed(store, [...request.changes, ...stale], async () => {
        for (const change of stale) store.remove({ ...change, steps: [] });
        return plan.run();
      });
    }
    return {
      ...plan,
      run,
      entries: entriesOf(real),
      get partial() {
        return plan.partial;
      },
    };
  }

  return {
    recorder: store,
    steps: createStepLog(store),
    forget: (conversation) => forgetSummaries(store, conversation),
    list({ limit = 50, undone = false } = {}) {
      const changes = undone
        ? onRecord(store, ["undone"]).filter(isReversible)
        : withoutPieces(onRecord(store, IN_FORCE));
      // What a killed command changed is worked out only when it is needed.
      const killed = undone ? [] : store.running.abandoned().flatMap(({ command }) => command?.entry ?? []);
      return [...killed, ...entriesOf(followRenames([...changes.take(limit)], attempt(here)))].slice(0, limit);
    },
    plan: (selection = {}, running?) => planFor(() => selectUndo(store, selection), "undo", selection, running),
    async preview(call) {
      const { previewReversal } = await import("./plan.ts");
      const request = await requestFor(() => selectUndo(store, { call }), "undo", { unchanged: true });
      const preview = await previewReversal(request);
      const others = await (await import("./external.ts")).previewExternal(request, reverser);
      return { ...preview, files: [...preview.files, ...others] };
    },
    heldBytes: () => heldBytes(store),
    planRedo({ only = [], unchanged, ...selection } = {}, running?) {
      const isWanted = (change: StoredChange): boolean => only.length === 0 || touchesAny(only, change, here());
      return planFor(() => selectRedo(store, selection, isWanted), "redo", { only, unchanged }, running);
    },
    async planClear() {
      await store.recover();
      return planClear(store);
    },
    async diff(conversation, also) {
      await store.recover();
      return (await import("./net-changes.ts")).netChanges(store, conversation, new Set(also?.calls));
    },
  };
}
