import { randomUUID } from "node:crypto";
import { decodeArguments } from "@lyra/approval-audit/internal";
import { escapeLine } from "@lyra/platform";
import { LyraError, reasonFor, say, told, type Words } from "@lyra/tool-schemas";
import type { AssistantMessage, ToolCall } from "./messages.ts";
import type { Model } from "./model.ts";
import { additionsIn } from "./offer.ts";
import { ModelError } from "./providers/model-error.ts";
import { type ModelRequest, OUTPUT_LIMIT, type Reply } from "./providers/wire.ts";
import { requestReply, type Streamed } from "./request.ts";
import { addNotice, append, type Run } from "./run.ts";
import { olderEntries, summarise } from "./summary.ts";
import { contextSize, createTranscript, turnsOf } from "./transcript.ts";
import type { RecoveredReply } from "./written-calls/recover.ts";

const FULL = 0.8;
// A summary of less than this share would cost a request and free nothing.
const WORTH_SUMMARISING = 0.1;
const MOST_OVERFLOWS = 4;
const SMALLEST_WINDOW = 2048;

function toCall(call: Reply["calls"][number], mayBeCut: boolean): ToolCall {
  const named = { id: randomUUID(), providerId: call.id || undefined, tool: call.name };
  try {
    // Where a reply was cut, no arguments may only mean none yet.
    if (!mayBeCut || call.arguments.trim()) return { ...named, arguments: decodeArguments(call.arguments) };
  } catch {
    // The gate tells the model what is wrong with them.
  }
  return { ...named, arguments: call.arguments, ...(mayBeCut && { cutOff: true }) };
}

function toMessage({ session }: Run, { text, reasoning }: Streamed, reply: RecoveredReply): AssistantMessage {
  const calls = reply.calls.map((call, index) => toCall(call, !!reply.cutBy && index === reply.calls.length - 1));
  if (reply.unread) for (const call of calls) call.unread = true;
  return {
    role: "assistant",
    content: text,
    reasoning: reasoning || undefined,
    calls: calls.length > 0 ? calls : undefined,
    usage: reply.usage,
    // The provider's own record of a reply has no recovered call, and would not match its result.
    replay: reply.recovered ? undefined : { api: session.model.api, model: session.model.model, data: reply.replay },
  };
}

/** Why a reply with no calls is short or missing. */
function endOf(text: string, cutBy: string | undefined): Words | undefined {
  if (cutBy === OUTPUT_LIMIT) return say`The reply reached the output limit. Ask for the rest.`;
  if (cutBy) return text ? say`The provider stopped the reply (${escapeLine(cutBy)}).` : undefined;
  return text.trim() ? undefined : say`The model's reply was empty.`;
}

function appendReply(run: Run, message: AssistantMessage): void {
  if (run.notices.length > 0) message.notices = run.notices.splice(0);
  append(run.session, message);
}

async function adjust({ session, steps, signal }: Run, request: ModelRequest): Promise<ModelRequest> {
  const change = await session.beforeStep?.({ ...request, index: steps, conversation: session.conversation, signal });
  const { system = request.system, tools = request.tools, turns = request.turns } = change ?? {};
  return { system, tools, turns };
}

/** Voids what was streamed of a reply that is about to be asked for in another way, and says why. */
function startOver(run: Run, streamed: Streamed, why: Words): void {
  if (streamed.text || streamed.reasoning)
    run.emit({ type: "retry", attempt: 1, delay_ms: 0, ...told(say`That reply is not used.`) });
  Object.assign(streamed, { text: "", reasoning: "" });
  addNotice(run, why);
}

/** A fallback that cannot start must not hide why it was needed. */
async function openFallback(open: NonNullable<Model["fallback"]>, outage: ModelError): Promise<Model> {
  try {
    return await open();
  } catch (error) {
    throw new LyraError("unavailable", say`${outage.problem} Its fallback could not start: ${reasonFor(error)}`);
  }
}

