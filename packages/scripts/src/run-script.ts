import { createHash } from "node:crypto";
import { clip, escapeLine, messageOf } from "@lyra/platform";
import {
  type DeferredCall,
  type DraftPlan,
  type Effect,
  type FileChange,
  joined,
  LyraError,
  type Output,
  type Plan,
  RISKS,
  say,
  spell,
  type ToolContext,
  told,
  worded,
} from "@lyra/tool-schemas";
import { describe, isLasting, type Step, summaryOf } from "./card.ts";
import { execute, type Outcome } from "./execute.ts";
import type { ScriptToolOptions } from "./options.ts";
import { LONGEST_RETURNED } from "./protocol.ts";
import { findUnrounded } from "./unrounded.ts";

const DEFAULT_SECONDS = 60;
const LONGEST_SECONDS = 600;
const LONGEST_VALUE = 50_000;
const MOST_STEPS_NAMED = 50;
const DID_NOTHING =
  "It returned, printed and changed nothing. If that is not meant, call the function that it defines, and use return.";

interface Arguments {
  code?: string;
  name?: string;
  input?: unknown;
  timeout_seconds?: number;
}

function sourceOf({ store }: ScriptToolOptions, { code, name }: Arguments): { code: string; name?: string } {
  if (code && !name) return { code };
  if (name && !code && store) return store.get(name);
  const either = "Give either code, or the name of a saved script. To save one, use manage_scripts.";
  throw new LyraError("bad_arguments", store ? either : "Give code, and no name: scripts are not saved here.");
}

