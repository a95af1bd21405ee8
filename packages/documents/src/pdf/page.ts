// A page as a person sees it: its text by position, and a mark for all else that is on it.
import type { Annotations } from "./annotations.ts";
import { blocksOf } from "./columns.ts";
import { SCAN_AREA } from "./covered.ts";
import { withFractions } from "./fractions.ts";
import { areaOf, type Box, boxFrom, heightOf, LEVELLING, type Matrix, transform, union, widthOf } from "./geometry.ts";
import { type Glyph, glyphsOf, SLANTED, UNKNOWN } from "./glyphs.ts";
import { type Graphics, graphicsOf, joinRules } from "./graphics.ts";
import { markRedAmounts, withDrawnMinus } from "./minus.ts";
import type { Pdfium } from "./pdfium.ts";
import { joinBrokenWords } from "./span-text.ts";
import { joinNeighbours, markGlyphs, plainText, type Span, spanOf, spansOf } from "./spans.ts";
import { blockText, type TableMemory } from "./tables.ts";

// In points.
const SMALLEST_PICTURE = 6;
const SMALLEST_DRAWING = 40;
const USUAL_SIZE = 10;
// More are the tiles or strips of one picture.
const MOST_PICTURES = 40;
// A scanner's app or a signing service stamps a few words on a scan, and may fill its margins.
const LONGEST_STAMP = 200;
const MARGIN = 0.12;
// About a line of lettering.
const OUTLINED_BENDS = 1000;

export interface PageOptions {
  annotations?: Annotations;
  memory: TableMemory;
  /** Gives the mark for a picture in this part of the page, or of the whole page. */
  picture?(part?: Box, description?: string): string;
}

export interface PageText {
  text: string;
  /** Why the text is not what the page says. */
  problem?: "scan" | "unreadable";
}

const isIllegible = ({ text }: Glyph): boolean => text.charCodeAt(0) >= 0xe000 && /[\uFFFD\p{Co}]/u.test(text);

/** Whether pictures or outlines fill the page, with no more text than a stamp has. */
function isScan(glyphs: Glyph[], bounds: Box, level: Box, { pictures, bends, rules, paints }: Graphics): boolean {
  if (glyphs.length === 0) return pictures.length + bends + rules.length > 0 || paints.some(({ isWhite }) => !isWhite);
  const covered = pictures.reduce((sum, picture) => sum + areaOf(picture), 0);
  if (covered < areaOf(bounds) * SCAN_AREA && bends < OUTLINED_BENDS) return false;
  if (glyphs.filter(({ isRecognised }) => isRecognised).length > LONGEST_STAMP / 4) return false;
  const margin = heightOf(level) * MARGIN;
  return (
    glyphs.filter(({ baseline }) => baseline > level.bottom + margin && baseline < level.top - margin).length <=
    LONGEST_STAMP
  );
}

/** Something that is not text takes its place on the line that it stands beside, or on one of its own. */
function standIn(box: Box, text: string, spans: Span[]): Span {
  const firstLine = box.top - Math.min(heightOf(box), 2.4 * USUAL_SIZE) / 2 - USUAL_SIZE * 0.3;
  const distance = ({ baseline }: Span): number => Math.abs(baseline - firstLine);
  const beside = spans
    .filter((span) => distance(span) < Math.min(heightOf(box) / 2 + 2, USUAL_SIZE))
    .sort((one, other) => distance(one) - distance(other))[0];
  const { baseline = firstLine, size = USUAL_SIZE } = beside ?? {};
  const right = Math.min(box.right, box.left + 4 * size);
  return spanOf([{ text, left: box.left, right, baseline, size, isRecognised: false, hidden: false, struck: false }]);
}

