import { say } from "@lyra/tool-schemas";
import { hasOption, mayHideOption, type ParsedArguments, parseArguments } from "./options.ts";
import { isBlockDevice, resolvePath, rootNamed } from "./paths.ts";
import { GLOB, hasUnknown, UNKNOWN } from "./placeholders.ts";
import { HAZARDS, type Hazard } from "./rules/hazards.ts";
import { READERS, type Reader } from "./rules/readers.ts";
import { isListed, rulesFor } from "./rules/rule.ts";
import {
  EXACT_SUBCOMMANDS,
  HARMLESS,
  LEADING_OPTIONS,
  NO_STANDING_RULE,
  WITH_SUBCOMMANDS,
} from "./rules/subcommands.ts";
import { cwdOf, FAILED_CD, type Invocation } from "./shell-state.ts";

export const EXACTLY = Symbol("exactly");

/** If the call is known to only read: the words that say so, such as `git status`. */
export function readerPrefix(name: string, { args, uncertain }: Invocation): string | undefined {
  const leading = rulesFor(name, LEADING_OPTIONS)[0];
  const { options, operands } = leading
    ? parseArguments(args, leading.harmless, true)
    : { options: [], operands: args };
  for (const reader of rulesFor(name, READERS)) {
    const own = reader.subcommands ? operands : args;
    const subcommand = reader.subcommands ? matchSubcommand(reader.subcommands, own) : [];
    if (!subcommand || (reader.subcommands && (uncertain || options.some(({ listed }) => !listed)))) continue;
    if (allows(reader, own.slice(subcommand.length), uncertain)) return [name, ...subcommand].join(" ");
  }
  return undefined;
}

/** The leading words, if they are one of the comma-separated subcommands. */
function matchSubcommand(subcommands: string, words: string[]): string[] | undefined {
  return subcommands
    .split(/,\s*/)
    .map((subcommand) => subcommand.split(" "))
    .find((subcommand) => subcommand.every((word, index) => word === words[index]));
}

function allows({ only, never, needs, positional, accepts }: Reader, args: string[], uncertain: boolean): boolean {
  if (only === undefined && never === undefined && !accepts) return true;
  const parsed = parseArguments(args, only);
  if (uncertain || (!positional && mayHideOption(parsed))) return false;
  // Read each word alone, since a `--` may only be another option's value.
  if (never && args.some((word) => hasOption(parseArguments([word]), never))) return false;
  if (only !== undefined && parsed.options.some(({ listed }) => !listed)) return false;
  // BSD programs take whatever follows an operand for another operand.
  return [parsed, parseArguments(args, only, true)].every(
    (reading) => (!needs || hasOption(reading, needs)) && (accepts?.(reading, args) ?? true),
  );
}

/** What a standing rule may cover of a call that changes something: its first words, or else just this very call. */
export function writerPrefix(name: string, { args, shell }: Invocation): string | typeof EXACTLY | undefined {
  const [subcommand = ""] = args;
  const inGit = [".", ...args].some((word) => /(^|[/=])\.git(\/|$)/i.test(resolvePath(word, cwdOf(shell))));
  const runsPrograms = rulesFor(name, NO_STANDING_RULE).some(
    ({ subcommands, options }) =>
      (!subcommands || matchSubcommand(subcommands, parseArguments(args).operands)) &&
      (!options || hasOption(parseArguments(args), options)),
  );
  // A reader that is not reading has been told to write or run something.
  const strayReader = rulesFor(name, READERS).some(({ subcommands, needs }) => !subcommands && !needs);
  if (inGit || runsPrograms || strayReader || args.some((word) => word.includes(GLOB))) return undefined;
  if (isListed(name, HARMLESS)) return name;
  if (!isListed(name, WITH_SUBCOMMANDS)) return EXACTLY;
  if (!/^[a-z][\w-]*$/.test(subcommand)) return undefined;
  const exact = rulesFor(name, EXACT_SUBCOMMANDS).some(({ subcommands }) => isListed(subcommand, subcommands));
  return exact || subcommand === "run" ? EXACTLY : `${name} ${subcommand}`;
}

/** Raises the verdict for each hazard that the call matches. */
export function classifyHazards(name: string, call: Invocation, text: string): void {
  const { findings, places } = call.context.analysis;
  const leading = rulesFor(name, LEADING_OPTIONS)[0];
  const family = name.replace(/^(mkfs|newfs)[._].*/, "$1");
  for (const hazard of rulesFor(family, HAZARDS)) {
    const parsed = parseArguments(call.args, hazard.valued ?? (leading && `${leading.harmless} ${leading.others}`));
    if (!applies(hazard, parsed, call)) continue;
    const resolve = (words: string[] = []): string[] =>
      words.filter(Boolean).map((word) => resolvePath(word, cwdOf(call.shell)));
    if (resolve(hazard.overwrites?.(parsed)).some(isBlockDevice)) {
      findings.raise("blocked", text, "writes to a block device");
    }
    const deep = hazard.recursive === undefined || hasOption(parsed, hazard.recursive);
    const reachRoot = (words: string[]): boolean =>
      resolve(words)
        .map((path) => rootNamed(path, places))
        .some((root) => root === "contents" || (deep && root === "itself"));
    const swept = hazard.sweeps?.(parsed) ?? [];
    const worst = say`${hazard.problem}, and may reach all of /, home, shared storage or a system folder`;
    if (reachRoot(swept)) {
      const stranded = call.shell.get(FAILED_CD) === cwdOf(call.shell) && !swept.some((word) => word.startsWith("/"));
      findings.raise("blocked", text, stranded ? `${worst} if the cd before it fails. Join them with &&` : worst);
    } else if (hazard.verdict) {
      const ifEmpty = reachRoot(swept.filter(hasUnknown).map((word) => word.replaceAll(UNKNOWN, "")));
      findings.raise(hazard.verdict, text, ifEmpty ? say`${worst} if a value in it is empty` : hazard.problem);
    }
  }
}

function applies(hazard: Hazard, parsed: ParsedArguments, { args, uncertain, context }: Invocation): boolean {
  const { subcommands, needs, inBulk, when } = hazard;
  const many = context.bulk || uncertain || args.some((word) => word.includes(GLOB) || hasUnknown(word));
  return (
    (!subcommands || !!matchSubcommand(subcommands, parsed.operands)) &&
    (!needs || hasOption(parsed, needs) || (!!inBulk && many)) &&
    (!!needs || !inBulk || many) &&
    (when?.(parsed, args) ?? true)
  );
}
