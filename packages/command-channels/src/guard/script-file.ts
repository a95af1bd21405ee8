import { parse } from "unbash";
import { Findings } from "./findings.ts";
import { resolvePath } from "./paths.ts";
import { hasPlaceholders } from "./placeholders.ts";
import { noteGuesses } from "./reach.ts";
import { cwdOf, type Invocation, TooComplex, withValues } from "./shell-state.ts";
import { withArguments } from "./variables.ts";

const MOST_SCRIPTS = 8;
const MOST_RUNS = 16;
const MAX_STEPS = 20_000;

/** The shell's language, another, or whichever the file's first line says. */
type Language = "shell" | "other" | "shebang";

/**
 * Notes what a script file writes to. The file may be changed before it runs, so it is never trusted to be all, and
 * the verdict stays that of a script that cannot be known.
 */
export function followScriptFile(file: string, args: string[], language: Language, call: Invocation): void {
  const { shell, context } = call;
  const { findings, readScript } = context.analysis;
  const { reach } = findings;
  const path = resolvePath(file, cwdOf(shell));
  const run = JSON.stringify([path, cwdOf(shell), args]);
  if (context.remote || hasPlaceholders(path) || reach.runs.has(run) || reach.runs.size >= MOST_RUNS) return;
  const text = reach.scripts.get(path) ?? (reach.scripts.size < MOST_SCRIPTS ? readScript?.(path) : undefined);
  if (text === undefined) return;
  reach.runs.add(run);
  reach.scripts.set(path, text);
  reach.addUnknown();
  const isShell = language === "shebang" ? !/^#!(?!.*\b(ba|da|a|z|k|mk)?sh\b)/.test(text) : language === "shell";
  const analysis = { ...context.analysis, findings: new Findings(reach), functions: new Map(), stepsLeft: MAX_STEPS };
  const inner = { ...context, analysis };
  try {
    if (isShell) {
      const start = withArguments(args, withValues(shell, [["0", path]], inner), inner);
      analysis.walk(parse(text.replace(/\r$/gm, "")), [start], inner);
    } else {
      const quoted = Array.from(text.matchAll(/(["'])([^"'\n]*)\1/g), ([, , inside = ""]) => inside);
      noteGuesses(
        quoted.filter((word) => /[/.]/.test(word)),
        shell,
        inner,
      );
    }
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
  }
}
