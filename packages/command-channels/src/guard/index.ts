import { posix } from "node:path";
import { say } from "@lyra/tool-schemas";
import { parse } from "unbash";
import { type Classification, Findings } from "./findings.ts";
import { mayBeBlocked, scanForHazards } from "./hazard-scan.ts";
import { type GuardOptions, knownPaths } from "./paths.ts";
import { hasPlaceholders, UNKNOWN } from "./placeholders.ts";
import { type Analysis, CWD, merge, type Shell, TooComplex } from "./shell-state.ts";
import { walk } from "./walk.ts";

export type { Classification, Escalation } from "./findings.ts";
export type { GuardOptions } from "./paths.ts";

const MAX_TRUSTED_LENGTH = 32 * 1024;
const MAX_PARSED_LENGTH = 512 * 1024;
const MAX_STEPS = 60_000;

/** Says what a shell script would do, from its text alone. It runs nothing and reads no file. */
export function classifyCommand(script: string, options: GuardOptions = {}): Classification {
  return examine(script, options).summary();
}

/** As `classifyCommand`, with all that was found. `readScript` gives the text of a script file that it runs. */
export function examine(script: string, options: GuardOptions = {}, readScript?: Analysis["readScript"]): Findings {
  const findings = new Findings();
  const places = knownPaths(options);
  const start: Shell = new Map([[CWD, options.cwd ?? UNKNOWN]]);
  const followed = (scripts: string[]): boolean =>
    follow(scripts, start, {
      findings,
      places,
      functions: new Map(),
      readScript,
      stepsLeft: MAX_STEPS,
      incomplete: false,
      walk,
    });

  if (hasPlaceholders(script) || script.includes("\0")) findings.opaque("", "holds characters that are not text");
  if (script.length > MAX_TRUSTED_LENGTH) findings.opaque("", "is too long to be taken as harmless");
  // A shell keeps a carriage return as part of a word, but its writer meant a line end: both readings are judged.
  const readings = new Set([script, script.replace(/\r$/gm, "").replace(/^\uFEFF|\0/g, "")]);
  if (script.length > MAX_PARSED_LENGTH || ![...readings].every((reading) => followed([reading]))) {
    findings.opaque("", "is too long or too deeply nested to follow");
    const pieces = scanForHazards(script, posix.basename(options.dataFolder ?? ".lyra"));
    if (!followed(pieces)) {
      findings.raise("destructive", "", say`has more risky commands than can be checked`);
      followed(pieces.filter(mayBeBlocked));
    }
  }
  return findings;
}

/** Judges scripts that run one after another. Returns whether all of them could be followed. */
function follow(scripts: string[], start: Shell, analysis: Analysis): boolean {
  const context = { analysis, depth: 0, stdin: UNKNOWN, callers: [] };
  let shells = [start];
  try {
    for (const script of scripts) {
      const { ok, failed } = walk(parse(script), shells, context);
      shells = merge(context, ok, failed, [start]);
    }
  } catch (error) {
    // A RangeError is the stack running out.
    if (error instanceof TooComplex || error instanceof RangeError) return false;
    throw error;
  }
  return !analysis.incomplete;
}
