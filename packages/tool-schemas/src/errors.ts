import type { FileChange } from "./result.ts";
import { spell, type Text, type Words } from "./words.ts";

/** Every `error_code` that a result can carry. */
export const ERROR_CODES = [
  "unknown_tool",
  "disabled",
  "unavailable",
  "bad_arguments",
  "rejected",
  "blocked",
  "invalid_path",
  "not_found",
  "exists",
  "not_empty",
  "too_large",
  "not_text",
  "no_match",
  "conflict",
  "timeout",
  "cancelled",
  "outcome_unknown",
  "failed",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** A failure that a model or a person can act on. Its message says what went wrong and what to do next. */
export class LyraError extends Error {
  override readonly name = "LyraError";
  readonly code: ErrorCode;
  /** The message, for a host to translate. */
  declare readonly words?: Words;
  /** What there is to show all the same, such as a command's output up to its timeout. */
  readonly content?: string | object;
  /** What had changed by then. */
  readonly file_changes?: FileChange[];

  constructor(
    code: ErrorCode,
    message: Text,
    options: ErrorOptions & { content?: string | object; file_changes?: FileChange[] } = {},
  ) {
    super(spell(message), options);
    if (typeof message !== "string") Object.defineProperty(this, "words", { value: message, writable: true });
    this.code = code;
    this.content = options.content;
    if (options.file_changes) this.file_changes = options.file_changes;
  }
}
