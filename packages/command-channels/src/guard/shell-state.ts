import type { SyntaxNode } from "unbash";
import type { Findings } from "./findings.ts";
import { type KnownPaths, rootNamed } from "./paths.ts";
import { UNKNOWN } from "./placeholders.ts";

/** One state that the shell may be in: the variables that the script has set, with its folder under `CWD`. */
export type Shell = ReadonlyMap<string, string>;

/** Not a name that a script can assign to, unlike `PWD`. */
export const CWD = ".";
/** The protected folder that a failed `cd` left the shell in. */
export const FAILED_CD = "!";

/** The states that a command may leave, by exit status, and a guess at what it prints. */
export interface ExitStates {
  ok: Shell[];
  failed: Shell[];
  output: string;
}

/** What the whole of one classification shares. */
export interface Analysis {
  findings: Findings;
  places: KnownPaths;
  functions: Map<string, SyntaxNode>;
  readScript?(path: string): string | undefined;
  stepsLeft: number;
  /** Some of the script was too deep or too long to follow. */
  incomplete: boolean;
  walk(node: SyntaxNode, shells: Shell[], context: WalkContext): ExitStates;
}

/** The surroundings of one part of the script. */
export interface WalkContext {
  analysis: Analysis;
  depth: number;
  /** A guess at standard input. */
  stdin: string;
  /** The functions being run, outermost first. */
  callers: string[];
  /** Collects the states in which `break` or `continue` leaves the nearest loop. */
  jumps?: Shell[];
  /** In a pipeline or in the background. */
  forked?: boolean;
  /** Run over many files, by `find` or `xargs`. */
  bulk?: boolean;
  /** On another machine. */
  remote?: boolean;
}

/** A program with its expanded arguments. */
export interface Invocation {
  /** As written, with any folder. */
  program: string;
  args: string[];
  /** Some word is a guess, or may be several words. */
  uncertain: boolean;
  /** The words before expansion. */
  source: string;
  shell: Shell;
  context: WalkContext;
}

export const MAX_DEPTH = 200;
const MAX_STATES = 16;
const CHARACTERS_PER_STEP = 32;

/** Thrown when a script has used up its steps. */
export class TooComplex extends Error {}

/** Pays for one step, and for handling text of this length. */
export function countStep({ analysis }: WalkContext, length = 0): void {
  analysis.stepsLeft -= 1 + length / CHARACTERS_PER_STEP;
  if (analysis.stepsLeft < 0) throw new TooComplex();
}

export function unchanged(shells: Shell[], output = ""): ExitStates {
  return { ok: shells, failed: shells, output };
}

export function cwdOf(shell: Shell): string {
  return shell.get(CWD) ?? UNKNOWN;
}

export function lookUp(name: string, shell: Shell, { analysis }: WalkContext): string | undefined {
  return shell.get(name) ?? analysis.places.variables.get(name);
}

export function withValues(shell: Shell, values: [string, string][], context: WalkContext): Shell {
  countStep(context, shell.size * 4);
  return new Map([...shell, ...values]);
}

export function isSameState(one: Shell, other: Shell): boolean {
  return one === other || (one.size === other.size && one.entries().every(([key, value]) => other.get(key) === value));
}

/** The distinct states. Of too many, the likeliest stays, and those nearest to a root, where harm is greatest. */
export function merge(context: WalkContext, ...groups: Shell[][]): Shell[] {
  const all = [...new Set(groups.flat())];
  if (all.length > 1) countStep(context, all.length * all.reduce((size, shell) => size + shell.size, 0));
  const distinct = all.filter((shell, index) => all.findIndex((other) => isSameState(shell, other)) === index);
  if (distinct.length <= MAX_STATES) return distinct;
  context.analysis.findings.opaque("", "has too many branches to follow");
  const distance = (shell: Shell): number =>
    rootNamed(cwdOf(shell), context.analysis.places) ? 0 : cwdOf(shell).length;
  const others = distinct.slice(1).sort((one, other) => distance(one) - distance(other));
  return [...distinct.slice(0, 1), ...others.slice(0, MAX_STATES - 1)];
}

/** Any one of these may happen. */
export function either(context: WalkContext, ...outcomes: ExitStates[]): ExitStates {
  return {
    ok: merge(context, ...outcomes.map(({ ok }) => ok)),
    failed: merge(context, ...outcomes.map(({ failed }) => failed)),
    output: [...new Set(outcomes.map(({ output }) => output))].join(""),
  };
}
