import type { Host } from "./host.ts";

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

/** What an action is given: the parsed flags, and the way to everything else. */
export type Invocation<F extends Flags> = Host & { flags: { [Name in keyof F]?: FlagValue<F[Name]> } };

export interface Action<F extends Flags = Flags> {
  /**
   * An optional lower-case verb, then its arguments: `add ID URL`, `show [ID]`, `enable NAME...`. The action with
   * no verb, or with its verb in brackets (`[list]`), is the default. Arguments are counted against this.
   */
  usage: string;
  about: string;
  /** Gives the exit code, or nothing for 0. Whatever it throws is shown as one message. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most actions have no code to give.
  run(cli: Invocation<F>, ...args: string[]): Promise<number | void>;
}

export interface Command<F extends Flags = Flags> {
  flags: F;
  actions: Action<F>[];
  /** Follows the complaint about an unknown flag after the arguments, where those are a command line. */
  dashHint?: string;
  /** Ends the help: examples, and what the usage lines cannot say. */
  notes?: string;
}

export function defineCommand<const F extends Flags>(command: Command<F>): Command {
  return command as Command;
}

export const EXIT = { done: 0, failed: 1, usage: 2, interrupted: 130 } as const;

/** The command line itself is wrong. */
export class UsageError extends Error {}

/** The person pressed Ctrl-C, or backed out of a question. */
export class Interrupted extends Error {}
