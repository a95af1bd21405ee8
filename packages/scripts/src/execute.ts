import { clip, didYouMean, isObject } from "@lyra/platform";
import {
  type Batch,
  type DeferredCall,
  type Draft,
  failureResult,
  inputJsonSchema,
  LyraError,
  type Progress,
  say,
  type Text,
  type ToolContext,
  type ToolResult,
  told,
} from "@lyra/tool-schemas";
import { askModel } from "@lyra/tool-schemas/scripts";
import { createCallQueue } from "./call-queue.ts";
import type { ToolCatalogue } from "./options.ts";
import { LONGEST_OUTPUT } from "./protocol.ts";
import { runInSandbox } from "./sandbox.ts";
import { createTimeLimit } from "./time-limit.ts";
import { findUnrounded } from "./unrounded.ts";

const MOST_MODEL_REQUESTS = 200;
const MOST_DEFERRED = 1000;
const MOST_NOTES = 5;
const LONGEST_NOTE = 600;
const PROGRESS_MS = 250;

export interface Script {
  code: string;
  input?: unknown;
  seconds: number;
}

/** What a script came to. Nothing has changed yet. */
export interface Outcome {
  /** As JSON text. */
  value: string;
  output: string;
  calls: number;
  modelRequests: number;
  deferred: DeferredCall[];
  /** How many of `deferred` were made before the last change to a file. */
  beforeFiles: number;
  readsPrivate?: boolean;
  /** By their English, so that each is told once. */
  warnings: Map<string, Text>;
  /** The notes in its calls' results, such as that a row is a total, which a script passes over. */
  notes: string[];
  /** A figure in its changes that looks like a sum which was not rounded. */
  unrounded?: string;
}

/** Adds to the failure of a mistyped name or argument what the right form is. */
async function withRightForm(result: ToolResult, gate: ToolCatalogue): Promise<ToolResult> {
  if (result.error_code === "bad_arguments") {
    const found = await gate.find(result.tool);
    // A model may call a tool here that was never described to it.
    const schema = found && clip(JSON.stringify(inputJsonSchema(found.tool).properties ?? {}), 1500);
    return schema ? { ...result, error: `${result.error} Its arguments are: ${schema}` } : result;
  }
  if (result.error_code !== "unknown_tool") return result;
  const families = gate.families().filter((family) => !family.onDemand && family.unavailable?.() === undefined);
  const all = await Promise.all(families.map(({ name }) => gate.tools(name).catch(() => [])));
  const tools = all.flat().flatMap(({ tool, enabled }) => (enabled && tool.scriptable ? tool : []));
  const names = tools.map(({ name }) => name);
  const guess = didYouMean(result.tool.replace(/\B[A-Z]/g, "_$&"), names);
  const meant = tools.find(({ name }) => guess?.includes(`"${name}"`));
  const form = meant && `${guess} It takes {${Object.keys(inputJsonSchema(meant).properties ?? {}).join(", ")}}.`;
  const error = `There is no tool "${clip(result.tool, 80)}". ${form ?? `A script can call: ${names.join(", ")}.`}`;
  return { ...result, error };
}

/** What the tools that a script called give, since a wrong guess at that is the usual cause of its failure. */
async function shapesOf(names: Iterable<string>, gate: ToolCatalogue): Promise<string | undefined> {
  const found = await Promise.all(Array.from(names, (name) => gate.find(name).catch(() => undefined)));
  const lines = found.flatMap((each) => (each?.tool.returns ? `\n${each.tool.name} gives ${each.tool.returns}` : []));
  return lines.join("") || undefined;
}

