import type { ErrorCode, Text } from "@lyra/tool-schemas";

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

/** A reader's complaint about a broken file. The host words it, so that this process can start without `say`. */
interface Damage {
  damage: string;
}

export type Reply = Success | Damage | { code: ErrorCode; problem: Text; detail?: RefusalDetail };

/** On standard error, from V8 or from the watchdog. */
export const OUT_OF_MEMORY = "out of memory";

/** A job's way to turn a file down. The message goes on from the file's name: "is locked." */
export class Refusal extends Error {
  readonly code: ErrorCode;
  readonly problem: Text;
  readonly detail?: RefusalDetail;

  constructor(code: ErrorCode, problem: Text, detail?: RefusalDetail) {
    super(String(problem));
    this.problem = problem;
    this.code = code;
    this.detail = detail;
  }
}
