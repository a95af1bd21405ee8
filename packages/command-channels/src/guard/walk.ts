import type { AndOr, Command, For, If, Pipeline, Select, SyntaxNode, TestExpression } from "unbash";
import { runBuiltin } from "./builtins.ts";
import { judgeCall, outputOf } from "./call.ts";
import { checkNames } from "./data-folder.ts";
import { bestGuess, DOUBT, UNKNOWN } from "./marks.ts";
import { redirect } from "./redirections.ts";
import { type Call, isSameState, merge, type Outcome, type Scene, type Shell, spend, unchanged } from "./scene.ts";
import { assign, assignedValue, withArguments } from "./variables.ts";
import { checkArithmetic, expandValue, expandWord, visitWords } from "./words.ts";

const MAX_DEPTH = 200;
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
      return either(scene, ...shells.map((shell) => command(node, shell, scene)));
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
      for (const sum of [node.initialize, node.test, node.update]) {
        if (sum)
          inspect((shell) =>
            visitWords({ ...node, type: "ArithmeticCommand", expression: sum, body: "" }, shell, scene),
          );
      }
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
      inquiry.findings.command(`${node.name.text}()`);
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

function either(scene: Scene, ...outcomes: Outcome[]): Outcome {
  return {
    ok: merge(scene, ...outcomes.map(({ ok }) => ok)),
    failed: merge(scene, ...outcomes.map(({ failed }) => failed)),
    output: [...new Set(outcomes.map(({ output }) => output))].join(""),
  };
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
function loop(nodes: SyntaxNode[], shells: Shell[], scene: Scene, enter = (shell: Shell): Shell[] => [shell]): Outcome {
  let seen = shells;
  let fresh = shells;
  let output = "";
  for (let round = 0; fresh.length > 0; round++) {
    if (round === MAX_LOOP_ROUNDS) {
      scene.inquiry.findings.opaque("", "has a loop whose effect cannot be known");
      break;
    }
    const entered = fresh.flatMap(enter);
    const outcome = either(scene, ...entered.map((shell) => sequence(nodes, [shell], scene)));
    fresh = after(outcome, scene).filter((shell) => !seen.some((known) => isSameState(shell, known)));
    seen = merge(scene, seen, fresh);
    output += outcome.output;
  }
  return unchanged(seen, output);
}

function forEach({ name, wordlist, body, type }: For | Select, shell: Shell, scene: Scene): Outcome {
  const words = wordlist?.flatMap((word) => expandWord(word, shell, scene)) ?? [shell.get("@") ?? UNKNOWN];
  checkNames(words, `for ${name.text}`, shell, scene);
  if (type === "Select") scene.inquiry.findings.opaque("select", "sets variables from its input");
  let outcome = unchanged([shell]);
  for (const word of words.length > 0 ? words : [UNKNOWN]) {
    const enter = (state: Shell): Shell[] => [assign(name.value, word, false, state, scene)];
    const entered = merge(scene, after(outcome, scene).flatMap(enter));
    // A glob or an unknown word is any number of rounds, and so is any word once `break` or `continue` may cut one short.
    const next = loop([body], entered, scene, enter);
    outcome = { ...next, output: outcome.output + next.output };
  }
  return either(scene, outcome, unchanged([shell]));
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

function command(node: Command, shell: Shell, scene: Scene): Outcome {
  const written = node.name ? [node.name, ...node.args] : [];
  const words = written.flatMap((word) =>
    word.type === "Word" ? expandWord(word, shell, scene) : [`${word.name}=${assignedValue(word, shell, scene)}`],
  );
  const [program, ...args] = words.map(bestGuess);
  let own = shell;
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const value = assignedValue(item, own, scene);
    checkNames([value], item.text, own, scene);
    if (item.name !== "IFS" || program !== "read") own = assign(item.name, value, program !== undefined, own, scene);
  }
  if (program === undefined) {
    redirect(node.redirects, shell, scene);
    return unchanged([own]);
  }
  const source = written.map(({ text }) => text).join(" ");
  const call = { program, args, doubtful: words.some((word) => word.includes(DOUBT)), source, shell: own, scene };
  const feedsProcess = node.redirects.some((item) => item.type === "Redirect" && item.target?.text.startsWith(">("));
  const stdin = redirect(node.redirects, shell, feedsProcess ? { ...scene, stdin: outputOf(call) } : scene);
  const fed = { ...call, scene: { ...scene, stdin } };
  checkNames(words, source, shell, scene);
  // A definition may not have been reached, so the program of that name is judged as well.
  const viaFunction = callFunction(fed);
  const outcome = runBuiltin(fed) ?? unchanged([own], judgeCall(fed));
  // Assignments before a command usually end with it.
  return either(scene, ...viaFunction, outcome, ...(own === shell ? [] : [unchanged([shell])]));
}

function callFunction({ program, args, source, shell, scene }: Call): Outcome[] {
  const { functions, findings } = scene.inquiry;
  const body = functions.get(program);
  const recursive = scene.callers.includes(program);
  if (scene.forked && (recursive || /^"?\$0"?$/.test(source))) findings.raise("blocked", source, "is a fork bomb");
  if (recursive) findings.opaque(source, "calls itself");
  if (!body || recursive) return [];
  const forked = scene.forked && scene.callers.length > 0;
  return [walk(body, [withArguments(args, shell, scene)], { ...scene, forked, callers: [...scene.callers, program] })];
}
