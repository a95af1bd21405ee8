import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { identify } from "@lyra/platform/process";
import { type CommandReach, LyraError, say } from "@lyra/tool-schemas";
import type { Channel, Script } from "../channels/channel.ts";
import type { CommandHost } from "../host.ts";
import { type RunLimits, stopJob, within } from "../runner.ts";
import { createJob, describeJobs, isLive, pruneJobs, removeJob, updateJob } from "./store.ts";
import type { SupervisorReport, SupervisorTask } from "./supervisor.ts";
import { SUPERVISOR_SOURCE } from "./supervisor-source.ts";

// A job is three processes or more, and Android kills an app's children once there are over 32.
const MOST_JOBS = process.platform === "android" ? 6 : 16;

export function requireRoom(host: CommandHost): void {
  if (describeJobs(host).filter(isLive).length < MOST_JOBS) return;
  throw new LyraError("too_large", say`${MOST_JOBS} jobs are running, the most at once.`, {
    instruction: "End one: list_jobs, stop_job.",
  });
}

/** Starts a job under a supervisor of its own, and returns as soon as the script has begun. */
export async function startBackground(
  host: CommandHost,
  channel: Channel,
  script: Script,
  limits: RunLimits,
  reach?: CommandReach,
): Promise<object> {
  const job = createJob(host, channel.id, script.text);
  try {
    const { outputFile, exitFile } = job;
    const assignment: SupervisorTask = { launch: channel.launch(script, job), outputFile, exitFile };
    const supervisor = spawn(process.execPath, ["--max-semi-space-size=2", "-e", SUPERVISOR_SOURCE], {
      cwd: job.folder,
      env: { ...host.env(), NODE_OPTIONS: undefined },
      detached: true,
      stdio: ["pipe", "pipe", "ignore"],
    });
    supervisor.stdin.on("error", () => {}).end(JSON.stringify(assignment));
    await once(supervisor, "spawn");
    supervisor.unref();
    updateJob(job, { owner: identify(supervisor.pid), reach });
    const first = await within(createInterface(supervisor.stdout)[Symbol.asyncIterator]().next(), limits);
    supervisor.stdout.destroy();
    const report: SupervisorReport = first?.value ? JSON.parse(first.value) : { began: false, notices: "" };
    if (!report.began) {
      supervisor.kill("SIGKILL");
      await stopJob(host, job);
      limits.signal?.throwIfAborted();
      throw new LyraError("unavailable", channel.explain(report.notices));
    }
    updateJob(job, { leader: identify(report.pid) });
    pruneJobs(host, job);
    return { job_id: job.id, pid: report.pid, output_file: outputFile };
  } catch (error) {
    removeJob(job);
    throw error;
  }
}
