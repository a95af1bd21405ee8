import { defineTool, say, type Tool, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/commands";
import { rootChannel } from "../channels/root.ts";
import { shizukuChannel } from "../channels/shizuku.ts";
import { type CommandHost, type CommandOptions, createHost } from "../host.ts";
import { readLines } from "../output/read-lines.ts";
import type { JobInfo } from "./info.ts";
import { describeJob, describeJobs, findJob, isLive, type Job, keepJob } from "./store.ts";

const LISTED = 30;

/** Every job that is kept: those still alive, then the newest. */
export function listJobs(options: CommandOptions): JobInfo[] {
  return describeJobs(createHost(options));
}

export function createJobTools(host: CommandHost): Tool[] {
  return [
    defineTool(schemas.listJobs, () =>
      worded({
        risk: "safe",
        summary: say`List jobs`,
        effects: [],
        async run() {
          const jobs = describeJobs(host);
          const note = `${jobs.length - LISTED} older jobs are not shown. Each has a folder in ${host.jobsFolder}.`;
          return { content: { jobs: jobs.slice(0, LISTED), ...(jobs.length > LISTED && { note }) } };
        },
      }),
    ),
    defineTool(schemas.readJobOutput, ({ job_id, start_line, line_count }) => {
      const job = findJob(host, job_id);
      return worded({
        risk: "safe",
        summary: say`Read the output of ${job.id}`,
        effects: [],
        readsPrivate: true,
        async run() {
          const { status, exit_code } = describeJob(job);
          const lines = readLines(job.outputFile, start_line, line_count);
          // The log was decoded as it was written, so only the marks are left to tell by.
          const garbled = JSON.stringify(lines).includes("\uFFFD") && {
            encoding_note: (await import("../output/capture.ts")).NOT_UTF8,
          };
          return { content: { status, ...(exit_code !== undefined && { exit_code }), ...lines, ...garbled } };
        },
      });
    }),
    defineTool(schemas.stopJob, ({ job_id }) => {
      const job = findJob(host, job_id);
      const { channel, command } = job.record;
      return worded({
        risk: channel === "root" ? "destructive" : "changes",
        summary: say`Stop ${job.id}${channel === "root" ? say`, as root` : ""}: ${command}`,
        effects: [{ action: "stop", resource: job.id }],
        run: async () => ({ content: await stop(host, job) }),
      });
    }),
  ];
}

async function stop(host: CommandHost, job: Job): Promise<string> {
  const foreign = [shizukuChannel(host), rootChannel(host)].find(({ id }) => id === job.record.channel);
  const before = describeJob(job);
  // Another user's processes cannot be seen from here, so only an exit code shows that they have ended.
  if (!isLive(before) && (!foreign || before.exit_code !== undefined)) {
    return `${job.id} had already ended${before.exit_code === undefined ? "" : `, with exit code ${before.exit_code}`}.`;
  }
  if (job.record.channel === "remote")
    return `${job.id} runs on another machine, and ends with the call that began it.`;
  const { stopJob } = await import("../runner.ts");
  const confirmed = await stopJob(host, job, foreign);
  if (before.status === "orphaned" && confirmed) keepJob(host, job);
  return confirmed
    ? `Stopped ${job.id}.`
    : `Told ${job.id} to stop. That cannot be confirmed, so it may still be running.`;
}
