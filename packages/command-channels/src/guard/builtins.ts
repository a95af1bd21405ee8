import { describeCall, walkScript } from "./launch.ts";
import { parseArguments } from "./options.ts";
import { resolvePath, rootNamed } from "./paths.ts";
import { derivedFrom, UNCERTAIN, UNKNOWN } from "./placeholders.ts";
import {
  CWD,
  cwdOf,
  type ExitStates,
  FAILED_CD,
  type Invocation,
  lookUp,
  unchanged,
  withValues,
} from "./shell-state.ts";
import { assign, withArguments } from "./variables.ts";

/** The commands that change the shell's own state. */
const BUILTINS: Record<string, (call: Invocation) => ExitStates> = {
  cd: changeFolder,
  pushd: changeFolder,
  popd: changeFolder,
  export: declare,
  declare,
  typeset: declare,
  local: declare,
  readonly: declare,
  unset: declare,
  read,
  set,
  eval: (call) => walkScript(call.args.join(" "), call),
  exit: () => ({ ok: [], failed: [], output: "" }),
};

/** Follows a command that changes the shell's state. Returns nothing for any other. */
export function walkBuiltin(call: Invocation): ExitStates | undefined {
  const { program, args, context } = call;
  const start = [program, ...args].findIndex((word) => word !== "command" && word !== "builtin");
  const name = (start === 0 ? program : args[start - 1]) ?? "";
  if (!Object.hasOwn(BUILTINS, name)) return undefined;
  const inner = { ...call, program: name, args: args.slice(start) };
  const { text, certain } = describeCall(inner);
  context.analysis.findings.command(text, certain && name !== "eval" ? name : undefined);
  if (call.uncertain && (start > 0 || name !== "cd")) unknownEffect(call);
  return BUILTINS[name]?.(inner);
}

function unknownEffect({ source, context }: Invocation): void {
  context.analysis.findings.opaque(source, "can change what other commands do");
}

function changeFolder({ program, args, uncertain, shell, context }: Invocation): ExitStates {
  const [operand] = parseArguments(args).operands;
  const variable = program === "popd" || operand === "-" ? "OLDPWD" : "HOME";
  const target = operand === undefined || operand === "-" ? (lookUp(variable, shell, context) ?? UNKNOWN) : operand;
  const folder = resolvePath(target + (uncertain || program !== "cd" ? UNCERTAIN : ""), cwdOf(shell));
  const moved = withValues(
    shell,
    [
      [CWD, folder],
      ["PWD", folder],
      ["OLDPWD", cwdOf(shell)],
    ],
    context,
  );
  const atRoot = rootNamed(cwdOf(shell), context.analysis.places);
  return {
    ok: [moved],
    failed: [atRoot ? withValues(shell, [[FAILED_CD, cwdOf(shell)]], context) : shell],
    output: "",
  };
}

function declare(call: Invocation): ExitStates {
  const { program, args, uncertain, context } = call;
  const { options, operands } = parseArguments(args, "-prv");
  if (options.some(({ listed }) => !listed)) unknownEffect(call);
  let { shell } = call;
  for (const operand of operands) {
    const [name = "", given] = operand.split(/=(.*)/s);
    const value = given ?? (program === "unset" ? "" : (lookUp(name, shell, context) ?? UNKNOWN));
    if (value.startsWith("(")) unknownEffect(call);
    // `local` fails outside a function, and `readonly` makes later assignments fail.
    if (program === "readonly" || options.some(({ name }) => name === "-r")) unknownEffect(call);
    shell = assign(
      name,
      value + (uncertain || program !== "export" ? UNCERTAIN : ""),
      program === "export",
      shell,
      context,
    );
  }
  return unchanged([shell]);
}

function read(call: Invocation): ExitStates {
  const { args, context } = call;
  const { options, operands } = parseArguments(args, "-rs -dnNptu=", true);
  if (options.some(({ listed }) => !listed)) unknownEffect(call);
  const line = operands.length > 1 ? derivedFrom(context.stdin) : context.stdin.trim();
  const names = operands.length > 0 ? operands : ["REPLY"];
  return unchanged([names.reduce((shell, name) => assign(name, line + UNCERTAIN, false, shell, context), call.shell)]);
}

function set(call: Invocation): ExitStates {
  const { args, shell, context } = call;
  const harmless = /^([-+]([euxv]+|[euxv]*o (pipefail|errexit|nounset|xtrace))( |$))*$/;
  if (!harmless.test(args.join(" "))) unknownEffect(call);
  return unchanged([args[0] === "--" ? withArguments(args.slice(1), shell, context) : shell]);
}
