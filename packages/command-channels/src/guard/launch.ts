import { say } from "@lyra/tool-schemas";
import { parse } from "unbash";
import { bestGuess, DOWNLOAD, hasPlaceholders, isCertain, quote } from "./placeholders.ts";
import { countStep, type ExitStates, type Invocation } from "./shell-state.ts";

/** A call as canonical quoted words or, if those are not all known, as it was written. */
export function describeCall({ program, args, uncertain, source }: Invocation): { text: string; certain: boolean } {
  const words = [program, ...args];
  const certain = !uncertain && words.every(isCertain);
  return { text: certain ? words.map(quote).join(" ") : source, certain };
}

/** Judges text that `call` runs as a script. */
export function walkScript(script: string, { uncertain, source, shell, context }: Invocation): ExitStates {
  const { findings, walk } = context.analysis;
  countStep(context, script.length);
  if (script.includes(DOWNLOAD)) findings.raise("destructive", source, say`runs a download as a program`);
  if (uncertain || hasPlaceholders(script)) findings.opaque(source, "runs a script that cannot be known");
  return walk(parse(bestGuess(script).replace(/\uFDD2(?=[*?[])/g, "")), [shell], context);
}
