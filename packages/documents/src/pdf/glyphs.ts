import { inFont } from "@lyra/platform/markdown";
import { hideCovered, type Overlaid, possibleCovers } from "./covered.ts";
import { type Box, boxFrom, heightOf, holds, LEVELLING, type Matrix, transform, widthOf } from "./geometry.ts";
import { fillOf, type Graphics } from "./graphics.ts";
import type { Pdfium } from "./pdfium.ts";

const [FILLED, INVISIBLE] = [0, 3];
const DOWN = 3;
/** The direction of text that runs along neither edge of the page, as a watermark does. */
export const SLANTED = 4;
const MOST_SKEW = 0.1;
// In points, on a page of A4 or more.
const SMALLEST_TYPE = 2;
const A4_HEIGHT = 842;
/** Stands for a glyph whose font does not say which letter it is. */
export const UNKNOWN = "\uFFFD";

/** A character, placed as if the page were turned until its line runs to the right. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  baseline: number;
  /** The size of its type. */
  size: number;
  /** Whether a space comes before it: one that is in the file, or one that PDFium guesses. */
  space?: "written" | "guessed";
  /** The middle of that space, on a page with right-to-left text, where "before" says little. */
  spaceAt?: number;
  /** It is a scanner's recognised text, which lies unseen on the picture. */
  isRecognised: boolean;
  /** It stands for a whole fraction, so the line through it is its bar. */
  isFraction?: boolean;
  hidden: boolean;
  struck: boolean;
  isRed?: boolean;
  label?: string;
  link?: string;
}

/** What all the characters of a text object share. */
interface Style {
  direction: number;
  size: number;
  baseline: number;
  font: number;
  /** The font's name, if it draws signs in place of letters. */
  symbols?: string;
  order: number;
  isInvisible: boolean;
  isWhite: boolean;
  /** Of letters that are only filled. */
  colour?: number;
  clip?: Box;
}

function symbolFont(pdfium: Pdfium, font: number): string | undefined {
  const name = pdfium.bytes((into, size) => pdfium.FPDFFont_GetBaseFontName(font, into, size)).toString("latin1");
  const [, family, number] = /(?:^|\+)(Symbol|Webdings|Wingdings)(?: ?([23]))?(?:MT|-Regular)?\0/.exec(name) ?? [];
  return number ? `${family} ${number}` : family;
}

function styleOf(
  pdfium: Pdfium,
  textPage: number,
  at: number,
  object: number,
  graphics: Graphics,
  names: Map<number, string | undefined>,
): Style {
  const { raw, out, floats, doubles } = pdfium;
  raw.FPDFText_GetMatrix(textPage, at, out);
  const [a = 1, b = 0, c = 0, d = 1] = floats();
  const fontSize = raw.FPDFText_GetFontSize(textPage, at);
  const quarters = (Math.atan2(b, a) / Math.PI) * 2 + (fontSize < 0 ? 2 : 0);
  const direction = Math.abs(quarters - Math.round(quarters)) > MOST_SKEW ? SLANTED : (Math.round(quarters) + 4) % 4;
  raw.FPDFText_GetCharOrigin(textPage, at, out, out + 8);
  const [x = 0, y = 0] = doubles();
  const mode = raw.FPDFTextObj_GetTextRenderMode(object);
  const fill = fillOf(pdfium, object);
  const font = raw.FPDFTextObj_GetFont(object);
  if (!names.has(font)) names.set(font, symbolFont(pdfium, font));
  return {
    direction,
    size: Math.abs((fontSize * (a * d - b * c)) / Math.hypot(a, b)),
    baseline: [y, -x, -y, x][direction] ?? 0,
    font,
    symbols: names.get(font),
    order: graphics.order.get(object) ?? Number.POSITIVE_INFINITY,
    isInvisible: mode === INVISIBLE || (mode === FILLED && fill.alpha === 0),
    isWhite: mode === FILLED && fill.isWhite,
    colour: mode === FILLED ? fill.colour : undefined,
    clip: graphics.clips.get(object),
  };
}

/** A font with no map gives its codes. In TeX's old fonts and some others, those are the right letters. */
function readsAsWords(glyphs: Glyph[]): boolean {
  const text = glyphs.map((glyph) => glyph.text).join("");
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const letters = count(/[a-z]/g);
  return letters > 0.6 * text.length && count(/[aeiou]/g) > 0.28 * letters;
}

function isUnder(boxes: Box[], x: number, y: number, reach: number): boolean {
  for (const box of boxes) if (holds(box, x, y - reach) && holds(box, x, y + reach)) return true;
  return false;
}

/** Whether the last thing painted under a point has the text's own colour, as with a black highlight. */
function blendsIn({ paints }: Graphics, { order, colour }: Style, x: number, y: number): boolean {
  const ground = paints.findLast((paint) => paint.order < order && holds(paint, x, y));
  return !!ground?.covers && ground.colour === colour;
}

const isRed = (colour = 0): boolean => colour >> 16 >= 150 && ((colour >> 8) & 0xff) < 90 && (colour & 0xff) < 90;

/** Chinese and Japanese may run down the page in upright characters. */
function runsDown(glyphs: Glyph[]): boolean {
  const below = glyphs.filter(({ left, baseline, size, text }, at) => {
    const last = glyphs[at - 1];
    return (
      last &&
      text.charCodeAt(0) >= 0x2e80 &&
      Math.abs(last.left - left) < size / 4 &&
      last.baseline - baseline < size * 1.3
    );
  });
  return below.length > glyphs.length / 2;
}

