import { clip, didYouMean, fold } from "@lyra/platform";
import type { Lyra } from "@lyra/runtime";
import { localTime } from "../output.ts";
import { table } from "../table.ts";
import { noticeRows } from "../view/notices.ts";
import { toolList } from "../view/tool-list.ts";
import { type Chat, say, switchTo } from "./chat-state.ts";
import { setUpModel } from "./model-set-up.ts";
import { runSavedScript, saveScript } from "./script-commands.ts";
import { diff, edit, redo, retry, rewind, undo } from "./undo-commands.ts";

interface SlashCommand {
  about: string;
  run(chat: Chat, argument: string): unknown;
}

const KEYS = [
  ["@name", "Attach a file or picture"],
  ["Tab", "Complete a name or command"],
  ["Up, Down", "Earlier messages"],
  ["\\ Enter", "New line (or Alt-Enter)"],
  ["Ctrl-C", "Stop the turn"],
  ["Ctrl-D", "Leave"],
];

export const SLASH_COMMANDS: Record<string, SlashCommand> = {
  "/help": { about: "Show this", run: help },
  "/model": { about: "Change or add a model", run: changeModel },
  "/tools": { about: "List tools; enable|disable NAME", run: tools },
  "/undo": { about: "Take back a change; or: turn", run: undo },
  "/redo": { about: "Take back the newest undo", run: redo },
  "/diff": { about: "Show all that this chat changed", run: diff },
  "/retry": { about: "Ask your last message again", run: retry },
  "/edit": { about: "Change your last message", run: edit },
  "/rewind": { about: "Go back to before a message", run: rewind },
  "/save": {
    about: "Keep the last script, as /NAME",
    run: (chat, typed) => saveScript(chat, typed, Object.keys(SLASH_COMMANDS)),
  },
  "/new": { about: "Start a new conversation", run: (chat) => switchTo(chat) },
  "/resume": { about: "Go back to an earlier one", run: resume },
  "/compact": {
    about: "Summarise the older turns",
    run: ({ session, signal, follow }) => follow(session.compact({ signal })),
  },
  "/reasoning": {
    about: "Unfold the last reasoning",
    run: (chat) => say(chat, chat.reasoning || "There was none in the last turn."),
  },
  "/exit": { about: "Leave", run: ({ quit }) => quit() },
};

/** A message may start with a path, such as /sdcard/a.txt, which is no command. A Chinese keyboard may type ／. */
export function isSlashCommand(text: string, lyra?: Lyra): boolean {
  const [typed = ""] = fold(text).split(/\s/, 1);
  return /^\/[a-z]*$/.test(typed) || (typed.startsWith("/") && !!lyra && commandNames(lyra).includes(typed));
}

/** The commands, and then the saved scripts. */
export function commandNames({ scripts }: Lyra): string[] {
  return [...new Set([...Object.keys(SLASH_COMMANDS), ...scripts.list().map(({ name }) => `/${name}`)])];
}

export async function runSlashCommand(chat: Chat, text: string): Promise<void> {
  const [typed = ""] = text.split(/\s/, 1);
  const command = SLASH_COMMANDS[fold(typed)];
  const argument = text.slice(typed.length).trim();
  const { lyra } = chat.cli;
  const script = command ? undefined : lyra.scripts.find(typed);
  if (command) await command.run(chat, argument);
  else if (script) await runSavedScript(chat, script.name, argument);
  else throw new Error(`There is no command ${typed}. ${didYouMean(typed, commandNames(lyra)) ?? "See /help."}`);
}

function help({ cli, screen }: Chat): void {
  const commands = Object.entries(SLASH_COMMANDS).map(([name, { about }]) => [name, about]);
  const scripts = cli.lyra.scripts.list().map(({ name, description }) => [`/${name}`, description || "A saved script"]);
  screen.print(table([...commands, ...scripts, ["", ""], ...KEYS], screen.width()).split("\n"));
  screen.print(["", ...noticeRows("Type while Lyra works, and your message joins at its next step.", screen.width())]);
}

async function changeModel(chat: Chat, wanted: string): Promise<void> {
  const { cli, session, signal } = chat;
  const { models } = cli.lyra;
  const profiles = models.list();
  const choices = profiles.map(({ name, model }) => ({ label: `${model} (${name})`, value: name }));
  const question = `Lyra uses ${models.current(session.model)?.model}. Change to:`;
  const chosen =
    wanted || (await (await cli.prompts()).choice(question, [...choices, { label: "Add a model", value: "" }], String));
  session.model = chosen || (await setUpModel(cli, signal));
  if (profiles.some(({ name }) => name === chosen)) models.use(chosen);
  say(chat, `Lyra now uses ${models.current(session.model)?.model}.`);
}

async function tools(chat: Chat, argument: string): Promise<void> {
  const { cli, screen } = chat;
  if (!argument) return screen.print(toolList(await cli.lyra.tools.list(), screen.width()));
  const [, verb, name] = /^(enable|disable)\s+(\S+)$/.exec(argument) ?? [];
  if (!name) throw new Error("Use /tools, /tools enable NAME or /tools disable NAME.");
  const names = await cli.lyra.tools.set(name, verb === "enable");
  say(chat, `Switched ${verb === "enable" ? "on" : "off"}: ${names.join(", ")}`);
}

async function resume(chat: Chat, id: string): Promise<void> {
  if (id) return switchTo(chat, id);
  const earlier = chat.cli.lyra.history.list({ limit: 200 }).filter((known) => known.id !== chat.session.id);
  if (earlier.length === 0) return say(chat, "There is no other conversation yet.");
  const choices = earlier.map(({ id, title, updated, branch }) => ({
    label: `${localTime(updated).slice(5, 10)} ${branch ? "↳ " : ""}${clip(title, 80)}`,
    value: id,
  }));
  await switchTo(chat, await (await chat.cli.prompts()).choice("Which conversation?", choices));
}
