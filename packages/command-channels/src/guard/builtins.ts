import { describeCall, runScript } from "./launch.ts";
import { DOUBT, derivedFrom, UNKNOWN } from "./marks.ts";
import { parseArguments } from "./options.ts";
import { resolvePath, rootNamed } from "./places.ts";
import { type Call, CWD, cwdOf, lookUp, type Outcome, STRANDED, unchanged, withValues } from "./scene.ts";
import { assign, withArguments } from "./variables.ts";

/** The commands that change the shell's own state. */
const BUILTINS: Record<string, (call: Call) => Outcome> = {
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
  eval: (call) => runScript(call.args.join(" "), call),
  exit: () => ({ ok: [], failed: [], output: "" }),
};

/** Follows a command that changes the shell's state. Returns nothing for any other. */
export function runBuiltin(call: Call): Outcome | undefined {
  const { program, args, scene } = call;
  const start = [program, ...args].findIndex((word) => word !== "command" && word !== "builtin");
  const name = (start === 0 ? program : args[start - 1]) ?? "";
  if (!Object.hasOwn(BUILTINS, name)) return undefined;
  const inner = { ...call, program: name, args: args.slice(start) };
  const { text, certain } = describeCall(inner);
  scene.inquiry.findings.command(text, certain && name !== "eval" ? name : undefined);
  if (call.doubtful && (start > 0 || name !== "cd")) unknownEffect(call);
  return BUILTINS[name]?.(inner);
}

function unknownEffect({ source, scene }: Call): void {
  scene.inquiry.findings.opaque(source, "can change what other commands do");
}

function changeFolder({ program, args, doubtful, shell, scene }: Call): Outcome {
  const [operand] = parseArguments(args).operands;
  const variable = program === "popd" || operand === "-" ? "OLDPWD" : "HOME";
  const target = operand === undefined || operand === "-" ? (lookUp(variable, shell, scene) ?? UNKNOWN) : operand;
  const folder = resolvePath(target + (doubtful || program !== "cd" ? DOUBT : ""), cwdOf(shell));
  const moved = withValues(
    shell,
    [
      [CWD, folder],
      ["PWD", folder],
      ["OLDPWD", cwdOf(shell)],
    ],
    scene,
  );
  const atRoot = rootNamed(cwdOf(shell), scene.inquiry.places);
  return { ok: [moved], failed: [atRoot ? withValues(shell, [[STRANDED, cwdOf(shell)]], scene) : shell], output: "" };
}

function declare(call: Call): Outcome {
  const { program, args, doubtful, scene } = call;
  const { options, operands } = parseArguments(args, "-prv");
  if (options.some(({ listed }) => !listed)) unknownEffect(call);
  let { shell } = call;
  for (const operand of operands) {
    const [name = "", given] = operand.split(/=(.*)/s);
    const value = given ?? (program === "unset" ? "" : (lookUp(name, shell, scene) ?? UNKNOWN));
    if (value.startsWith("(")) unknownEffect(call);
    // `local` fails outside a function, and `readonly` makes later assignments fail.
    if (program === "readonly" || options.some(({ name }) => name === "-r")) unknownEffect(call);
    shell = assign(name, value + (doubtful || program !== "export" ? DOUBT : ""), program === "export", shell, scene);
  }
  return unchanged([shell]);
}

function read(call: Call): Outcome {
  const { args, scene } = call;
  const { options, operands } = parseArguments(args, "-rs -dnNptu=", true);
  if (options.some(({ listed }) => !listed)) unknownEffect(call);
  const line = operands.length > 1 ? derivedFrom(scene.stdin) : scene.stdin.trim();
  const names = operands.length > 0 ? operands : ["REPLY"];
  return unchanged([names.reduce((shell, name) => assign(name, line + DOUBT, false, shell, scene), call.shell)]);
}

function set(call: Call): Outcome {
  const { args, shell, scene } = call;
  const harmless = /^([-+]([euxv]+|[euxv]*o (pipefail|errexit|nounset|xtrace))( |$))*$/;
  if (!harmless.test(args.join(" "))) unknownEffect(call);
  return unchanged([args[0] === "--" ? withArguments(args.slice(1), shell, scene) : shell]);
}
