import manifest from "../package.json" with { type: "json" };
import type { Command, Flags } from "./command.ts";
import { COMMANDS } from "./command-table.ts";
import { conversationFlags } from "./flags.ts";
import { table } from "./table.ts";
import { wrap } from "./terminal/layout.ts";

export const VERSION: string = manifest.version;

const width = (): number => Math.min(process.stdout.columns || 80, 100);

function flagTable(flags: Flags): string {
  const rows = Object.entries(flags).map(([name, { short, value, choices, about }]) => [
    `  ${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
    choices ? `${about}: ${choices.join(", ")}` : about,
  ]);
  return table([...rows, ["  -h, --help", "Show this help"]], width());
}

export function overview(): string {
  const commands = Object.entries(COMMANDS).map(([name, { summary }]) => [`  ${name}`, summary]);
  return [
    wrap("Lyra is an AI agent for your phone and terminal. Nothing changes without your yes.", width()).join("\n"),
    "Usage: lyra [COMMAND] [FLAGS]",
    `Commands:\n${table(commands, width())}`,
    `Flags:\n${flagTable({ ...conversationFlags, version: { short: "v", about: "Show the version" } })}`,
    'See "lyra COMMAND --help" for more.',
  ].join("\n\n");
}

export function commandHelp(name: string, { actions, flags, notes }: Command): string {
  const forms = actions.map(({ usage, about }) => [`  lyra ${name} ${usage}`.trimEnd(), about]);
  const paragraphs = [`Usage:\n${table(forms, width())}`, `Flags:\n${flagTable(flags)}`];
  return [...paragraphs, ...(notes ? [wrap(notes, width()).join("\n")] : [])].join("\n\n");
}
