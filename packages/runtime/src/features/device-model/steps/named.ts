// The files and folders that a request names. A small model guesses at paths, and translates the names that it is given.
import fs from "node:fs";
import path from "node:path";
import { fold } from "@lyra/platform";

export interface Named {
  name: string;
  isFile: boolean;
}

const SEARCHED_CHARACTERS = 1000;
const MOST_NAMED = 4;
// Chinese has no spaces, so a name may also start where the script changes.
const WORDS = [/[\p{L}\p{N}_./-]*[\p{L}\p{N}]/gu, /[\w./-]*\w/g];

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** Where a name stands in a text, other than as a part of a longer Latin word or of a path. */
function placeOf(name: string, text: string): number {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const isPart = /[\w./-]/.test(text[at - 1] ?? "") || /^(\w|[./-]\w)/.test(text.slice(at + name.length));
    if (!isPart) return at;
  }
  return -1;
}

export const mentions = (text: string, name: string): boolean => name !== "" && placeOf(fold(name), fold(text)) >= 0;

/** In the request's order, and spelled as on the disk. */
export function namedIn(request: string, root: string): Named[] {
  const searched = request.slice(0, SEARCHED_CHARACTERS);
  const folded = fold(searched);
  const paths = WORDS.flatMap((word) => searched.match(word) ?? []).filter(
    (word) => word.includes("/") && !/^\/|\.\.\//.test(word) && fs.existsSync(path.resolve(root, word)),
  );
  return [...new Set([...paths, ...namesIn(root)])]
    .map((name) => ({ name, at: name.length > 1 ? placeOf(fold(name), folded) : -1 }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .slice(0, MOST_NAMED)
    .map(({ name }) => ({ name, isFile: !fs.existsSync(`${path.resolve(root, name)}/`) }));
}
