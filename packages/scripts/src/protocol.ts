// What passes between a script's thread and the main one. Values travel as JSON text, which both engines parse fastest.

export interface Start {
  code: string;
  input: string | undefined;
  memoryBytes: number;
  /** Only parse the code. */
  checkOnly?: boolean;
}

export interface Thrown {
  name?: string;
  message: string;
  stack?: string;
  /** The `error_code` of the tool's call that threw it. */
  code?: string;
}

export type FromScript =
  | { type: "started" }
  | { type: "call"; id: number; tool: string; args: string }
  /** It has taken in one `items` message. */
  | { type: "took" }
  | { type: "print"; text: string }
  | { type: "returned"; value: string }
  | { type: "threw"; error: Thrown };

export type ToScript =
  /** A call's content or, if it failed, its `{code, message}`. */
  | { type: "reply"; id: number; ok: boolean; json: string }
  /** The next items of a long list in a call's content. They come before the reply, which has an empty list there. */
  | { type: "items"; id: number; field: string; json: string };

/** The script's name in stack traces. */
export const SCRIPT_FILE = "script.js";
/** Of what a script prints, only this many characters are kept. */
export const LONGEST_OUTPUT = 20_000;
/**
 * Text is held several times over on its way out of a script, and outside its memory cap. So, in characters of JSON, a
 * call's arguments may be this long, and only the start of a longer value than `LONGEST_RETURNED` leaves. In
 * arguments that hold anything beyond Latin-1, which take more memory in each copy, a character counts as three.
 */
export const LONGEST_ARGUMENTS = 24_000_000;
/** Of all calls that have no answer yet. They fill the script's memory just while the host's is fullest. */
export const MOST_UNANSWERED = 48_000_000;
export const LONGEST_RETURNED = 1_000_000;
