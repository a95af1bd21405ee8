import { bestGuess, UNKNOWN } from "./marks.ts";
import { isPrivate, resolvePath } from "./places.ts";
import { cwdOf, type Scene, type Shell, spend } from "./scene.ts";

/** Notes the paths that words name. Blocks those in the data folder, also inside `--file=PATH` or a line of Python. */
export function checkNames(words: string[], source: string, shell: Shell, scene: Scene): void {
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
      if (isPrivate(resolved, places)) {
        findings.raise("blocked", source, "names Lyra's data folder, which holds its keys and settings");
      }
    }
  }
}
