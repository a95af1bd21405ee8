import { joined, LyraError, say, type ToolContext } from "@lyra/tool-schemas";
import type { Channel, Script } from "./channels/channel.ts";
import type { CommandHost } from "./host.ts";
import { createJob, keepJob, removeJob } from "./jobs/store.ts";
import { captureOutput } from "./output/capture.ts";
import { watchFullScreen } from "./output/full-screen.ts";
import type { OnData } from "./process/start.ts";
import { runScript } from "./runner.ts";

const LEFT_BEHIND =
  "Processes that it started are still running, but die if they print here. To keep a server, end it with stop_job and run it again with background: true.";
const FULL_SCREEN = say`Stopped a full-screen program, since there is no terminal. Use its batch form (such as top -b -n 1) or the file tools.`;

/** Runs a script and waits for it. Its job is kept only if there is more to read or something left to stop. */
export async function runForeground(
  host: CommandHost,
  channel: Channel,
  script: Script,
  seconds: number,
  context: ToolContext,
): Promise<object> {
  const job = createJob(host, channel.id, script.text);
  const capture = captureOutput(job, context.progress);
  const stuck = new AbortController();
  const screen = watchFullScreen(() => stuck.abort());
  const onData: OnData = (stream, bytes) => {
    screen.see(bytes);
    capture.write(stream, bytes);
  };
  const signal = AbortSignal.any([context.signal, stuck.signal]);
  const ending = await runScript(host, channel, job, script, onData, { seconds, signal })
    .finally(screen.stop)
    .catch(async (error: unknown) => {
      await capture.end();
      removeJob(job);
      throw error;
    });
  const output = await capture.end();

  if ("exitCode" in ending) {
    if (output.job_id || ending.leftBehind) keepJob(host, job, ending.exitCode);
    else removeJob(job);
    return { exit_code: ending.exitCode, ...output, ...(ending.leftBehind && { job_id: job.id, note: LEFT_BEHIND }) };
  }
  if (output.job_id || !ending.confirmed) keepJob(host, job);
  else removeJob(job);
  const doubt = !ending.confirmed && say`Its end cannot be confirmed, so it may still be running.`;
  const content = { exit_code: null, ...output };
  if (ending.stopped === "timeout") {
    const instruction = "For longer work, raise timeout_seconds or use background.";
    throw new LyraError("timeout", joined([say`Stopped after ${seconds} s.`, doubt], " "), { content, instruction });
  }
  if (context.signal.aborted)
    throw new LyraError("cancelled", joined([say`Cancelled before it finished.`, doubt], " "), { content });
  throw new LyraError("failed", joined([FULL_SCREEN, doubt], " "), { content });
}
