import { clip, didYouMean } from "@lyra/tool-schemas/internal";
import { type Action, type Command, type Flags, UsageError } from "./command.ts";
import { conversationFlags } from "./flags.ts";

// Importing node:util as a module would also load everything that it exports lazily.
const { parseArgs } = process.getBuiltinModule("node:util");

type Token = NonNullable<ReturnType<typeof parseArgs>["tokens"]>[number];
type FlagValues = Record<string, boolean | string | string[]>;

function tokenize(args: string[], flags: Flags): Token[] {
  const options = Object.entries(flags).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...(short && { short }) },
  ]);
  // Not strict, so that the messages are ours.
  return parseArgs({ args, options: Object.fromEntries(options), strict: false, tokens: true }).tokens;
}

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
): { action: Action; args: string[]; flags: FlagValues } {
  const flags: FlagValues = {};
  const words: string[] = [];
  for (const token of tokenize(args, command.flags)) {
    if (token.kind === "positional") words.push(token.value);
    if (token.kind !== "option") continue;
    const { name, value } = token;
    const flag = Object.hasOwn(command.flags, name) ? command.flags[name] : undefined;
    if (!flag) {
      const typed = args[token.index]?.split("=")[0] ?? "";
      const next = /\s/.test(typed)
        ? 'Put "--" before text that starts with a dash.'
        : didYouMean(typed.replace(/^-+/, ""), [...Object.keys(command.flags), "help"], "--");
      const hint = (words.length > 2 ? command.dashHint : undefined) ?? next ?? `See "${program} --help".`;
      throw new UsageError(`"${program}" has no flag ${clip(typed, 40)}. ${hint}`);
    }
    if (!flag.value && value !== undefined) throw new UsageError(`--${name} takes no value. Give it alone.`);
    if (flag.value && (!value || (!token.inlineValue && value.startsWith("--")))) {
      throw new UsageError(`--${name} needs a value: --${name} ${flag.choices?.join("|") ?? flag.value}`);
    }
    if (value !== undefined && flag.choices?.includes(value) === false) {
      throw new UsageError(`--${name} cannot be "${value}". Use one of ${flag.choices.join(", ")}.`);
    }
    const earlier = flags[name];
    flags[name] = value && flag.multiple ? [...(Array.isArray(earlier) ? earlier : []), value] : (value ?? true);
  }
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