function pictureMarks(
  { pictures, drawing }: Graphics,
  level: Matrix,
  { annotations, picture }: PageOptions,
): (Box & { text: string })[] {
  if (!picture) return [];
  const all = [...pictures, ...(annotations?.pictures ?? [])];
  const parts = (all.length > MOST_PICTURES ? [all.reduce(union)] : all).filter(
    (box) => Math.min(widthOf(box), heightOf(box)) >= SMALLEST_PICTURE,
  );
  if (drawing && Math.min(widthOf(drawing), heightOf(drawing)) >= SMALLEST_DRAWING) parts.push(drawing);
  return parts
    .map((part) => ({ part, at: transform(part, level) }))
    .sort((one, other) => other.at.top - one.at.top || one.at.left - other.at.left)
    .map(({ part }) => ({ ...part, text: part === drawing ? picture(undefined, "a drawing") : picture(part) }));
}

export function pageText(pdfium: Pdfium, page: number, options: PageOptions): PageText {
  const { annotations, memory } = options;
  pdfium.FPDF_GetPageBoundingBox(page, pdfium.out);
  const bounds = boxFrom(pdfium.floats());
  const graphics = graphicsOf(pdfium, page);
  const directions = glyphsOf(pdfium, page, bounds, graphics);
  const slanted = directions.splice(SLANTED).flat();
  const [main = 0, ...others] = [...directions.keys()].sort(
    (one, other) => (directions[other]?.length ?? 0) - (directions[one]?.length ?? 0),
  );
  const glyphs = directions[main] ?? [];
  const isUnreadable = glyphs.filter(isIllegible).length > Math.min(glyphs.length * 0.3, LONGEST_STAMP);
  const scanned = isScan(glyphs, bounds, transform(bounds, LEVELLING[main] as Matrix), graphics);
  const problem = isUnreadable ? "unreadable" : scanned ? "scan" : undefined;

  function textOf(direction: number): string {
    const level = LEVELLING[direction] as Matrix;
    const levelled = <Item extends Box>(items: Item[] = []): Item[] =>
      items.map((item) => ({ ...item, ...transform(item, level) }));
    if (direction !== main && !directions[direction]?.length) return "";
    const rules = joinRules(levelled(graphics.rules));
    const signed = withDrawnMinus(withFractions(directions[direction] ?? [], rules), rules);
    const spans = spansOf(signed, rules).filter(
      (span) => !isUnreadable || span.glyphs.filter(isIllegible).length < span.glyphs.length / 2,
    );
    markGlyphs(spans, [...rules, ...levelled(graphics.slashes.slice(0, 200))], levelled(annotations?.regions));
    spans.forEach(markRedAmounts);
    const marks =
      direction === main
        ? [
            ...(annotations?.texts ?? []),
            ...(problem ? [] : [...graphics.ticks.slice(0, 200), ...pictureMarks(graphics, level, options)]),
          ]
        : [];
    const all = joinNeighbours([...spans, ...levelled(marks).map((mark) => standIn(mark, mark.text, spans))], rules);
    const blocks = blocksOf(all).map((lines) => blockText(lines, rules, direction === main ? memory : { columns: [] }));
    return joinBrokenWords(blocks.join(""))
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  }

  const texts = [main, ...others].map(textOf);
  if (slanted.length > 0) texts.push(plainText(spanOf(slanted)).toWellFormed());
  if (!problem && options.picture && glyphs.some(({ text }) => text === UNKNOWN))
    texts.push(options.picture(undefined, `this page, to see what each ${UNKNOWN} is`));
  // A link that lies on no words, as on a button that is a picture.
  const used = new Set(annotations?.regions.length ? directions.flat().map(({ link }) => link) : []);
  const unused = new Set(
    annotations?.regions.flatMap(({ link }) =>
      link && !used.has(link) && /^(https?|mailto):\S+$/i.test(link) ? link : [],
    ),
  );
  if (unused.size > 0) texts.push(`Links: ${[...unused].join(" ")}`);
  return { text: texts.filter(Boolean).join("\n\n"), problem };
}
