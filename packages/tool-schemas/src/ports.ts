// What one tool package needs of another. No tool package imports another: whoever assembles them passes these in.

import type { ToolContext } from "./context.ts";
import type { Effect } from "./plan.ts";
import type { FileChange, Media } from "./result.ts";
import type { Text, Words } from "./words.ts";

/** What undo could do for one command, found out before the person is asked. */
export interface WatchPlan {
  /** What is protected and what is not, in sentences. */
  note: Words;
  /** A few words on what is not, if that is anything out of the usual. */
  warning?: Words;
  /** The script deletes or overwrites something of which no copy can be kept. */
  irreversible?: boolean;
  /**
   * Keeps what undo needs. The function that it gives records what has changed since, and never throws. What it is
   * told of `jobs`, those that ran meanwhile, is not taken for this command's work.
   */
  start(
    summary: Text,
    context: ToolContext,
  ): Promise<(jobs?: () => CommandReach[]) => Promise<{ changes: FileChange[]; note?: string }>>;
}

/** `create` leaves the content of what is there. `unknown` is whatever a program does that is not understood. */
export type WriteAction = "attributes" | "create" | "move" | "append" | "overwrite" | "delete" | "unknown";

/** A path that a script can write to, with all that is in it. */
export interface WrittenPath {
  /** Real and absolute. With a `pattern`, the folder before the first wildcard. */
  path: string;
  /** A regular expression for each further name. */
  pattern?: string[];
  action: WriteAction;
  /** Not what is in it. */
  shallow?: boolean;
}

/** What a script can change, as far as its text tells. */
export interface CommandReach {
  /** Absolute folders in which anything may change: where programs run that are not understood. */
  paths: string[];
  writes?: WrittenPath[];
  /** It can change nothing but `writes`. */
  complete?: boolean;
  /** A file that it leaves may have been moved in from elsewhere. By default it may, unless it is `complete`. */
  mayMoveIn?: boolean;
  /** The files and folders to which it moves something whose old place is not known. */
  movesTo?: string[];
  /** It runs as another user or in another root, and shares only the workspace and shared storage. */
  foreign?: boolean;
}

/** Finds out what a command changes, so that it can be shown and undone. */
export interface ChangeWatcher {
  /** A `background` job cannot be watched. */
  plan(command: CommandReach & { background?: boolean }, context: ToolContext): Promise<WatchPlan>;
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
