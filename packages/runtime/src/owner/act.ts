// The owner is not the model: what the person does passes the same gate and log, but no tool switch stops it.

import type { CallOptions } from "@lyra/approval-audit";
import { failureResult, LyraError, type Plan, type ToolContext, type ToolResult } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";
import { callOptions, type ToolCallOptions } from "../kernel/policy.ts";

export type OwnerContext = Pick<Kernel, "gate" | "approvals" | "insideAgent">;

/** Something that only the owner can do, and so is no tool. `name` is for the card and the audit log. */
export interface Action {
  name: string;
  plan(context: ToolContext): Plan | Promise<Plan>;
}

/**
 * Does a tool's work, or an action, in the owner's name. Never throws. With `asking` the owner first sees the plan,
 * which no standing rule approves; without it, the tap that led here is the yes.
 */
export function act(
  kernel: OwnerContext,
  what: string | Action,
  args: unknown,
  asking?: ToolCallOptions,
): Promise<ToolResult> {
  const isTool = typeof what === "string";
  const policy: CallOptions =
    asking || kernel.insideAgent ? callOptions(kernel, asking) : { approve: () => true, state: {} };
  // A lyra that the agent started may be refused an action, but must not get past a switch.
  const owner = isTool ? (kernel.insideAgent ? undefined : {}) : { plan: what.plan };
  return kernel.gate().call(isTool ? what : what.name, args, { ...policy, unattended: true, owner });
}

/** One call that only reads, confined as ever, with no audit row. Never throws. */
export function look({ gate }: OwnerContext, tool: string, args: unknown, waiting?: string): Promise<ToolResult> {
  const draft = waiting === undefined ? undefined : gate().draftOf(waiting);
  if (waiting !== undefined && !draft) {
    const problem = "It is not there yet, and only the Lyra that made this request can show it.";
    return Promise.resolve(failureResult(tool, "unavailable", problem));
  }
  const policy: CallOptions = { readOnly: true, approveUpTo: "sensitive", unattended: true };
  return gate().call(tool, args, { ...policy, owner: {}, state: {}, draft });
}

/** The error that a call failed with. */
export function errorOf({ error, error_code = "failed", error_detail }: ToolResult): LyraError {
  // A rejection's problem is only its reason.
  if (!error_detail || error_code === "rejected") return new LyraError(error_code, error);
  return new LyraError(error_code, error_detail.problem, error_detail);
}

/** A result's content, or its error thrown. */
export async function contentOf<Content = string>(call: Promise<ToolResult>): Promise<Content> {
  const result = await call;
  if (!result.ok) throw errorOf(result);
  return result.content as Content;
}
