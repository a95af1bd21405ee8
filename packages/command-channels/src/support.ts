import type { CommandSupport } from "@lyra/tool-schemas";
import { assess } from "./assess.ts";
import { type CommandOptions, createHost } from "./host.ts";
import { createJob, keepJob, removeJob } from "./jobs/store.ts";
import { captureOutput } from "./output/capture.ts";

/** The guard and the output handling, for a tool that runs scripts on another machine. */
export function createCommandSupport(options: CommandOptions): CommandSupport {
  const host = createHost(options);
  return {
    assess: (script, { channel, cwd }) => assess(script, channel, { cwd }),
    capture(script, context) {
      const job = createJob(host, "remote", script);
      const capture = captureOutput(job, context.progress);
      return {
        write: capture.write,
        async end() {
          const output = await capture.end();
          if (output.job_id) keepJob(host, job);
          else removeJob(job);
          return output;
        },
      };
    },
  };
}
