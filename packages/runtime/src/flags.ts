// How every host reads and checks its command line. Outside the promise of compatibility.
import { clip, didYouMean } from "@lyra/platform";
import type { Risk } from "@lyra/tool-schemas";

// Importing node:util as a module would also load everything that it exports lazily.
const { parseArgs } = process.getBuiltinModule("node:util");

type Token = NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number];

export interface Flag {
  about: string;
  /** What its value is called in the help. A flag without one is a switch. */
  value?: string;
  /** The only values that it takes. */
  choices?: readonly string[];
  /** May be given several times. */
  multiple?: true;
  short?: string;
}

export type Flags = Record<string, Flag>;

type FlagValue<F extends Flag> = F extends { multiple: true }
  ? string[]
  : F extends { choices: readonly (infer Choice)[] }
    ? Choice
    : F extends { value: string }
      ? string
      : boolean;

export type FlagValues<F extends Flags> = { [Name in keyof F]?: FlagValue<F[Name]> };

/** The command line itself is wrong. */
export class UsageError extends Error {}

export const workspaceFlag = { workspace: { value: "DIR", about: "The folder to work in" } } as const satisfies Flags;

/** For every command that can ask. */
export const approvalFlags = {
  approve: {
    value: "RISK",
    choices: ["sensitive", "changes", "destructive"],
    about: "Approve ahead everything up to this risk",
  },
  yes: { short: "y", about: "Approve ahead everything that is not blocked" },
} as const satisfies Flags;

/** The highest risk that `approvalFlags` approve ahead. */
export function approvedRisk(flags: { approve?: Risk; yes?: boolean }): Risk | undefined {
  return flags.yes ? "destructive" : flags.approve;
}

/** The value of `--port`, where 0 picks a free one. */
export function portOf(value: string | undefined, usual: number): number {
  if (value === undefined) return usual;
  if (/^\d+$/.test(value) && Number(value) <= 65535) return Number(value);
  throw new UsageError(`--port takes a number up to 65535, not "${clip(value, 40)}".`);
}

export function tokenize(args: string[], flags: Flags): Token[] {
  const options = Object.entries(flags).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...(short && { short }) },
  ]);
  // Not strict, so that the messages are ours.
  return parseArgs({ args, options: Object.fromEntries(options), strict: false, tokens: true }).tokens;
}

/** `program` is what was typed to get here, such as "lyra run". Throws a `UsageError` that says what to type. */
export function readFlags<F extends Flags>(
  program: string,
  { flags: known, dashHint }: { flags: F; dashHint?: string },
  args: string[],
): { flags: FlagValues<F>; words: string[] } {
  const flags: Record<string, boolean | string | string[]> = {};
  const words: string[] = [];
  for (const token of tokenize(args, known)) {
    if (token.kind === "positional") words.push(token.value);
    if (token.kind !== "option") continue;
    const { name, value } = token;
    const flag = Object.hasOwn(known, name) ? known[name] : undefined;
    if (!flag) {
      const typed = args[token.index]?.split("=")[0] ?? "";
      const next = /\s/.test(typed)
        ? 'Put "--" before text that starts with a dash.'
        : didYouMean(typed.replace(/^-+/, ""), [...new Set([...Object.keys(known), "help"])], "--");
      const hint = (words.length > 2 ? dashHint : undefined) ?? next ?? `See "${program} --help".`;
      throw new UsageError(`"${program}" has no flag ${clip(typed, 40)}. ${hint}`);
    }
    if (!flag.value && value !== undefined) throw new UsageError(`--${name} takes no value. Give it alone.`);
    if (flag.value && (!value || (!token.inlineValue && /^-(-|[a-z]$)/.test(value)))) {
      throw new UsageError(`--${name} needs a value: --${name} ${flag.choices?.join("|") ?? flag.value}`);
    }
    if (value !== undefined && flag.choices?.includes(value) === false) {
      throw new UsageError(`--${name} cannot be "${clip(value, 40)}". Use one of ${flag.choices.join(", ")}.`);
    }
    const earlier = flags[name];
    flags[name] = value && flag.multiple ? [...(Array.isArray(earlier) ? earlier : []), value] : (value ?? true);
  }
  return { flags: flags as FlagValues<F>, words };
}
