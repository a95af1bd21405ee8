// What a script can write to, for undo. None of it affects the verdict.
import type { WriteAction } from "@lyra/tool-schemas";
import { hasOption, mayHideOption, parseArguments } from "./options.ts";
import { resolvePath } from "./paths.ts";
import { bestGuess, hasUnknown, isCertain } from "./placeholders.ts";
import { readerPrefix } from "./programs.ts";
import { isListed, rulesFor } from "./rules/rule.ts";
import { NEVER_MOVE, type Targets, WRITERS } from "./rules/writers.ts";
import { cwdOf, type Invocation, type Shell, type WalkContext } from "./shell-state.ts";

/** An absolute path, which may hold wildcards. */
export interface Target extends Omit<Targets, "words"> {
  path: string;
}

export class Reach {
  readonly targets = new Map<string, Target>();
  /** Where programs run that are not understood. */
  readonly folders = new Set<string>();
  /** The script files that it runs, by path. */
  readonly scripts = new Map<string, string>();
  /** Each time that one was followed: its path, folder and arguments. */
  readonly runs = new Set<string>();
  /** Where it moves something whose old place is not known. */
  readonly movesTo = new Set<string>();
  /** Whether `targets` is all that it can change. */
  complete = true;
  mayMoveIn = false;

  add(target: Target): void {
    this.targets.set(JSON.stringify(target), target);
  }

  /** Something runs that may do anything. */
  addUnknown(): void {
    this.complete = false;
    this.mayMoveIn = true;
  }
}

const knownFolder = (path: string): string => bestGuess(path).replace(/\/[^/]*[\uFDD0\uFDD1].*/s, "");

/** The words that may be paths in a word such as `--file=PATH`, or in a line of Python. */
export function piecesOf(word: string): string[] {
  return word.split(/[\s=:'"`(),;@<>|&]+|^-[a-z]+(?=[/~.])/i).filter((piece) => /[/.]/.test(piece));
}

export function noteTargets({ words, sources, isMove, ...rest }: Targets, shell: Shell, context: WalkContext): void {
  if (context.remote) return;
  const { reach } = context.analysis.findings;
  // Through a link, `link/` and `link/..` are not what they read as.
  const resolve = (word: string): string => resolvePath(word, cwdOf(shell)) + (/\/\.?$/.test(word) ? "/" : "");
  const from = sources?.map((word) => (/(^|\/)\.\.?\/?$/.test(word) ? "/." : resolvePath(word, cwdOf(shell))));
  for (const word of words.filter(Boolean)) {
    const path = resolve(word);
    const isKnown = !hasUnknown(path) && !from?.some(hasUnknown);
    if (context.bulk || !isKnown || ![path, ...(from ?? [])].every(isCertain) || /[^./]\/+\.\.(\/|$)/.test(word)) {
      reach.complete = false;
      reach.mayMoveIn ||= rest.action === "move";
    }
    const known = knownFolder(path);
    if (!known.startsWith("/") || /^\/(dev(?!\/shm(\/|$))|proc|sys)(\/|$)/.test(known)) continue;
    if (isMove && (context.bulk || from?.some((source) => hasUnknown(source) || !isCertain(source))))
      reach.movesTo.add(known);
    reach.add(isKnown ? { ...rest, path: known, sources: from?.map(bestGuess) } : { action: "unknown", path: known });
    // Whatever is copied or moved onto a file replaces it.
    if (!isKnown && !hasUnknown(path)) reach.add({ action: rest.action, path: known, shallow: true });
  }
}

/** For a program that is not understood: whatever it is given may be written to. */
export function noteGuesses(words: string[], shell: Shell, context: WalkContext): void {
  if (context.remote) return;
  const { findings, places } = context.analysis;
  const home = places.variables.get("HOME") ?? "";
  const whole = words.filter((word) => !/^-|\n/.test(word) && word.length < 1024);
  const paths = [...whole, ...words.filter((word) => !/^\w+:\/\//.test(word)).flatMap(piecesOf)];
  const atHome = paths.map((path) => path.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => home));
  noteTargets({ action: "unknown", words: [...new Set(atHome)] }, shell, context);
  findings.reach.complete = false;
  const folder = knownFolder(cwdOf(shell)).replace(/\/[^/]*\uFDD2.*/s, "");
  if (folder.startsWith("/")) findings.reach.folders.add(folder);
}

/** A sed script can write files and run commands of its own. */
function onlyEdits(call: Invocation): boolean {
  const args = call.args.flatMap((word) => {
    const others = /^(-[Enrsuz]*)i|^--in-place/.exec(word);
    return others ? (others[1] && others[1] !== "-" ? others[1] : []) : word;
  });
  return !!readerPrefix("sed", { ...call, args });
}

/** Notes what a program that does more than read can write to. */
export function noteWrites(name: string, call: Invocation): void {
  const { args, shell, context } = call;
  const [writer] = rulesFor(name, WRITERS);
  const parsed = parseArguments(args, writer?.options ?? writer?.valued);
  for (const targets of writer?.targets(parsed) ?? []) noteTargets(targets, shell, context);
  const isUnderstood =
    writer?.options !== undefined &&
    parsed.options.every(({ listed }) => listed) &&
    !mayHideOption(parsed) &&
    (name !== "sed" || onlyEdits(call));
  if (isUnderstood) return;
  noteGuesses(args, shell, context);
  if (!isListed(name, NEVER_MOVE) || hasOption(parsed, "--remove-source-files --remove-files"))
    context.analysis.findings.reach.mayMoveIn = true;
}

export const redirectionAction = (operator: string): WriteAction => (operator.endsWith(">>") ? "append" : "overwrite");
