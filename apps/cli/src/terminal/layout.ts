// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the text holds Lyra's own colour codes.
import { escapeControls } from "@lyra/platform";
import { eastAsianWidth } from "get-east-asian-width";

const COLOUR_CODE = /\x1b\[(\d+)m/g;
// Patterns with Unicode properties are slow to make, so they wait for their first use.
const cluster = (): RegExp => /\x1b\[\d+m|\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200D.)*/gsu;

// Chinese and Japanese have no spaces: a line may break at any character, but not so as to strand punctuation.
const IDEOGRAPH = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const OPENING = "（《〈「『【";
const CLOSING = "，。、；：？！）》〉」』】";
const lineBreak = (): RegExp =>
  new RegExp(
    String.raw`(?<=[ ${IDEOGRAPH}${CLOSING}])(?!(?:\x1b\[\d+m)*[ ${CLOSING}”’…\p{M}])|(?<![${OPENING}“‘])(?=[${IDEOGRAPH}${OPENING}])`,
    "u",
  );

/** The columns that `text` takes. */
export function widthOf(text: string): number {
  const plain = text.replace(COLOUR_CODE, "");
  if (/^[ -~]*$/.test(plain)) return plain.length;
  return characters(plain).reduce((sum, character) => sum + columnsOf(character), 0);
}

// Not string-width, whose table of emoji takes longer to compile than Node takes to start.
function columnsOf(character: string): number {
  if (/^\p{RI}|^\p{Emoji}(?:\uFE0F|\u200D|\p{Emoji_Modifier})/u.test(character)) return 2;
  const spacing = [...character.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "")];
  return spacing.reduce((sum, each) => sum + eastAsianWidth(each.codePointAt(0) ?? 0), 0);
}

/** Untrusted text, made safe to lay out and show. */
export function visible(text: string): string {
  return escapeControls(text.replaceAll("\r\n", "\n")).replaceAll("\t", "    ");
}

/** What a person sees as one character each. */
export function characters(text: string): string[] {
  return text.match(cluster()) ?? [];
}

/** Rows of at most `width` columns, broken between words. */
export function wrap(text: string, width: number): string[] {
  return layOut(text, width, (line) => line.split(lineBreak()));
}

/** Rows of at most `width` columns, each filled to the end and with every space kept: for code. */
export function hardWrap(text: string, width: number): string[] {
  return layOut(text, width, (line) => [line], true);
}

/** `text` after `head`, with its later rows indented to match. */
export function hangingIndent(head: string, text: string, width: number, split = wrap): string[] {
  const indent = " ".repeat(widthOf(head));
  return split(text, width - indent.length).map((row, index) => (index ? indent : head) + row);
}

/** The start of a line, ending in an ellipsis if it takes more than one row. */
export function fit(line: string, width: number): string {
  return widthOf(line) <= width ? line : `${hardWrap(line, width - 1)[0]}…`;
}

function layOut(text: string, width: number, words: (line: string) => string[], keepSpaces = false): string[] {
  const rows: string[] = [];
  for (const line of text.split("\n")) {
    let row = "";
    let used = 0;
    const add = (piece: string, needs: number): void => {
      if (used > 0 && needs > 0 && used + needs > width) {
        rows.push(keepSpaces ? row : row.trimEnd());
        [row, used] = ["", 0];
      }
      row += piece;
      used += widthOf(piece);
    };
    for (const word of widthOf(line) <= width ? [line] : words(line)) {
      const needs = widthOf(keepSpaces ? word : word.trimEnd());
      if (needs <= width) add(word, needs);
      else for (const piece of characters(word)) add(piece, piece === " " && !keepSpaces ? 0 : widthOf(piece));
    }
    rows.push(keepSpaces ? row : row.trimEnd());
  }
  return carryColours(rows);
}

/** Makes each row stand alone, so that a margin before it is not coloured and any row can be left out. */
function carryColours(rows: string[]): string[] {
  const open = new Map<number, string>();
  return rows.map((row) => {
    const start = [...open.values()].join("");
    for (const [code, digits] of row.matchAll(COLOUR_CODE)) {
      const number = Number(digits);
      // Codes 1 to 9 are ended by 21 to 29 (bold by 22), and the colours by 39.
      if (number < 10) open.set(Math.max(number, 2) + 20, code);
      else if (number < 30 || number === 39) open.delete(number);
      else open.set(39, code);
    }
    return start + row + [...open.keys()].map((end) => `\x1b[${end}m`).join("");
  });
}
