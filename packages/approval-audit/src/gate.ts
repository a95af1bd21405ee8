import { randomUUID } from "node:crypto";
import {
  type ConversationState,
  LyraError,
  type Plan,
  type Risk,
  type Tool,
  type ToolContext,
  type ToolResult,
} from "@lyra/tool-schemas";
import { clip, failureResult, hint, messageOf, riskAtMost, successResult } from "@lyra/tool-schemas/internal";
import { type Answer, type ApprovalRequest, type Approve, ask, describeRequest } from "./approval.ts";
import { decodeArguments, parseArguments } from "./arguments.ts";
import type { AuditSink, Decision } from "./audit-entry.ts";
import { type CallRecord, recordIntent, recordOutcome } from "./call-record.ts";
import { type Catalogue, type CatalogueOptions, createCatalogue } from "./catalogue.ts";
import { createMask, MASK_NOTE, maskProgress, refuseLostSecret } from "./masking.ts";
import { covers, grantsFor, makeRule, type RuleStore, rulesInMemory } from "./rules.ts";
import { checkOutput, checkPlan } from "./shapes.ts";

/** Who answers for a call, and what they have allowed. Set on the gate, or for one call. */
export interface Policy {
  /** Without it, whatever needs a yes is rejected. */
  approve?: Approve;
  /** Approves ahead everything up to this risk. */
  approveUpTo?: Risk;
  /** Nobody is watching, so standing rules neither apply nor are offered. */
  unattended?: boolean;
  /** Blocks every plan that would change something. */
  readOnly?: boolean;
}

export interface GateOptions extends CatalogueOptions, Policy {
  audit?: AuditSink;
  /** By default, rules last as long as the gate. */
  rules?: RuleStore;
  /** Keys and passwords to mask in results, requests and the audit log. */
  secrets?(): string[];
}

export type ApprovalEvent =
  ({ type: "approval_request" } & ApprovalRequest) | ({ type: "approval_resolved"; id: string; tool: string } & Answer);

export interface CallOptions extends Policy, Partial<Omit<ToolContext, "call">> {
  /** Asks even where a flag or a rule would approve, as for a request that was put to the person before. */
  mustAsk?: boolean;
  /** Grants that the person made for this one job, such as a schedule. They count as rules, also when unattended. */
  granted?(tool: string, plan: Plan): boolean;
  onApproval?(event: ApprovalEvent): void;
  /**
   * The person makes this call by hand: no switch stops it, the log says who did it, and one that is `readOnly` is not
   * logged. With `plan` it is an action that no model can call, and the tool's name only labels it.
   */
  owner?: { plan?(context: ToolContext): Plan | Promise<Plan> };
}

export interface Gate extends Catalogue {
  /** Takes one call through every step, and never throws. `args` is an object, or its JSON text. */
  call(tool: string, args?: unknown, options?: CallOptions): Promise<ToolResult>;
}

// Stands for the conversation of calls that name none.
const NO_CONVERSATION = "";

