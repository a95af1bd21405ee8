import type { Assignment } from "unbash";
import { BREAK, UNCERTAIN, UNKNOWN } from "./placeholders.ts";
import { lookUp, type Shell, type WalkContext, withValues } from "./shell-state.ts";
import { checkArithmetic, expandValue, expandWord } from "./words.ts";

/** Safe to hand to any program: they only change how it prints. */
const COSMETIC = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLUMNS|LINES|NO_COLOR|CLICOLOR|FORCE_COLOR|TIME_STYLE|CI)$/;

/** Steer the shell, or may be exported already, so that a plain assignment reaches programs. */
const INFLUENTIAL =
  /^(IFS|HOME|PREFIX|ENV|PS\d|PROMPT_COMMAND|SHELL\w*|BASH\w*|\w*PATH|\w*PAGER|EDITOR|VISUAL|LESS\w*|TMPDIR|GLOBIGNORE|EXECIGNORE|POSIXLY_CORRECT|S?RANDOM|SECONDS|LINENO|OPTIND|HIST\w+|_|(LD|DYLD|GIT|XDG|NODE|SSH|RIPGREP|TERMUX|LYRA)_\w+|\w+_(proxy|PROXY))$/;

/** Sets a variable, and judges whether that changes what later commands do. */
export function assign(name: string, value: string, exported: boolean, shell: Shell, context: WalkContext): Shell {
  const { findings, places } = context.analysis;
  const reachesPrograms = exported || INFLUENTIAL.test(name) || (places.variables.has(name) && name !== "PWD");
  if (!/^[a-z_]\w*$/i.test(name)) {
    findings.opaque("", "sets a variable whose name cannot be known");
    return shell;
  }
  if (reachesPrograms && !COSMETIC.test(name)) findings.opaque(`${name}=`, "can change what other commands do");
  return withValues(shell, [[name, value]], context);
}

/** The value that an assignment gives. An array is guessed to be all of its elements. */
export function assignedValue({ name, value, index, append }: Assignment, shell: Shell, context: WalkContext): string {
  if (index) {
    expandValue(index, shell, context);
    checkArithmetic(index.text, shell, context);
  }
  const before = append ? (lookUp(name, shell, context) ?? UNKNOWN) : "";
  if (value.type === "Word") return before + expandValue(value, shell, context) + (index ? UNCERTAIN : "");
  const keyed = value.elements.find(({ text }) => text.startsWith("["));
  if (keyed) context.analysis.findings.opaque(keyed.text, "may run what its index holds");
  const elements = value.elements.flatMap((element) => expandWord(element, shell, context));
  return [...(append ? [before] : []), ...elements].join(BREAK) + UNCERTAIN;
}

/** Sets `$1` and the rest. They stay guesses, since `shift` is not followed. */
export function withArguments(args: string[], shell: Shell, context: WalkContext): Shell {
  const numbered = Array.from({ length: 9 }, (_, index): [string, string] => [
    String(index + 1),
    (args[index] ?? UNKNOWN) + UNCERTAIN,
  ]);
  return withValues(shell, [...numbered, ["@", args.join(BREAK) + UNCERTAIN]], context);
}
