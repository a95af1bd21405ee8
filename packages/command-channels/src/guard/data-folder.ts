import { isInSkill, isPrivate, resolvePath } from "./paths.ts";
import { bestGuess, UNKNOWN } from "./placeholders.ts";
import { piecesOf } from "./reach.ts";
import { isListed } from "./rules/rule.ts";
import { countStep, cwdOf, type Invocation, type Shell, type WalkContext } from "./shell-state.ts";

/**
 * Notes the paths that words name. Blocks those in the data folder, also inside `--file=PATH` or a line of Python.
 * With `skills`, a skill's files pass for now, and `checkSkillUse` sees to the program that gets them.
 */
export function checkNames(words: string[], source: string, shell: Shell, context: WalkContext, skills = false): void {
  const { places, findings } = context.analysis;
  const home = places.variables.get("HOME") ?? UNKNOWN;
  for (const word of words.map(bestGuess)) {
    for (const piece of new Set([word, ...piecesOf(word)])) {
      countStep(context);
      const path = piece.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)|^(?=\/\.lyra\b)/, () => home);
      const resolved = resolvePath(path, cwdOf(shell));
      // From a wildcard or an unknown part on, only the folder before it is known.
      const known = bestGuess(resolved).replace(/\/[^/]*[\uFDD0-\uFDD8].*/s, "");
      if (known.startsWith("/")) findings.named.add(known);
      if (isInSkill(resolved, places)) {
        if (skills) findings.namesSkill = true;
        else findings.raise("blocked", source, "could change a skill, whose files may only be read, copied or run");
      } else if (isPrivate(resolved, places)) {
        findings.raise("blocked", source, "names Lyra's data folder, which holds its keys and settings");
      }
    }
  }
}

// Besides shells and interpreters, these run a script or install what it needs.
const RUN_SCRIPTS = "uv uvx pip pip3 pipx npx tsx";

/** For a program that may change what it is given: a skill steers later conversations, so it must stay as installed. */
export function checkSkillUse(name: string, { program, args, source, shell, context }: Invocation): void {
  const { places, findings } = context.analysis;
  if (!findings.namesSkill || isListed(name, RUN_SCRIPTS)) return;
  if (program.includes("/") && isInSkill(resolvePath(program, cwdOf(shell)), places)) return;
  const onlyCopies = name === "cp" && args.every((word) => /^(-[rRapvn]+$|[^-])/.test(word));
  checkNames(onlyCopies ? args.slice(-1) : [program, ...args], source, shell, context);
}
