import { act, contentOf, look, type Owning } from "../../owner/act.ts";

/** The owner's hold on one job, which no tool switch loosens. */
export interface Job {
  output(): Promise<{ output: string; start_line: number }>;
  stop(): Promise<string>;
}

export function ownJob(kernel: Owning, job_id: string): Job {
  return {
    output: () => contentOf(look(kernel, "read_job_output", { job_id })),
    stop: () => contentOf(act(kernel, "stop_job", { job_id })),
  };
}
