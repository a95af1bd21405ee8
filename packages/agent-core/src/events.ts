import type { ApprovalEvent } from "@lyra/approval-audit";
import type { ErrorCode, Progress, TodoItem, ToolResult, WebSource, Words } from "@lyra/tool-schemas";
import type { Usage } from "./messages.ts";

/** Why a run ended. `failed`, `step_limit` and `stuck` come after an `error` event. */
export type StopReason = "finished" | "cancelled" | "failed" | "step_limit" | "stuck";

/** What went wrong, for a program to act on. More may come. */
export type RunErrorCode = ErrorCode | "model_busy" | "model_failed" | "context_overflow" | "step_limit" | "stuck";

/** What a run reports, always ending in `done`. More types may come, so pass over those that you do not know. */
export type AgentEvent =
  | { type: "text" | "reasoning"; text: string }
  | { type: "tool_call"; id: string; tool: string; arguments: unknown }
  | { type: "tool_result"; id: string; tool: string; result: ToolResult }
  | ApprovalEvent
  /** With an empty `id` and `tool`, it is the model's own, as it reads a long prompt. */
  | ({ type: "progress"; id: string; tool: string } & Progress)
  | { type: "todo"; items: TodoItem[] }
  | { type: "sources"; sources: WebSource[] }
  /** A message sent while the agent worked has joined the conversation. */
  | { type: "user_message"; text: string }
  /** After each reply: the run's total so far, and how full the context window is. */
  | { type: "usage"; usage: Usage; context: number; context_window: number }
  /** The request is made again, so the text and reasoning streamed for this reply are void. */
  | { type: "retry"; attempt: number; delay_ms: number; message: string; words?: Words }
  | { type: "summary"; text: string }
  /** Something that the person should know, though the run goes on: a reply cut short, a picture left out. */
  | { type: "notice"; message: string; words?: Words }
  | { type: "error"; code: RunErrorCode; message: string; words?: Words; field?: string; status?: number }
  | { type: "done"; reason: StopReason; usage: Usage; conversation?: string };
