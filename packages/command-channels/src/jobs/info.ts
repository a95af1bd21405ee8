/** A job as `list_jobs` shows it. */
export interface JobInfo {
  job_id: string;
  /** An `orphaned` command outlived the Lyra that ran it. A `lost` one ended with nobody there to see how. */
  status: "running" | "orphaned" | "exited" | "lost";
  /** The script's own. The job is still `running` while processes that it started remain. */
  exit_code?: number;
  /** It was told to end: by hand, by a cancelled call or at its time limit. */
  stopped?: boolean;
  pid?: number;
  command: string;
  channel: string;
  started: string;
  output_file: string;
}
