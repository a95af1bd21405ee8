import { clip, escapeLine, shellQuote } from "@lyra/tool-schemas/internal";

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

const SECONDS = 5;

/** Shows a notification through Termux:API. Never throws, takes 5 s at most, and gives whether it was shown. */
export function showNotification(notification: PhoneNotification, env = process.env): Promise<boolean> {
  const { id, title, text, onTap, buttons = [] } = notification;
  const action = (words: string[]): string => words.map(shellQuote).join(" ");
  // The space keeps an empty text from making it wait on its input, and a leading dash from reading as an option.
  const shown = (words: string, length: number): string => clip(escapeLine(words), length).replace(/^(?=-|$)/, " ");
  return send(env, [
    "termux-notification",
    ...["--id", id, "--title", shown(title, 100), "--content", shown(text, 500), "--alert-once"],
    ...(onTap ? ["--action", action(onTap)] : []),
    ...buttons
      .slice(0, 3)
      .flatMap(({ label, run }, at) => [`--button${at + 1}`, label, `--button${at + 1}-action`, action(run)]),
  ]);
}

/** Takes a notification away, within the same bounds. */
export function removeNotification(id: string, env = process.env): Promise<boolean> {
  return send(env, ["termux-notification-remove", id]);
}

async function send(env: NodeJS.ProcessEnv, command: [string, ...string[]]): Promise<boolean> {
  const { runProgram } = await import("../process/program.ts");
  const answer = await runProgram({ env: () => env }, command, { seconds: SECONDS }).catch(() => undefined);
  return answer?.ok ?? false;
}
