import { randomUUID } from "node:crypto";
import { createGate, type Gate } from "@lyra/approval-audit";
import { LyraError, type Tool } from "@lyra/tool-schemas";
import type { Agent, AgentOptions, Prompt } from "./agent-options.ts";
import { closeInterrupted, runCalls } from "./calls.ts";
import { errorEvent } from "./errors.ts";
import { eventStream } from "./event-stream.ts";
import type { AgentEvent, StopReason } from "./events.ts";
import { warnIfUnread } from "./final-answer.ts";
import { loop } from "./loop.ts";
import { createOffering } from "./offer.ts";
import { createPlanningTools } from "./planning-tools.ts";
import { addPrompt, admitPrompts } from "./prompts.ts";
import { summariseAll } from "./reply.ts";
import type { AgentSetUp, Run } from "./run.ts";
import { createTranscript } from "./transcript.ts";

function gateFor({ tools = [], planningTools = true }: AgentOptions): Gate {
  if (!planningTools) return createGate({ tools });
  const isFree = ({ name }: Tool): boolean => !tools.some((tool) => tool.name === name);
  const gate: Gate = createGate({ tools: [...tools, ...createPlanningTools({ gate: () => gate }).filter(isFree)] });
  return gate;
}

function createSession(options: AgentOptions): AgentSetUp {
  const { model, approve, approveUpTo, unattended, readOnly, ask } = options;
  if (options.gate && options.tools) {
    throw new LyraError("bad_arguments", "An agent takes a gate or tools, not both. Give the tools to the gate.");
  }
  const gate = options.gate ?? gateFor(options);
  const partsFor: AgentSetUp["partsFor"] = (chosen) => ({
    model: chosen,
    offer: createOffering(gate, options, chosen.picksTools),
    transcript: createTranscript(chosen, chosen.contextWindow),
    refusedPictures: new WeakSet(),
  });
  return {
    gate,
    conversation: options.conversation ?? { messages: [], state: {} },
    policy: { approve, approveUpTo, unattended, readOnly, ask },
    ...partsFor(model),
    partsFor,
    // A small model takes any line beside the request for a part of it.
    tellsDate: options.tellsDate && !model.picksTools,
    beforeStep: options.beforeStep,
    noteOn: options.noteOn,
  };
}

/** An agent for one conversation. It does one thing at a time: a run, a resumption or a summary. */
export function createAgent(options: AgentOptions): Agent {
  const { maxSteps = 200 } = options;
  const session = createSession(options);
  const { conversation } = session;
  let busy = false;
  /** Messages that wait for the next step. There only while a turn is running. */
  let inbox: Prompt[] | undefined;

  const admit = (run: Run, prompts = inbox?.splice(0) ?? []): boolean => admitPrompts(run, prompts);

  async function takeTurn(run: Run, begin: () => Promise<boolean>): Promise<StopReason> {
    inbox = [];
    try {
      return (await begin()) ? await loop(run, maxSteps, () => admit(run)) : "finished";
    } finally {
      // What the person typed is kept, even though this run will not answer it.
      const unanswered = inbox;
      inbox = undefined;
      admit(run, unanswered);
    }
  }

  function start(work: (run: Run) => Promise<StopReason>, signal?: AbortSignal): AsyncIterable<AgentEvent> {
    let started = false;
    const events = eventStream(async (channel) => {
      started = true;
      if (busy) throw new LyraError("conflict", "The agent is already working. Use send(), or wait until it is done.");
      busy = true;
      // A fallback serves only the run that needed it.
      if (session.model !== options.model) Object.assign(session, session.partsFor(options.model));
      const run: Run = {
        ...channel,
        session,
        turn: randomUUID(),
        steps: 0,
        notices: [],
        usage: { input: 0, output: 0, cached: 0 },
      };
      const reason = await work(run).catch((error: unknown): StopReason => {
        if (run.signal.aborted) return "cancelled";
        run.emit(errorEvent(error));
        return "failed";
      });
      busy = false;
      run.emit({ type: "done", reason, usage: run.usage, ...(conversation.id && { conversation: conversation.id }) });
    }, signal);
    return warnIfUnread(events, () => started);
  }

  return {
    conversation,
    run: (prompt, { signal, waiting, unread = [] } = {}) =>
      start(
        (run) =>
          takeTurn(run, async () => {
            await runCalls(run, closeInterrupted(run, waiting));
            delete conversation.state.sources;
            admit(run, unread);
            addPrompt(session, prompt);
            return true;
          }),
        signal,
      ),
    resume: ({ signal, waiting, unread = [] } = {}) =>
      start(
        (run) =>
          takeTurn(run, async () => {
            await runCalls(run, closeInterrupted(run, waiting));
            admit(run, unread);
            const last = conversation.messages.findLast(({ role }) => role !== "summary");
            return last !== undefined && last.role !== "assistant";
          }),
        signal,
      ),
    send(prompt) {
      inbox?.push(prompt);
      return inbox !== undefined;
    },
    compact: ({ signal } = {}) =>
      start(async (run) => {
        closeInterrupted(run);
        await summariseAll(run);
        return "finished";
      }, signal),
  };
}
