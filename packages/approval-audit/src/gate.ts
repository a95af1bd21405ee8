import { randomUUID } from "node:crypto";
import { clip, messageOf, notePrivate } from "@lyra/platform";
import {
  type ConversationState,
  type Draft,
  LyraError,
  type PicturePreparer,
  type Plan,
  type Risk,
  say,
  successResult,
  type Tool,
  type ToolContext,
  type ToolResult,
  toolWords,
} from "@lyra/tool-schemas";
import { type Answer, type ApprovalRequest, type Approve, describeRequest } from "./approval.ts";
import { decodeArguments, parseArguments } from "./arguments.ts";
import type { AuditSink, Decision } from "./audit-entry.ts";
import { type AuditQueue, createAuditQueue } from "./audit-queue.ts";
import { askOnce, checkScriptable, createBatches, defer, isDeferred, type OpenBatch, whileWaiting } from "./batch.ts";
import { type CallRecord, recordIntent, recordOutcome, summaryOf, withWarning } from "./call-record.ts";
import { type Catalogue, type CatalogueOptions, createCatalogue } from "./catalogue.ts";
import { decide, type Permissions } from "./decision.ts";
import { failure, rejection } from "./failures.ts";
import { createMask, MASK_NOTE, maskOutput, maskProgress, refuseLostSecret, secretGuard } from "./masking.ts";
import { type OwnerChange, recordOwnerChange } from "./owner-change.ts";
import { type CallGroup, createPendingRequests } from "./pending-requests.ts";
import { withPreparedPictures } from "./pictures.ts";
import { grantsFor, makeRule, type RuleStore, rulesInMemory } from "./rules.ts";
import { checkOutput, checkPlan } from "./tool-checks.ts";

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
  /** Scales and strips the pictures of every result, as `createPicturePreparer` of `@lyra/documents` does. */
  preparePicture?: PicturePreparer;
}

export type ApprovalEvent =
  ({ type: "approval_request" } & ApprovalRequest) | ({ type: "approval_resolved"; id: string; tool: string } & Answer);

export interface CallOptions extends Policy, Partial<Omit<ToolContext, "call">> {
  /** Asks even where a flag or a rule would approve, as for a request that was put to the person before. */
  mustAsk?: boolean;
  /**
   * Grants that the person made for this one job, such as a schedule. They count as rules, also when unattended. Only
   * `"destructive"` covers a plan of that risk, as a grant to mail one address does.
   */
  granted?(tool: string, plan: Plan): boolean | "destructive";
  /** The calls that were made together with this one, which one no can refuse. */
  group?: CallGroup;
  onApproval?(event: ApprovalEvent): void;
  /** Where the call comes from, for the log. */
  origin?: CallRecord["origin"];
  /**
   * The person makes this call by hand: no switch stops it, the log says who did it, and one that is `readOnly` is not
   * logged. With `plan` it is an action that no model can call, and the tool's name only labels it.
   */
  owner?: { plan?(context: ToolContext): Plan | Promise<Plan> };
}

export interface Gate extends Catalogue {
  /** Takes one call through every step, and never throws. `args` is an object, or its JSON text. */
  call(tool: string, args?: unknown, options?: CallOptions): Promise<ToolResult>;
  /**
   * Logs a change that the person makes by hand around `work`, which is not run if that fails. It gives or throws what
   * `work` does, and is as synchronous.
   */
  byOwner<Result>(change: OwnerChange, work: () => Result): Result;
  /** The draft of a call that waits here for the person's answer. */
  draftOf(call: string): Draft | undefined;
}

/** A call's options, with the batch that it is part of. Only the gate sets that. */
type Call = CallOptions & { within?: OpenBatch };

// Stands for the conversation of calls that name none.
const NO_CONVERSATION = "";

