import type { AndOr, For, If, Pipeline, Select, SyntaxNode, TestExpression } from "unbash";
import { walkCommand } from "./command.ts";
import { checkNames } from "./data-folder.ts";
import { UNCERTAIN, UNKNOWN } from "./placeholders.ts";
import { redirect } from "./redirections.ts";
import {
  countStep,
  type ExitStates,
  either,
  isSameState,
  MAX_DEPTH,
  merge,
  type Shell,
  unchanged,
  type WalkContext,
  withValues,
} from "./shell-state.ts";
import { assign } from "./variables.ts";
import { checkArithmetic, expandValue, expandWord, visitWords } from "./words.ts";

const MAX_LOOP_ROUNDS = 4;

/** Judges every command under a node, in each state that the shell may be in. */
export function walk(node: SyntaxNode, shells: Shell[], outer: WalkContext): ExitStates {
  const context = { ...outer, depth: outer.depth + 1 };
  const { analysis } = context;
  countStep(context);
  if (context.depth > MAX_DEPTH) {
    analysis.incomplete = true;
    return unchanged(shells, UNKNOWN);
  }
  // Recursion under a condition can end, so it is no fork bomb unless it forks again.
  const branch = { ...context, forked: false };
  const inspect = (check: (shell: Shell) => void): ExitStates => {
    shells.forEach(check);
    return unchanged(shells);
  };
  switch (node.type) {
    case "Script":
      for (const { message } of node.errors ?? []) {
        analysis.findings.opaque("", `cannot be parsed: ${message}`);
        analysis.incomplete ||= message.includes("depth");
      }
      return sequence(node.commands, shells, context);
    case "CompoundList":
      return sequence(node.commands, shells, context);
    case "Statement":
      if (!node.background) return walk(node.command, shells, context);
      return unchanged(shells, walk(node.command, shells, { ...context, forked: true }).output);
    case "Command":
      return either(context, ...shells.map((shell) => walkCommand(node, shell, context)));
    case "Pipeline":
      return pipeline(node, shells, context);
    case "AndOr":
      return andOr(node, shells, context);
    case "BraceGroup":
      return walk(node.body, shells, context);
    case "Subshell":
      return unchanged(shells, walk(node.body, shells, context).output);
    case "Redirected": {
      const stdin = shells.map((shell) => redirect(node.redirects, shell, context)).join("\n");
      const outcome = walk(node.command, shells, { ...context, stdin });
      // A redirection that fails skips the command.
      return { ...outcome, failed: merge(context, outcome.failed, shells) };
    }
    case "If":
      return conditional(node, shells, branch);
    case "For":
    case "Select":
      return either(context, ...shells.map((shell) => forEach(node, shell, branch)));
    case "While":
      return loop([node.clause, node.body], shells, branch);
    case "ArithmeticFor":
      analysis.findings.opaque("for ((…))", "is arithmetic on values that cannot be known");
      inspect((shell) => visitWords({ ...node, body: { ...node.body, commands: [] } }, shell, context));
      return loop([node.body], shells, branch);
    case "Case": {
      const words = [node.word, ...node.items.flatMap((item) => item.pattern)];
      let outcome = inspect((shell) => words.map((word) => expandValue(word, shell, context)));
      // One item can fall through to the next.
      for (const { body } of node.items)
        outcome = either(context, outcome, walk(body, after(outcome, context), branch));
      return outcome;
    }
    case "Function":
      analysis.functions.set(node.name.value, node.body);
      analysis.findings.opaque(`${node.name.text}()`, "can change what other commands do");
      walk(node.body, shells, { ...branch, callers: [...context.callers, node.name.value] });
      return unchanged(shells);
    case "Coproc":
      analysis.findings.opaque("coproc", "starts a process and sets variables");
      return unchanged(shells, walk(node.body, shells, { ...context, forked: true }).output);
    case "TestCommand":
      return inspect((shell) => test(node.expression, shell, context));
    case "ArithmeticCommand":
      return inspect((shell) => {
        visitWords(node, shell, context);
        checkArithmetic(node.body, shell, context);
      });
    default:
      analysis.findings.opaque("", "uses syntax that is not known");
      return inspect((shell) => visitWords(node, shell, context));
  }
}

function after({ ok, failed }: ExitStates, context: WalkContext): Shell[] {
  return merge(context, ok, failed);
}

/** Code that seems out of reach is judged all the same, in the states from before. */
function reachable(shells: Shell[], before: Shell[]): Shell[] {
  return shells.length > 0 ? shells : before;
}