/** Hands the run to the model's fallback, if `error` is an outage and there is one. Gives whether it did. */
async function fallBack(run: Run, error: unknown, streamed: Streamed = { text: "", reasoning: "" }): Promise<boolean> {
  const { session } = run;
  const { model } = session;
  if (!(error instanceof ModelError && error.down && model.fallback) || run.hasFallenBack) return false;
  const other = await openFallback(model.fallback.bind(model), error);
  run.hasFallenBack = true;
  Object.assign(session, session.partsFor(other));
  startOver(run, streamed, say`${model.model} is unavailable, so its fallback ${other.model} takes over.`);
  return true;
}

/** Summarises the whole conversation, by the fallback if need be. */
export async function summariseAll(run: Run): Promise<void> {
  const entries = run.session.transcript.entries(run.session.conversation.messages);
  try {
    await summarise(run, entries, entries.length);
  } catch (error) {
    if (!(await fallBack(run, error))) throw error;
    await summariseAll(run);
  }
}

/** Asks within the window: summarises near its limit, and narrows it whenever the provider says that it is smaller. */
async function askWithinWindow(run: Run, streamed: Streamed): Promise<{ reply: Reply; size: number }> {
  const { session } = run;
  const { messages, state } = session.conversation;
  for (let overflows = 0; ; ) {
    const { transcript } = session;
    const offer = await session.offer(state.families ?? [], transcript.window);
    const { system, tools, tokens } = offer;
    let entries = transcript.entries(messages);
    let size = contextSize(entries, tokens);
    try {
      if (overflows > 0 || size > transcript.window * FULL) {
        const older = olderEntries(
          entries,
          overflows > 0 ? Math.min(transcript.window, size - tokens) : transcript.window,
        );
        const freed = older.reduce((sum, entry) => sum + entry.tokens, 0);
        if (overflows > 0 || freed > transcript.window * WORTH_SUMMARISING) await summarise(run, entries, older.length);
        entries = transcript.entries(messages);
        size = contextSize(entries, tokens);
      }
      const request = await adjust(run, { system, tools, turns: turnsOf(entries) });
      const reply = await requestReply(run, { ...request, additions: additionsIn(request, offer) }, streamed);
      const { truncatedTo = transcript.window } = reply;
      if (truncatedTo >= transcript.window) return { reply, size };
      startOver(
        run,
        streamed,
        say`The server read only a part of the conversation, so it is cut to a window of ${truncatedTo} tokens and sent again.`,
      );
      session.transcript = createTranscript(session.model, truncatedTo);
    } catch (error) {
      if (await fallBack(run, error, streamed)) continue;
      if (!(error instanceof ModelError) || error.remedy !== "shorten" || overflows++ === MOST_OVERFLOWS) throw error;
      const stated = error.window !== undefined && error.window < transcript.window ? error.window : undefined;
      const window = stated ?? Math.floor(Math.min(transcript.window, size) * FULL);
      session.transcript = createTranscript(session.model, Math.max(window, SMALLEST_WINDOW));
    }
  }
}

/** Gets the model's next message and adds it to the conversation. After a cancel, what it had said so far is kept. */
export async function nextReply(run: Run): Promise<AssistantMessage> {
  const streamed = { text: "", reasoning: "" };
  const { reply, size } = await askWithinWindow(run, streamed).catch((error: unknown) => {
    if (run.signal.aborted && streamed.text) appendReply(run, { role: "assistant", content: streamed.text });
    throw error;
  });
  const message = toMessage(run, streamed, reply);
  run.steps++;
  const end = !message.calls && endOf(message.content, reply.cutBy);
  if (end) addNotice(run, end);
  appendReply(run, message);
  const context = (reply.usage?.input || size) + (reply.usage?.output ?? 0);
  run.emit({ type: "usage", usage: { ...run.usage }, context, context_window: run.session.transcript.window });
  if (reply.cutBy && !message.calls && !end) {
    const refusal = say`The provider stopped the reply (${escapeLine(reply.cutBy)})`;
    throw new ModelError("none", refusal, say`Put the request another way, or try another model.`);
  }
  return message;
}
