import { type Agent, type AgentEvent, createAgent, type Prompt } from "@lyra/agent-core";
import type { Gate } from "@lyra/approval-audit";
import { LyraError } from "@lyra/tool-schemas";
import { messageOf } from "@lyra/tool-schemas/internal";
import { instructions } from "./instructions.ts";
import type { Kernel } from "./kernel.ts";
import { lazy } from "./lazy.ts";
import { openModel } from "./models/models.ts";
import { type Attendant, policyFor } from "./policy.ts";
import { type ClaimedConversation, claimConversation } from "./store/conversation-log.ts";
import { newId } from "./store/ids.ts";
import { withUndone } from "./undone.ts";

export interface SessionOptions extends Attendant {
  /** A stored conversation to carry on. By default a new one, stored with its first message. */
  conversation?: string;
  /** For a new conversation. By default the start of its first message. */
  title?: string;
  /** A profile's name or a model's id. By default the current one. */
  model?: string;
}

type Run = { signal?: AbortSignal };

/** One stored conversation, with an agent on it. No run throws: a failure is an `error` event, then `done`. */
export interface Session {
  readonly id: string;
  /** May be changed between runs. */
  model?: string;
  run(prompt: Prompt, options?: Run): AsyncIterable<AgentEvent>;
  /** Carries on a run that a kill cut short, with no new message. */
  resume(options?: Run): AsyncIterable<AgentEvent>;
  /** Adds a message at the running turn's next step. Gives false when no turn is running. */
  send(prompt: Prompt): boolean;
  /** Summarises the older turns now. */
  compact(options?: Run): AsyncIterable<AgentEvent>;
}

export function openSession(kernel: Kernel, options: SessionOptions): Session {
  const { approvals } = kernel;
  const { source = "chat" } = options;
  const id = options.conversation === undefined ? newId() : kernel.history.get(options.conversation).id;
  // Read once, so that a memory saved midway does not change the prefix that the provider has cached.
  const standing = lazy(() => instructions(kernel));
  let agent: Agent | undefined;

  async function* work(
    title: string,
    start: (agent: Agent, waiting?: string) => AsyncIterable<AgentEvent>,
  ): AsyncGenerator<AgentEvent> {
    let conversation: ClaimedConversation | undefined;
    const awake = kernel.awake.hold();
    try {
      const model = await openModel(kernel, session.model);
      await kernel.scopes.checkWorkspace();
      conversation = claimConversation(kernel, id, { title: options.title ?? title, source });
      const interrupted = approvals.interrupted(id);
      const calls = conversation.messages.findLast((message) => message.role === "assistant")?.calls ?? [];
      const waiting = calls.find((call) => interrupted.includes(call.id))?.id;
      // A sub-agent's request dies with its process.
      if (!waiting && interrupted.length) approvals.clear(id);
      agent = createAgent({
        model,
        conversation,
        gate: heldToTheirRequests(kernel.gate(), interrupted),
        instructions: standing(),
        maxSteps: kernel.settings.read().maxSteps,
        ...awake.whileWorking({ ask: options.ask, ...policyFor(kernel, options, source) }),
      });
      kernel.running.set(id, model);
      yield* start(agent, waiting);
    } catch (error) {
      yield { type: "error", code: error instanceof LyraError ? error.code : "failed", message: messageOf(error) };
      yield {
        type: "done",
        reason: "failed",
        usage: { input: 0, output: 0, cached: 0 },
        conversation: conversation?.id,
      };
    } finally {
      awake.release();
      if (conversation) {
        agent = undefined;
        kernel.running.delete(id);
        conversation.release();
      }
    }
  }

  const session: Session = {
    id,
    model: options.model,
    run: (prompt, run) =>
      work(typeof prompt === "string" ? prompt : prompt.content, (agent, waiting) =>
        agent.run(withUndone(prompt, agent.conversation.state), { ...run, waiting }),
      ),
    resume: (run) => work("", (agent, waiting) => agent.resume({ ...run, waiting })),
    compact: (run) => work("", (agent) => agent.compact(run)),
    send: (prompt) => agent?.send(prompt) ?? false,
  };
  return session;
}

/** A call that waited before a restart goes back to its stored request: no flag or rule overrides the answer or the digest. */
function heldToTheirRequests(gate: Gate, calls: string[]): Gate {
  return {
    ...gate,
    call: (tool, args, call) => gate.call(tool, args, { ...call, mustAsk: calls.includes(call?.id ?? "") }),
  };
}
