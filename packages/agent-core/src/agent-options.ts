import type { Gate, Policy } from "@lyra/approval-audit";
import type { Tool, ToolContext, ToolResult } from "@lyra/tool-schemas";
import type { AgentEvent } from "./events.ts";
import type { Conversation, ToolCall, UserMessage } from "./messages.ts";
import type { Model } from "./model.ts";
import type { ModelRequest } from "./providers/wire.ts";

/** A request that is about to be sent, and where it belongs. Its parts are shared with later steps: copy, never change. */
export interface Step extends ModelRequest {
  /** Counts from 0 in each run. */
  index: number;
  conversation: Conversation;
  signal: AbortSignal;
}

type StepChange = Partial<ModelRequest> | undefined;

export interface AgentOptions extends Policy, Pick<ToolContext, "ask"> {
  model: Model;
  /** Put behind a new gate, together with the planning tools. */
  tools?: Tool[];
  /** A ready gate, in place of `tools`. */
  gate?: Gate;
  /** With `false`, the model has `tools` alone: no TODO list, `ask_user`, `get_current_time` or `load_tools`. */
  planningTools?: boolean;
  /** In place of Lyra's own system prompt. */
  system?: string;
  /** Added to the system prompt. A function is asked before each request. */
  instructions?: string | (() => string);
  /** Tells the model the date, after the first message of each day, so that the start of the request stays the same. */
  tellsDate?: boolean;
  /** By default a new one, kept in memory. */
  conversation?: Conversation;
  /** The most requests in one run; 200 by default. */
  maxSteps?: number;
  /** What to tell the model along with a call's result. It is stored with that result. */
  noteOn?(call: ToolCall, result: ToolResult): string | undefined;
  /** Gives the parts of a request to replace, for that request only. The stored conversation stays whole. */
  beforeStep?(step: Step): StepChange | Promise<StepChange>;
}

export type Prompt = string | Omit<UserMessage, "role">;

export interface RunOptions {
  signal?: AbortSignal;
  /**
   * After a crash, the id of a call known not to have started. It and the calls after it first go through the gate
   * again. Any other call that was left open is closed as `outcome_unknown`.
   */
  waiting?: string;
  /** After a crash, the messages that had been sent and had not joined. They join after those calls. */
  unread?: Prompt[];
}

export interface Agent {
  readonly conversation: Conversation;
  /** Works on one message until it is answered. Nothing happens until it is iterated, or given to `finalAnswer`. */
  run(prompt: Prompt, options?: RunOptions): AsyncIterable<AgentEvent>;
  /** Carries on after a crash, with no new message. */
  resume(options?: RunOptions): AsyncIterable<AgentEvent>;
  /** Adds a message at the running turn's next step. Gives false, and keeps nothing, when no turn is running. */
  send(prompt: Prompt): boolean;
  /** Summarises the older turns now. */
  compact(options?: Pick<RunOptions, "signal">): AsyncIterable<AgentEvent>;
}
