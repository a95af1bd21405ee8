import type { Question } from "@lyra/tool-schemas";
import { hangingIndent, visible, wrap } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";
import { choiceList, textField } from "../terminal/prompts.ts";
import type { Screen } from "../terminal/screen.ts";
import { afterSentence, afterTyping } from "../terminal/type-ahead.ts";

/** Puts the agent's question to the person, who may pick an option or type anything else. */
export async function askQuestion(screen: Screen, asked: Question, signal: AbortSignal): Promise<string> {
  const choices = (asked.options ?? []).map((label) => ({ label, value: label }));
  const text = [asked.title && paint("bold", visible(asked.title)), visible(asked.question)].filter(Boolean).join("\n");
  const answer = await screen.ask<string | undefined>((dialog) => {
    dialog.print(["", ...hangingIndent(paint(["bold", "magenta"], "? "), text, dialog.width)]);
    if (asked.secret) {
      dialog.print(wrap(paint("dim", "Hidden, and not shown to the model. Esc declines."), dialog.width));
      // A password that is typed early must not reach the chat's input line, which shows and keeps it.
      return afterSentence(dialog, textField(dialog, { hidden: true, exact: true }));
    }
    const field =
      choices.length > 0 ? choiceList(dialog, choices, { other: (typed) => typed, narrows: false }) : textField(dialog);
    return afterTyping(dialog, () => afterSentence(dialog, field));
  }, signal);
  return answer || (asked.secret ? "" : "(The user gave no answer.)");
}
