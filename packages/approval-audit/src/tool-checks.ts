// A tool written in JavaScript has no compiler to tell it what to return.
import { isObject } from "@lyra/platform";
import { LyraError, type Output, type Plan, RISKS } from "@lyra/tool-schemas";

function describe(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (isObject(value)) return `{ ${Object.keys(value).slice(0, 8).join(", ")} }`;
  return Array.isArray(value) ? "a list" : `a ${typeof value}`;
}

/** An unknown risk would otherwise rank below `safe`. `isShown` also asks for what a card needs. */
export function checkPlan(tool: string, plan: Plan, isShown = false): void {
  const canRun = isObject(plan) && RISKS.includes(plan.risk) && typeof plan.run === "function";
  if (canRun && (!isShown || (typeof plan.summary === "string" && Array.isArray(plan.effects)))) return;
  const wanted = `{ risk, summary, effects, run }, with a risk among ${RISKS.join(", ")}`;
  throw new LyraError(
    "failed",
    `The tool ${tool} is faulty: its plan gave ${describe(plan)}, and must give ${wanted}.`,
  );
}

export function checkOutput(tool: string, output: Output): Output {
  if (isObject(output) && "content" in output && Array.isArray(output.file_changes ?? [])) return output;
  const wanted = "{ content }, with text or an object, and any file_changes as a list";
  throw new LyraError(
    "failed",
    `The tool ${tool} ran, so do not repeat it, but it is faulty: its run gave ${describe(output)}, and must give ${wanted}.`,
  );
}
