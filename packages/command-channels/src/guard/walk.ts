import type { AndOr, For, If, Pipeline, Select, SyntaxNode, TestExpression } from "unbash";
import { runCommand } from "./command.ts";
import { checkNames } from "./data-folder.ts";
import { DOUBT, UNKNOWN } from "./marks.ts";
import { redirect } from "./redirections.ts";
import {
  either,
  isSameState,
  MAX_DEPTH,
  merge,
  type Outcome,
  type Scene,
  type Shell,
  spend,
  unchanged,
  withValues,
} from "./scene.ts";
import { assign } from "./variables.ts";
import { checkArithmetic, expandValue, expandWord, visitWords } from "./words.ts";

const MAX_LOOP_ROUNDS = 4;

/** Judges every command under a node, in each state that the shell may be in. */
export function walk(node: SyntaxNode, shells: Shell[], outer: Scene): Outcome {
  const scene = { ...outer, depth: outer.depth + 1 };
  const { inquiry } = scene;
  spend(scene);
  if (scene.depth > MAX_DEPTH) {
    inquiry.incomplete = true;
    return unchanged(shells, UNKNOWN);
  }
  // Recursion under a condition can end, so it is no fork bomb unless it forks again.
  const branch = { ...scene, forked: false };
  const inspect = (check: (shell: Shell) => void): Outcome => {
    shells.forEach(check);
    return unchanged(shells);
  };
  switch (node.type) {
    case "Script":
      for (const { message } of node.errors ?? []) {
        inquiry.findings.opaque("", `cannot be parsed: ${message}`);
        inquiry.incomplete ||= message.includes("depth");
      }
      return sequence(node.commands, shells, scene);
    case "CompoundList":
      return sequence(node.commands, shells, scene);
    case "Statement":
      if (!node.background) return walk(node.command, shells, scene);
      return unchanged(shells, walk(node.command, shells, { ...scene, forked: true }).output);
    case "Command":
      return either(scene, ...shells.map((shell) => runCommand(node, shell, scene)));
    case "Pipeline":
      return pipeline(node, shells, scene);
    case "AndOr":
      return andOr(node, shells, scene);
    case "BraceGroup":
      return walk(node.body, shells, scene);
    case "Subshell":
      return unchanged(shells, walk(node.body, shells, scene).output);
    case "Redirected": {
      const stdin = shells.map((shell) => redirect(node.redirects, shell, scene)).join("\n");
      const outcome = walk(node.command, shells, { ...scene, stdin });
      // A redirection that fails skips the command.
      return { ...outcome, failed: merge(scene, outcome.failed, shells) };
    }
    case "If":
      return conditional(node, shells, branch);
    case "For":
    case "Select":
      return either(scene, ...shells.map((shell) => forEach(node, shell, branch)));
    case "While":
      return loop([node.clause, node.body], shells, branch);
    case "ArithmeticFor":
      inquiry.findings.opaque("for ((…))", "is arithmetic on values that cannot be known");
      inspect((shell) => visitWords({ ...node, body: { ...node.body, commands: [] } }, shell, scene));
      return loop([node.body], shells, branch);
    case "Case": {
      const words = [node.word, ...node.items.flatMap((item) => item.pattern)];
      let outcome = inspect((shell) => words.map((word) => expandValue(word, shell, scene)));
      // One item can fall through to the next.
      for (const { body } of node.items) outcome = either(scene, outcome, walk(body, after(outcome, scene), branch));
      return outcome;
    }
    case "Function":
      inquiry.functions.set(node.name.value, node.body);
      inquiry.findings.opaque(`${node.name.text}()`, "can change what other commands do");
      walk(node.body, shells, { ...branch, callers: [...scene.callers, node.name.value] });
      return unchanged(shells);
    case "Coproc":
      inquiry.findings.opaque("coproc", "starts a process and sets variables");
      return unchanged(shells, walk(node.body, shells, { ...scene, forked: true }).output);
    case "TestCommand":
      return inspect((shell) => test(node.expression, shell, scene));
    case "ArithmeticCommand":
      return inspect((shell) => {
        visitWords(node, shell, scene);
        checkArithmetic(node.body, shell, scene);
      });
    default:
      inquiry.findings.opaque("", "uses syntax that is not known");
      return inspect((shell) => visitWords(node, shell, scene));
  }
}

function after({ ok, failed }: Outcome, scene: Scene): Shell[] {
  return merge(scene, ok, failed);
}

/** Code that seems out of reach is judged all the same, in the states from before. */
function reachable(shells: Shell[], before: Shell[]): Shell[] {
  return shells.length > 0 ? shells : before;
}