/** Runs a script against a draft. Its reads happen, through the gate, and its changes are only collected. */
export async function execute(
  script: Script,
  draft: Draft,
  gate: ToolCatalogue,
  context: ToolContext,
): Promise<Outcome> {
  const outcome: Outcome = {
    value: "",
    output: "",
    calls: 0,
    modelRequests: 0,
    deferred: [],
    beforeFiles: 0,
    warnings: new Map(),
    notes: [],
  };
  const limit = createTimeLimit(script.seconds * 1000, () => {
    const problem = say`The script was stopped after ${script.seconds} s, and changed nothing.`;
    return new LyraError("timeout", problem, { instruction: "For longer work, raise timeout_seconds." });
  });
  // It aborts only on a failure, since the calls that were deferred keep its signal.
  const failed = new AbortController();
  const batch: Batch = { defer: (call) => void outcome.deferred.push(call), onWait: limit.hold };
  const queue = createCallQueue();
  const concurrent = new Map<string, Promise<boolean>>();
  /** Each note, with what it was first said of. */
  const notes = new Map<string, string>();
  let revision = draft.revision();
  let hasEnded = false;

  function isConcurrent(tool: string): Promise<boolean> {
    const known =
      concurrent.get(tool) ??
      gate.find(tool).then(
        (found) => !!found?.tool.concurrent,
        () => false,
      );
    concurrent.set(tool, known);
    return known;
  }

  /** A script cannot catch this, or it could take a part of the job for the whole. */
  function stop(problem: LyraError): ToolResult {
    failed.abort(problem);
    return failureResult("", problem.code, problem.message);
  }

  /** While the script runs, a bar for one download would read as its own. A step that is done after the yes has one. */
  function progress(update: Progress): void {
    if (hasEnded) context.progress(update);
  }

  async function call(tool: string, args: string): Promise<ToolResult> {
    const { signal } = failed;
    if (signal.aborted) return failureResult(tool, "cancelled", "The script has ended.");
    const asksModel = tool === askModel.name;
    if (asksModel && ++outcome.modelRequests > MOST_MODEL_REQUESTS)
      return stop(tooMany(say`ask the model at most ${MOST_MODEL_REQUESTS} times`));
    const id = `${context.id}_${++outcome.calls}`;
    if (asksModel) limit.hold(true);
    const deferredBefore = outcome.deferred.length;
    const result = await context.call(tool, args, { id, signal, draft, batch, progress });
    if (asksModel) limit.hold(false);
    if (asksModel && result.error_code && Object(result.content).final)
      return stop(new LyraError(result.error_code, result.error_detail?.problem ?? result.error, result.error_detail));
    if (draft.revision() !== revision || outcome.deferred.length > deferredBefore)
      outcome.unrounded ??= findUnrounded(args);
    if (draft.revision() !== revision) outcome.beforeFiles = outcome.deferred.length;
    revision = draft.revision();
    if (result.warning) outcome.warnings.set(result.warning, result.warning_words ?? result.warning);
    // What a model answers is the script's own data.
    const note = !asksModel && isObject(result.content) && result.content.note;
    if (typeof note === "string" && note && !notes.has(note)) notes.set(note, clip(pathIn(args) ?? tool, 100));
    if (outcome.deferred.length > MOST_DEFERRED)
      return stop(tooMany(say`plan at most ${MOST_DEFERRED} changes that are not to files`));
    return result.ok ? result : withRightForm(result, gate);
  }

  function print(text: string): void {
    const isCut = outcome.output.length + text.length > LONGEST_OUTPUT;
    outcome.output += isCut ? `${text.toWellFormed()}\n[Cut: it printed over ${LONGEST_OUTPUT} characters.]` : text;
    context.progress({ output: text });
  }

  let reported = 0;
  const reporting = setInterval(() => {
    if (outcome.calls > reported) context.progress(told(say`Calls so far: ${outcome.calls}`));
    reported = outcome.calls;
  }, PROGRESS_MS);
  try {
    outcome.value = await runInSandbox({
      ...script,
      signal: AbortSignal.any([context.signal, limit.signal, failed.signal]),
      onStart: () => limit.hold(false),
      print,
      call: (tool, args) => queue.add(isConcurrent(tool), () => call(tool, args)),
    });
    return { ...outcome, notes: firstNotes(notes), readsPrivate: batch.readsPrivate };
  } catch (error) {
    failed.abort();
    // Nothing may still be writing to the draft when it is closed.
    await queue.drained();
    for (const { plan } of outcome.deferred) plan.dispose?.();
    if (!(error instanceof LyraError)) throw error;
    const { output } = outcome;
    const { field, next } = error;
    const instruction =
      error.instruction ?? (error.code === "failed" ? await shapesOf(concurrent.keys(), gate) : undefined);
    throw new LyraError(error.code, error.problem, { field, next, instruction, content: output && { output } });
  } finally {
    hasEnded = true;
    clearInterval(reporting);
    limit.hold(true);
  }
}

function pathIn(args: string): string | undefined {
  const { path } = Object(JSON.parse(args));
  return typeof path === "string" ? path : undefined;
}

/** Sorted, since reads end in any order and a card must be the same after a restart. */
function firstNotes(notes: Map<string, string>): string[] {
  const all = Array.from(notes, ([note, about]) => `${about}: ${clip(note, LONGEST_NOTE)}`).sort();
  return all.length > MOST_NOTES ? [...all.slice(0, MOST_NOTES), `(${all.length - MOST_NOTES} more notes)`] : all;
}

function tooMany(limit: Text): LyraError {
  return new LyraError("too_large", say`One script can ${limit}. Nothing was changed.`, {
    instruction: "Do the job in parts.",
  });
}
