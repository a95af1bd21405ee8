// The chat's commands that run and keep scripts. Neither needs a model.

import { fold } from "@lyra/platform";
import { scriptInput } from "../script-input.ts";
import { createActivity } from "../view/activity.ts";
import { resultCard } from "../view/result-card.ts";
import { type Chat, say } from "./chat-state.ts";

export async function runSavedScript(
  { cli, screen, session, signal }: Chat,
  name: string,
  typed: string,
): Promise<void> {
  const args = { name, input: scriptInput(typed) };
  const activity = createActivity(screen);
  activity.start(name, name);
  const result = await cli.lyra.call("run_script", args, {
    ...cli.attendant,
    signal,
    state: { model: session.model },
    progress: (update) => activity.progress(name, update),
  });
  activity.stop();
  screen.print(resultCard(result, screen.width(), { showsValue: true }));
}

/** The code of the conversation's newest script that worked. */
function lastScript({ cli, session }: Chat): string | undefined {
  const messages = session.stored()
    ? cli.lyra.history.messages(session.id, { last: 400 }).map((row) => row.message)
    : [];
  const worked = new Set(messages.map((message) => message.role === "tool" && message.result.ok && message.id));
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.calls) || []);
  const scripts = calls.filter(({ id, tool }) => tool === "run_script" && worked.has(id));
  return scripts.map((call) => Object(call.arguments).code).findLast((code) => typeof code === "string");
}

export async function saveScript(chat: Chat, argument: string, commands: string[]): Promise<void> {
  const { cli, screen, signal } = chat;
  const [, name, description] = /^\/?(\S+)\s*(.*)$/s.exec(argument) ?? [];
  if (!name) throw new Error("Give the script a name, and if you like a description: /save NAME What it does");
  if (commands.includes(`/${fold(name)}`)) throw new Error(`/${name} is a command already. Choose another name.`);
  const code = lastScript(chat);
  if (!code) throw new Error("No script has worked in this conversation yet.");
  const args = { action: "save", name, code, description };
  const result = await cli.lyra.call("manage_scripts", args, { ...cli.attendant, signal });
  if (result.ok) say(chat, `Saved. Run it with /${fold(name)}`);
  else screen.print(resultCard(result, screen.width()));
}
