import type { Gate, Policy } from "@lyra/approval-audit";
import type { Tool, ToolContext } from "@lyra/tool-schemas";
import type { AgentEvent } from "./events.ts";
import type { Conversation, UserMessage } from "./messages.ts";
import type { Model } from "./model.ts";

export interface AgentOptions extends Policy, Pick<ToolContext, "ask"> {
  model: Model;
  /** Put behind a new gate, together with the planning tools. */
  tools?: Tool[];
  /** A ready gate, in place of `tools`. */
  gate?: Gate;
  /** Added to the system prompt. */
  instructions?: string;
  /** By default a new one, kept in memory. */
  conversation?: Conversation;
  /** The most requests in one run; 200 by default. */
  maxSteps?: number;
}

export type Prompt = string | Omit<UserMessage, "role">;

export interface RunOptions {
  signal?: AbortSignal;
}

export interface Agent {
  readonly conversation: Conversation;
  /** Works on one message until it is answered. Calls that a crash left open are first closed as `outcome_unknown`. */
  run(prompt: Prompt, options?: RunOptions): AsyncIterable<AgentEvent>;
  /**
   * Carries on after a crash, with no new message. `waiting` is the id of a call known not to have started: it and
   * the calls after it go through the gate again, and any other open call is `outcome_unknown`.
   */
  resume(options?: RunOptions & { waiting?: string }): AsyncIterable<AgentEvent>;
  /** Adds a message at the running turn's next step. Gives false, and keeps nothing, when no turn is running. */
  send(prompt: Prompt): boolean;
  /** Summarises the older turns now. */
  compact(options?: RunOptions): AsyncIterable<AgentEvent>;
}
