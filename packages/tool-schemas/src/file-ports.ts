// How a tool of any package reads and changes files. `@lyra/workspace-fs` implements these.

import type { Readable } from "node:stream";
import type { ToolContext } from "./context.ts";
import type { Effect, Plan, Risk } from "./plan.ts";
import type { FileChange } from "./result.ts";
import type { Text, Words } from "./words.ts";

/** A path that was resolved and found to lie within its scope. */
export interface ResolvedPath {
  /** As a person would name it. */
  shown: string;
  /** Absolute, with every link followed. In a draft, nothing need be there yet. */
  real: string;
}

export interface ReadablePath extends ResolvedPath {
  effect: Effect;
  /** In milliseconds. */
  modified: number;
  mode: number;
  /** The plan of a call that only reads this, summed up as `verb` and the path. In shared storage it needs a yes. */
  readPlan(verb: Words, run: Plan["run"]): Plan;
}

export interface FileSource extends ReadablePath {
  size: number;
  /** Fails with `conflict` if the file is no longer the one that was planned on. */
  open(): Promise<Readable>;
  /** As `open`, but gives a path on the disk that holds the content, for a reader that must seek. Never write to it. */
  onDisk(): Promise<string>;
}

export interface TreeEntry extends ResolvedPath {
  kind: "file" | "folder" | "other";
  /** The disk does not hold this content at `real`, since a draft put it there. */
  drafted?: boolean;
}

export interface FolderEntry extends Pick<TreeEntry, "kind"> {
  name: string;
  size: number;
  /** In milliseconds. */
  modified: number;
}

/** Which paths a pattern picks, in any letter case. As in a shell, only a dot matches the dot that hides a name. */
export interface Glob {
  picks(names: string[]): boolean;
  /** Whether anything below this folder could be picked. */
  enters(names: string[]): boolean;
}

/** A folder with all that is below it, or one file. */
export interface FileTree extends ReadablePath {
  /** Shallowest first, entering no link and nothing that `skip` names. `notes` say what could not be listed. */
  list(options: {
    signal: AbortSignal;
    skip?(name: string): boolean;
  }): Promise<{ entries: TreeEntry[]; notes: string[] }>;
  /** What is within reach in one folder, given by the names that lead to it. Nothing, if that cannot be listed. */
  children(names: string[]): FolderEntry[] | undefined;
}

/** Bytes, or a function that writes them to a path after the yes. A call's functions run one by one, in order. */
export type FileContent = Uint8Array | ((temporaryPath: string) => Promise<void>);

export interface WriteOptions {
  /** The file's modified time, in milliseconds. By default, the time at which it is written. */
  modified?: number;
  /** What a function will write, if that is known. */
  size?: number;
  /** The file as lines, before and after. The card and `file_changes` get their diff. */
  text?: { before: string; after: string };
  /**
   * What else the card says of this file. With `lead`, only so many of its lines are shown at first. `isEdit` says
   * that they are all that changes in it.
   */
  details?: { text: Text; lead?: number; isEdit?: boolean };
  /**
   * Gives the text of a document in this format, or nothing if it cannot. Where the file takes the place of another,
   * the card compares the two by it.
   */
  readText?(bytes: Uint8Array, signal: AbortSignal): Promise<string | undefined>;
}

export interface StagingTarget extends ResolvedPath {
  replaces: boolean;
}

/** What a tool adds to the plan that its staged operations make. */
export interface StagedCall {
  /** By default, the totals. */
  summary?: Words;
  /** The summary if nothing changes, where that does not mean that all is as asked. */
  emptySummary?: Words;
  /** The summary names no file, so the card lists even a lone one. */
  listed?: boolean;
  /** The result's content, or a function that gives it and calls `apply` on the way. By default, the totals. */
  result?: string | object | ((apply: () => Promise<FileChange[]>) => Promise<string | object>);
  /** Lines for the top of the card. */
  notes?: Words[];
  /** The effects and the risk of what it does besides changing files, such as contacting a site. */
  effects?: Effect[];
  risk?: Risk;
  readsPrivate?: boolean;
}

/** One call's operations, each checked against those before it. Nothing changes until its plan is run. */
export interface Staging {
  /** Where a file may be made or replaced. */
  target(path: string): StagingTarget;
  /** As `target`, with a number added to a name that is taken: `a (2).txt`. One too long for the disk is cut. */
  unusedTarget(path: string): StagingTarget;
  /** A relative path below a folder, on which no link is followed. Writing there never replaces a file. */
  below(folder: ResolvedPath, name: string): StagingTarget;
  /** The nearest to `name` that the storage can hold in this folder. */
  storableName(folder: ResolvedPath, name: string): string;
  /** Stages a folder, unless it is there. Whatever `mode` says, its owner can use it. */
  makeFolder(path: string | ResolvedPath, mode?: number): ResolvedPath;
  /** Stages a file and the folders above it. A call can stage 20,000. */
  write(target: StagingTarget, content: FileContent, options?: WriteOptions): void;
  /** Works out the card, the effects and the risk. Its run makes all the changes or none, with one undo record. */
  plan(call?: StagedCall): Promise<Plan>;
}

/** One staged file, for a tool that makes its own plan. It is never part of a shared draft. */
export interface FileTarget extends StagingTarget {
  /** `destructive` when the file that it replaces is too large to keep for undo. */
  risk: "changes" | "destructive";
  effect: Effect;
  write(fill: (temporaryPath: string) => Promise<void>, context: ToolContext): Promise<FileChange>;
}

export interface DraftPlan extends Plan {
  /** Throws the `conflict` that `run` would, and changes nothing. */
  confirm(): void;
}

/** The changes of many calls, which have it as `context.draft`. Make calls that change files one at a time. */
export interface Draft {
  /** One plan for all that was staged, or none if it comes to nothing. After this, nothing more can be staged. */
  plan(context: ToolContext, call?: StagedCall): Promise<DraftPlan | undefined>;
  /** How many calls have changed it. */
  revision(): number;
  /** Frees the staged content. Call it on every path, once nothing more is to be read from the draft. */
  close(): void;
}

type Drafting = Pick<ToolContext, "draft">;

/** A confined place to read and change whole files. Each method only looks, and throws as the file tools do. */
export interface FileAccess {
  /** Reading here needs the person's yes. */
  private: boolean;
  /** How a summary names a path: in full, where it could be mistaken for one in the workspace. */
  label(path: ResolvedPath): string;
  source(path: string, context?: Drafting): Promise<FileSource>;
  folder(path: string, context?: Drafting): Promise<ResolvedPath>;
  tree(path: string, context?: Drafting): Promise<FileTree>;
  /** A pattern as the file tools read it. */
  glob(pattern: string): Promise<Glob>;
  stage(context: ToolContext): Promise<Staging>;
  target(path: string): Promise<FileTarget>;
  /** The draft takes changes to the workspace and to shared storage alike. */
  openDraft(): Promise<Draft>;
}
