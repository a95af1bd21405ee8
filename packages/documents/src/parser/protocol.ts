import type { ErrorCode } from "@lyra/tool-schemas";

export interface Request {
  job: string;
  input: unknown;
  /** How many `bytes` of the input follow through the pipe. */
  piped?: number;
  /** The size at which the process is killed during this job. */
  limit: number;
}

interface RefusalDetail {
  /** The argument that is missing or wrong. */
  field?: string;
  /** Which tool or argument a model should use. It holds only for a file on this device, and not for one inside another. */
  instruction?: string;
}

interface Success {
  value: unknown;
  /** How many `bytes` of the value follow through the pipe. */
  piped?: number;
  /** The memory that the process still holds. */
  held: number;
}

export type Reply = Success | { code: ErrorCode; problem: string; detail?: RefusalDetail };

/** On standard error, from V8 or from the watchdog. */
export const OUT_OF_MEMORY = "out of memory";

/** A job's way to turn a file down. The message goes on from the file's name: "is locked." */
export class Refusal extends Error {
  readonly code: ErrorCode;
  readonly detail?: RefusalDetail;

  constructor(code: ErrorCode, problem: string, detail?: RefusalDetail) {
    super(problem);
    this.code = code;
    this.detail = detail;
  }
}
