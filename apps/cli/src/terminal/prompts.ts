import { escapeLine, fold } from "@lyra/platform";
import { Interrupted } from "../command.ts";
import { createEditor, type Editor } from "./editor.ts";
import type { Key } from "./keys.ts";
import { fit, hangingIndent, visible, wrap } from "./layout.ts";
import { below } from "./live-area.ts";
import { paint } from "./paint.ts";
import type { Dialog, Screen, Widget } from "./screen.ts";

const LISTED_AT_ONCE = 10;

export interface Choice<Value> {
  label: string;
  value: Value;
}

/** Questions for the person at the terminal. Escape and Ctrl-C throw `Interrupted`. */
export interface Prompts {
  text(question: string, options?: { hidden?: boolean; initial?: string }): Promise<string>;
  /** With `other`, text that matches no choice is an answer too. */
  choice<Value>(question: string, choices: Choice<Value>[], other?: (typed: string) => Value): Promise<Value>;
  confirm(question: string): Promise<boolean>;
}

export function createPrompts(screen: Screen): Prompts {
  async function ask<Answer>(question: string, open: (dialog: Dialog<Answer | undefined>) => Widget): Promise<Answer> {
    const answer = await screen.ask<Answer | undefined>((dialog) => {
      dialog.print(["", ...wrap(paint("bold", visible(question)), dialog.width)]);
      return open(dialog);
    });
    if (answer === undefined) throw new Interrupted();
    return answer;
  }
  const text: Prompts["text"] = (question, options) => ask(question, (dialog) => textField(dialog, options));
  return {
    text,
    choice: (question, choices, other) => ask(question, (dialog) => choiceList(dialog, choices, { other })),
    confirm: async (question) => ["y", "yes"].includes(fold(await text(`${question} (y/N)`))),
  };
}

const POINTER = "› ";

function backsOut({ name }: Key, editor: Editor): boolean {
  return name === "escape" || (name === "ctrl-d" && !editor.text());
}

function showAnswer(dialog: Dialog<never>, text: string): void {
  dialog.print(hangingIndent(POINTER, paint("cyan", visible(text)), dialog.width));
}

/** Ends with the text, trimmed unless `exact`, or with nothing on Escape. */
export function textField(
  dialog: Dialog<string | undefined>,
  { hidden = false, exact = false, initial = "" } = {},
): Widget {
  const editor = createEditor({ hidden });
  editor.set(initial);
  return {
    view: (width) => editor.view(POINTER, width),
    key(key) {
      if (backsOut(key, editor)) return dialog.done(undefined);
      if (key.name !== "enter") return void editor.key(key);
      const text = exact ? editor.text() : editor.text().trim();
      showAnswer(dialog, hidden && text ? "••••" : text);
      dialog.done(text);
    },
  };
}

/**
 * Ends with the choice picked by arrows or by number, or with nothing on Escape. Other typing narrows the list, unless
 * `narrows` is off. `other` makes an answer of text that leaves no choice.
 */
export function choiceList<Value>(
  dialog: Dialog<Value | undefined>,
  choices: Choice<Value>[],
  { other, narrows = true }: { other?(typed: string): Value; narrows?: boolean },
): Widget {
  const numbered = choices.map((choice, index) => ({ ...choice, number: String(index + 1) }));
  const editor = createEditor();
  let listed = numbered;
  let at = 0;

  function narrow(): void {
    const typed = fold(editor.text().trim());
    const exact = numbered.find(({ number, label }) => number === typed || fold(label) === typed);
    const matches = narrows ? numbered.filter(({ label }) => fold(label).includes(typed)) : [];
    listed = !typed || exact?.number === typed ? numbered : exact && !narrows ? [exact] : matches;
    at = exact ? listed.indexOf(exact) : 0;
  }

  function answer(): void {
    const typed = editor.text().trim();
    const chosen = listed[at] ?? (other && typed ? { label: typed, value: other(typed) } : undefined);
    if (!chosen) return;
    showAnswer(dialog, chosen.label);
    dialog.done(chosen.value);
  }

  return {
    view(width) {
      const first = Math.max(0, at - LISTED_AT_ONCE + 1);
      const rows = listed.slice(first, first + LISTED_AT_ONCE).flatMap(({ number, label }, index) => {
        const head = `${number.padStart(String(choices.length).length)}. `;
        if (first + index !== at) return fit(`  ${paint("dim", head)}${escapeLine(label)}`, width);
        return hangingIndent(paint("cyan", `▸ ${head}`), paint("cyan", escapeLine(label)), width);
      });
      const unlisted = listed.length - LISTED_AT_ONCE;
      const hint = listed.length
        ? `${unlisted > 0 ? `${unlisted} more. ` : ""}↑↓, a number or text, then Enter`
        : other
          ? "Enter sends what you typed"
          : "Nothing matches";
      rows.push(...wrap(paint("dim", hint), width));
      return below(rows, editor.view(POINTER, width));
    },
    key(key) {
      if (backsOut(key, editor)) dialog.done(undefined);
      else if (key.name === "enter") answer();
      else if (key.name === "up" || key.name === "down") {
        at = (at + (key.name === "up" ? listed.length - 1 : 1)) % Math.max(1, listed.length);
      } else if (editor.key(key)) narrow();
    },
  };
}
