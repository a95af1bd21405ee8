import type { ErrorCode, ErrorDetail } from "./errors.ts";
import type { Text, Words } from "./words.ts";

/** One file that a call changed. `diff` is unified, and empty where there is no text to compare. */
export interface FileChange {
  path: string;
  added: number;
  removed: number;
  diff: string;
  /** Absent where the tool does not say. */
  action?: FileAction;
  /** Where it was moved or copied from. */
  from?: string;
  /** A move has an entry for each end. That of the old path has `to`, and says nothing more than the other. */
  to?: string;
  folder?: true;
  /** What it held before is gone for good, as undo has no copy. */
  lost?: true;
  /** The absolute path, where `path` is relative to shared storage. */
  real?: string;
}

export const FILE_ACTIONS = ["deleted", "changed", "moved", "copied", "created"] as const;

export type FileAction = (typeof FILE_ACTIONS)[number];

/** A picture, with its bytes in base64. */
export interface Media {
  mime_type: string;
  data: string;
  /** What a model is told that it is of, such as its file. */
  name?: string;
}

/** What a plan's `run` gives back. */
export interface Output {
  content: string | object;
  file_changes?: FileChange[];
  media?: Media[];
  /** As a result's. */
  warning?: Text;
}

/** What every call ends in. `ok` says that the tool did its work, not that a command succeeded. */
export interface ToolResult {
  schema: "lyra_tool_output_v2";
  ok: boolean;
  tool: string;
  content: string | object;
  error: string;
  error_code?: ErrorCode;
  /** For the host that shows a failure to the person: there in a conversation, and for a call of the owner's. */
  error_detail?: ErrorDetail;
  /** In a conversation, the plan's summary, for the host to say what was done. */
  summary?: Text;
  file_changes: FileChange[];
  media?: Media[];
  /** Something that went wrong around the call, and that the person should hear of. */
  warning?: string;
  /** In a conversation, the warning for the host to translate. */
  warning_words?: Words;
}

export function successResult(tool: string, { content, file_changes = [], media }: Output): ToolResult {
  return { schema: "lyra_tool_output_v2", ok: true, tool, content, error: "", file_changes, ...(media && { media }) };
}

export function failureResult(tool: string, code: ErrorCode, error: string, content: string | object = ""): ToolResult {
  return { schema: "lyra_tool_output_v2", ok: false, tool, content, error, error_code: code, file_changes: [] };
}
