import { type Agent, type AgentEvent, createAgent, type Prompt, type RunOptions } from "@lyra/agent-core";
import { addPrompt, type DirectCall, openCalls, runDirectCall } from "@lyra/agent-core/internal";
import type { Gate } from "@lyra/approval-audit";
import { LyraError, reasonFor, told } from "@lyra/tool-schemas";
import { notesFor, standingInstructions } from "./instructions.ts";
import type { Kernel } from "./kernel.ts";
import { lazy } from "./lazy.ts";
import { chooseModel } from "./models/choose.ts";
import { noModel } from "./models/models.ts";
import { noteProfile, runModel } from "./models/run-model.ts";
import { preparingPictures } from "./pictures.ts";
import { type Attendant, policyFor } from "./policy.ts";
import { type ClaimedConversation, claimConversation, type Ending } from "./store/conversation-log.ts";
import { newId } from "./store/ids.ts";
import { attachedNames } from "./store/search-text.ts";
import { withUndone } from "./undo-notes.ts";

export interface SessionOptions extends Attendant {
  /** A stored conversation to carry on. By default a new one, stored with its first message. */
  conversation?: string;
  /** For a new conversation. By default the start of its first message. */
  title?: string;
  /** A profile's name or a model's id. By default the current one. */
  model?: string;
}

type SessionRunOptions = { signal?: AbortSignal };

/** One stored conversation, with an agent on it. No run throws: a failure is an `error` event, then `done`. */
export interface Session {
  readonly id: string;
  /** May be changed between runs. */
  model?: string;
  run(prompt: Prompt, options?: SessionRunOptions): AsyncIterable<AgentEvent>;
  /** A turn of one call that the person asked for by name. It needs no model, and a later one sees it. */
  call(asked: DirectCall, options?: SessionRunOptions): AsyncIterable<AgentEvent>;
  /** Carries on a run that a kill cut short, with no new message. */
  resume(options?: SessionRunOptions): AsyncIterable<AgentEvent>;
  /** Whether the history has it yet. */
  stored(): boolean;
  /** A kill left a request, a question or a message waiting, which `resume` would take up. */
  interrupted(): boolean;
  /** Stores a message, and adds it at the running turn's next step. Gives false when no turn is running. */
  send(prompt: Prompt): boolean;
  /** Summarises the older turns now. */
  compact(options?: SessionRunOptions): AsyncIterable<AgentEvent>;
}

/** One run's work. Only `withAgent` needs a model. */
interface Work {
  /** The person's message for the agent, which is kept even if the run cannot start. */
  prompt?: Prompt;
  /** A summary that fails or is stopped says nothing of the reply before it. */
  isSummary?: boolean;
  withAgent?(agent: Agent, left: RunOptions, prompt: Prompt): AsyncIterable<AgentEvent>;
  direct?: DirectCall;
  signal?: AbortSignal;
}

/** The message's words, or else the names of what was attached. */
function titleOf(prompt: Prompt): string {
  if (typeof prompt === "string") return prompt;
  return prompt.content.trim() || attachedNames(prompt).join(", ");
}

