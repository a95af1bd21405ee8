import { listProcesses, type ProcessIdentity, type ProcessRow } from "@lyra/platform/process";

/** Set to a job's id in all its processes. It finds those that left the group and lost their parent. */
export const JOB_VARIABLE = "LYRA_JOB";

/** The living processes, each with its job as `variable`. */
export const processTable = (): ProcessRow[] => listProcesses({ variable: JOB_VARIABLE });

export function isSame(one: ProcessIdentity, other: ProcessIdentity | undefined): boolean {
  return one.pid === other?.pid && one.start === other.start;
}
