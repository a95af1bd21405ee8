import { posix } from "node:path";
import { say } from "@lyra/tool-schemas";
import { checkSkillUse } from "./data-folder.ts";
import { classifyFind } from "./find.ts";
import { describeCall } from "./launch.ts";
import { parseArguments } from "./options.ts";
import { resolvePath } from "./paths.ts";
import { DOWNLOAD, derivedFrom, EVERYTHING, hasPlaceholders, hasUnknown } from "./placeholders.ts";
import { classifyHazards, EXACTLY, readerPrefix, writerPrefix } from "./programs.ts";
import { noteWrites } from "./reach.ts";
import { classifyRunner } from "./runners.ts";
import { followScriptFile } from "./script-file.ts";
import { countStep, cwdOf, type Invocation, MAX_DEPTH } from "./shell-state.ts";
import { PIPE_FILE } from "./words.ts";

/** Judges one program and whatever it runs in turn. Returns a guess at what it prints. */
export function classifyCall(outer: Invocation): string {
  const context = { ...outer.context, depth: outer.context.depth + 1 };
  const call = { ...outer, context };
  const { program, args, source } = call;
  const { findings, places } = context.analysis;
  countStep(context, args.length * 16);
  if (context.depth > MAX_DEPTH) {
    context.analysis.incomplete = true;
    return outputOf(call);
  }
  const { text, certain } = describeCall(call);
  // Whatever its folder or case, a program is suspected of what its name does, but trusted only in a system folder.
  const name = posix.basename(program).toLowerCase();
  const inSystem = places.programFolders.some((folder) => program === `${folder}/${name}`);
  if (hasPlaceholders(program) || !(program === name || inSystem)) findings.opaque(text, "is not a known program");
  if (program.includes("/") && !inSystem) followScriptFile(program, args, "shebang", call);
  if (program.includes(DOWNLOAD)) findings.raise("destructive", source, say`runs a download as a program`);
  // An unknown first word may be empty, or a wrapper, as in `$SUDO rm`.
  if ((name === "" || hasUnknown(name)) && args[0] !== undefined)
    classifyCall({ ...call, program: args[0], args: args.slice(1) });

  classifyHazards(name, call, text);
  if (name === "find") checkSkillUse(name, call);
  if (name === "find") return classifyFind(call, classifyCall);
  const reads = readerPrefix(name, call);
  const output = reads ? undefined : classifyRunner(name, call, classifyCall);
  if (output !== undefined) return output;
  if (!reads) checkSkillUse(name, call);
  if (!reads) findings.raise("changes", text, "is not known to only read");
  if (!reads) noteWrites(name, call);
  const prefix = certain && !context.bulk ? (reads ?? writerPrefix(name, call)) : undefined;
  // A prefix is a name, so it does not cover the same program given by its path or behind options.
  if (prefix !== EXACTLY && (!prefix || `${text} `.startsWith(`${prefix} `))) findings.command(text, prefix);
  else findings.command(text, text, hasPlaceholders(cwdOf(call.shell)) ? "" : cwdOf(call.shell));
  return outputOf(call);
}

/** A guess at what a program prints, for when that becomes a script or a list of files. */
export function outputOf({ program, args, shell, context }: Invocation): string {
  const name = posix.basename(program);
  const { operands } = parseArguments(args);
  const [first = "."] = operands;
  const unknown = derivedFrom(context.stdin, ...args);
  const lines = (words: string[]): string => `${words.join(" ").replace(/\\[n0]/g, "\n")}\n`;
  if (/^(curl|wget2?|fetch|aria2c|https?|xh|lynx|w3m|nc|ncat|netcat|socat)$/.test(name)) return DOWNLOAD;
  if (name === "echo") return lines(args.slice(args.findIndex((word) => !/^-[neE]+$/.test(word))));
  if (name === "printf") {
    const values = args.slice(args.indexOf(first) + 1);
    return lines([first.replace(/%[sb]/g, () => values.shift() ?? ""), ...values]);
  }
  if (name === "pwd") return lines([cwdOf(shell)]);
  if (name === "which") return lines(operands);
  if (name === "realpath" || name === "readlink") return lines([resolvePath(first, cwdOf(shell))]);
  if (name === "dirname" && !hasUnknown(first)) return lines([posix.dirname(first)]);
  if (name === "ls") return lines(operands.length > 0 && hasPlaceholders(first) ? operands : [EVERYTHING]);
  if (name === "cat" && first.startsWith(PIPE_FILE)) return first.slice(PIPE_FILE.length);
  const passesOn = name === "tee" || (/^(cat|sort|uniq|tac)$/.test(name) && operands.every((word) => word === "-"));
  return passesOn ? context.stdin : unknown;
}
