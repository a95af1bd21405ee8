import { DOWNLOAD, hasPlaceholders, UNKNOWN } from "./placeholders.ts";

/**
 * Options, space-separated: `-abc` is three flags, `-kt=` two options that take a value, and `--all` and `--key=`
 * are the long kinds. `-i?` takes a value only when it is attached, as every long option may.
 */
export type OptionList = string;

export interface ParsedArguments {
  options: { name: string; value?: string; listed: boolean }[];
  operands: string[];
}

function kindOf(name: string, entries: string[]): "flag" | "value" | "attached" | undefined {
  const letter = name.length === 2 && !"-=?".includes(name.charAt(1)) ? name.charAt(1) : undefined;
  const entry = entries.find((item) =>
    item.startsWith("--") ? item === name || item === `${name}=` : letter && item.includes(letter),
  );
  if (entry === undefined) return undefined;
  return entry.endsWith("=") ? "value" : entry.endsWith("?") ? "attached" : "flag";
}

/** Reads arguments as getopt does. With `inOrder`, the first operand ends the options. */
export function parseArguments(args: string[], list: OptionList = "", inOrder = false): ParsedArguments {
  const options: ParsedArguments["options"] = [];
  const operands: string[] = [];
  const entries = list.split(/\s+/);
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? "";
    if (word === "--") return { options, operands: operands.concat(args.slice(index + 1)) };
    if (!word.startsWith("-") || word === "-") {
      if (inOrder) return { options, operands: args.slice(index) };
      operands.push(word);
    } else if (word.startsWith("--")) {
      const [name = word, attached] = word.split(/=(.*)/s);
      const kind = kindOf(name, entries);
      options.push({ name, value: attached ?? (kind === "value" ? args[++index] : undefined), listed: !!kind });
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = `-${word[at]}`;
        const kind = kindOf(name, entries);
        if (kind === "value" || kind === "attached") {
          const value = word.slice(at + 1) || (kind === "value" ? args[++index] : undefined);
          options.push({ name, value, listed: true });
          break;
        }
        options.push({ name, listed: !!kind });
      }
    }
  }
  return { options, operands };
}

/** The given options that are in `list`, or abbreviate one that is. */
export function optionsIn({ options }: ParsedArguments, list: OptionList = ""): ParsedArguments["options"] {
  const entries = list.split(/\s+/);
  const abbreviates = (name: string): boolean => /^--./.test(name) && entries.some((item) => item.startsWith(name));
  return options.filter(({ name }) => kindOf(name, entries) !== undefined || abbreviates(name));
}

export function hasOption(parsed: ParsedArguments, list?: OptionList): boolean {
  return optionsIn(parsed, list).length > 0;
}

/** Whether something that cannot be seen stands where an option could. */
export function mayHideOption({ options, operands }: ParsedArguments): boolean {
  return options.some(({ name }) => hasPlaceholders(name)) || operands.some(startsUnknown);
}

export function startsUnknown(word: string): boolean {
  return word.startsWith(UNKNOWN) || word.startsWith(DOWNLOAD);
}
