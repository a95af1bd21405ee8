import { hint, type NextStep } from "./hints.ts";
import type { FileChange } from "./result.ts";
import { say, spell, type Text, type Words } from "./words.ts";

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

/** What a host needs to show a failure, so that it never has to read the message. */
export interface ErrorDetail {
  /** What went wrong, without the instruction to a model or the next step. */
  problem: Text;
  /** The input that is at fault. */
  field?: string;
  /** The HTTP status that a server answered. */
  status?: number;
  /** What the person can do about it, which each host words. */
  next?: NextStep;
}

export interface LyraErrorOptions extends ErrorOptions, Omit<ErrorDetail, "problem"> {
  /** A sentence for the model alone, such as "Do not try it another way." */
  instruction?: string;
  content?: string | object;
  file_changes?: FileChange[];
}

/** A failure that a model or a person can act on. Its message is the problem, the instruction and the next step. */
export class LyraError extends Error implements ErrorDetail {
  override readonly name = "LyraError";
  readonly code: ErrorCode;
  problem: Text;
  field?: string;
  status?: number;
  next?: NextStep;
  readonly instruction?: string;
  /** What there is to show all the same, such as a command's output up to its timeout. */
  readonly content?: string | object;
  /** What had changed by then. */
  readonly file_changes?: FileChange[];

  constructor(code: ErrorCode, problem: Text, options: LyraErrorOptions = {}) {
    const { field, status, next, instruction, content, file_changes } = options;
    super(spell(withNextStep({ problem: instruction ? `${spell(problem)} ${instruction}` : problem, next })), options);
    this.code = code;
    this.problem = problem;
    this.field = field;
    this.status = status;
    this.next = next;
    this.instruction = instruction;
    this.content = content;
    this.file_changes = file_changes;
  }

  /** What a person is told, for a host to translate. */
  get words(): Words | undefined {
    const text = withNextStep(this);
    return typeof text === "string" ? undefined : text;
  }
}

/** The problem, followed by its next step in this host's words. */
export function withNextStep({ problem, next }: ErrorDetail): Text {
  const step = next && hint(next.topic, next.subject);
  return step ? say`${problem}${step}` : problem;
}

/** What a person is told of anything that was thrown, as words where it has them. */
export function reasonFor(error: unknown): Text {
  if (!(error instanceof Error)) return String(error);
  const { problem = error.message, next } = error as Partial<ErrorDetail>;
  return withNextStep({ problem, next });
}

/** Names the input at fault, unless the error names one already. */
export function atField<Thrown>(field: string | undefined, error: Thrown): Thrown {
  if (error instanceof Error) (error as Partial<ErrorDetail>).field ??= field;
  return error;
}
