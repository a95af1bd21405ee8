import { posix } from "node:path";
import { say } from "@lyra/tool-schemas";
import { checkSkillUse } from "./data-folder.ts";
import { judgeFind } from "./find.ts";
import { describeCall } from "./launch.ts";
import { DOWNLOAD, derivedFrom, EVERYTHING, hasMarks, hasUnknown } from "./marks.ts";
import { parseArguments } from "./options.ts";
import { resolvePath } from "./places.ts";
import { EXACTLY, judgeHazards, readerPrefix, writerPrefix } from "./programs.ts";
import { judgeRunner } from "./runners.ts";
import { type Call, cwdOf, MAX_DEPTH, spend } from "./scene.ts";
import { PIPE_FILE } from "./words.ts";

/** Judges one program and whatever it runs in turn. Returns a guess at what it prints. */
export function judgeCall(outer: Call): string {
  const scene = { ...outer.scene, depth: outer.scene.depth + 1 };
  const call = { ...outer, scene };
  const { program, args, source } = call;
  const { findings, places } = scene.inquiry;
  spend(scene, args.length * 16);
  if (scene.depth > MAX_DEPTH) {
    scene.inquiry.incomplete = true;
    return outputOf(call);
  }
  const { text, certain } = describeCall(call);
  // Whatever its folder or case, a program is suspected of what its name does, but trusted only in a system folder.
  const name = posix.basename(program).toLowerCase();
  const inSystem = places.programFolders.some((folder) => program === `${folder}/${name}`);
  if (hasMarks(program) || !(program === name || inSystem)) findings.opaque(text, "is not a known program");
  if (program.includes(DOWNLOAD)) findings.raise("destructive", source, say`runs a download as a program`);
  // An unknown first word may be empty, or a wrapper, as in `$SUDO rm`.
  if ((name === "" || hasUnknown(name)) && args[0] !== undefined)
    judgeCall({ ...call, program: args[0], args: args.slice(1) });

  judgeHazards(name, call, text);
  if (name === "find") checkSkillUse(name, call);
  if (name === "find") return judgeFind(call, judgeCall);
  const reads = readerPrefix(name, call);
  const output = reads ? undefined : judgeRunner(name, call, judgeCall);
  if (output !== undefined) return output;
  if (!reads) checkSkillUse(name, call);
  if (!reads) findings.raise("changes", text, "is not known to only read");
  const prefix = certain && !scene.bulk ? (reads ?? writerPrefix(name, call)) : undefined;
  // A prefix is a name, so it does not cover the same program given by its path or behind options.
  if (prefix !== EXACTLY && (!prefix || `${text} `.startsWith(`${prefix} `))) findings.command(text, prefix);
  else findings.command(text, text, hasMarks(cwdOf(call.shell)) ? "" : cwdOf(call.shell));
  return outputOf(call);
}

/** A guess at what a program prints, for when that becomes a script or a list of files. */
export function outputOf({ program, args, shell, scene }: Call): string {
  const name = posix.basename(program);
  const { operands } = parseArguments(args);
  const [first = "."] = operands;
  const unknown = derivedFrom(scene.stdin, ...args);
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
  if (name === "ls") return lines(operands.length > 0 && hasMarks(first) ? operands : [EVERYTHING]);
  if (name === "cat" && first.startsWith(PIPE_FILE)) return first.slice(PIPE_FILE.length);
  const passesOn = name === "tee" || (/^(cat|sort|uniq|tac)$/.test(name) && operands.every((word) => word === "-"));
  return passesOn ? scene.stdin : unknown;
}
