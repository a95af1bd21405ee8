export type { ConversationState, Progress, Question, TodoItem, ToolContext, WebSource } from "./context.ts";
export { ERROR_CODES, type ErrorCode, LyraError } from "./errors.ts";
export { type Hints, setHints } from "./hints.ts";
export { inputJsonSchema } from "./json-schema.ts";
export { type PlainTool, plainTool } from "./plain-tool.ts";
export type { Effect, Plan, PlanWords, Preview, Risk } from "./plan.ts";
export type {
  AndroidShell,
  BatchEntry,
  ChangeWatcher,
  CommandOutput,
  CommandSupport,
  DocumentReader,
  DocumentText,
  FileAccess,
  FileBatch,
  FileSource,
  FileTarget,
  FileTree,
  OutputCapture,
  PicturePreparer,
  PreparedPicture,
  ResolvedPath,
  Verdict,
  WatchPlan,
} from "./ports.ts";
export type { FileChange, Media, Output, ToolResult } from "./result.ts";
export { defineTool, type Family, type JsonSchema, type Tool, type ToolSchema } from "./tool.ts";
export type { Words } from "./words.ts";
