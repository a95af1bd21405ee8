import { setTimeout as sleep } from "node:timers/promises";
import { identify } from "@lyra/platform/process";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Channel, Script } from "./channels/channel.ts";
import type { CommandHost } from "./host.ts";
import { createJob, type Job, knownProcesses, removeJob, updateJob } from "./jobs/store.ts";
import { followSpool } from "./process/spool.ts";
import { type OnData, startProcess } from "./process/start.ts";
import { membersOf, sendSignal, stopProcesses } from "./process/stop.ts";
import { JOB_VARIABLE, processTable } from "./process/table.ts";

export interface RunLimits {
  seconds: number;
  signal?: AbortSignal;
}

/** A script exited, perhaps leaving processes behind, or it was stopped, perhaps without proof. */
export type RunOutcome =
  { exitCode: number; leftBehind: boolean } | { stopped: "timeout" | "cancelled"; confirmed: boolean };

/** Settles with `work`, or with nothing once the time is up or the signal aborts. */
export async function within<Value>(work: Promise<Value>, { seconds, signal }: RunLimits): Promise<Value | undefined> {
  const over = new AbortController();
  const limit = sleep(seconds * 1000, undefined, {
    signal: AbortSignal.any([over.signal, ...(signal ? [signal] : [])]),
  });
  try {
    return await Promise.race([work, limit.catch(() => undefined)]);
  } finally {
    over.abort();
  }
}

/** Runs a script to its end on any channel. Throws `unavailable` if the channel never began it. */
export async function runScript(
  host: CommandHost,
  channel: Channel,
  job: Job,
  script: Script,
  onData: OnData,
  limits: RunLimits,
): Promise<RunOutcome> {
  limits.signal?.throwIfAborted();
  const started = startProcess(channel.launch(script, job), onData, followSpool);
  try {
    updateJob(job, { leader: identify(started.pid) });
    const exitCode = await within(started.exited, limits);
    const began = await Promise.race([started.began, false]);
    if (exitCode !== undefined && began) {
      const held = !(await Promise.race([started.closed.then(() => true), sleep(0, false)]));
      const suspect = !channel.foreign && (held || sendSignal(-(started.pid ?? 0), 0));
      return { exitCode, leftBehind: suspect && membersOf(job.id, [], processTable()).length > 0 };
    }
    const stopped = limits.signal?.aborted ? "cancelled" : "timeout";
    const confirmed = await stopJob(host, job, began && channel.foreign ? channel : undefined);
    await within(started.exited, { seconds: 0.5 });
    if (began || stopped === "cancelled") return { stopped, confirmed };
    throw new LyraError("unavailable", channel.explain(started.notices()));
  } finally {
    started.release();
  }
}

/** Ends a job's processes, first asking the `foreign` channel to end its own. Gives whether the end is certain. */
export async function stopJob(host: CommandHost, job: Job, foreign?: Channel): Promise<boolean> {
  try {
    // A script may catch the signal and exit with 0, which would read as success.
    updateJob(job, { stopped: true });
  } catch {
    // A full disk must not keep a job alive.
  }
  if (foreign) {
    const marked = `grep -als ${JOB_VARIABLE}=${job.id} /proc/[0-9]*/environ | cut -d/ -f3`;
    // Not foreign in its turn, or a channel that hangs would be asked to stop the stopping without end.
    const once = { ...foreign, foreign: false };
    await collect(host, once, `kill -9 $(${marked})`, { seconds: 8 }).catch(() => undefined);
  }
  return (await stopProcesses(job.id, knownProcesses(job))) && !foreign;
}

const COLLECT_LIMIT = 12 * 1024 * 1024;

/** Runs one of Lyra's own short scripts, and gives its output untouched. */
export async function collect(
  host: CommandHost,
  channel: Channel,
  text: string,
  limits: RunLimits,
): Promise<{ exitCode: number; stdout: Buffer; stderr: string }> {
  const job = createJob(host, channel.id, text);
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let size = 0;
  const keep: OnData = (stream, bytes) => {
    size += bytes.length;
    if (size <= COLLECT_LIMIT) chunks[stream].push(bytes);
  };
  const ending = await runScript(host, channel, job, { text }, keep, limits).finally(() => removeJob(job));
  if ("stopped" in ending) {
    limits.signal?.throwIfAborted();
    throw new LyraError("timeout", say`No answer came ${channel.place} in ${limits.seconds} s.`, {
      next: { topic: "run-doctor" },
    });
  }
  if (size > COLLECT_LIMIT) throw new LyraError("too_large", "The device's answer is over 12 MiB, too large to use.");
  const stderr = Buffer.concat(chunks.stderr).toString();
  return { exitCode: ending.exitCode, stdout: Buffer.concat(chunks.stdout), stderr };
}
