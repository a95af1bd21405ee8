import { randomUUID } from "node:crypto";
import { failureResult, LyraError, spell, successResult, type Text } from "@lyra/tool-schemas";
import type { AuditQueue } from "./audit-queue.ts";
import { type CallRecord, recordIntent, recordOutcome } from "./call-record.ts";
import type { Mask } from "./masking.ts";

/** All that the log holds of a change made by hand. A secret that is not stored yet cannot be masked, so give none. */
export interface OwnerChange {
  /** Stands in the place of a tool's name. */
  name: string;
  summary: Text;
}

export function recordOwnerChange<Result>(
  audit: AuditQueue | undefined,
  mask: Mask,
  { name, summary }: OwnerChange,
  work: () => Result,
): Result {
  const decision = "approved";
  const words = typeof summary === "string" ? undefined : { summary };
  const plan = { risk: "changes" as const, summary: spell(summary), words, effects: [] };
  const record: CallRecord = { id: randomUUID(), name, args: undefined, by: "owner", mask, plan, decision };

  function succeeded<Value>(value: Value): Value {
    recordOutcome(audit, record, successResult(name, { content: "" }));
    return value;
  }

  // Only the code is logged, since a message can quote what was typed.
  function failed(error: unknown): never {
    recordOutcome(audit, record, failureResult(name, error instanceof LyraError ? error.code : "failed", ""));
    throw error;
  }

  recordIntent(audit, record, decision);
  try {
    const result = work();
    return result instanceof Promise ? (result.then(succeeded, failed) as Result) : succeeded(result);
  } catch (error) {
    return failed(error);
  }
}
