import { type ErrorDetail, type LyraError, reasonFor, told } from "@lyra/tool-schemas";
import type { AgentEvent, RunErrorCode } from "./events.ts";
import { ModelError } from "./providers/model-error.ts";

function codeFor(error: unknown): RunErrorCode {
  if (error instanceof ModelError) {
    return error.remedy === "retry" ? "model_busy" : error.remedy === "shorten" ? "context_overflow" : "model_failed";
  }
  return error instanceof Error && error.name === "LyraError" ? (error as LyraError).code : "failed";
}

export function errorEvent(error: unknown): AgentEvent {
  const { field, status }: Partial<ErrorDetail> = Object(error);
  return { type: "error", code: codeFor(error), ...told(reasonFor(error)), field, status };
}
