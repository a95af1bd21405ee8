import { bestGuess, UNKNOWN } from "./marks.ts";
import { isPrivate, resolvePath } from "./places.ts";
import { cwdOf, type Scene, type Shell, spend } from "./scene.ts";

/** Blocks words that name the data folder, also from inside, as `--file=PATH` or a line of Python does. */
export function checkNames(words: string[], source: string, shell: Shell, scene: Scene): void {
  const { places, findings } = scene.inquiry;
  const home = places.variables.get("HOME") ?? UNKNOWN;
  for (const word of words.map(bestGuess)) {
    const pieces = word.split(/[\s=:'"`(),;@<>|&]+|^-[a-z]+(?=[/~.])/i).filter((piece) => /[/.]/.test(piece));
    for (const piece of new Set([word, ...pieces])) {
      spend(scene);
      const path = piece.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)|^(?=\/\.lyra\b)/, () => home);
      if (isPrivate(resolvePath(path, cwdOf(shell)), places)) {
        findings.raise("blocked", source, "names Lyra's data folder, which holds its keys and settings");
      }
    }
  }
}
