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
  /**
   * After a crash, the id of a call known not to have started. It and the calls after it first go through the gate
   * again. Any other call that was left open is closed as `outcome_unknown`.
   */
  waiting?: string;
}

export interface Agent {
  readonly conversation: Conversation;
  /** Works on one message until it is answered. */
  run(prompt: Prompt, options?: RunOptions): AsyncIterable<AgentEvent>;
  /** Carries on after a crash, with no new message. */
  resume(options?: RunOptions): AsyncIterable<AgentEvent>;
  /** Adds a message at the running turn's next step. Gives false, and keeps nothing, when no turn is running. */
  send(prompt: Prompt): boolean;
  /** Summarises the older turns now. */
  compact(options?: Pick<RunOptions, "signal">): AsyncIterable<AgentEvent>;
}
