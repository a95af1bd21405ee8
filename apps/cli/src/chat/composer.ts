import { escapeLine } from "@lyra/platform";
import { createEditor } from "../terminal/editor.ts";
import type { Key } from "../terminal/keys.ts";
import { fit, wrap } from "../terminal/layout.ts";
import { below } from "../terminal/live-area.ts";
import { paint } from "../terminal/paint.ts";
import type { Composer } from "../terminal/screen.ts";
import { type Completion, commonStart } from "./completion.ts";

const HINT_ROWS = 3;

export interface ComposerOptions {
  /** Earlier messages, oldest first, for the Up key. */
  history: string[];
  complete(draft: string): Completion;
  /** Messages that were sent but have not joined the conversation yet. */
  waiting(): string[];
  submit(text: string): void;
  /** Stops the work in hand. Gives false if there is none. */
  stop(): boolean;
  quit(): void;
}

/** The chat's input line. `restore` puts back a message that could not be sent. */
export function createComposer(options: ComposerOptions): Composer & { restore(text: string): void } {
  const { history } = options;
  const editor = createEditor();
  let recalled: { index: number; draft: string } | undefined;
  let hint = "";
  let mayQuit = false;

  function recall(step: number): void {
    recalled ??= { index: history.length, draft: editor.text() };
    recalled.index = Math.max(0, Math.min(history.length, recalled.index + step));
    editor.set(history[recalled.index] ?? recalled.draft);
    if (recalled.index === history.length) recalled = undefined;
  }

  /** Empties the line. What it held is one Up away. */
  function take(): string {
    const text = editor.text().trim();
    if (text && text !== history.at(-1)) history.push(text);
    editor.set("");
    recalled = undefined;
    return text;
  }

  function enter(): void {
    // A soft keyboard has no Alt-Enter.
    if (/(^|\s)\\$/.test(editor.text())) editor.set(editor.text().replace(/ ?\\$/, "\n"));
    else {
      const text = take();
      if (text) options.submit(text);
    }
  }

  function tab(): void {
    const draft = editor.text();
    const { typed, options: found } = options.complete(draft);
    const shared = commonStart(found);
    if (found.length > 0 && shared.length >= typed.length)
      editor.set(draft.slice(0, draft.length - typed.length) + shared);
    if (found.length > 1) hint = found.slice(0, 50).map(escapeLine).join("  ");
    if (!typed && found.length === 0) editor.key({ name: "text", text: "\t" });
  }

  function interrupt(again: boolean): void {
    if (options.stop() || take()) return;
    if (again) options.quit();
    mayQuit = true;
    hint = "Ctrl-C again to leave";
  }

  function key(pressed: Key): void {
    const { name } = pressed;
    const again = mayQuit;
    [hint, mayQuit] = ["", false];
    if (name === "enter") enter();
    else if (name === "alt-return" || name === "alt-enter") editor.key({ name: "text", text: "\n" });
    else if (name === "tab") tab();
    else if (name === "ctrl-c") interrupt(again);
    else if (name === "ctrl-d" && !editor.text()) options.quit();
    else if (!editor.key(pressed) && (name === "up" || name === "down")) recall(name === "up" ? -1 : 1);
    if (name === "text" && /^\/\w*$/.test(editor.text())) hint = options.complete(editor.text()).options.join("  ");
  }

  return {
    key,
    draft: editor.text,
    restore: (text) => editor.set([text, editor.text()].filter(Boolean).join("\n")),
    view(width) {
      const waiting = options
        .waiting()
        .map((text) => paint("dim", fit(`next: ${escapeLine(text.slice(0, 200))}`, width)));
      const field = editor.view(paint(["bold", "cyan"], "› "), width);
      if (hint) field.rows.push(...wrap(paint("dim", hint), width).slice(0, HINT_ROWS));
      return below([...waiting, paint("dim", "─".repeat(width))], field);
    },
  };
}
