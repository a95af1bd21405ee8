// The page imports this too.

/** Some texts take the parser time that grows with the square of their length, so none longer is parsed at once. */
export const LONGEST_PIECE = 60_000;

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const TABLE_RULE = /^[ |:]*-[-\s|:]*$/;

/**
 * Markdown in pieces that can each be parsed alone. They end between blocks. A longer block is cut between lines, and
 * goes on under its fence or its table's header. Only one line can make a piece too long.
 */
export function markdownPieces(text: string): string[] {
  if (text.length <= LONGEST_PIECE) return [text];
  const pieces: string[] = [];
  let piece = "";
  /** Where in `piece` its last block starts, and the lines that this block needs above it. */
  let blockAt = 0;
  let head = "";
  let fence: string | undefined;
  let previous = "";
  for (const line of text.split(/(?<=\n)/)) {
    if (!fence && !previous.trim()) {
      head = "";
      if (/^\S/.test(line)) blockAt = piece.length;
    }
    while (piece.length > head.length && piece.length + line.length > LONGEST_PIECE) {
      pieces.push(blockAt ? piece.slice(0, blockAt) : piece);
      piece = blockAt ? piece.slice(blockAt) : head;
      blockAt = 0;
    }
    const marks = FENCE.exec(line)?.[1];
    if (!fence && marks) {
      fence = marks;
      head = line;
    } else if (fence && marks?.startsWith(fence) && line.trim() === marks) {
      fence = undefined;
      head = "";
    } else if (!head && line.includes("|") && TABLE_RULE.test(line)) head = previous + line;
    // Repeating a head that fills most of a piece would multiply the text.
    if (head.length > LONGEST_PIECE / 2) head = "";
    piece += line;
    previous = line;
  }
  return [...pieces, piece];
}
