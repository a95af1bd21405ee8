import type { CallGroup } from "@lyra/approval-audit";
import { failureResult, type ToolResult } from "@lyra/tool-schemas";
import type { Message, ToolCall } from "./messages.ts";
import type { Repeats } from "./repeats.ts";
import { append, type CallRun } from "./run.ts";
import { unknownOutcome } from "./transcript.ts";

const MOST_AT_ONCE = 8;
// How long a cancelled tool has to stop, before the run ends without it.
const GRACE_MS = 10_000;
const CUT_OFF = {
  problem: "Your reply was cut off in the middle of this call, so it did not run.",
  instruction: "Send it again, in smaller parts if it is long.",
};
const UNREAD = {
  problem: "This call was written as text that could not be taken as a call, so nothing ran.",
  instruction:
    'Send it again as a real tool call or, if you cannot, as <tool_call>{"name": "…", "arguments": {…}}</tool_call> with nothing after it. If it was only an example, put it in a plain code block.',
};

/** The last reply's calls that have no result. */
export function openCalls(messages: Message[]): ToolCall[] {
  const at = messages.findLastIndex(({ role }) => role !== "tool");
  const reply = messages[at];
  const answered = new Set(messages.slice(at + 1).map((message) => message.role === "tool" && message.id));
  return reply?.role === "assistant" ? (reply.calls ?? []).filter(({ id }) => !answered.has(id)) : [];
}

function closeCall(run: CallRun, { id, tool }: ToolCall, result: ToolResult, note?: string): void {
  append(run.session, { role: "tool", id, result, ...(note && { note }) });
  run.emit({ type: "tool_result", id, tool, result });
}

/** Closes the calls that a crash left open, up to `waiting`, and gives the rest. */
export function closeInterrupted(run: CallRun, waiting?: string): ToolCall[] {
  const open = openCalls(run.session.conversation.messages);
  const first = open.findIndex(({ id }) => id === waiting);
  for (const call of open.splice(0, first < 0 ? open.length : first)) closeCall(run, call, unknownOutcome(call));
  return open;
}

async function batchesOf({ session }: CallRun, calls: ToolCall[]): Promise<ToolCall[][]> {
  if (calls.length === 1) return [calls];
  const batches: ToolCall[][] = [];
  let shared: ToolCall[] | undefined;
  for (const call of calls) {
    const concurrent = (await session.gate.find(call.tool).catch(() => undefined))?.tool.concurrent;
    if (concurrent && shared && shared.length < MOST_AT_ONCE) shared.push(call);
    else {
      batches.push([call]);
      shared = concurrent ? batches.at(-1) : undefined;
    }
  }
  return batches;
}

function resultOf(run: CallRun, call: ToolCall, group: CallGroup): Promise<ToolResult> {
  const { id, tool } = call;
  const { signal, turn, emit, session } = run;
  if (call.cutOff || call.unread) {
    const { problem, instruction } = call.unread ? UNREAD : CUT_OFF;
    return Promise.resolve({
      ...failureResult(tool, "bad_arguments", `${problem} ${instruction}`),
      error_detail: { problem },
    });
  }
  const { promise, resolve, reject } = Promise.withResolvers<ToolResult>();
  let timer: NodeJS.Timeout | undefined;
  const giveUpSoon = (): void => {
    timer = setTimeout(() => resolve(unknownOutcome(call)), GRACE_MS);
  };
  signal.addEventListener("abort", giveUpSoon);
  session.gate
    .call(tool, call.arguments, {
      ...session.policy,
      id,
      turn,
      group,
      signal,
      conversation: session.conversation.id,
      state: session.conversation.state,
      progress: (update) => emit({ ...update, type: "progress", id, tool }),
      onApproval: emit,
    })
    .then(resolve, reject);
  return promise.finally(() => {
    signal.removeEventListener("abort", giveUpSoon);
    clearTimeout(timer);
  });
}

/** Passes one reply's calls through the gate, neighbouring concurrent ones together. Each gets a result, come what may. */
export async function runCalls(run: CallRun, calls: ToolCall[], noteFor?: Repeats["add"]): Promise<void> {
  const { state } = run.session.conversation;
  for (const { id, tool, arguments: args } of calls) run.emit({ type: "tool_call", id, tool, arguments: args });
  const group: CallGroup = { open: calls.length };
  for (const batch of await batchesOf(run, calls)) {
    await run.seen();
    const [todo, sources] = [JSON.stringify(state.todo), JSON.stringify(state.sources)];
    for (const [call, pending] of batch.map((call) => [call, resultOf(run, call, group)] as const)) {
      const result = await pending;
      group.open--;
      const notes = [run.session.noteOn?.(call, result), noteFor?.(call, result)];
      closeCall(run, call, result, notes.filter(Boolean).join("\n\n"));
    }
    if (JSON.stringify(state.todo) !== todo) run.emit({ type: "todo", items: structuredClone(state.todo ?? []) });
    if (JSON.stringify(state.sources) !== sources) run.emit({ type: "sources", sources: [...(state.sources ?? [])] });
  }
}