function sequence(nodes: readonly SyntaxNode[], shells: Shell[], context: WalkContext): ExitStates {
  let outcome = unchanged(shells);
  let current = shells;
  for (const node of nodes) {
    current = reachable(after(outcome, context), current);
    const next = walk(node, current, context);
    outcome = { ...next, output: outcome.output + next.output };
  }
  return outcome;
}

function andOr({ commands, operators }: AndOr, shells: Shell[], context: WalkContext): ExitStates {
  let outcome: ExitStates = { ok: shells, failed: [], output: "" };
  for (const [index, node] of commands.entries()) {
    const [taken, skipped] = operators[index - 1] === "||" ? (["failed", "ok"] as const) : (["ok", "failed"] as const);
    const next = walk(node, reachable(outcome[taken], shells), context);
    outcome = either(context, { ...outcome, [taken]: [], [skipped]: outcome[skipped] }, next);
  }
  return outcome;
}

function pipeline({ commands, prefixes }: Pipeline, shells: Shell[], context: WalkContext): ExitStates {
  const forked = context.forked || commands.length > 1;
  let last = unchanged(shells, context.stdin);
  for (const node of commands) last = walk(node, shells, { ...context, stdin: last.output, forked });
  // Some shells run the last command of a pipeline themselves, so what it changes may last.
  if (commands.length > 1) return unchanged(merge(context, shells, last.ok, last.failed), last.output);
  const negated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return negated ? { ...last, ok: last.failed, failed: last.ok } : last;
}

function conditional(node: If, shells: Shell[], context: WalkContext): ExitStates {
  const outcomes: ExitStates[] = [];
  let remaining = shells;
  for (const { clause, then } of [node, ...node.elif]) {
    const { ok, failed } = walk(clause, remaining, context);
    outcomes.push(walk(then, reachable(ok, remaining), context));
    remaining = reachable(failed, remaining);
  }
  return either(context, ...outcomes, node.else ? walk(node.else, remaining, context) : unchanged(remaining));
}

/** Goes round until no new state turns up. */
function loop(
  nodes: SyntaxNode[],
  shells: Shell[],
  context: WalkContext,
  enter = (shell: Shell): Shell => shell,
): ExitStates {
  let seen = shells;
  let fresh = shells;
  let output = "";
  for (let round = 0; fresh.length > 0; round++) {
    if (round === MAX_LOOP_ROUNDS) {
      context.analysis.findings.opaque("", "has a loop whose effect cannot be known");
      break;
    }
    const left: Shell[] = [];
    let current = fresh.map(enter);
    for (const node of nodes) {
      const outcome = walk(node, current, { ...context, jumps: left });
      current = reachable(after(outcome, context), current);
      left.push(...current);
      output += outcome.output;
    }
    fresh = merge(context, left).filter((shell) => !seen.some((known) => isSameState(shell, known)));
    seen = merge(context, seen, fresh);
  }
  // `break 2` leaves the outer loop too.
  context.jumps?.push(...seen);
  return unchanged(seen, output);
}

function forEach({ name, wordlist, body, type }: For | Select, shell: Shell, context: WalkContext): ExitStates {
  const words = wordlist?.flatMap((word) => expandWord(word, shell, context)) ?? [shell.get("@") ?? UNKNOWN];
  checkNames(words, `for ${name.text}`, shell, context);
  if (type === "Select") context.analysis.findings.opaque("select", "sets variables from its input");
  let outcome = unchanged([shell]);
  for (const word of words.length > 0 ? words : [UNKNOWN]) {
    const enter = (state: Shell): Shell => assign(name.value, word, false, state, context);
    // A glob or an unknown word is any number of rounds.
    const next = loop([body], merge(context, outcome.ok.map(enter)), context, enter);
    // Forgetting the variable keeps a long list from making as many states.
    const leave = (state: Shell): Shell => withValues(state, [[name.value, UNKNOWN + UNCERTAIN]], context);
    outcome = unchanged(merge(context, next.ok.map(leave)), outcome.output + next.output);
  }
  return outcome;
}

function test(node: TestExpression, shell: Shell, context: WalkContext): void {
  if (node.type === "TestLogical") for (const operand of node.operands) test(operand, shell, context);
  else if (node.type === "TestNot") test(node.operand, shell, context);
  else if (node.type === "TestGroup") test(node.expression, shell, context);
  else {
    for (const word of node.type === "TestUnary" ? [node.operand] : [node.left, node.right]) {
      checkNames([expandValue(word, shell, context)], word.text, shell, context);
      if (/^-(eq|ne|[lg][te]|v|R)$/.test(node.operator)) checkArithmetic(word.value, shell, context);
    }
  }
}
