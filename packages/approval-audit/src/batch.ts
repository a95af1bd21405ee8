// What the gate keeps for the calls of one batch, such as a script's.
import {
  type Batch,
  grantWords,
  joined,
  LyraError,
  type Plan,
  riskAtMost,
  say,
  spell,
  type Tool,
  type ToolResult,
} from "@lyra/tool-schemas";
import type { Decision } from "./audit-entry.ts";
import type { CallRecord } from "./call-record.ts";
import { covers, type Grant, grantsFor } from "./rules.ts";
import { checkPlan } from "./tool-checks.ts";

/** A batch as the gate holds it. The tool that makes the calls never sees this, so it cannot grant itself anything. */
export interface OpenBatch {
  batch: Batch;
  /** The call that makes the others. */
  parent: CallRecord;
  /** What the person has said yes to, and no to, for as long as the batch lasts. */
  allowed: Grant[];
  refused: { grants: Grant[]; error: unknown }[];
  /** Settles when the question before has been answered. */
  asking: Promise<unknown>;
}

/** Gives the gate's side of each batch that one call makes, which is opened on first use. */
export function createBatches(parent: CallRecord): (batch: Batch) => OpenBatch {
  const opened = new Map<Batch, OpenBatch>();
  return (batch) => {
    const open = opened.get(batch) ?? { batch, parent, allowed: [], refused: [], asking: Promise.resolve() };
    opened.set(batch, open);
    return open;
  };
}

export function checkScriptable({ name, scriptable }: Tool, inBatch: boolean): void {
  if (inBatch && !scriptable) {
    throw new LyraError("blocked", `${name} cannot be called in a script, since what it does cannot be drafted.`, {
      instruction: "Call it by itself, before or after the script.",
    });
  }
  if (!inBatch && scriptable === "only")
    throw new LyraError("blocked", `${name} works only in a script. Call it there, as tools.${name}({…}).`);
}

/** Whether the call waits for the yes to the whole batch. Changes to files do not: their plans only stage them. */
export function isDeferred(tool: Tool | undefined, plan: Plan): boolean {
  return tool?.scriptable === "deferred" || !riskAtMost(plan.risk, "sensitive");
}

/** The gate's last steps for one call. */
interface LastSteps {
  run(decision: Decision): Promise<ToolResult>;
  /** Turns a failure into a result, and logs the outcome. */
  finish(work: Promise<ToolResult>): Promise<ToolResult>;
}

/** Hands a call to its batch. It can run once, on the yes to the whole batch, if that was at its risk or higher. */
export function defer({ batch, parent }: OpenBatch, record: CallRecord, plan: Plan, { run, finish }: LastSteps): void {
  checkPlan(record.name, plan, true);
  async function runIfApproved(): Promise<ToolResult> {
    if (record.decision || !parent.decision || !riskAtMost(plan.risk, parent.plan?.risk ?? "safe"))
      throw new LyraError("blocked", say`${record.name} was not approved as part of ${parent.name}.`);
    return run(parent.decision);
  }
  batch.defer({ tool: record.name, args: record.args, plan, run: () => finish(runIfApproved()) });
}

/** What one answer settles for the rest of a batch. Private data that would leave is shown each time. */
function lastingGrants(plan: Plan): Grant[] {
  const grants = plan.alwaysAsk ? [] : grantsFor(plan);
  return grants.some(({ action }) => action === "send-private-data") ? [] : grants;
}

/** The plan, with its card saying how far a yes reaches. */
function withReach(plan: Plan, grants: Grant[]): Plan {
  if (grants.length === 0) return plan;
  const reach = say`Until this script ends, a yes also allows: ${joined(grants.map(grantWords), "; ")}`;
  const { preview, words } = plan;
  if (!preview) return { ...plan, preview: { kind: "text", text: spell(reach) }, words: { ...words, text: reach } };
  const note = joined([words?.note ?? preview.note, reach], " ");
  return { ...plan, preview: { ...preview, note: spell(note) }, words: { ...words, note } };
}

export async function whileWaiting<Value>({ batch }: OpenBatch, wait: () => Promise<Value>): Promise<Value> {
  batch.onWait?.(true);
  try {
    return await wait();
  } finally {
    batch.onWait?.(false);
  }
}

/** Puts one question at a time, and none that an earlier answer has settled. Gives nothing where that was a yes. */
export function askOnce<Answer>(
  open: OpenBatch,
  plan: Plan,
  ask: (shown: Plan) => Promise<Answer>,
): Promise<Answer | undefined> {
  const grants = lastingGrants(plan);
  async function inTurn(): Promise<Answer | undefined> {
    if (grants.length > 0 && covers(open.allowed, plan)) return undefined;
    const refusal = open.refused.find((each) => covers(each.grants, plan));
    if (refusal) throw refusal.error;
    try {
      const answer = await whileWaiting(open, () => ask(withReach(plan, grants)));
      if (answer) open.allowed.push(...grants);
      return answer;
    } catch (error) {
      open.refused.push({ grants, error });
      throw error;
    }
  }
  const answered = open.asking.then(inTurn);
  open.asking = answered.catch(() => {});
  return answered;
}