/** A page's characters in the order of writing, by direction: right, up, left, down and slanted. */
export function glyphsOf(pdfium: Pdfium, page: number, bounds: Box, graphics: Graphics): Glyph[][] {
  const { raw, out, floats } = pdfium;
  const textPage = pdfium.FPDFText_LoadPage(page);
  const directions: Glyph[][] = [[], [], [], [], []];
  const unmapped = new Map<number, Glyph[]>();
  const symbolFonts = new Map<number, string | undefined>();
  const covers = graphics.paints.filter(({ covers }) => covers);
  const colours = graphics.paints.filter(({ isWhite }) => !isWhite);
  const grounds = new Set(covers.flatMap(({ colour }) => colour ?? []));
  const shapes = possibleCovers(graphics);
  const overlaid: Overlaid[] = [];
  const smallest = SMALLEST_TYPE * Math.min(Math.max(widthOf(bounds), heightOf(bounds)) / A4_HEIGHT, 1);
  let laterShapes = shapes;
  let object = -1;
  let style!: Style;
  let laterCovers = covers;
  let space: Glyph["space"];
  let spaceIndex = 0;
  let hasRightToLeft = false;
  let centre = 0;
  for (let at = 0, count = pdfium.FPDFText_CountChars(textPage); at < count; at++) {
    const code = raw.FPDFText_GetUnicode(textPage, at) >>> 0;
    if (code <= 32 && raw.FPDFText_IsGenerated(textPage, at) === 1) {
      space ??= "guessed";
      continue;
    }
    const isUnmapped = raw.FPDFText_HasUnicodeMapError(textPage, at) === 1;
    if (code === 32 || code === 0xa0 || code === 0x3000 || (code === 9 && !isUnmapped)) {
      space = "written";
      spaceIndex = at;
      continue;
    }
    raw.FPDFText_GetLooseCharBox(textPage, at, out);
    const box = boxFrom(floats());
    const x = (box.left + box.right) / 2;
    const y = (box.bottom + box.top) / 2;
    const owner = raw.FPDFText_GetTextObject(textPage, at);
    if (owner !== object || Math.abs((style.direction % 2 ? x : y) - centre) > style.size / 2) {
      object = owner;
      style = styleOf(pdfium, textPage, at, object, graphics, symbolFonts);
      centre = style.direction % 2 ? x : y;
      laterCovers = covers.filter(({ order }) => order > style.order);
      laterShapes = style.isInvisible ? [] : shapes.filter(({ order }) => order > style.order);
    }
    const level = transform(box, LEVELLING[style.direction % SLANTED] as Matrix);
    const height = level.top - level.bottom;
    const isOnColour = (style.isInvisible || style.isWhite) && isUnder(colours, x, y, 0);
    hasRightToLeft ||= (code >= 0x590 && code < 0x900) || (code >= 0xfb1d && code < 0xff00);
    const hasPlace = hasRightToLeft && space === "written" && raw.FPDFText_GetLooseCharBox(textPage, spaceIndex, out);
    const gap = hasPlace ? transform(boxFrom(floats()), LEVELLING[style.direction % SLANTED] as Matrix) : undefined;
    const glyph: Glyph = {
      // PDFium gives 2 for a hyphen that ends a line.
      text: code === 2 && !isUnmapped ? "-" : code < 32 || code > 0x10ffff ? "" : String.fromCodePoint(code),
      left: level.left,
      right: level.right,
      baseline: style.baseline,
      // A Type 3 font may have any scale of its own.
      size: style.size > height / 4 && style.size < height * 12 ? style.size : height || style.size || 1,
      space,
      spaceAt: gap && (gap.left + gap.right) / 2,
      isRecognised: style.isInvisible && isOnColour,
      hidden:
        ((style.isInvisible || style.isWhite) && !isOnColour) ||
        !holds(bounds, x, y) ||
        (!!style.clip && !holds(style.clip, x, y)) ||
        (!style.isInvisible && grounds.has(style.colour ?? -1) && blendsIn(graphics, style, x, y)) ||
        isUnder(laterCovers, x, y, height / 5),
      struck: false,
      isRed: isRed(style.colour),
      label: undefined,
      link: undefined,
    };
    glyph.hidden ||= !style.isInvisible && glyph.size < smallest && widthOf(level) < smallest;
    if (laterShapes.length > 0 && isUnder(laterShapes, x, y, 0))
      overlaid.push({ glyph, box, paints: laterShapes.filter((paint) => holds(paint, x, y)) });
    // PDFium knows what the letters of Symbol stand for, but not those that Office moved out of their place.
    if (style.symbols && (style.symbols !== "Symbol" || code >= 0xf000)) glyph.text = inFont(glyph.text, style.symbols);
    space = undefined;
    directions[style.direction]?.push(glyph);
    if (isUnmapped && !style.symbols) unmapped.get(style.font)?.push(glyph) ?? unmapped.set(style.font, [glyph]);
  }
  pdfium.FPDFText_ClosePage(textPage);
  const total = directions.reduce((sum, { length }) => sum + length, 0);
  hideCovered(pdfium, page, { bounds, graphics, total }, overlaid);
  for (const glyphs of unmapped.values()) if (!readsAsWords(glyphs)) for (const glyph of glyphs) glyph.text = UNKNOWN;
  const [across = []] = directions;
  if (runsDown(across))
    directions[DOWN] = [
      ...across.splice(0).map((glyph) => {
        const { left, right, baseline, size } = glyph;
        return { ...glyph, left: -baseline - size, right: -baseline, baseline: (left + right) / 2, space: undefined };
      }),
      ...(directions[DOWN] ?? []),
    ];
  return directions;
}
