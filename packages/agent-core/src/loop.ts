import { runCalls } from "./calls.ts";
import type { StopReason } from "./events.ts";
import { watchRepeats } from "./repeats.ts";
import { nextReply } from "./reply.ts";
import type { Run } from "./run.ts";

/** Sends the conversation, passes the reply's calls through the gate, and repeats. `admit` adds waiting messages. */
export async function loop(run: Run, maxSteps: number, admit: () => boolean): Promise<StopReason> {
  let repeats = watchRepeats();
  while (run.steps < maxSteps) {
    await run.seen();
    run.signal.throwIfAborted();
    if (admit()) repeats = watchRepeats();
    const { calls } = await nextReply(run);
    if (!calls) {
      await run.seen();
      if (!admit()) return "finished";
      repeats = watchRepeats();
      continue;
    }
    const started = Date.now();
    await runCalls(run, calls, repeats.add);
    run.signal.throwIfAborted();
    const reason = repeats.endStep(Date.now() - started);
    if (reason) {
      run.emit({ type: "error", code: "stuck", message: `Stopped, as ${reason}. Say how to go on.` });
      return "stuck";
    }
  }
  const message = `Stopped at the limit of ${maxSteps} steps. Say "continue" to go on.`;
  run.emit({ type: "error", code: "step_limit", message });
  return "step_limit";
}
