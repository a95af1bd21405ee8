import { type Agent, type AgentEvent, createAgent, type Prompt, type RunOptions } from "@lyra/agent-core";
import type { Gate } from "@lyra/approval-audit";
import { LyraError, reasonFor, told } from "@lyra/tool-schemas";
import { notesFor, standingInstructions } from "./instructions.ts";
import type { Kernel } from "./kernel.ts";
import { lazy } from "./lazy.ts";
import { openModel } from "./models/models.ts";
import { preparingPictures } from "./pictures.ts";
import { type Attendant, policyFor } from "./policy.ts";
import { type ClaimedConversation, claimConversation, type Ending } from "./store/conversation-log.ts";
import { newId } from "./store/ids.ts";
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

export function openSession(kernel: Kernel, options: SessionOptions): Session {
  const { approvals, questions } = kernel;
  const { source = "chat" } = options;
  const id = options.conversation === undefined ? newId() : kernel.history.get(options.conversation).id;
  const standing = lazy(() => standingInstructions(kernel));
  let active: { agent: Agent; conversation: ClaimedConversation } | undefined;

  async function* work(
    title: string,
    start: (agent: Agent, left: RunOptions, conversation: ClaimedConversation) => AsyncIterable<AgentEvent>,
    isTurn = true,
  ): AsyncGenerator<AgentEvent> {
    let conversation: ClaimedConversation | undefined;
    const awake = kernel.awake.hold();
    try {
      const { ask } = awake.whileWorking({ ask: options.ask });
      const model = await openModel(kernel, session.model, { conversation: id, ask });
      await kernel.scopes.checkWorkspace();
      conversation = claimConversation(kernel, id, { title: options.title ?? title, source });
      const interrupted = approvals.interrupted(id);
      const calls = conversation.messages.findLast((message) => message.role === "assistant")?.calls ?? [];
      const unstarted = [...interrupted, ...questions.interrupted(id)];
      const waiting = calls.find((call) => unstarted.includes(call.id))?.id;
      // A sub-agent's request dies with its process.
      if (!waiting && interrupted.length) approvals.clear(id);
      const agent = createAgent({
        model,
        conversation,
        gate: withStoredWaits(kernel, id, interrupted),
        instructions: standing(),
        tellsDate: true,
        noteOn: notesFor(kernel, conversation.messages),
        beforeStep: preparingPictures(kernel.preparePicture),
        maxSteps: kernel.settings.read().maxSteps,
        ...awake.whileWorking({ ask: options.ask, ...policyFor(kernel, options, source) }),
      });
      kernel.running.set(id, model);
      active = { agent, conversation };
      let cause: Omit<Ending, "reason"> | undefined;
      for await (const event of start(agent, { waiting, unread: conversation.unread() }, conversation)) {
        if (event.type === "error") cause = { code: event.code, message: event.message, words: event.words };
        // A summary that fails or is stopped says nothing of the reply before it.
        if (event.type === "done" && event.reason !== "finished" && isTurn)
          conversation.end({ reason: event.reason, ...cause });
        yield event;
      }
    } catch (error) {
      yield { type: "error", code: error instanceof LyraError ? error.code : "failed", ...told(reasonFor(error)) };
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

  const session: Session = {
    id,
    model: options.model,
    run: (typed, run) =>
      work(typeof typed === "string" ? typed : typed.content, (agent, left, conversation) => {
        const prompt = withUndone(typed, conversation.state);
        // It joins only after the call that waits, which may take hours.
        if (left.waiting) conversation.hold(prompt);
        return agent.run(prompt, { ...run, ...left });
      }),
    resume: (run) => work("", (agent, left) => agent.resume({ ...run, ...left })),
    compact: (run) => work("", (agent) => agent.compact(run), false),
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
