import type { Approve, CallOptions, Policy } from "@lyra/approval-audit";
import { clip } from "@lyra/platform";
import type { Risk, ToolContext } from "@lyra/tool-schemas";
import type { Core } from "./core.ts";
import type { ApprovalQueue } from "./store/approvals.ts";

/** How a host reaches the person. With none of `approve`, `queue` and `approveUpTo`, every request is rejected. */
export interface Attendant extends Pick<ToolContext, "ask"> {
  /** Asks here. Any other host may answer first, and then its signal aborts. */
  approve?: Approve;
  /** With no `approve`, waits for an answer through `approvals`. */
  queue?: boolean;
  approveUpTo?: Risk;
  /** Nobody is watching, so standing rules neither apply nor are offered. */
  unattended?: boolean;
  /** Shown with a waiting request, and stored with a new conversation: `chat`, `schedule`, `mcp` or `tool`. */
  source?: string;
}

export type ToolCallOptions = Attendant &
  Pick<CallOptions, "signal" | "progress" | "state" | "conversation" | "onApproval"> & {
    /** The name that an outside program gave for itself, for the audit log. */
    client?: string;
  };

type Queue = Pick<Core, "insideAgent"> & { approvals: ApprovalQueue };

const refuse = (reason: string) => () => ({ approved: false, reason });

/** Turns a host's way of asking into the gate's, with every request going through the one queue. */
export function policyFor({ insideAgent, approvals }: Queue, attendant: Attendant, source: string): Policy {
  if (insideAgent) {
    return { unattended: true, approve: refuse("a lyra started by the agent's own command cannot approve anything.") };
  }
  const { queue, approveUpTo, unattended } = attendant;
  const approve =
    attendant.approve ?? (queue ? undefined : refuse("this needs the user's approval, and there is no one to ask."));
  return {
    approveUpTo,
    unattended,
    approve: (request, signal) => approvals.wait(request, signal, { source, approve }),
  };
}

/** The gate's options for one call that a host makes, with no model. */
export function callOptions(queue: Queue, call: ToolCallOptions = {}): CallOptions {
  const { signal, progress, conversation, ask, onApproval, state = {}, source = "tool" } = call;
  const origin = { source, client: call.client && clip(call.client, 80) };
  return { signal, progress, conversation, ask, onApproval, state, origin, ...policyFor(queue, call, source) };
}
