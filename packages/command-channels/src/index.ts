export { createCommandTools } from "./command-tools.ts";
export type { CommandOptions } from "./host.ts";
export type { JobInfo } from "./jobs/info.ts";
export { listJobs } from "./jobs/tools.ts";
export { createCommandSupport } from "./support.ts";
