import { messageOf } from "@lyra/platform";
import { failureResult, LyraError, type ToolResult } from "@lyra/tool-schemas";
import type { Answer } from "./approval.ts";

/** The person is shown only the reason, since a card says already that the call was rejected. */
export function rejection({ reason, rest }: Answer): LyraError {
  const along = rest ? ", with the rest of this step" : "";
  const message = reason ? `Rejected${along}: ${reason}` : `Rejected by the user${along}. Do not try it another way.`;
  return Object.assign(new LyraError("rejected", message), { problem: reason ?? "" });
}

export function failure(tool: string, error: unknown, signal: AbortSignal): ToolResult {
  // By name, so that a tool built against another copy of the contract keeps its codes.
  if (error instanceof Error && error.name === "LyraError") {
    const { code, message, content, file_changes = [], problem = message, field, status, next } = error as LyraError;
    const error_detail = { problem, field, status, next };
    const saysMore = problem !== message || field || status || next;
    return { ...failureResult(tool, code, message, content), file_changes, ...(saysMore ? { error_detail } : {}) };
  }
  if (signal.aborted) return failureResult(tool, "cancelled", "Cancelled before it finished.");
  return failureResult(tool, "failed", messageOf(error));
}
