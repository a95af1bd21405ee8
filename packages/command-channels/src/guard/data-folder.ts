import { bestGuess, UNKNOWN } from "./marks.ts";
import { isInSkill, isPrivate, resolvePath } from "./places.ts";
import { isListed } from "./rules/rule.ts";
import { type Call, cwdOf, type Scene, type Shell, spend } from "./scene.ts";

/**
 * Notes the paths that words name. Blocks those in the data folder, also inside `--file=PATH` or a line of Python.
 * With `skills`, a skill's files pass for now, and `checkSkillUse` sees to the program that gets them.
 */
export function checkNames(words: string[], source: string, shell: Shell, scene: Scene, skills = false): void {
  const { places, findings } = scene.inquiry;
  const home = places.variables.get("HOME") ?? UNKNOWN;
  for (const word of words.map(bestGuess)) {
    const pieces = word.split(/[\s=:'"`(),;@<>|&]+|^-[a-z]+(?=[/~.])/i).filter((piece) => /[/.]/.test(piece));
    for (const piece of new Set([word, ...pieces])) {
      spend(scene);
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
export function checkSkillUse(name: string, { program, args, source, shell, scene }: Call): void {
  const { places, findings } = scene.inquiry;
  if (!findings.namesSkill || isListed(name, RUN_SCRIPTS)) return;
  if (program.includes("/") && isInSkill(resolvePath(program, cwdOf(shell)), places)) return;
  const onlyCopies = name === "cp" && args.every((word) => /^(-[rRapvn]+$|[^-])/.test(word));
  checkNames(onlyCopies ? args.slice(-1) : [program, ...args], source, shell, scene);
}
