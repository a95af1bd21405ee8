export type {
  Batch,
  CallPlace,
  ConversationState,
  DeferredCall,
  Progress,
  Question,
  SecretGuard,
  TodoItem,
  ToolContext,
  WebSource,
} from "./context.ts";
export { type Destinations, findDestination } from "./destinations.ts";
export {
  atField,
  ERROR_CODES,
  type ErrorCode,
  type ErrorDetail,
  LyraError,
  reasonFor,
  withNextStep,
} from "./errors.ts";
export type { Arrival, EventCheck, EventSource } from "./event-source.ts";
export type {
  Draft,
  DraftPlan,
  FileAccess,
  FileContent,
  FileSource,
  FileTarget,
  FileTree,
  FolderEntry,
  Glob,
  ReadablePath,
  ResolvedPath,
  StagedCall,
  Staging,
  StagingTarget,
  TreeEntry,
  WriteOptions,
} from "./file-ports.ts";
export { grantWords } from "./grant-words.ts";
export { currentHints, type Hints, type HintTopic, hint, setHints } from "./hints.ts";
export { inputJsonSchema, isZodSchema } from "./json-schema.ts";
export { type PlainTool, plainTool } from "./plain-tool.ts";
export {
  type Effect,
  type Plan,
  type PlannedChange,
  type PlanWords,
  type Preview,
  type PreviewParts,
  RISKS,
  type Risk,
  riskAtMost,
  type WordedPreview,
  worded,
} from "./plan.ts";
export type {
  AndroidShell,
  ChangeWatcher,
  CommandOutput,
  CommandReach,
  CommandSupport,
  DocumentReader,
  DocumentText,
  OutputCapture,
  PicturePreparer,
  PreparedPicture,
  Verdict,
  WatchPlan,
  WriteAction,
  WrittenPath,
} from "./ports.ts";
export { wordedQuestion } from "./question.ts";
export {
  FILE_ACTIONS,
  type FileAction,
  type FileChange,
  failureResult,
  type Media,
  type Output,
  successResult,
  type ToolResult,
} from "./result.ts";
export { defineTool, type Family, type JsonSchema, type Tool, type ToolSchema } from "./tool.ts";
export { twin } from "./twin.ts";
export type { ExternalStep, RecordedStep, StepLog, StepReversed, StepReverser } from "./undo-ports.ts";
export { joined, mapContent, say, spell, type Text, told, toolWords, type Words } from "./words.ts";
