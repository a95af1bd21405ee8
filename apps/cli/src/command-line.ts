import { clip, didYouMean } from "@lyra/platform";
import { type FlagValues, readFlags, tokenize } from "@lyra/runtime/internal/flags";
import { type Action, type Command, type Flags, UsageError } from "./command.ts";
import { conversationFlags } from "./flags.ts";

/** Takes out the command's name, which flags may come before. */
export function splitCommand(args: string[]): { name?: string; rest: string[] } {
  const first = tokenize(args, conversationFlags).find((token) => token.kind === "positional");
  return first ? { name: first.value, rest: args.toSpliced(first.index, 1) } : { rest: args };
}

export function wantsHelp(args: string[], flags: Flags): boolean {
  return tokenize(args, flags).some(
    (token) => token.kind === "option" && ["--help", "-h"].includes(args[token.index] ?? ""),
  );
}

/** `program` is what was typed to get here, such as "lyra run". Throws a `UsageError` that says what to type. */
export function parseCommandLine(
  program: string,
  command: Command,
  args: string[],
): { action: Action; args: string[]; flags: FlagValues<Flags> } {
  const { flags, words } = readFlags(program, command, args);
  return { ...chooseAction(program, command.actions, words), flags };
}

function formOf(action: Action): { action: Action; verb?: string; isDefault: boolean; slots: string[] } {
  const [, bracket, verb, rest = ""] = /^(?:(\[)?([a-z][a-z-]*)\]?)?(.*)$/.exec(action.usage) ?? [];
  return { action, verb, isDefault: !verb || !!bracket, slots: rest.split(" ").filter(Boolean) };
}

function chooseAction(program: string, actions: Action[], words: string[]): { action: Action; args: string[] } {
  const forms = actions.map(formOf);
  const verbs = forms.flatMap(({ verb }) => verb ?? []);
  const [first] = words;
  const named = forms.find(({ verb }) => verb !== undefined && verb === first);
  const form = named ?? forms.find(({ isDefault, slots }) => isDefault && (!first || slots.length || !verbs.length));
  if (!form) {
    const problem = first ? `"${program}" cannot "${clip(first, 40)}".` : `"${program}" needs to know what to do.`;
    throw new UsageError(`${problem} ${didYouMean(first ?? "", verbs) ?? `Use one of ${verbs.join(", ")}.`}`);
  }
  const { action, slots } = form;
  const args = named ? words.slice(1) : words;
  const usage = `Usage: ${program} ${action.usage}`.trim();
  const missing = slots.filter((slot) => !slot.startsWith("["))[args.length];
  if (missing) throw new UsageError(`${missing.replace("...", "")} is missing. ${usage}`);
  const extra = slots.some((slot) => slot.includes("...")) ? undefined : args[slots.length];
  if (extra !== undefined) throw new UsageError(`"${clip(extra, 40)}" is one argument too many. ${usage}`);
  return { action, args };
}