/** `input` has no type in the schema, so some models send an object as its JSON text. */
function decoded(input: unknown): unknown {
  try {
    return typeof input === "string" && /^\s*[[{]/.test(input) ? JSON.parse(input) : input;
  } catch {
    return input;
  }
}

function contentOf({ value, output, modelRequests, notes, unrounded }: Outcome, changes: boolean): object {
  const isCut = value.length > LONGEST_VALUE;
  const figure = unrounded ?? findUnrounded(value) ?? findUnrounded(output);
  const rounding = figure
    ? [`${figure} looks like a sum that was not rounded. If it is money, use Math.round(sum * 100) / 100.`]
    : [];
  const length = value.length < LONGEST_RETURNED ? value.length : `${LONGEST_RETURNED} or more`;
  const cut = `value is cut, from ${length} characters of JSON. Return less, or write it to a file.`;
  const isSilent = value === "null" && !output && !changes;
  const note = [...notes, ...rounding, ...(isCut ? [cut] : []), ...(isSilent ? [DID_NOTHING] : [])].join("\n");
  return {
    value: isCut ? clip(value, LONGEST_VALUE) : JSON.parse(value),
    output,
    ...(modelRequests > 0 && { model_requests: modelRequests }),
    ...(note && { note }),
  };
}

/** Each has the version of its arguments, and one that names nothing gets an effect that no rule covers. */
function effectsOf({ tool, args, plan }: DeferredCall): Effect[] {
  const [first = { action: "call", resource: tool }, ...rest]: Effect[] = plan.effects;
  const version = createHash("sha256")
    .update(JSON.stringify([first.version, args]))
    .digest("base64url");
  return plan.risk === "safe" ? plan.effects : [{ ...first, version }, ...rest];
}

function named(lines: string[]): string[] {
  const more = lines.length - MOST_STEPS_NAMED;
  return more > 0 ? [...lines.slice(0, MOST_STEPS_NAMED), `and the next ${more}`] : lines;
}

type Runnable = Step & { run(): Promise<Output> };

function stepOf(call: DeferredCall): Runnable {
  return {
    ...call,
    async run() {
      const result = await call.run();
      if (result.error_code) throw new LyraError(result.error_code, result.error);
      return result;
    },
  };
}

/** Does the steps in order, and stops at the first that fails. */
async function apply(
  steps: Runnable[],
  files: DraftPlan | undefined,
  content: object,
  context: ToolContext,
  undo: ScriptToolOptions["undo"],
): Promise<Output> {
  const done: string[] = [];
  const results: object[] = [];
  let file_changes: FileChange[] = [];
  /** So that an undo of the rest does not read as one of the whole. */
  function noteLasting(): void {
    const lasting = steps.slice(0, done.length).filter((step) => isLasting(step) && step.plan.risk !== "safe");
    if (lasting.length > 0) undo?.leave(context, lasting.slice(0, MOST_STEPS_NAMED).map(summaryOf));
  }
  // Nothing is sent for a job whose files have changed since it was shown.
  if (steps[0]?.tool) files?.confirm();
  for (const [at, step] of steps.entries()) {
    const summary = spell(summaryOf(step));
    if (steps.length > 1) context.progress({ ...told(summaryOf(step)), done: at, total: steps.length });
    try {
      const output = await step.run();
      file_changes = file_changes.concat(output.file_changes ?? []);
      done.push(
        step.tool
          ? escapeLine(step.plan.done ?? `Done: ${step.plan.summary}`)
          : String(output.content).split("\n", 1).join(""),
      );
      // Such as a message that only some of its recipients accepted.
      if (step.tool) results.push({ tool: step.tool, result: output.content });
    } catch (error) {
      if (steps.length === 1) throw error;
      noteLasting();
      const code = error instanceof LyraError ? error.code : context.signal.aborted ? "cancelled" : "failed";
      const rest = steps.slice(at + 1).map((each) => spell(summaryOf(each)));
      const problem = say`Step ${at + 1} of ${steps.length} failed, after ${at} had been done: ${summaryOf(step)}. ${messageOf(error)}`;
      throw new LyraError(code, problem, {
        instruction: "Do not repeat what was done.",
        content: { ...content, done: named(done), failed: summary, not_done: named(rest) },
        file_changes,
      });
    }
  }
  noteLasting();
  const shown = results.length > 0 && { results: results.slice(0, MOST_STEPS_NAMED) };
  return { content: { ...content, done: named(done), ...shown }, file_changes };
}

/** The script runs while its call is planned, so the card shows what it came to. */
export async function plan(options: ScriptToolOptions, args: Arguments, context: ToolContext): Promise<Plan> {
  const { code, name } = sourceOf(options, args);
  const seconds = Math.min(args.timeout_seconds ?? DEFAULT_SECONDS, LONGEST_SECONDS);
  const draft = await options.files.openDraft();
  try {
    const outcome = await execute({ code, input: decoded(args.input), seconds }, draft, options.gate(), context);
    const { deferred, beforeFiles, readsPrivate } = outcome;
    const files = await draft.plan(context);
    const content = contentOf(outcome, !!files || deferred.length > 0);
    const warning = outcome.warnings.size > 0 ? joined([...outcome.warnings.values()], "\n") : undefined;
    const steps = deferred.map(stepOf);
    // Where the script last changed a file, so that a file is uploaded before it is deleted.
    if (files) steps.splice(beforeFiles, 0, { plan: files, run: files.run });
    function dispose(): void {
      for (const call of deferred) call.plan.dispose?.();
      draft.close();
    }
    if (steps.length === 0) {
      const summary = name
        ? say`Run the script ${name}, which changes nothing`
        : say`Run a script, which changes nothing`;
      return worded({
        risk: "safe",
        summary,
        effects: [],
        readsPrivate,
        run: async () => ({ content, warning }),
        dispose,
      });
    }
    const plans = steps.map((step) => step.plan);
    return worded({
      ...describe(steps, { code, name, notes: outcome.notes, unrounded: outcome.unrounded }),
      draft,
      risk: RISKS.findLast((risk) => plans.some((each) => each.risk === risk)) ?? "destructive",
      effects: [...(files?.effects ?? []), ...deferred.flatMap(effectsOf)],
      readsPrivate: readsPrivate || plans.some((each) => each.readsPrivate),
      steps,
      alwaysAsk: plans.some((each) => each.alwaysAsk),
      run: async () => ({ ...(await apply(steps, files, content, context, options.undo)), warning }),
      dispose,
    });
  } catch (error) {
    draft.close();
    throw error;
  }
}
