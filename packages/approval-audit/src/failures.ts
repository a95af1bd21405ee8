import { messageOf } from "@lyra/platform";
import { failureResult, LyraError, type ToolResult } from "@lyra/tool-schemas";
import type { Answer } from "./approval.ts";

export function rejection({ reason, rest }: Answer): LyraError {
  const along = rest ? ", with the rest of this step" : "";
  const message = reason ? `Rejected${along}: ${reason}` : `Rejected by the user${along}. Do not try it another way.`;
  return new LyraError("rejected", message);
}

export function failure(tool: string, error: unknown, signal: AbortSignal): ToolResult {
  // By name, so that a tool built against another copy of the contract keeps its codes.
  if (error instanceof Error && error.name === "LyraError") {
    const { code, message, content, file_changes = [] } = error as LyraError;
    return { ...failureResult(tool, code, message, content), file_changes };
  }
  if (signal.aborted) return failureResult(tool, "cancelled", "Cancelled before it finished.");
  return failureResult(tool, "failed", messageOf(error));
}
