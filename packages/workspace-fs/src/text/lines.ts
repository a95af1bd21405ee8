const PIECE_LENGTH = 32 * 1024;

/** A replacement of the characters from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Gives every line of `text` the same line end. */
export function withLineEnds(text: string, lineEnd: string): string {
  if (lineEnd === "\n" && !text.includes("\r")) return text;
  // In pieces, since one replacement across millions of lines takes many times the text's size in memory.
  const pieces: string[] = [];
  for (let [start, end] = [0, 0]; start < text.length; start = end) {
    end = start + PIECE_LENGTH;
    if (text[end - 1] === "\r" && text[end] === "\n") end++;
    pieces.push(
      text
        .slice(start, end)
        .split(/\r\n?|\n/)
        .join(lineEnd),
    );
  }
  return pieces.join("");
}

export const endsLine = (text: string): boolean => text.endsWith("\n") || text.endsWith("\r");

function occurrences(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** The line end that most lines have. */
export function usualLineEnd(text: string): string {
  if (!text.includes("\r")) return "\n";
  const both = occurrences(text, "\r\n");
  const [feeds, returns] = [occurrences(text, "\n") - both, occurrences(text, "\r") - both];
  if (both >= feeds && both >= returns) return "\r\n";
  return feeds >= returns ? "\n" : "\r";
}

// The rest take text whose line ends are all line feeds.

export function countLines(text: string): number {
  return occurrences(text, "\n") + (text === "" || text.endsWith("\n") ? 0 : 1);
}

/** Where the line that holds `offset` ends, before its line end. */
export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

/** Where line number `line` starts, counting from 1. */
export function startOfLine(text: string, line: number): number {
  let offset = 0;
  for (let at = 1; at < line; at++) offset = endOfLine(text, offset) + 1;
  return Math.min(offset, text.length);
}

export const lineAt = (text: string, offset: number): number => occurrences(text.slice(0, offset), "\n") + 1;

/** How many characters two texts share at the start, and how many more at the end. */
export function sharedEnds(a: string, b: string): { head: number; tail: number } {
  const most = Math.min(a.length, b.length);
  let head = 0;
  while (head < most && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  let tail = 0;
  while (tail < most - head && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++;
  return { head, tail };
}
