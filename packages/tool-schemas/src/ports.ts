// What one tool package needs of another. No tool package imports another: whoever assembles them passes these in.

import type { Readable } from "node:stream";
import type { ToolContext } from "./context.ts";
import type { Effect } from "./plan.ts";
import type { FileChange, Media } from "./result.ts";
import type { Text, Words } from "./words.ts";

/** A path that was resolved and found to lie within its scope. */
export interface ResolvedPath {
  /** As a person would name it. */
  shown: string;
  /** Absolute, with every link followed. */
  real: string;
}

export interface FileSource extends ResolvedPath {
  size: number;
  effect: Effect;
  /** Fails with `conflict` if the file is no longer the one that was planned on. */
  open(): Promise<Readable>;
}

export interface FileTarget extends ResolvedPath {
  replaces: boolean;
  /** `destructive` when the file that it replaces is too large to keep for undo. */
  risk: "changes" | "destructive";
  effect: Effect;
  /**
   * Has `fill` write a temporary file, then puts that in place as one change that can be undone. If `fill` throws,
   * nothing is left behind, new parent folders included. Fails with `conflict` if the target changed meanwhile.
   */
  write(fill: (temporaryPath: string) => Promise<void>, context: ToolContext): Promise<FileChange>;
}

export interface BatchEntry {
  /** Relative to the batch's folder. */
  name: string;
  kind: "file" | "folder";
}

/** New files and folders below one folder, which were found to be free. */
export interface FileBatch extends ResolvedPath {
  effects: Effect[];
  /**
   * Has `fill` write each file to the temporary path for its index among the entries, then puts all in place as one
   * change with one undo, listed as `summary`. If anything fails, nothing is left behind.
   */
  write(
    summary: Text,
    fill: (temporaryPath: (index: number) => string) => Promise<void>,
    context: ToolContext,
  ): Promise<FileChange[]>;
}

/** A folder with all that is below it, or one file. */
export interface FileTree extends ResolvedPath {
  effect: Effect;
  /** Shallowest first, entering no link and nothing that `skip` names. `notes` say what could not be listed. */
  list(options: {
    signal: AbortSignal;
    skip?(name: string): boolean;
  }): Promise<{ entries: (ResolvedPath & { kind: "file" | "folder" | "other" })[]; notes: string[] }>;
}

/** A confined place to read and write whole files. Each method only looks, and throws as the file tools do. */
export interface FileAccess {
  source(path: string): Promise<FileSource>;
  target(path: string): Promise<FileTarget>;
  folder(path: string): Promise<ResolvedPath>;
  /** Up to 20,000 files. Throws `exists` for a name that is taken in any letter case, and follows no link. */
  batch?(folder: string, entries: BatchEntry[]): Promise<FileBatch>;
  tree?(path: string): Promise<FileTree>;
}

/** What undo could do for one command, found out before the person is asked. */
export interface WatchPlan {
  /** What is protected and what is not, in sentences. */
  note: Words;
  /** A few words on what is not, if that is anything out of the usual. */
  warning?: Words;
  /** Keeps what undo needs. The function that it gives records what has changed since, and never throws. */
  start(summary: Text, context: ToolContext): Promise<() => Promise<{ changes: FileChange[]; note?: string }>>;
}

/** Finds out what a command changes, so that it can be shown and undone. */
export interface ChangeWatcher {
  /** `paths` are absolute: where the script runs, and what it names. A `background` job cannot be watched. */
  plan(command: { paths: string[]; background?: boolean }, context: ToolContext): Promise<WatchPlan>;
}

export type Verdict = "read-only" | "changes" | "destructive" | "blocked";

export interface CommandOutput {
  stdout: string;
  stderr: string;
  /** There when some of it is not UTF-8. */
  encoding_note?: string;
  /** These two are there when the text was cut, and lead to the rest. */
  output_file?: string;
  job_id?: string;
}

/** Takes a command's output in flat memory, and reports it as progress. */
export interface OutputCapture {
  write(stream: "stdout" | "stderr", bytes: Uint8Array): void;
  end(): Promise<CommandOutput>;
}

/** The command guard and output handling, for a tool that runs scripts somewhere else. */
export interface CommandSupport {
  /** `channel` is one word, such as `ssh:nas`, that keeps a standing rule to that place. Throws `blocked`. */
  assess(
    script: string,
    where: { channel: string; cwd?: string },
  ): Promise<{ risk: "sensitive" | "changes" | "destructive"; reason: string; warning?: Words; effects: Effect[] }>;
  capture(script: string, context: ToolContext): OutputCapture;
}

/** Runs Lyra's own short scripts as Android's shell user, who may do what an app may not. */
export interface AndroidShell {
  /** Why it cannot work here, and what mends that. */
  unavailable(): string | undefined;
  run(
    script: string,
    limits: { seconds: number; signal?: AbortSignal },
  ): Promise<{ exitCode: number; stdout: Uint8Array; stderr: string }>;
}

/** A document, or a stretch of it, as Markdown. */
export interface DocumentText {
  title: string;
  text: string;
  /** Where the rest starts, if there is any. */
  next_offset?: number;
  /** What a reader should know is missing. */
  note?: string;
  media?: Media[];
}

/** Reads a PDF, an Office file or the like, whatever it is named. Throws a `LyraError` that gives `name` and the cause. */
export type DocumentReader = (
  bytes: Uint8Array,
  options: {
    name: string;
    signal?: AbortSignal;
    offset?: number;
    /** The most characters to give. */
    length?: number;
    password?: string;
    /** Gives pages with no text as pictures, a few at a time. */
    drawScans?: boolean;
  },
) => Promise<DocumentText>;

/** A picture as a model should get it: small, upright and without metadata. */
export interface PreparedPicture {
  media: Media;
  /** Of a long picture, in order and overlapping a little. `media` is the first of them. */
  pieces?: Media[];
  /** Where the rest of the pieces start, if there are more than one answer holds. */
  nextPiece?: number;
  width: number;
  height: number;
  /** What a reader should know is missing. */
  note?: string;
}

/**
 * Throws a `LyraError` that gives `name` and the cause. `verify` decodes even one that needs no scaling. With
 * `firstPiece`, from 0, a picture that is too long to be read whole comes in pieces.
 */
export type PicturePreparer = (
  bytes: Uint8Array,
  options: { name: string; signal?: AbortSignal; verify?: boolean; firstPiece?: number },
) => Promise<PreparedPicture>;
