import type { ToolResult } from "@lyra/tool-schemas";
import { clip, escapeLine } from "@lyra/tool-schemas/internal";
import { runCalls } from "./calls.ts";
import type { StopReason } from "./events.ts";
import type { ToolCall } from "./messages.ts";
import { nextReply } from "./reply.ts";
import type { Run } from "./run.ts";

const MOST_REPEATS = 5;

/** Gives a failure that has now come in too many steps, from the same call, with no file changed in between. */
function repeatedFailure(
  counts: Map<string, number>,
  calls: ToolCall[],
  results: ToolResult[],
): ToolResult | undefined {
  if (results.some((result) => result.file_changes.length > 0)) counts.clear();
  const keyOf = ({ tool, error }: ToolResult, index: number): string =>
    JSON.stringify([tool, calls[index]?.arguments, error]);
  const failures = new Map(results.flatMap((result, index) => (result.ok ? [] : [[keyOf(result, index), result]])));
  for (const [key, result] of failures) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (counts.get(key) === MOST_REPEATS) return result;
  }
  return undefined;
}

/** Sends the conversation, passes the reply's calls through the gate, and repeats. `admit` adds waiting messages. */
export async function loop(run: Run, maxSteps: number, admit: () => boolean): Promise<StopReason> {
  const failures = new Map<string, number>();
  for (let step = 0; step < maxSteps; step++) {
    await run.seen();
    run.signal.throwIfAborted();
    if (admit()) failures.clear();
    const { calls } = await nextReply(run);
    if (!calls) {
      await run.seen();
      if (admit()) continue;
      return "finished";
    }
    const repeated = repeatedFailure(failures, calls, await runCalls(run, calls));
    run.signal.throwIfAborted();
    if (repeated) {
      const failure = escapeLine(clip(`${repeated.tool}: ${repeated.error}`, 300));
      const message = `Stopped, as one call failed ${MOST_REPEATS} times in the same way (${failure}). Say how to go on.`;
      run.emit({ type: "error", code: "stuck", message });
      return "stuck";
    }
  }
  run.emit({
    type: "error",
    code: "step_limit",
    message: `Stopped at the limit of ${maxSteps} steps. Say "continue" to go on.`,
  });
  return "step_limit";
}
