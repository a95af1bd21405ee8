import { say } from "@lyra/tool-schemas";
import { checkNames } from "./data-folder.ts";
import { describeCall, walkScript } from "./launch.ts";
import { hasOption, optionsIn, type ParsedArguments, parseArguments } from "./options.ts";
import { resolvePath } from "./paths.ts";
import { bestGuess, DOWNLOAD, derivedFrom, hasUnknown, UNCERTAIN, UNKNOWN } from "./placeholders.ts";
import { noteGuesses } from "./reach.ts";
import { isListed, rulesFor } from "./rules/rule.ts";
import { BASH_LIKE, EMBEDDED, INTERPRETERS, OTHER_SHELLS, WRAPPERS, type Wrapper } from "./rules/wrappers.ts";
import { followScriptFile } from "./script-file.ts";
import { CWD, countStep, cwdOf, type Invocation, withValues } from "./shell-state.ts";
import { assign, withArguments } from "./variables.ts";
import { PIPE_FILE } from "./words.ts";

type Judge = (call: Invocation) => string;

const STANDARD_INPUT = /^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/;
const FORK_LOOP = /\bfork\b.{0,8}\bwhile\b|\b(while\s*\(?\s*(1|true|fork)\b|loop\b).{0,24}\bfork\b/is;

/** Judges a shell, an interpreter or a wrapper, and returns a guess at its output. Returns nothing for others. */
export function classifyRunner(name: string, call: Invocation, judge: Judge): string | undefined {
  const [wrapper] = rulesFor(name, WRAPPERS);
  const isShell = isListed(name, `${BASH_LIKE} ${OTHER_SHELLS}`);
  const isInterpreter = isListed(name.replace(/[\d.]+$/, ""), INTERPRETERS);
  runEmbedded(name, call);
  if (name === "command" && /^-[vV]$/.test(call.args[0] ?? ""))
    return judge({ ...call, program: "which", args: call.args.slice(1) });
  if (!wrapper && !isShell && !isInterpreter) return undefined;
  call.context.analysis.findings.command(describeCall(call).text);
  if (wrapper) return unwrap(wrapper, call, judge);
  return isShell ? runShell(name, call) : interpret(call);
}

function distrust({ source, context }: Invocation): void {
  context.analysis.findings.opaque(source, "is not known to only read");
}

/** Judges the shell commands that can be made out in another language's code. */
function runEmbedded(name: string, call: Invocation, code = call.args): void {
  for (const { pattern } of rulesFor(name, EMBEDDED)) {
    for (const { groups } of code.flatMap((text) => [...text.matchAll(pattern)])) {
      distrust(call);
      runInChild(groups?.script ?? "", [], call);
    }
  }
}

/** What a program reads as its script, when given this file or none. */
function scriptIn(file: string | undefined, { context }: Invocation): string {
  if (file === undefined || STANDARD_INPUT.test(file)) return context.stdin + UNCERTAIN;
  return file.startsWith(PIPE_FILE) ? file.slice(PIPE_FILE.length).replace(/\uFDD0$/, UNCERTAIN) : UNKNOWN;
}

/** Runs a script in a new shell, where the variables of this one are guesses, since they may not be exported. */
function runInChild(script: string, args: string[], call: Invocation): string {
  const inherited = [...call.shell].map(([name, value]): [string, string] => [
    name,
    name === CWD ? value : value + UNCERTAIN,
  ]);
  const shell = withArguments(args, withValues(call.shell, inherited, call.context), call.context);
  return walkScript(script, { ...call, shell }).output;
}

function runShell(name: string, call: Invocation): string {
  const args = call.args.map((word) => word.replace(/^\+(?=[a-z]+$)/i, "-"));
  const parsed = parseArguments(args, "-ceuxvs -oO= --norc --noprofile --posix --rcfile= --init-file=", true);
  const { options, operands } = parsed;
  const odd = options.some(({ listed, value }) => !listed || (value !== undefined && value !== "pipefail"));
  if (odd || !isListed(name, BASH_LIKE)) distrust(call);
  if (hasOption(parsed, "-c --command")) {
    const [script = "", zeroth = UNKNOWN, ...rest] = operands;
    // A plain POSIX shell takes these for commands and redirections.
    if (name !== "bash" && /\[\[|(?<!\$)\(\(|&>/.test(script)) distrust(call);
    return runInChild(script, rest, { ...call, shell: withValues(call.shell, [["0", zeroth]], call.context) });
  }
  const file = hasOption(parsed, "-s") ? undefined : operands[0];
  const script = scriptIn(file, call);
  if (file && script === UNKNOWN) {
    followScriptFile(file, operands.slice(1), "shell", call);
    noteGuesses(operands.slice(1), call.shell, call.context);
  }
  return runInChild(script, operands.slice(1), { ...call, context: { ...call.context, stdin: UNKNOWN } });
}

function interpret(call: Invocation): string {
  const { args, source, shell, context } = call;
  const { findings } = context.analysis;
  const parsed = parseArguments(args, "-cemErp= --eval= --print=", true);
  const inline = parsed.options.flatMap(({ value }) => value ?? []);
  const code = inline.length > 0 ? inline.join("\n") : scriptIn(parsed.operands[0], call);
  distrust(call);
  checkNames([code], source, shell, context);
  const [file, ...rest] = parsed.operands;
  if (file && code === UNKNOWN) followScriptFile(file, rest, "other", call);
  noteGuesses([bestGuess(code), ...(inline.length > 0 ? parsed.operands : rest)], shell, context);
  runEmbedded("python", call, [code]);
  if (code.includes(DOWNLOAD)) findings.raise("destructive", source, say`runs a download as a program`);
  if (FORK_LOOP.test(code)) findings.raise("blocked", source, "is a fork bomb");
  return derivedFrom(context.stdin, code);
}

function unwrap(wrapper: Wrapper, outer: Invocation, judge: Judge): string {
  const { findings } = outer.context.analysis;
  if (wrapper.escalates && !outer.context.remote) findings.escalates ??= wrapper.escalates;
  const { options, operands, own } = wrapperArguments(wrapper, outer.args);
  const parsed = { options, operands };
  const unclear = [...own, ...options.map(({ value = "" }) => value)].some(hasUnknown);
  const odd = options.some(({ listed }) => !listed) || hasOption(parsed, wrapper.writes);
  if (wrapper.changes || outer.uncertain || unclear || odd) distrust(outer);

  let { shell } = outer;
  const context = { ...outer.context, remote: outer.context.remote || wrapper.remote };
  const folder = optionsIn(parsed, wrapper.folder).at(-1)?.value ?? (wrapper.remote ? UNKNOWN : undefined);
  if (folder !== undefined) shell = withValues(shell, [[CWD, resolvePath(folder, cwdOf(shell))]], context);
  const count = operands.findIndex((word) => !/^(-$|[^=\s]+=)/.test(word));
  for (const word of wrapper.assigns ? operands.splice(0, count < 0 ? operands.length : count) : []) {
    const [name = "", value = ""] = word.split(/=(.*)/s);
    if (word !== "-") shell = assign(name, value, true, shell, context);
  }
  const call = { ...outer, shell, context };

  const scripts = optionsIn(parsed, wrapper.script).map(({ value = "" }) => value);
  const [first] = scripts;
  if (first !== undefined) {
    // Android's `su`, and `env -S`, add the words after the script to it.
    const withRest = [first, ...outer.args.slice(outer.args.findIndex((word) => word.endsWith(first)) + 1)].join(" ");
    return [...new Set([...scripts, withRest])].map((script) => runInChild(script, [], call)).join("");
  }
  // Whether `su root ls` runs a program or a script of that name depends on the `su`.
  if (wrapper.script && wrapper.opensShell) distrust(call);
  const [program, ...args] = operands;
  if (wrapper.feeds) return feed(wrapper, parsed, call, judge);
  if (program === undefined) return wrapper.opensShell ? runShell("sh", { ...call, args: [] }) : UNKNOWN;
  if (wrapper.joins) return runInChild(operands.join(" "), [], call) + (wrapper.opensShell ? "" : UNKNOWN);
  if (wrapper.opensShell && program.includes(" ")) runInChild(operands.join(" "), [], call);
  return judge({ ...call, program, args });
}

/** Separates a wrapper's options and its `own` operands, such as a duration or a host, from the command. */
function wrapperArguments({ options: list, skips }: Wrapper, args: string[]): ParsedArguments & { own: string[] } {
  let { options, operands } = parseArguments(args, list, true);
  const own: string[] = [];
  for (const pattern of skips ?? []) {
    const [first, ...rest] = operands;
    if (first === undefined || !pattern.test(first)) continue;
    own.push(first);
    const next = parseArguments(rest, list, true);
    options = options.concat(next.options);
    operands = next.operands;
  }
  return { options, operands, own };
}

/** `xargs` and `parallel`: the command gets more arguments from standard input. */
function feed({ joins }: Wrapper, parsed: ParsedArguments, call: Invocation, judge: Judge): string {
  const { context } = call;
  const listed = parsed.operands.indexOf(":::");
  const words = listed < 0 ? parsed.operands : parsed.operands.slice(0, listed);
  const input = listed < 0 ? bestGuess(context.stdin).split(/\s+/).filter(Boolean) : parsed.operands.slice(listed + 1);
  const items = input.length > 0 && !hasOption(parsed, "-a --arg-file") ? [...new Set(input)] : [UNKNOWN];
  const replace = optionsIn(parsed, "-IiJ --replace").at(-1);
  const slot = replace?.value || (replace || words.some((word) => joins && word.includes("{}")) ? "{}" : undefined);
  const filled = slot
    ? items.map((item) => words.map((word) => word.replaceAll(slot, () => item)))
    : [[...(words.length > 0 || joins ? words : ["echo"]), ...items]];
  const inner = { ...call, uncertain: true, context: { ...context, stdin: UNKNOWN, bulk: true } };
  if (slot && words[0]?.includes(slot)) distrust(call);
  const outputs = filled.map(([program = "", ...args]) => {
    countStep(context, args.join("").length);
    checkNames(args, call.source, call.shell, context);
    return joins ? runInChild([program, ...args].join(" "), [], inner) : judge({ ...inner, program, args });
  });
  return outputs.join("");
}