/** The one path for every call: switch, arguments, plan, approval, audit, run, audit. */
export function createGate(options: GateOptions): Gate {
  const catalogue = createCatalogue(options);
  const rules = options.rules ?? rulesInMemory();
  const pending = createPendingRequests();
  const waitingDrafts = new Map<string, Draft>();
  const sharedState: ConversationState = {};

  const audit = options.audit && createAuditQueue(options.audit);
  const auditOf = ({ owner, readOnly }: CallOptions): AuditQueue | undefined => (owner && readOnly ? undefined : audit);

  async function admit(record: CallRecord): Promise<Tool> {
    const { name } = record;
    const status = await catalogue.find(name);
    if (!status)
      throw new LyraError("unknown_tool", say`There is no tool "${clip(name, 80)}".`, {
        instruction: "Use a name from the list of tools.",
      });
    record.tool = status.tool;
    if (!status.enabled && !record.by) {
      throw new LyraError("disabled", say`${toolWords(name)} is switched off.`, {
        instruction: "Only the user can turn it on.",
        next: { topic: "enable-tool", subject: name },
      });
    }
    if (status.reason !== undefined) throw new LyraError("unavailable", status.reason);
    return status.tool;
  }

  /** Gives the ground on which the call may run, or throws. */
  async function authorize(record: CallRecord, plan: Plan, call: Call, signal: AbortSignal): Promise<Decision> {
    const conversation = record.conversation ?? NO_CONVERSATION;
    const permissions: Permissions = {
      readOnly: call.readOnly || options.readOnly,
      mustAsk: call.mustAsk,
      approveUpTo: call.approveUpTo ?? options.approveUpTo,
      unattended: call.unattended || options.unattended,
      rules: () => rules.list().filter((rule) => (rule.conversation ?? conversation) === conversation),
      granted: () => call.granted?.(record.name, plan) ?? false,
    };
    const verdict = decide(plan, permissions);
    if (verdict === "forbid")
      throw new LyraError("blocked", say`This task is read-only.`, {
        instruction: "Report the change that is needed instead of making it.",
      });
    if (call.group?.refusal) throw rejection(call.group.refusal);
    if (verdict !== "ask") return verdict;

    const ask = (shown: Plan): Promise<Answer | undefined> => askPerson(record, shown, call, permissions, signal);
    const answer = await (call.within ? askOnce(call.within, plan, ask) : ask(plan));
    // The switch may have been turned off while the person was deciding.
    if (!record.by) await admit(record);
    if (answer?.remember && !permissions.unattended) {
      for (const grant of grantsFor(plan))
        rules.add(makeRule(grant, answer.remember === "always" ? undefined : conversation));
      pending.review();
    }
    return answer ? "approved" : "rule";
  }

  /** Gives the person's yes, or nothing if a new rule came to cover the call while it waited. Throws on a no. */
  async function askPerson(
    record: CallRecord,
    plan: Plan,
    { approve = options.approve, group, onApproval }: CallOptions,
    permissions: Permissions,
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    checkPlan(record.name, plan, true);
    if (!approve)
      throw rejection({ approved: false, reason: "this needs the user's approval, and there is no one to ask." });
    const { unattended, mustAsk } = permissions;
    const others = group && group.open - 1;
    const request = describeRequest({ ...record, tool: record.name, plan, unattended, mustAsk, others }, record.mask);
    const isCovered = (): boolean => decide(plan, permissions) === "rule";
    let answer: Answer | undefined = { approved: false };
    if (plan.draft) waitingDrafts.set(record.id, plan.draft);
    onApproval?.({ type: "approval_request", ...request });
    try {
      answer = await pending.wait({ group, isCovered }, approve, request, signal);
    } finally {
      waitingDrafts.delete(record.id);
      onApproval?.({ type: "approval_resolved", id: record.id, tool: record.name, approved: true, ...answer });
    }
    if (!answer || answer.approved) return answer;
    if (answer.expired) {
      record.decision = "expired";
      throw new LyraError("timeout", say`Not run: the request expired, as nobody answered in time.`);
    }
    if (answer.rest && group) group.refusal = answer;
    pending.review();
    throw rejection(answer);
  }

  /** Gives nothing for a call that is deferred. */
  async function pass(record: CallRecord, call: Call, signal: AbortSignal): Promise<ToolResult | undefined> {
    const secrets = options.secrets?.() ?? [];
    record.mask = createMask(secrets);
    // Before planning, since a plan that builds on the refused call would fail for the wrong reason.
    if (call.group?.refusal) throw rejection(call.group.refusal);
    const planner = call.owner?.plan ?? (await admit(record));
    const { within } = call;
    if (record.tool) checkScriptable(record.tool, !!within);
    const args = decodeArguments(record.args);
    record.args = args;
    const { id, turn, conversation, mask } = record;
    const { state = sharedState, progress, ask } = call;
    const live = maskProgress(secrets, mask, progress);
    const batchOf = createBatches(record);
    const context: ToolContext = {
      id,
      turn,
      conversation,
      signal,
      state,
      ask: ask && within ? (...question) => whileWaiting(within, () => ask(...question)) : ask,
      secrets: secretGuard(secrets, mask),
      progress: live.progress,
      draft: call.draft,
      partOf: within?.parent.id,
      call: (name, args, inner = {}) =>
        callTool(name, args, {
          ...call,
          id: inner.id,
          owner: undefined,
          signal: inner.signal ? AbortSignal.any([signal, inner.signal]) : signal,
          state: inner.state ?? state,
          progress: inner.progress ?? progress,
          draft: inner.draft ?? call.draft,
          readOnly: call.readOnly || inner.readOnly,
          // A request that waited through a restart is the parent's, and not that of each of its reads.
          ...(inner.batch && { within: batchOf(inner.batch), mustAsk: false }),
        }),
    };
    signal.throwIfAborted();
    const plan = await (typeof planner === "function"
      ? planner(context)
      : planner.plan(parseArguments(planner, args), context));
    checkPlan(record.name, plan);
    record.plan = plan;

    async function run(decision: Decision): Promise<ToolResult> {
      signal.throwIfAborted();
      record.decision = decision;
      recordIntent(auditOf(call), record, decision);
      // Set first, because a call that fails can still bring back part of what it read.
      if (plan.readsPrivate) notePrivate(state, "");
      if (plan.readsPrivate && within) within.batch.readsPrivate = true;
      try {
        const given = checkOutput(record.name, await plan.run());
        const { media, ...output } = await withPreparedPictures(given, options.preparePicture, signal);
        if (plan.readsPrivate) notePrivate(state, media?.length ? undefined : output);
        const { warning, ...masked } = maskOutput(output, mask, state);
        return withWarning(successResult(record.name, { ...masked, media }), warning, record);
      } catch (error) {
        if (plan.readsPrivate) notePrivate(state, [messageOf(error), Object(error).content]);
        throw error;
      } finally {
        live.flush();
      }
    }

    let isHandedOver = false;
    try {
      refuseLostSecret(plan, mask, state);
      if (!within || !isDeferred(record.tool, plan)) return await run(await authorize(record, plan, call, signal));
      defer(within, record, plan, {
        run: (decision) => admit(record).then(() => run(decision)),
        finish: (work) => finish(record, call, signal, work),
      });
      isHandedOver = true;
      return undefined;
    } finally {
      if (!isHandedOver) plan.dispose?.();
    }
  }

  /** Turns a failure into a result, and logs the outcome. A call that was deferred has none yet. */
  async function finish(
    record: CallRecord,
    call: Call,
    signal: AbortSignal,
    work: Promise<ToolResult | undefined>,
  ): Promise<ToolResult> {
    const result = await work.catch((error: unknown) => {
      const plain = failure(record.name, error, signal);
      const masked = record.mask(plain);
      if (masked.error_code === "no_match" && masked.error !== plain.error) masked.error += `\n${MASK_NOTE}`;
      return masked;
    });
    if (!result) return successResult(record.name, { content: { planned: true } });
    const warning = recordOutcome(auditOf(call), record, result);
    // No person reads the result of any other call.
    if (!call.owner && !record.conversation) delete result.error_detail;
    const summary = record.conversation && !call.within && summaryOf(record);
    if (summary) result.summary = summary;
    return withWarning(result, warning, record);
  }

  async function callTool(name: string, args: unknown, call: Call = {}): Promise<ToolResult> {
    const { id = randomUUID(), turn, conversation, signal = new AbortController().signal } = call;
    const record: CallRecord = {
      id,
      turn,
      conversation,
      name,
      args,
      parent: call.within?.parent.id,
      by: call.owner && "owner",
      origin: call.origin,
      mask: (value) => value,
    };
    return finish(record, call, signal, pass(record, call, signal));
  }

  return {
    ...catalogue,
    call: callTool,
    byOwner: (change, work) => recordOwnerChange(audit, createMask(options.secrets?.() ?? []), change, work),
    draftOf: (call) => waitingDrafts.get(call),
  };
}
