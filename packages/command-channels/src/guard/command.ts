import type { Command } from "unbash";
import { runBuiltin } from "./builtins.ts";
import { judgeCall, outputOf } from "./call.ts";
import { checkNames } from "./data-folder.ts";
import { bestGuess, DOUBT, isCertain } from "./marks.ts";
import { redirect } from "./redirections.ts";
import { type Call, either, type Outcome, type Scene, type Shell, unchanged } from "./scene.ts";
import { assign, assignedValue, withArguments } from "./variables.ts";
import { expandWord } from "./words.ts";

/** Judges a simple command: its words, assignments and redirections, then the function, builtin or program. */
export function runCommand(node: Command, shell: Shell, scene: Scene): Outcome {
  const written = node.name ? [node.name, ...node.args] : [];
  const expanded = written.map((word) =>
    word.type === "Word" ? expandWord(word, shell, scene) : [`${word.name}=${assignedValue(word, shell, scene)}`],
  );
  const words = expanded.flat();
  const [program, ...args] = words.map(bestGuess);
  let own = shell;
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const value = assignedValue(item, own, scene);
    checkNames([value], item.text, own, scene, true);
    if (item.name !== "IFS" || program !== "read") own = assign(item.name, value, program !== undefined, own, scene);
  }
  if (program === undefined) {
    redirect(node.redirects, shell, scene);
    return unchanged([own]);
  }
  const source = written.map(({ text }) => text).join(" ");
  if (!expanded[0]?.length || !expanded[0].every(isCertain))
    scene.inquiry.findings.opaque(source, "runs a program that cannot be known");
  if (program === "break" || program === "continue") scene.jumps?.push(shell);
  const call = { program, args, doubtful: words.some((word) => word.includes(DOUBT)), source, shell: own, scene };
  const feedsProcess = node.redirects.some((item) => item.type === "Redirect" && item.target?.text.startsWith(">("));
  const stdin = redirect(node.redirects, shell, feedsProcess ? { ...scene, stdin: outputOf(call) } : scene);
  const fed = { ...call, scene: { ...scene, stdin } };
  checkNames(words, source, shell, scene, true);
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
  return [
    scene.inquiry.walk(body, [withArguments(args, shell, scene)], {
      ...scene,
      forked,
      callers: [...scene.callers, program],
    }),
  ];
}
