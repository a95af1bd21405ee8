import type { ErrorCode } from "@lyra/tool-schemas";

export interface Request {
  job: string;
  input: unknown;
}

export type Reply = { value: unknown } | { code: ErrorCode; problem: string; field?: string };

/** On standard error, from V8 or from the watchdog. */
export const OUT_OF_MEMORY = "out of memory";

/** A job's way to turn a file down. The message goes on from the file's name: "is locked. Give its password." */
export class Refusal extends Error {
  readonly code: ErrorCode;
  /** The argument that is missing or wrong. */
  readonly field?: string;

  constructor(code: ErrorCode, problem: string, field?: string) {
    super(problem);
    this.code = code;
    this.field = field;
  }
}
