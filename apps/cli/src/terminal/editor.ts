import type { Key } from "./keys.ts";
import { characters, hangingIndent, hardWrap, visible, widthOf } from "./layout.ts";
import type { LiveView } from "./live-area.ts";
import { paint } from "./paint.ts";

const MAX_ROWS = 6;
// Only the text this near the cursor is measured, so a large paste does not slow the typing after it.
const NEARBY = 2000;

export interface Editor {
  text(): string;
  set(text: string): void;
  /** Gives false for a key that is not for editing, or that would leave the text by its top or bottom. */
  key(key: Key): boolean;
  view(prompt: string, width: number): LiveView;
}

/** A field of one or more lines, with a shell's editing keys. A `hidden` one shows a dot for each character. */
export function createEditor({ hidden = false } = {}): Editor {
  let before = "";
  let after = "";

  const characterBefore = (): number => characters(before.slice(-40)).at(-1)?.length ?? 0;
  const characterAfter = (): number => characters(after.slice(0, 40))[0]?.length ?? 0;
  const wordBefore = (): number => /\S*\s*$/.exec(before.slice(-200))?.[0].length ?? 0;
  const wordAfter = (): number => /^\s*\S*/.exec(after)?.[0].length ?? 0;
  const lineBefore = (): number => before.length - before.lastIndexOf("\n") - 1;
  const lineAfter = (): number => (after.includes("\n") ? after.indexOf("\n") : after.length);

  function move(by: number): void {
    const [text, at] = [before + after, before.length + by];
    [before, after] = [text.slice(0, at), text.slice(at)];
  }

  function erase(by: number): void {
    if (by < 0) before = before.slice(0, by);
    else after = after.slice(by);
  }

  const edits: [names: string[], edit: () => void][] = [
    [["left", "ctrl-b"], () => move(-characterBefore())],
    [["right", "ctrl-f"], () => move(characterAfter())],
    [["alt-b", "alt-left", "ctrl-left"], () => move(-wordBefore())],
    [["alt-f", "alt-right", "ctrl-right"], () => move(wordAfter())],
    [["home", "ctrl-a"], () => move(-lineBefore())],
    [["end", "ctrl-e"], () => move(lineAfter())],
    [["backspace"], () => erase(-characterBefore())],
    [["delete", "ctrl-d"], () => erase(characterAfter())],
    [["ctrl-w", "alt-backspace"], () => erase(-wordBefore())],
    [["ctrl-u"], () => erase(-lineBefore())],
    [["ctrl-k"], () => erase(lineAfter())],
  ];

  return {
    text: () => before + after,
    set(text) {
      [before, after] = [text, ""];
    },
    key({ name, text }) {
      const edit = edits.find(([names]) => names.includes(name))?.[1];
      if (edit) edit();
      else if (text) before += text;
      else if (name === "up" && before.includes("\n")) move(-lineBefore() - 1);
      else if (name === "down" && after.includes("\n")) move(lineAfter() + 1);
      else return false;
      return true;
    },
    view(prompt, width) {
      const shown = (text: string): string => (hidden ? "•".repeat(text.length) : visible(text));
      const indent = widthOf(prompt);
      const start = shown(before.slice(-NEARBY));
      const leading = hardWrap(start, width - indent);
      const all = hangingIndent(prompt, start + shown(after.slice(0, NEARBY)), width, hardWrap);
      const first = Math.max(0, leading.length - MAX_ROWS);
      const rows = all.slice(first, first + MAX_ROWS);
      if (all.length > MAX_ROWS) rows.push(paint("dim", `  (${(before + after).length} characters in all)`));
      return { rows, cursor: { row: leading.length - 1 - first, column: indent + widthOf(leading.at(-1) ?? "") } };
    },
  };
}