export function openSession(kernel: Kernel, options: SessionOptions): Session {
  const { approvals, questions } = kernel;
  const { source = "chat" } = options;
  const id = options.conversation === undefined ? newId() : kernel.history.get(options.conversation).id;
  noteProfile(kernel, options.model);
  const standing = lazy(() => standingInstructions(kernel));
  let active: { agent: Agent; conversation: ClaimedConversation } | undefined;

  async function* work({ prompt, isSummary, withAgent, direct, signal }: Work): AsyncGenerator<AgentEvent> {
    let conversation: ClaimedConversation | undefined;
    let unsent: Prompt | undefined;
    const awake = kernel.awake.hold();
    try {
      if (withAgent && !chooseModel(kernel, session.model)) throw new LyraError("unavailable", noModel());
      await kernel.scopes.checkWorkspace();
      const title = options.title ?? titleOf(prompt ?? direct?.prompt ?? "");
      conversation = claimConversation(kernel, id, { title, source });
      const interrupted = approvals.interrupted(id);
      const calls = conversation.messages.findLast((message) => message.role === "assistant")?.calls ?? [];
      const unstarted = [...interrupted, ...questions.interrupted(id)];
      const waiting = calls.find((call) => unstarted.includes(call.id))?.id;
      // A sub-agent's request dies with its process.
      if (!waiting && interrupted.length) approvals.clear(id);
      const gate = withStoredWaits(kernel, id, interrupted);
      const policy = awake.whileWorking({ ask: options.ask, ...policyFor(kernel, options, source) });
      const left = { waiting, unread: conversation.unread(), signal };
      const openModel = runModel(kernel, session.model, { conversation: id, ask: policy.ask });
      kernel.running.set(id, openModel);
      let events: AsyncIterable<AgentEvent>;
      if (withAgent) {
        // It may wait for a model to load and then, for hours, behind a call.
        unsent = prompt === undefined ? undefined : withUndone(prompt, conversation.state);
        if (unsent !== undefined) conversation.hold(unsent);
        const model = await openModel();
        const { messages } = conversation;
        const agent = createAgent({
          model,
          conversation,
          gate,
          instructions: () => standing()(messages),
          tellsDate: true,
          noteOn: notesFor(kernel, conversation.messages),
          beforeStep: preparingPictures(kernel.preparePicture),
          maxSteps: kernel.settings.read().maxSteps,
          ...policy,
        });
        active = { agent, conversation };
        events = withAgent(agent, left, unsent ?? "");
      } else events = runDirectCall({ gate, conversation, policy }, direct, left);
      unsent = undefined;
      let cause: Omit<Ending, "reason"> | undefined;
      for await (const event of events) {
        if (event.type === "error") cause = { code: event.code, message: event.message, words: event.words };
        if (event.type === "done" && event.reason !== "finished" && !isSummary)
          conversation.end({ reason: event.reason, ...cause });
        yield event;
      }
    } catch (error) {
      const cause = { code: error instanceof LyraError ? error.code : "failed", ...told(reasonFor(error)) };
      if (conversation && unsent) keep(conversation, unsent);
      if (!isSummary) conversation?.end({ reason: "failed", ...cause });
      yield { type: "error", ...cause };
      yield {
        type: "done",
        reason: "failed",
        usage: { input: 0, output: 0, cached: 0 },
        conversation: conversation?.id,
      };
    } finally {
      awake.release();
      if (conversation) {
        active = undefined;
        kernel.running.delete(id);
        conversation.release();
      }
    }
  }

  function waitsInDirectCall(): boolean {
    const last = session.stored() ? kernel.history.messages(id, { last: 1 })[0]?.message : undefined;
    return last?.role === "assistant" && !!last.direct;
  }

  const session: Session = {
    id,
    model: options.model,
    run: (prompt, run) => work({ ...run, prompt, withAgent: (agent, left, held) => agent.run(held, left) }),
    call: (direct, run) => work({ ...run, direct }),
    resume: (run) =>
      work(waitsInDirectCall() ? { ...run } : { ...run, withAgent: (agent, left) => agent.resume(left) }),
    compact: (run) => work({ ...run, isSummary: true, withAgent: (agent) => agent.compact(run) }),
    stored: () => !!kernel.database().get("SELECT 1 FROM conversations WHERE id = ?", id),
    interrupted: () =>
      session.stored() &&
      !kernel.history.get(id).running &&
      [approvals.interrupted(id), questions.interrupted(id), kernel.history.unread(id)].some((all) => all.length > 0),
    send(prompt) {
      if (!active?.agent.send(prompt)) return false;
      active.conversation.hold(prompt);
      return true;
    },
  };
  return session;
}

/** Adds the held message of a run that could not start, unless it must wait behind open calls or earlier messages. */
function keep(conversation: ClaimedConversation, prompt: Prompt): void {
  try {
    if (openCalls(conversation.messages).length === 0 && conversation.unread().length <= 1)
      addPrompt({ conversation }, prompt);
  } catch {
    // A full disk must not hide why the run did not start.
  }
}

/**
 * The model's questions are stored while they wait. A call that waited before a restart goes back to its stored
 * request: no flag or rule overrides the answer or the digest.
 */
function withStoredWaits(
  { gate, approvals, questions }: Pick<Kernel, "gate" | "approvals" | "questions">,
  conversation: string,
  waited: string[],
): Gate {
  return {
    ...gate(),
    async call(tool, args, call = {}) {
      const { id = "" } = call;
      const found = await gate()
        .find(tool)
        .catch(() => undefined);
      const ask = found?.tool.onlyAsks ? questions.asker(id, conversation, call.ask) : call.ask;
      const mustAsk = waited.includes(id);
      const result = gate().call(tool, args, { ...call, ask, mustAsk });
      // It may end before it gets as far as its request.
      return mustAsk ? result.finally(() => approvals.drop(id)) : result;
    },
  };
}
