import type { AgentEvent, RunErrorCode } from "./events.ts";
import type { Usage } from "./messages.ts";

const PATIENCE_MS = 1000;
const NEVER_READ =
  "An agent's run does nothing until it is iterated. Use `await finalAnswer(agent.run(…))`, or `for await` over it.";

/** Reads a run to its end, and gives the last reply. Throws an error with `code` and `usage` unless it finished. */
export async function finalAnswer(run: AsyncIterable<AgentEvent>): Promise<{ text: string; usage: Usage }> {
  let [text, streamed] = ["", ""];
  let usage: Usage = { input: 0, output: 0, cached: 0 };
  let failure: { code: RunErrorCode; message: string } | undefined;
  for await (const event of run) {
    if (event.type === "text") streamed += event.text;
    else if (event.type === "retry") streamed = "";
    else if (event.type === "usage") [text, streamed] = [streamed, ""];
    else if (event.type === "error") failure = event;
    else if (event.type === "done") {
      usage = event.usage;
      if (event.reason === "cancelled") failure = { code: "cancelled", message: "The run was cancelled." };
    }
  }
  if (failure) throw Object.assign(new Error(failure.message), { code: failure.code, usage });
  return { text, usage };
}

/**
 * Warns of a run that is awaited and then left. Awaiting cannot start it: an async function that returns a run awaits
 * it too, and its caller may have to read the events for an approval to be answered.
 */
export function warnIfUnread<Events extends object>(events: Events, hasStarted: () => boolean): Events {
  const check = (): void => void (hasStarted() || process.emitWarning(NEVER_READ));
  // biome-ignore lint/suspicious/noThenProperty: it only notices the await, and gives no function.
  return Object.defineProperty(events, "then", { get: () => void setTimeout(check, PATIENCE_MS) });
}