function sequence(nodes: readonly SyntaxNode[], shells: Shell[], scene: Scene): Outcome {
  let outcome = unchanged(shells);
  let current = shells;
  for (const node of nodes) {
    current = reachable(after(outcome, scene), current);
    const next = walk(node, current, scene);
    outcome = { ...next, output: outcome.output + next.output };
  }
  return outcome;
}

function andOr({ commands, operators }: AndOr, shells: Shell[], scene: Scene): Outcome {
  let outcome: Outcome = { ok: shells, failed: [], output: "" };
  for (const [index, node] of commands.entries()) {
    const [taken, skipped] = operators[index - 1] === "||" ? (["failed", "ok"] as const) : (["ok", "failed"] as const);
    const next = walk(node, reachable(outcome[taken], shells), scene);
    outcome = either(scene, { ...outcome, [taken]: [], [skipped]: outcome[skipped] }, next);
  }
  return outcome;
}

function pipeline({ commands, prefixes }: Pipeline, shells: Shell[], scene: Scene): Outcome {
  const forked = scene.forked || commands.length > 1;
  let last = unchanged(shells, scene.stdin);
  for (const node of commands) last = walk(node, shells, { ...scene, stdin: last.output, forked });
  // Some shells run the last command of a pipeline themselves, so what it changes may last.
  if (commands.length > 1) return unchanged(merge(scene, shells, last.ok, last.failed), last.output);
  const negated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return negated ? { ...last, ok: last.failed, failed: last.ok } : last;
}

function conditional(node: If, shells: Shell[], scene: Scene): Outcome {
  const outcomes: Outcome[] = [];
  let remaining = shells;
  for (const { clause, then } of [node, ...node.elif]) {
    const { ok, failed } = walk(clause, remaining, scene);
    outcomes.push(walk(then, reachable(ok, remaining), scene));
    remaining = reachable(failed, remaining);
  }
  return either(scene, ...outcomes, node.else ? walk(node.else, remaining, scene) : unchanged(remaining));
}

/** Goes round until no new state turns up. */
function loop(nodes: SyntaxNode[], shells: Shell[], scene: Scene, enter = (shell: Shell): Shell => shell): Outcome {
  let seen = shells;
  let fresh = shells;
  let output = "";
  for (let round = 0; fresh.length > 0; round++) {
    if (round === MAX_LOOP_ROUNDS) {
      scene.inquiry.findings.opaque("", "has a loop whose effect cannot be known");
      break;
    }
    const left: Shell[] = [];
    let current = fresh.map(enter);
    for (const node of nodes) {
      const outcome = walk(node, current, { ...scene, jumps: left });
      current = reachable(after(outcome, scene), current);
      left.push(...current);
      output += outcome.output;
    }
    fresh = merge(scene, left).filter((shell) => !seen.some((known) => isSameState(shell, known)));
    seen = merge(scene, seen, fresh);
  }
  // `break 2` leaves the outer loop too.
  scene.jumps?.push(...seen);
  return unchanged(seen, output);
}

function forEach({ name, wordlist, body, type }: For | Select, shell: Shell, scene: Scene): Outcome {
  const words = wordlist?.flatMap((word) => expandWord(word, shell, scene)) ?? [shell.get("@") ?? UNKNOWN];
  checkNames(words, `for ${name.text}`, shell, scene);
  if (type === "Select") scene.inquiry.findings.opaque("select", "sets variables from its input");
  let outcome = unchanged([shell]);
  for (const word of words.length > 0 ? words : [UNKNOWN]) {
    const enter = (state: Shell): Shell => assign(name.value, word, false, state, scene);
    // A glob or an unknown word is any number of rounds.
    const next = loop([body], merge(scene, outcome.ok.map(enter)), scene, enter);
    // Forgetting the variable keeps a long list from making as many states.
    const leave = (state: Shell): Shell => withValues(state, [[name.value, UNKNOWN + DOUBT]], scene);
    outcome = unchanged(merge(scene, next.ok.map(leave)), outcome.output + next.output);
  }
  return outcome;
}

function test(node: TestExpression, shell: Shell, scene: Scene): void {
  if (node.type === "TestLogical") for (const operand of node.operands) test(operand, shell, scene);
  else if (node.type === "TestNot") test(node.operand, shell, scene);
  else if (node.type === "TestGroup") test(node.expression, shell, scene);
  else {
    for (const word of node.type === "TestUnary" ? [node.operand] : [node.left, node.right]) {
      checkNames([expandValue(word, shell, scene)], word.text, shell, scene);
      if (/^-(eq|ne|[lg][te]|v|R)$/.test(node.operator)) checkArithmetic(word.value, shell, scene);
    }
  }
}
