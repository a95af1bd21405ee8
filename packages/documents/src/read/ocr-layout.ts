// Tesseract's own text runs down each column, which parts a receipt's prices from its items. Its words' places do not.
import { blocksOf } from "../pdf/columns.ts";
import type { Glyph } from "../pdf/glyphs.ts";
import { joinBrokenWords } from "../pdf/span-text.ts";
import { cut, joinNeighbours, spanOf } from "../pdf/spans.ts";
import { blockText } from "../pdf/tables.ts";

// In heights of a line's ink.
const TYPE_SIZE = 1.15;
const COLUMN_GAP = 1.5;

export interface Word {
  text: string;
  line: string;
  left: number;
  top: number;
  width: number;
  height: number;
  /** From 0 to 100. */
  confidence: number;
}

export function wordsIn(tsv: string): Word[] {
  return tsv.split("\n").flatMap((row) => {
    const fields = row.split("\t");
    const [left = 0, top = 0, width = 0, height = 0, confidence = 0] = fields.slice(6, 11).map(Number);
    const text = fields[0] === "5" ? fields[11]?.trim() : "";
    return text ? { text, line: fields.slice(2, 5).join(), left, top, width, height, confidence } : [];
  });
}

const median = (values: number[]): number => values.toSorted((one, other) => one - other)[values.length >> 1] ?? 0;

export function layOut(words: Word[]): string {
  const lines = [...Map.groupBy(words, ({ line }) => line).values()];
  const bottom = ({ top, height }: Word): number => top + height;
  const centre = ({ left, width }: Word): number => left + width / 2;
  const ends = lines.filter(({ length }) => length > 1).map((line) => [line[0], line.at(-1)] as [Word, Word]);
  // A photo is never quite level.
  const slope = median(
    ends.map(([first, last]) => (bottom(last) - bottom(first)) / (centre(last) - centre(first) || 1)),
  );
  const usual = median(lines.map((line) => Math.max(...line.map(({ height }) => height))));
  const pieces = lines.flatMap((line) => {
    const height = Math.max(median(line.map((word) => word.height)), usual);
    const baseline = -median(line.map((word) => bottom(word) - slope * centre(word)));
    const glyphs = line
      .toSorted((one, other) => one.left - other.left)
      .flatMap(({ text, left, top, width }) => {
        const letters = [...text];
        // Like a PDF's glyphs, these are as seen: from left to right.
        if (/[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text) && /\p{L}/u.test(text)) letters.reverse();
        const edge = (at: number): number => left + slope * top + (width * at) / letters.length;
        const look = { baseline, size: height * TYPE_SIZE, isRecognised: true, hidden: false, struck: false };
        return letters.map(
          (letter, at): Glyph => ({
            ...look,
            text: letter,
            left: edge(at),
            right: edge(at + 1),
            space: at === 0 ? "written" : undefined,
          }),
        );
      });
    return cut(glyphs, (next, last) => next.left - last.right > height * COLUMN_GAP);
  });
  const blocks = blocksOf(joinNeighbours(pieces.map(spanOf), [])).map((block) => blockText(block, [], { columns: [] }));
  // It puts spaces between Chinese words.
  return joinBrokenWords(blocks.join(""))
    .replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
