import type { ErrorCode, ErrorDetail } from "./errors.ts";

/** One file that a call changed. `diff` is unified, and empty where there is no text to compare. */
export interface FileChange {
  path: string;
  added: number;
  removed: number;
  diff: string;
}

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
  file_changes: FileChange[];
  media?: Media[];
  /** Something that went wrong around the call, and that the person should hear of. */
  warning?: string;
}

export function successResult(tool: string, { content, file_changes = [], media }: Output): ToolResult {
  return { schema: "lyra_tool_output_v2", ok: true, tool, content, error: "", file_changes, ...(media && { media }) };
}

export function failureResult(tool: string, code: ErrorCode, error: string, content: string | object = ""): ToolResult {
  return { schema: "lyra_tool_output_v2", ok: false, tool, content, error, error_code: code, file_changes: [] };
}
