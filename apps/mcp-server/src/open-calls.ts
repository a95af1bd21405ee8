// From revision 2026-07-28 a server cannot send requests. It answers a call with its question, and the client calls
// again with the answer. The call waits at the gate meanwhile, so what runs is the very plan that was shown.

import { isDeepStrictEqual } from "node:util";
import { failureResult, type Progress, type ToolResult } from "@lyra/tool-schemas";
import {
  type CallToolRequestParams,
  type ElicitRequestFormParams,
  type ElicitResult,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Elicit } from "./approval.ts";
import { reportProgress } from "./progress.ts";

const MOST_WAITING = 64;

/** A running call's ways to the client, through whichever request is open for it. */
export interface CallChannel {
  signal: AbortSignal;
  report(update: Progress): void;
  elicit: Elicit;
}

interface Question {
  form: ElicitRequestFormParams;
  answer(action: ElicitResult["action"]): void;
}

interface OpenCall {
  params: CallToolRequestParams;
  cancel: AbortController;
  /** Sub-agents may ask several at once. */
  questions: Set<Question>;
  result: Promise<ToolResult>;
  /** Set while a request is open. */
  listener?: { report(update: Progress): void; onQuestion(question: Question): void };
}

type Run = (channel: CallChannel) => Promise<ToolResult>;

/** Answers a `tools/call` with its result or its next question. Only a call's first request starts `run`. */
export type AnswerCall = (
  params: CallToolRequestParams,
  context: ServerContext,
  run: Run,
) => Promise<ToolResult | InputRequiredResult>;

function start(params: CallToolRequestParams, run: Run): OpenCall {
  const cancel = new AbortController();
  const questions = new Set<Question>();
  const elicit: Elicit = (form, signal) =>
    new Promise((resolve) => {
      const question: Question = {
        form,
        answer(action) {
          questions.delete(question);
          resolve(action);
        },
      };
      signal.addEventListener("abort", () => questions.delete(question));
      questions.add(question);
      call.listener?.onQuestion(question);
    });
  const channel: CallChannel = { signal: cancel.signal, elicit, report: (update) => call.listener?.report(update) };
  const call: OpenCall = { params, cancel, questions, result: Promise.resolve(channel).then(run) };
  return call;
}

async function resultOrQuestion(call: OpenCall, context: ServerContext): Promise<ToolResult | Question> {
  const { signal } = context.mcpReq;
  const progress = reportProgress(context);
  const cancel = (): void => call.cancel.abort(signal.reason);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  const asked = new Promise<Question>((onQuestion) => {
    call.listener = { report: progress.report, onQuestion };
  });
  try {
    return await Promise.race([call.result, call.questions.values().next().value ?? asked]);
  } finally {
    call.listener = undefined;
    signal.removeEventListener("abort", cancel);
    progress.stop();
  }
}

export function openCalls(): AnswerCall {
  // By the `requestState` that each was given, oldest first. A client may never come back.
  const waiting = new Map<string, { call: OpenCall; question: Question }>();

  function resume(state: string, params: CallToolRequestParams, { mcpReq }: ServerContext): OpenCall | undefined {
    const { call, question } = waiting.get(state) ?? {};
    if (call?.params.name !== params.name || !isDeepStrictEqual(call.params.arguments, params.arguments)) return;
    waiting.delete(state);
    const response = inputResponse(mcpReq.inputResponses, "approval");
    if (response.kind === "elicit") question?.answer(response.action);
    return call;
  }

  return async (params, context, run) => {
    const state = context.mcpReq.requestState<string>();
    const call = state === undefined ? start(params, run) : resume(state, params, context);
    if (!call) {
      const next = "Check whether it ran, and make the call afresh if it did not.";
      return failureResult(params.name, "not_found", `No such call is waiting for an answer. ${next}`);
    }
    const next = await resultOrQuestion(call, context);
    if (!("form" in next)) return next;
    for (const [oldest, { call }] of waiting.entries().take(Math.max(0, waiting.size + 1 - MOST_WAITING))) {
      call.cancel.abort();
      waiting.delete(oldest);
    }
    const requestState = crypto.randomUUID();
    waiting.set(requestState, { call, question: next });
    const approval = { method: "elicitation/create", params: next.form } as const;
    return { resultType: "input_required", inputRequests: { approval }, requestState };
  };
}
