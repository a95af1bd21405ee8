import type { Command } from "unbash";
import { walkBuiltin } from "./builtins.ts";
import { classifyCall, outputOf } from "./call.ts";
import { checkNames } from "./data-folder.ts";
import { bestGuess, isCertain, UNCERTAIN } from "./placeholders.ts";
import { redirect } from "./redirections.ts";
import { type ExitStates, either, type Invocation, type Shell, unchanged, type WalkContext } from "./shell-state.ts";
import { assign, assignedValue, withArguments } from "./variables.ts";
import { expandWord } from "./words.ts";

/** Judges a simple command: its words, assignments and redirections, then the function, builtin or program. */
export function walkCommand(node: Command, shell: Shell, context: WalkContext): ExitStates {
  const written = node.name ? [node.name, ...node.args] : [];
  const expanded = written.map((word) =>
    word.type === "Word" ? expandWord(word, shell, context) : [`${word.name}=${assignedValue(word, shell, context)}`],
  );
  const words = expanded.flat();
  const [program, ...args] = words.map(bestGuess);
  let own = shell;
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const value = assignedValue(item, own, context);
    checkNames([value], item.text, own, context, true);
    if (item.name !== "IFS" || program !== "read") own = assign(item.name, value, program !== undefined, own, context);
  }
  if (program === undefined) {
    redirect(node.redirects, shell, context);
    return unchanged([own]);
  }
  const source = written.map(({ text }) => text).join(" ");
  if (!expanded[0]?.length || !expanded[0].every(isCertain))
    context.analysis.findings.opaque(source, "runs a program that cannot be known");
  if (program === "break" || program === "continue") context.jumps?.push(shell);
  const call = {
    program,
    args,
    uncertain: words.some((word) => word.includes(UNCERTAIN)),
    source,
    shell: own,
    context,
  };
  const feedsProcess = node.redirects.some((item) => item.type === "Redirect" && item.target?.text.startsWith(">("));
  const stdin = redirect(node.redirects, shell, feedsProcess ? { ...context, stdin: outputOf(call) } : context);
  const fed = { ...call, context: { ...context, stdin } };
  checkNames(words, source, shell, context, true);
  // A definition may not have been reached, so the program of that name is judged as well.
  const viaFunction = callFunction(fed);
  const outcome = walkBuiltin(fed) ?? unchanged([own], classifyCall(fed));
  // Assignments before a command usually end with it.
  return either(context, ...viaFunction, outcome, ...(own === shell ? [] : [unchanged([shell])]));
}

function callFunction({ program, args, source, shell, context }: Invocation): ExitStates[] {
  const { functions, findings } = context.analysis;
  const body = functions.get(program);
  const recursive = context.callers.includes(program);
  if (context.forked && (recursive || /^"?\$0"?$/.test(source))) findings.raise("blocked", source, "is a fork bomb");
  if (recursive) findings.opaque(source, "calls itself");
  if (!body || recursive) return [];
  const forked = context.forked && context.callers.length > 0;
  return [
    context.analysis.walk(body, [withArguments(args, shell, context)], {
      ...context,
      forked,
      callers: [...context.callers, program],
    }),
  ];
}
