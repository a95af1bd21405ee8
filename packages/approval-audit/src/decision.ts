import { type Plan, type Risk, riskAtMost } from "@lyra/tool-schemas";
import { covers, type Grant } from "./rules.ts";

/** Everything besides the plan that bears on whether a call may run. */
export interface Permissions {
  readOnly?: boolean;
  /** No flag, rule or grant may stand in for the person. */
  mustAsk?: boolean;
  approveUpTo?: Risk;
  unattended?: boolean;
  /** The standing rules of this conversation. A function, since most calls are decided without reading them. */
  rules(): Grant[];
  /** Whether the person granted this to the job that makes the call. `true` does not reach what is destructive. */
  granted(): boolean | "destructive";
}

/** Why the call may run, or else that it is forbidden or needs a yes. */
export type GateVerdict = "safe" | "session" | "approved_ahead" | "rule" | "forbid" | "ask";

/** Decides what can be decided without a person. It changes nothing and waits for nothing. */
export function decide(plan: Plan, permissions: Permissions): GateVerdict {
  const { readOnly, mustAsk, approveUpTo, unattended, rules, granted } = permissions;
  if (readOnly && !riskAtMost(plan.risk, "sensitive")) return "forbid";
  if (plan.risk === "safe") return "safe";
  if (plan.session) return "session";
  if (mustAsk || plan.alwaysAsk) return "ask";
  if (approveUpTo && riskAtMost(plan.risk, approveUpTo)) return "approved_ahead";
  if (!unattended && covers(rules(), plan)) return "rule";
  const grant = granted();
  if (grant === "destructive" || (grant && plan.risk !== "destructive")) return "rule";
  return "ask";
}
