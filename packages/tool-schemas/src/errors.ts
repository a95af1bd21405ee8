import type { FileChange } from "./result.ts";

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
  /** What there is to show all the same, such as a command's output up to its timeout. */
  readonly content?: string | object;
  /** What had changed by then. */
  readonly file_changes?: FileChange[];

  constructor(
    code: ErrorCode,
    message: string,
    options: ErrorOptions & { content?: string | object; file_changes?: FileChange[] } = {},
  ) {
    super(message, options);
    this.code = code;
    this.content = options.content;
    if (options.file_changes) this.file_changes = options.file_changes;
  }
}
