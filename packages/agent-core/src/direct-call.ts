// A turn in which the person names the call, so no model is asked. It is stored as any other turn is.
import { randomUUID } from "node:crypto";
import type { Prompt, RunOptions } from "./agent-options.ts";
import { closeInterrupted, runCalls } from "./calls.ts";
import { errorEvent } from "./errors.ts";
import { eventStream } from "./event-stream.ts";
import type { AgentEvent, StopReason } from "./events.ts";
import { addPrompt, admitPrompts } from "./prompts.ts";
import { append, type CallRun } from "./run.ts";

export interface DirectCall {
  /** What the person typed to ask for it. */
  prompt: Prompt;
  tool: string;
  arguments: unknown;
}

/** Without `asked`, it only finishes the call that was `waiting` at a crash. */
export function runDirectCall(
  session: CallRun["session"],
  asked: DirectCall | undefined,
  { signal, waiting, unread = [] }: RunOptions,
): AsyncIterable<AgentEvent> {
  return eventStream(async (channel) => {
    const run: CallRun = { ...channel, session, turn: randomUUID() };
    let reason: StopReason = "finished";
    try {
      await runCalls(run, closeInterrupted(run, waiting));
      admitPrompts(run, unread);
      if (asked) {
        addPrompt(session, asked.prompt);
        const calls = [{ id: randomUUID(), tool: asked.tool, arguments: asked.arguments }];
        append(session, { role: "assistant", content: "", calls, direct: true });
        await runCalls(run, calls);
      }
    } catch (error) {
      reason = "failed";
      if (!run.signal.aborted) run.emit(errorEvent(error));
    }
    if (run.signal.aborted) reason = "cancelled";
    const usage = { input: 0, output: 0, cached: 0 };
    run.emit({ type: "done", reason, usage, conversation: session.conversation.id });
  }, signal);
}