/** The one path for every call: switch, arguments, plan, approval, audit, run, audit. */
export function createGate(options: GateOptions): Gate {
  const catalogue = createCatalogue(options);
  const rules = options.rules ?? rulesInMemory();
  const sharedState: ConversationState = {};

  const auditOf = ({ owner, readOnly }: CallOptions): AuditSink | undefined =>
    owner && readOnly ? undefined : options.audit;

  async function admit(record: CallRecord): Promise<Tool> {
    const { name } = record;
    const status = await catalogue.find(name);
    if (!status)
      throw new LyraError("unknown_tool", `There is no tool "${clip(name, 80)}". Use a name from the list of tools.`);
    record.tool = status.tool;
    if (!status.enabled && !record.by) {
      throw new LyraError(
        "disabled",
        `${name} is switched off. Only the user can turn it on.${hint("enable-tool", name)}`,
      );
    }
    if (status.reason !== undefined) throw new LyraError("unavailable", status.reason);
    return status.tool;
  }

  async function decide(record: CallRecord, plan: Plan, given: CallOptions, signal: AbortSignal): Promise<Decision> {
    const call = plan.alwaysAsk ? { ...given, mustAsk: true } : given;
    const { approve = options.approve, approveUpTo = options.approveUpTo } = call;
    const unattended = call.unattended || options.unattended;
    const conversation = record.conversation ?? NO_CONVERSATION;
    if ((call.readOnly || options.readOnly) && !riskAtMost(plan.risk, "sensitive")) {
      throw new LyraError("blocked", "This task is read-only. Report the change that is needed instead of making it.");
    }
    if (plan.risk === "safe") return "safe";
    if (plan.session) return "session";
    if (!call.mustAsk && approveUpTo && riskAtMost(plan.risk, approveUpTo)) return "approved_ahead";
    checkPlan(record.name, plan, true);
    const standing =
      unattended || call.mustAsk
        ? []
        : rules.list().filter((rule) => (rule.conversation ?? conversation) === conversation);
    if (covers(standing, plan)) return "rule";
    if (!call.mustAsk && plan.risk !== "destructive" && call.granted?.(record.name, plan)) return "rule";
    if (!approve)
      throw new LyraError("rejected", "Rejected: this needs the user's approval, and there is no one to ask.");

    const request = describeRequest({ ...record, tool: record.name, plan, unattended }, record.mask);
    let answer: Answer = { approved: false };
    call.onApproval?.({ type: "approval_request", ...request });
    try {
      answer = await ask(approve, request, signal);
    } finally {
      call.onApproval?.({ type: "approval_resolved", id: record.id, tool: record.name, ...answer });
    }
    if (!answer.approved && answer.expired) {
      record.decision = "expired";
      throw new LyraError("timeout", "Not run: the request expired, as nobody answered in time.");
    }
    if (!answer.approved) {
      throw new LyraError(
        "rejected",
        answer.reason ? `Rejected: ${answer.reason}` : "Rejected by the user. Do not try it another way.",
      );
    }
    // The switch may have been turned off while the person was deciding.
    if (!record.by) await admit(record);
    if (answer.remember && !unattended) {
      for (const grant of grantsFor(plan))
        rules.add(makeRule(grant, answer.remember === "always" ? undefined : conversation));
    }
    return "approved";
  }

  async function pass(record: CallRecord, call: CallOptions, signal: AbortSignal): Promise<ToolResult> {
    const secrets = options.secrets?.() ?? [];
    record.mask = createMask(secrets);
    const planner = call.owner?.plan ?? (await admit(record));
    const args = decodeArguments(record.args);
    record.args = args;
    const { id, turn, conversation, mask } = record;
    const { state = sharedState, progress, ask } = call;
    const live = maskProgress(secrets, mask, progress);
    const context: ToolContext = {
      id,
      turn,
      conversation,
      signal,
      state,
      ask,
      progress: live.progress,
      call: (name, args, inner = {}) =>
        gate.call(name, args, {
          ...call,
          id: inner.id,
          owner: undefined,
          signal: inner.signal ? AbortSignal.any([signal, inner.signal]) : signal,
          state: inner.state ?? state,
          progress: inner.progress ?? progress,
          readOnly: call.readOnly || inner.readOnly,
        }),
    };
    signal.throwIfAborted();
    const plan = await (typeof planner === "function"
      ? planner(context)
      : planner.plan(parseArguments(planner, args), context));
    checkPlan(record.name, plan);
    record.plan = plan;
    refuseLostSecret(plan, mask);
    const decision = await decide(record, plan, call, signal);
    signal.throwIfAborted();
    record.decision = decision;
    recordIntent(auditOf(call), record, decision);
    // Set first, because a call that fails can still bring back part of what it read.
    if (plan.readsPrivate) state.privateData = true;
    try {
      const { media, ...output } = checkOutput(record.name, await plan.run());
      return successResult(record.name, { ...mask(output), media });
    } finally {
      live.flush();
    }
  }

  const gate: Gate = {
    ...catalogue,
    async call(name, args, call = {}) {
      const { id = randomUUID(), turn, conversation, signal = new AbortController().signal } = call;
      const record: CallRecord = {
        id,
        turn,
        conversation,
        name,
        args,
        by: call.owner && "owner",
        mask: (value) => value,
      };
      const result = await pass(record, call, signal).catch((error: unknown) => {
        const plain = failure(name, error, signal);
        const masked = record.mask(plain);
        if (masked.error_code === "no_match" && masked.error !== plain.error) masked.error += `\n${MASK_NOTE}`;
        return masked;
      });
      recordOutcome(auditOf(call), record, result);
      return result;
    },
  };
  return gate;
}

function failure(tool: string, error: unknown, signal: AbortSignal): ToolResult {
  // By name, so that a tool built against another copy of the contract keeps its codes.
  if (error instanceof Error && error.name === "LyraError") {
    const { code, message, content, file_changes = [] } = error as LyraError;
    return { ...failureResult(tool, code, message, content), file_changes };
  }
  if (signal.aborted) return failureResult(tool, "cancelled", "Cancelled before it finished.");
  return failureResult(tool, "failed", messageOf(error));
}
