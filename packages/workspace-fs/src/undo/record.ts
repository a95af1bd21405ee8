import { type ExternalStep, spell, type Text, type ToolContext, type Words } from "@lyra/tool-schemas";
import type { State } from "../disk/read.ts";
import type { Ownership } from "../disk/write.ts";

/** What a change did to one path. With the same state on both sides, it changed only the mode or the time. */
export interface Step {
  path: string;
  shown: string;
  before: State;
  after: State;
  /** That of the file or folder that was there before. */
  ownership?: Ownership;
  /** The modified time of the file that was there before. */
  modified?: number;
  /** The name of its copy, where `before` is no hash. */
  copy?: string;
  /** Where it was moved from. */
  from?: { path: string; shown: string };
  /** A folder made only on the way to something else. Undo leaves it if it has come to hold more. */
  incidental?: boolean;
  /** It is put back although it has changed since, if the others of its folder have not. Git's index is. */
  volatile?: boolean;
  doubt?: Doubt;
}

/**
 * Why a step may not be its command's. `meanwhile`: nothing in the script explains it. `shared`: nor does anything
 * in that of another command or job that ran then, so it is taken back only when it is named.
 */
export type Doubt = "meanwhile" | "shared";

export interface FolderIdentity {
  path: string;
  ino: number;
  born?: number;
}

export interface UndoEntry {
  call: string;
  turn?: string;
  conversation?: string;
  /** ISO 8601. */
  time: string;
  summary: string;
  /** The summary, for a reader of another language. */
  words?: Words;
  /** Nothing of it can be taken back. */
  irreversible?: boolean;
  /** The first paths that changed while its command ran, and that the script does not explain. */
  meanwhile?: string[];
  /** Of an undo that was made only in part: the paths that it did not take back, which may be none. */
  stayed?: string[];
  /** Of such an undo: what it could not find that is no file, such as a message. */
  missing?: Text[];
}

export interface Change extends Omit<UndoEntry, "time" | "irreversible" | "meanwhile"> {
  steps: Step[];
  /** A change that is not to files, and so has no `steps`. A script's records share its `call`. */
  external?: ExternalStep;
  /** What else it did or may have done, which no undo takes back. */
  leaves?: Text[];
  /** One rename makes all the steps, so no progress is noted. */
  atOnce?: boolean;
  /** Shared by the changes that one undo took back. */
  batch?: string;
  /** Its process had recorded so many changes of this turn before. */
  earlier?: number;
  /** The workspace, by which it is found again under another name. */
  root?: FolderIdentity;
  /** An undo that removed what may not have been the change's own. Only the person drops it. */
  held?: boolean;
}

/** `undone` holds the steps that an undo made, so that to redo is to undo that. */
export type Shelf = "json" | "pending" | "undone";

export interface StoredChange extends Change {
  time: string;
  id: string;
  shelf: Shelf;
  /** How many of the steps are in force. After a kill, the last of them may not be. */
  made: number;
}

/** Otherwise the record only tells of something that cannot be undone. */
export const isReversible = ({ steps, external }: Change): boolean => steps.length > 0 || !!external;

/** Whether two records are of one change, which an undo in part and a redo have left in pieces. */
export const arePieces = (a: Change, b: Change): boolean =>
  !!(a.batch ?? b.batch) &&
  !a.external &&
  !b.external &&
  a.call === b.call &&
  a.turn === b.turn &&
  a.earlier === b.earlier &&
  a.summary === b.summary;

/** Keeps the first of each run of pieces. */
export function* withoutPieces<Own extends Change>(changes: Iterable<Own>): Generator<Own> {
  let first: Own | undefined;
  for (const change of changes) {
    if (first && arePieces(first, change)) continue;
    first = change;
    yield change;
  }
}

export const ownershipOf = ({ mode, uid, gid }: Ownership): Ownership => ({ mode, uid, gid });

/** The step that takes `step` back. */
export function flipped({ path, shown, before, after, from, incidental, volatile, doubt }: Step): Step {
  if (from) return { path: from.path, shown: from.shown, before, after, from: { path, shown }, doubt };
  return { path, shown, before: after, after: before, incidental, volatile, doubt };
}

/** `file`, `folder` or `link`, or nothing for what is absent. */
export const kindOf = (state: State): string | undefined => (state === "absent" ? undefined : state.split(":", 1)[0]);

/** A name that a file has only for a moment, while others make way for it. */
export const isDetour = (file: string): boolean => file.includes("/.lyra-moving-");

export function pathsOf(steps: Step[]): string[] {
  const paths = new Set<string>();
  for (const { path, from } of steps) {
    if (from) paths.add(from.path);
    paths.add(path);
  }
  return [...paths];
}

/** A summary can quote a command with a key in it. */
export const masked = (summary: Text, { secrets }: Pick<ToolContext, "secrets">): Text =>
  secrets?.mask(summary) ?? summary;

/** How a change is listed. */
export const named = (summary: Text): Pick<Change, "summary" | "words"> =>
  typeof summary === "string" ? { summary } : { summary: spell(summary), words: summary };
