import { createHash } from "node:crypto";
import { escapeControls, escapeLine } from "@lyra/platform";
import {
  type CallPlace,
  type Effect,
  mapContent,
  type Plan,
  type PlanWords,
  type Preview,
  type PreviewParts,
  type Risk,
  spell,
  type Words,
} from "@lyra/tool-schemas";
import type { Mask } from "./masking.ts";
import { type Grant, grantsFor } from "./rules.ts";

/** What the person is asked. Its summary and preview are safe to show as they are. */
export interface ApprovalRequest {
  /** The call's id. */
  id: string;
  conversation?: string;
  tool: string;
  risk: Risk;
  summary: string;
  effects: Effect[];
  preview?: Preview;
  /** The summary and the preview for a host to translate, as safe to show as they are. */
  words?: PlanWords;
  /** The preview in parts. They are masked, but not escaped. */
  parts?: PreviewParts;
  /** The standing rules that `remember` would make. Empty when none may be offered. */
  grants: Grant[];
  /** Only a person can approve it: no flag or rule would. */
  alwaysAsk?: true;
  /** How many other calls of the same step have not ended, all of which `rest` would refuse. */
  others?: number;
  /** Equal for two plans only if they show and do the same. */
  digest: string;
}

export interface Answer {
  approved: boolean;
  /** With a no, for the model to read. */
  reason?: string;
  /** With a no: nobody gave it, and the time for an answer ran out. */
  expired?: boolean;
  /** With a no, refuses the other calls of the same step too. */
  rest?: boolean;
  /** With a yes, turns the request's `grants` into standing rules. */
  remember?: "conversation" | "always";
}

/** Asks the person. `signal` aborts when the answer is no longer wanted. */
export type Approve = (request: ApprovalRequest, signal: AbortSignal) => boolean | Answer | Promise<boolean | Answer>;

interface PlannedCall extends CallPlace {
  tool: string;
  args: unknown;
  plan: Plan;
  unattended?: boolean;
  mustAsk?: boolean;
  others?: number;
}

export function describeRequest(call: PlannedCall, mask: Mask): ApprovalRequest {
  const { id, conversation, tool, args, plan } = call;
  const { risk, summary, effects, preview } = plan;
  const shown = mask({ summary, effects, preview, grants: call.unattended ? [] : grantsFor(plan) });
  const request: ApprovalRequest = {
    id,
    conversation,
    tool,
    risk,
    summary: escapeLine(shown.summary),
    effects: shown.effects,
    preview: shown.preview && {
      ...shown.preview,
      text: previewText(shown.preview),
      ...(shown.preview.note && { note: escapeLine(shown.preview.note) }),
    },
    ...(plan.parts && { parts: mask(plan.parts) }),
    grants: shown.grants,
    ...((plan.alwaysAsk || call.mustAsk) && { alwaysAsk: true }),
    ...(call.others ? { others: call.others } : {}),
    digest: createHash("sha256")
      .update(JSON.stringify([tool, args, risk, summary, effects, preview]))
      .digest("hex"),
  };
  return plan.words ? { ...request, words: wordsFor(request, plan.words, mask) } : request;
}

/** Words that do not spell the English, once masked and escaped like it, are left out: a card says one thing. */
function wordsFor({ summary, preview }: ApprovalRequest, words: PlanWords, mask: Mask): PlanWords {
  function checked(given: Words | undefined, english: string | undefined, show = escapeLine): Words | undefined {
    const shown = given && mapContent(mask(given), show);
    return shown && spell(shown) === english ? shown : undefined;
  }
  return {
    summary: checked(words.summary, summary),
    text: preview && checked(words.text, preview.text, (text) => previewText({ kind: preview.kind, text })),
    note: checked(words.note, preview?.note),
  };
}

function previewText({ kind, text }: Preview): string {
  // A carriage return changes what a command means, but in a diff or a letter it is only a line end.
  return escapeControls(kind === "command" ? text : text.replaceAll("\r\n", "\n"));
}

/** Waits for the answer. Only a plain `true` or `approved: true` is a yes. */
export async function ask(approve: Approve, request: ApprovalRequest, signal: AbortSignal): Promise<Answer> {
  signal.throwIfAborted();
  const cancelled = Promise.withResolvers<never>();
  const cancel = (): void => cancelled.reject(signal.reason);
  signal.addEventListener("abort", cancel);
  try {
    const answer = await Promise.race([cancelled.promise, (async () => approve(request, signal))()]);
    if (typeof answer !== "object" || answer === null) return { approved: answer === true };
    return { ...answer, approved: answer.approved === true };
  } finally {
    signal.removeEventListener("abort", cancel);
  }
}
