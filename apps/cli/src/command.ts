import type { Flags, FlagValues } from "@lyra/runtime/internal/flags";
import type { CliHost } from "./host.ts";

export { type Flag, type Flags, UsageError } from "@lyra/runtime/internal/flags";

/** What an action is given: the parsed flags, and the way to everything else. */
export type Invocation<F extends Flags> = CliHost & { flags: FlagValues<F> };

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

/** The person pressed Ctrl-C, or backed out of a question. */
export class Interrupted extends Error {}
