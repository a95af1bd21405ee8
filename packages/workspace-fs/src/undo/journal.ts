import { type FileChange, LyraError, type Plan } from "@lyra/tool-schemas";
import { escapeLine } from "@lyra/tool-schemas/internal";
import { changedSince, explaining } from "../disk/failures.ts";
import { MIB } from "../disk/read.ts";
import { absolute } from "../scope/paths.ts";
import { opaqueChange } from "../text/diff.ts";
import { createRehearsal, type Reversal } from "./rehearsal.ts";
import { applyReversal, describeReversal, diffOfReversal } from "./reversal.ts";
import { createStore, type Store, type StoredChange, type UndoEntry } from "./store.ts";

const MAX_LISTED = 200;

export interface UndoJournalOptions {
  /** Made on the first change. Keep it out of the tools' reach with their `exclude`. */
  folder: string;
  /** 256 MiB by default. The oldest changes make room, and no copy is kept of a file over half of it. */
  maxBytes?: number;
}

/** Which change to take back. By default, the newest. */
export interface UndoSelection {
  /** Every change of the same turn. */
  turn?: boolean;
  /** The change that this call made. */
  call?: string;
  /** Only changes made in this conversation count. */
  conversation?: string;
  /** Leaves the files as they are and forgets the change, so that older ones can be reached. */
  skip?: boolean;
}

/** The record of the file tools' changes. */
export interface UndoJournal {
  /** The changes on record, newest first: 50 unless `limit` says otherwise. */
  list(options?: { limit?: number }): UndoEntry[];
  /** Takes back the `entries`. Throws `not_found` if there are none, and `conflict` if a file has changed since. */
  plan(selection?: UndoSelection): Promise<Plan & { entries: UndoEntry[] }>;
  /** For the file tools alone, and outside the promise of compatibility. */
  readonly recorder: Pick<Store, "canKeep" | "record">;
}

/** Whether a kill came between writing the record and making the change. */
function neverHappened(change: StoredChange): boolean {
  try {
    return change.pending && createRehearsal()(change).every(({ step }) => step.incidental);
  } catch (error) {
    if (error instanceof LyraError) return false;
    throw error;
  }
}

function select(store: Store, { turn, call, conversation }: UndoSelection): StoredChange[] {
  const inReach = (): IteratorObject<StoredChange> =>
    store.newestFirst().filter((change) => conversation === undefined || change.conversation === conversation);
  const newest = inReach().find((change) => (call === undefined || change.call === call) && !neverHappened(change));
  if (!newest) {
    const where = call === undefined ? "" : ` for call ${call}`;
    throw new LyraError("not_found", `There is nothing to undo${where}. Only the file tools' changes are on record.`);
  }
  const wholeTurn = turn && newest.turn !== undefined;
  if (!wholeTurn && call === undefined) return [newest];
  return [...inReach().filter((change) => (wholeTurn ? change.turn === newest.turn : change.call === call))];
}

function entryOf({ call, turn, conversation, time, summary }: StoredChange): UndoEntry {
  return { call, turn, conversation, time, summary };
}

const nameOf = (changes: StoredChange[]): string =>
  changes.length === 1 ? (changes[0]?.summary ?? "") : `${changes.length} changes`;

function listed(lines: string[]): string {
  const more = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
  return [...lines.slice(0, MAX_LISTED).map(escapeLine), ...more].join("\n");
}

function planSkip(store: Store, changes: StoredChange[]): Plan {
  return {
    risk: "destructive",
    summary: `Keep for good, with no undo: ${nameOf(changes)}`,
    effects: [],
    preview: { kind: "text", text: listed(changes.map((change) => change.summary)) },
    async run() {
      for (const change of changes) store.remove(change.id);
      return { content: `Kept, and taken out of the undo history: ${nameOf(changes)}` };
    },
  };
}

async function planUndo(store: Store, changes: StoredChange[]): Promise<Plan> {
  const rehearse = (): Reversal[][] => changes.map(createRehearsal());
  const work = rehearse();
  const reversals = work.flat();
  const file_changes: FileChange[] = [];
  let room = MIB;
  for (const reversal of reversals.filter(({ step }) => !step.incidental).slice(0, MAX_LISTED)) {
    const { from, shown } = reversal.step;
    const change = room > 0 ? await diffOfReversal(reversal) : opaqueChange(shown);
    room -= change.diff.length;
    file_changes.push(change, ...(from ? [opaqueChange(from.shown)] : []));
  }
  const actions = listed(reversals.map(describeReversal)) || "Everything is already as it was before.";
  const diffs = file_changes.map((change) => change.diff).join("") + (room > 0 ? "" : "\\ Cut: no further diffs\n");
  const paths = new Set(reversals.flatMap(({ step }) => (step.from ? [step.path, step.from.path] : step.path)));
  return {
    risk: "changes",
    summary: `Undo: ${nameOf(changes)}`,
    effects: [...paths].map((resource) => ({ action: "write", resource })),
    preview: { kind: diffs ? "diff" : "text", text: diffs ? `${actions}\n${diffs}` : actions },
    async run() {
      if (JSON.stringify(rehearse()) !== JSON.stringify(work)) throw changedSince("A file");
      for (const [index, change] of changes.entries()) {
        for (const reversal of work[index] ?? []) await explaining(reversal.step.shown, () => applyReversal(reversal));
        store.remove(change.id);
      }
      return { content: `Undone: ${nameOf(changes)}${reversals.length > 0 ? "" : `. ${actions}`}`, file_changes };
    },
  };
}

/** Keeps what is needed to take changes back. Several processes can share one folder. */
export function createUndoJournal({ folder, maxBytes = 256 * MIB }: UndoJournalOptions): UndoJournal {
  const store = createStore(absolute(".", folder), maxBytes);
  return {
    recorder: store,
    list({ limit = 50 } = {}) {
      const changes = store.newestFirst().filter((change) => !neverHappened(change));
      return Array.from(changes.take(limit), entryOf);
    },
    async plan(selection = {}) {
      const changes = select(store, selection);
      return { ...(await (selection.skip ? planSkip : planUndo)(store, changes)), entries: changes.map(entryOf) };
    },
  };
}
