import type { WriteStream } from "node:tty";
import { widthOf } from "./layout.ts";

/** Rows that fit the screen's width, and where among them the cursor shows, if it does. */
export interface LiveView {
  rows: string[];
  cursor?: { row: number; column: number };
}

/** `view` with other rows above it. */
export function below(above: string[], { rows, cursor }: LiveView): LiveView {
  return { rows: [...above, ...rows], cursor: cursor && { ...cursor, row: cursor.row + above.length } };
}

const SHOW_CURSOR = "\x1b[?25h";
const HIDE_CURSOR = "\x1b[?25l";
// The space keeps tmux from taking an erase from the top corner for a cleared screen, which it would save.
const ERASE_BELOW = "\r \x1b[J\r";
const up = (rows: number): string => (rows > 0 ? `\x1b[${rows}A` : "");

/**
 * The last rows of the terminal, which are drawn again as they change. The function that this gives adds `finished`
 * rows above them. Those belong to the terminal from then on, so that its own scrolling and selection work.
 */
export function createLiveArea(output: WriteStream): (finished: string[], view: LiveView) => void {
  let aboveCursor: string[] = [];
  let cursorColumn = 0;
  let lastFrame = "";

  return (finished, view) => {
    const columns = output.columns || 80;
    // A row that has scrolled off the top could not be erased.
    const dropped = Math.max(0, view.rows.length - (output.rows || 24) + 1);
    const rows = view.rows.slice(dropped);
    const last = Math.max(0, rows.length - 1);
    const row = view.cursor ? Math.max(0, view.cursor.row - dropped) : last;
    const column = view.cursor?.column ?? 0;
    const frame = `${rows.join("\n")}${up(last - row)}\x1b[${column + 1}G${view.cursor || !rows.length ? SHOW_CURSOR : ""}`;
    if (frame === lastFrame && finished.length === 0) return;

    // If the terminal has become narrower since, it has folded the rows that were drawn.
    const height = (text: string): number => Math.ceil(widthOf(text) / columns) || 1;
    const back = aboveCursor.reduce((sum, text) => sum + height(text), Math.floor(cursorColumn / columns));
    output.write(`${HIDE_CURSOR}${up(back)}${ERASE_BELOW}${finished.map((text) => `${text}\n`).join("")}${frame}`);
    [aboveCursor, cursorColumn, lastFrame] = [rows.slice(0, row), column, frame];
  };
}
