import { say } from "@lyra/tool-schemas";
import { parse } from "unbash";
import { bestGuess, DOWNLOAD, hasMarks, isCertain, quote } from "./marks.ts";
import { type Call, type Outcome, spend } from "./scene.ts";

/** A call as canonical quoted words or, if those are not all known, as it was written. */
export function describeCall({ program, args, doubtful, source }: Call): { text: string; certain: boolean } {
  const words = [program, ...args];
  const certain = !doubtful && words.every(isCertain);
  return { text: certain ? words.map(quote).join(" ") : source, certain };
}

/** Judges text that `call` runs as a script. */
export function runScript(script: string, { doubtful, source, shell, scene }: Call): Outcome {
  const { findings, walk } = scene.inquiry;
  spend(scene, script.length);
  if (script.includes(DOWNLOAD)) findings.raise("destructive", source, say`runs a download as a program`);
  if (doubtful || hasMarks(script)) findings.opaque(source, "runs a script that cannot be known");
  return walk(parse(bestGuess(script).replace(/\uFDD2(?=[*?[])/g, "")), [shell], scene);
}
