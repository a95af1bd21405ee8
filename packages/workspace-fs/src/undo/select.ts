import { joined, LyraError, say } from "@lyra/tool-schemas";
import { arePieces, isReversible, pathsOf, type Shelf, type StoredChange } from "./record.ts";
import { neverHappened } from "./rehearsal.ts";
import type { Store } from "./store.ts";

/** Which change to take back. By default, the newest. */
export interface UndoSelection {
  /** Every change of the same turn. */
  turn?: boolean;
  /** Every change of these turns. */
  turns?: string[];
  /** The change that this call made. */
  call?: string;
  /** The changes that these calls made. */
  calls?: string[];
  /** Only changes made in this conversation count. */
  conversation?: string;
  /** Leaves the files as they are and forgets the change, so that older ones can be reached. */
  skip?: boolean;
  /** Takes back only these files and folders. The rest stays on record. */
  only?: string[];
  /** Leaves these files and folders for a later undo. */
  except?: string[];
  /** Leaves just the files with these keys of `preview`, and takes back every other as if it had been named. */
  leave?: string[];
  /** Leaves the files that have changed since, where otherwise nothing is taken back. */
  unchanged?: boolean;
  /** With `false`, leaves what changed while a command ran and its script does not explain. */
  meanwhile?: boolean;
}

/** Which undo to take back. By default, all of the newest, or with `only` the newest that touched one of those paths. */
export type RedoSelection = Pick<UndoSelection, "call" | "conversation" | "only" | "unchanged">;

/** How many records of other work may lie between two of one call. */
export const MOST_BETWEEN = 20;

export const IN_FORCE: Shelf[] = ["json", "pending"];

/** Newest first. A change with no steps only tells of something that cannot be undone. */
export function* onRecord(store: Store, shelves: Shelf[], conversation?: string): Generator<StoredChange> {
  for (const change of store.newestFirst(shelves))
    if ((conversation ?? change.conversation) === change.conversation && !neverHappened(change, store.copies))
      yield change;
}

/** Records that a kill left of changes never made, to files of `changes`. Once those are undone, they would look made. */
export function staleRecords(store: Store, changes: StoredChange[]): StoredChange[] {
  const idle = [...store.newestFirst(["pending"])].filter((change) => neverHappened(change, store.copies));
  const paths = new Set(idle.length > 0 ? changes.flatMap(({ steps }) => pathsOf(steps)) : []);
  return idle.filter(({ steps }) => pathsOf(steps).some((file) => paths.has(file)));
}

/**
 * The newest change, with the other records of its call if one of them is not to files, as after a script, and
 * otherwise with its pieces that no other change has come between.
 */
function withItsCall(newest: StoredChange, older: Iterable<StoredChange>): StoredChange[] {
  const own = [newest];
  const pieces = [newest];
  let isAdjacent = true;
  let between = 0;
  for (const change of older) {
    // Some models give their calls the same ids in every turn.
    const isOwn = change.call === newest.call && change.turn === newest.turn;
    if (isOwn) own.push(change);
    isAdjacent &&= arePieces(newest, change);
    if (isAdjacent) pieces.push(change);
    between = isOwn ? 0 : between + 1;
    if (between === MOST_BETWEEN) break;
  }
  return own.some(({ external }) => external) ? own : pieces;
}

export function selectUndo(store: Store, selection: UndoSelection): StoredChange[] {
  const { turn, turns, calls, call, conversation } = selection;
  const several = turns || calls ? new Set(turns ?? calls) : undefined;
  const chosen: StoredChange[] = [];
  let newest: StoredChange | undefined;
  const passed: StoredChange[] = [];
  const records = onRecord(store, IN_FORCE, conversation);
  for (const change of records) {
    const named = several
      ? several.has(turns ? (change.turn ?? "") : change.call)
      : (call ?? change.call) === change.call;
    const sameTurn = turn && newest?.turn !== undefined && change.turn === newest.turn;
    // What cannot be undone must not pass the undo on to an older change.
    if (named && !several && !turn && chosen.length === 0 && !isReversible(change)) return [change];
    if (sameTurn || (named && (!newest || several || call !== undefined))) {
      chosen.push(change);
      if (isReversible(change)) newest ??= change;
    } else if (!newest) passed.push(change);
    // A call by hand belongs to no turn, and is a turn of its own.
    const isLone = !turn || (newest?.turn === undefined && chosen.length === 1);
    if (newest && isLone && !several && call === undefined) return withItsCall(newest, records);
  }
  // A newest turn of which nothing is on record must not pass the undo on to an older one.
  const [first] = chosen;
  if (turn && first && !isReversible(first) && (first.turn === undefined || first.turn !== newest?.turn))
    return chosen.filter((change) => change === first || (first.turn !== undefined && change.turn === first.turn));
  const later = passed.filter((change) => turn && change.turn !== undefined && change.turn === newest?.turn);
  if (newest) return [...later, ...chosen];
  const where = call === undefined ? "" : say` for call ${call}`;
  const leaves = joined(chosen[0]?.leaves?.map((line) => say` Not on record: ${line}.`) ?? [], "");
  throw new LyraError("not_found", say`There is nothing to undo${where}.${leaves}`);
}

export function selectRedo(
  store: Store,
  { call, conversation }: RedoSelection,
  isWanted: (change: StoredChange) => boolean,
): StoredChange[] {
  const chosen: StoredChange[] = [];
  for (const change of onRecord(store, ["undone"], conversation)) {
    if (call === undefined && chosen.some(isReversible) && change.batch !== chosen.at(-1)?.batch) break;
    if ((call ?? change.call) === change.call && isWanted(change)) chosen.push(change);
  }
  if (chosen.some(isReversible)) return chosen;
  throw new LyraError("not_found", say`There is nothing to redo${call === undefined ? "" : say` for call ${call}`}.`);
}
