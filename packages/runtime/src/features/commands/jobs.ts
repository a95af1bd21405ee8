import { type JobInfo, listJobs } from "@lyra/command-channels";
import { clip } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { act, contentOf } from "../../owner/act.ts";
import type { LogPage } from "./job-log.ts";
import { commandOptions } from "./options.ts";

/** The owner's hold on one job, which no tool switch loosens. */
export interface OwnJob {
  info(): JobInfo;
  /** A page of its whole output, by default the last. */
  log(page?: number): Promise<LogPage>;
  stop(): Promise<string>;
}

export function ownJob(kernel: Kernel, job_id: string): OwnJob {
  function info(): JobInfo {
    const found = listJobs(commandOptions(kernel)).find((job) => job.job_id === job_id);
    if (found) return found;
    throw new LyraError("not_found", `There is no job "${clip(job_id, 40)}". Only the newest are kept.`);
  }
  return {
    info,
    log: async (page) => (await import("./job-log.ts")).readLogPage(info().output_file, page),
    stop: () => contentOf(act(kernel, "stop_job", { job_id })),
  };
}
