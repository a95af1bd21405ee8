import { fold } from "@lyra/platform";
import { type Glob, LyraError } from "@lyra/tool-schemas";

const MAX_GLOBS = 256;
const MAX_LENGTH = 1000;

/** Spells out `*.{js,ts}`. Names can have braces too, so the glob as it was typed comes first. */
export function withoutBraces(glob: string): string[] {
  const globs = new Set([glob]);
  for (const next of globs) {
    const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(next) ?? [];
    if (choices === undefined) continue;
    if (next !== glob) globs.delete(next);
    for (const choice of choices.split(",")) globs.add(before + choice + after);
    if (globs.size > MAX_GLOBS + 1)
      throw new LyraError("bad_arguments", `The braces of that glob make over ${MAX_GLOBS} patterns. Use * or [0-9].`);
  }
  return [...globs];
}

function fits(token: string, letter: string): boolean {
  if (token === letter || token === "?") return true;
  const [, not, set] = (token.length > 2 && /^\[([!^]?)(.+)\]$/su.exec(token)) || [];
  if (!set) return false;
  const ranges = [...set.matchAll(/(.)(?:-(.))?/gsu)];
  return ranges.some(([, low = "", high = low]) => low <= letter && letter <= high) !== !!not;
}

/** Goes back only to the last star, so no pattern can make it slow, as one can a regular expression. */
function matches(tokens: string[], name: string): boolean {
  const letters = [...name];
  let [token, letter, star, resume] = [0, 0, -1, 0];
  while (letter < letters.length) {
    if (tokens[token] === "*") {
      if (token === tokens.length - 1) return true;
      [star, resume] = [token++, letter];
    } else if (fits(tokens[token] ?? "", letters[letter] ?? "")) [token, letter] = [token + 1, letter + 1];
    else if (star === -1) return false;
    else [token, letter] = [star + 1, ++resume];
  }
  return tokens.slice(token).every((rest) => rest === "*");
}

type Part = "**" | ((name: string) => boolean);

function partOf(text: string): Part {
  if (text === "**") return text;
  if (text === "*") return (name) => !name.startsWith(".");
  // Names have brackets in them more often than patterns have sets, so both readings count.
  const readings = text.includes("[") ? [text.match(/\[[^\]]+\]|./gsu) ?? [], [...text]] : [[...text]];
  return (name) => (text.startsWith(".") || !name.startsWith(".")) && readings.some((one) => matches(one, fold(name)));
}

/** The parts that the name after `names` could be matched against. */
function reached(parts: Part[], names: string[]): number[] {
  const widened = (at: number): number[] => (parts[at] === "**" ? [at, at + 1] : [at]);
  let places = widened(0);
  for (const name of names) {
    const next = new Set<number>();
    for (const at of places) {
      const part = parts[at];
      if (part === "**" ? !name.startsWith(".") : part?.(name))
        for (const place of widened(part === "**" ? at : at + 1)) next.add(place);
    }
    places = [...next];
  }
  return places;
}

export function compileGlob(typed: string): Glob {
  if (typed.length > MAX_LENGTH) throw new LyraError("bad_arguments", `A glob has at most ${MAX_LENGTH} characters.`);
  const patterns = withoutBraces(fold(typed.trim())).map((pattern) =>
    pattern
      .replace(/(^|\/)\*\*+(?=[^/*]|$)/g, "$1**/*")
      .split("/")
      .filter((text, index, all) => text !== "" && text !== "." && !(text === "**" && all[index - 1] === "**"))
      .map(partOf),
  );
  function picks(parts: Part[], names: string[]): boolean {
    const [only] = parts;
    if (parts.length === 1 && only !== "**") return names.length === 1 && !!only?.(names[0] ?? "");
    return reached(parts, names).includes(parts.length);
  }
  return {
    picks: (names) => patterns.some((parts) => picks(parts, names)),
    enters: (names) => patterns.some((parts) => reached(parts, names).some((at) => at < parts.length)),
  };
}
