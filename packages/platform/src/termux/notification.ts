import { clip, escapeLine, shellQuote } from "../text.ts";
import { callTermuxApi } from "./api.ts";
import type { Command } from "./program.ts";

/** An Android notification. Its title and text are only shown, so they may come from a model. */
export interface PhoneNotification {
  /** A later notification with the same id replaces this one. */
  id: string;
  title: string;
  text: string;
  /** The program and arguments that a tap runs, with no `PATH`: give an absolute path, and no text from a model. */
  onTap?: string[];
  /** At most three. `run` is as `onTap`. */
  buttons?: { label: string; run: string[] }[];
}

// From Android 14 each call starts a Java process, and may have to thaw the app.
const SECONDS = 15;

export function notificationCommand({ id, title, text, onTap, buttons = [] }: PhoneNotification): Command {
  const action = (words: string[]): string => words.map(shellQuote).join(" ");
  // The space keeps an empty text from making it wait on its input, and a leading dash from reading as an option.
  const shown = (words: string, length: number): string => clip(escapeLine(words), length).replace(/^(?=-|$)/, " ");
  return [
    "termux-notification",
    ...["--id", id, "--title", shown(title, 100), "--content", shown(text, 500), "--alert-once"],
    ...(onTap ? ["--action", action(onTap)] : []),
    ...buttons
      .slice(0, 3)
      .flatMap(({ label, run }, at) => [`--button${at + 1}`, label, `--button${at + 1}-action`, action(run)]),
  ];
}

/** Shows a notification through Termux:API. Never throws, waits 15 s for it, and gives whether Termux:API took it. */
export function showNotification(notification: PhoneNotification, env = process.env): Promise<boolean> {
  return send(env, notificationCommand(notification));
}

/** Takes a notification away, within the same bounds. */
export function removeNotification(id: string, env = process.env): Promise<boolean> {
  return send(env, ["termux-notification-remove", id]);
}

function send(env: NodeJS.ProcessEnv, command: Command): Promise<boolean> {
  return callTermuxApi(command, { env, seconds: SECONDS }).then(
    () => true,
    () => false,
  );
}
