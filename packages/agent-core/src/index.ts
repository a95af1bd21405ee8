export { type PlainTool, plainTool, type Tool } from "@lyra/tool-schemas";
export { createAgent } from "./agent.ts";
export type { Agent, AgentOptions, Prompt, RunOptions, Step } from "./agent-options.ts";
export type { AgentEvent, RunErrorCode, StopReason } from "./events.ts";
export { finalAnswer } from "./final-answer.ts";
export type {
  Api,
  AssistantMessage,
  Conversation,
  Message,
  Notice,
  SummaryMessage,
  ToolCall,
  ToolMessage,
  Usage,
  UserMessage,
} from "./messages.ts";
export { createModel, type Model, type ModelOptions } from "./model.ts";
export { createPlanningTools } from "./planning-tools.ts";
export { ModelError } from "./providers/model-error.ts";
export { listModels } from "./providers/model-list.ts";
export type { Delta as ModelDelta, ModelRequest, Reply as ModelReply, Turn as ModelTurn } from "./providers/wire.ts";
export { createSubAgentTools } from "./sub-agents.ts";
