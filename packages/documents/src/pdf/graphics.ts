// What a page draws besides its text.
import {
  areaOf,
  type Box,
  boxBetween,
  boxFrom,
  heightOf,
  holds,
  IDENTITY,
  type Matrix,
  multiply,
  transform,
  union,
  widthOf,
} from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

const [TEXT, PATH, IMAGE, SHADING, FORM] = [1, 2, 3, 4, 5];
const [CURVE, MOVE] = [1, 2];
// In points.
const THICKEST_RULE = 2.5;
const LONGEST_CORNER = 20;
const LARGEST_TICK = 24;
// A path with more is lettering or a plot, and no grid.
const MOST_SEGMENTS = 1000;
const MOST_FRAMES = 500;

export interface Paint extends Box {
  /** Its place in the order of painting. */
  order: number;
  isWhite: boolean;
  /** Of a plain fill. */
  colour?: number;
  /** It is an opaque rectangle, so nothing that was painted before shows through. */
  covers: boolean;
  /** PDFium's object, if this is any other picture or shape that may be opaque in places. */
  object?: number;
  isPicture?: boolean;
}

export interface Graphics {
  /** Straight lines across or down: borders, underlines and strokes through text. */
  rules: Box[];
  /** Single sloped strokes, as through an old price. */
  slashes: Box[];
  paints: Paint[];
  pictures: Box[];
  /** Ticks, crosses and dots that are drawn, and not set in a font. */
  ticks: (Box & { text: string })[];
  /** Around all the long curves, slopes and bars, as of a chart or a signature. */
  drawing?: Box;
  /** How many segments are curved or sloped. Text that was turned into outlines has thousands. */
  bends: number;
  /** All that is painted, text too. */
  objects: number[];
  /** Each text object's place in the order of painting. */
  order: Map<number, number>;
  /** The box outside which a text object is cut off, if it has one. */
  clips: Map<number, Box>;
}

export function fillOf(
  { raw, out, integers }: Pdfium,
  object: number,
): { isWhite: boolean; isDark: boolean; alpha: number; colour?: number } {
  if (!raw.FPDFPageObj_GetFillColor(object, out, out + 4, out + 8, out + 12))
    return { isWhite: false, isDark: false, alpha: 255 };
  const [red = 0, green = 0, blue = 0, alpha = 0] = integers();
  const colour = (red << 16) | (green << 8) | blue;
  return { isWhite: Math.min(red, green, blue) >= 250, isDark: red + green + blue < 450, alpha, colour };
}

type Measure = (box: Box) => number;

/** Rectangles of one thickness that start from one line, and differ in length. A table's shaded cells seldom do. */
function barsOf(rectangles: Box[]): Box[] {
  const along = (base: "bottom" | "left", thickness: Measure, length: Measure, fewest: number): Box[] =>
    [...Map.groupBy(rectangles, (box) => `${Math.round(box[base])} ${Math.round(thickness(box))}`).values()]
      .filter((bars) => new Set(bars.map((bar) => Math.round(length(bar) / 2))).size >= fewest)
      .filter((bars) => new Set(bars.map((bar) => Math.round(bar[base === "left" ? "bottom" : "left"]))).size > 1)
      .flat();
  return [...along("bottom", widthOf, heightOf, 2), ...along("left", heightOf, widthOf, 3)];
}

export function graphicsOf(pdfium: Pdfium, page: number): Graphics {
  const { raw, out, floats, integers } = pdfium;
  const found: Graphics = {
    rules: [],
    slashes: [],
    paints: [],
    pictures: [],
    ticks: [],
    bends: 0,
    objects: [],
    order: new Map(),
    clips: new Map(),
  };
  const rectangles: Box[] = [];
  let order = 0;
  // A small box or ring that was just drawn. A mark inside it is the choice that was made.
  let frame: Box | undefined;
  const frames: Box[] = [];

  function matrixOf(object: number, outer: Matrix): Matrix {
    raw.FPDFPageObj_GetMatrix(object, out);
    return multiply([...floats().subarray(0, 6)] as Matrix, outer);
  }

  function segmentsOf(path: number, count: number, outer: Matrix): { straight: Box[]; sloped: Box[]; curved: Box[] } {
    const [a, b, c, d, e, f] = matrixOf(path, outer);
    const segments = { straight: [] as Box[], sloped: [] as Box[], curved: [] as Box[] };
    let last = { x: 0, y: 0 };
    for (let at = 0; at < count; at++) {
      const segment = raw.FPDFPath_GetPathSegment(path, at);
      raw.FPDFPathSegment_GetPoint(segment, out, out + 4);
      const [x = 0, y = 0] = floats();
      const next = { x: a * x + c * y + e, y: b * x + d * y + f };
      const box = boxBetween(last.x, last.y, next.x, next.y);
      const type = raw.FPDFPathSegment_GetType(segment);
      if (type === CURVE) segments.curved.push(box);
      else if (type !== MOVE) segments[Math.min(widthOf(box), heightOf(box)) < 1 ? "straight" : "sloped"].push(box);
      last = next;
    }
    return segments;
  }

  function clipOf(object: number, outer: Matrix): Box | undefined {
    const clip = raw.FPDFPageObj_GetClipPath(object);
    let within: Box | undefined;
    for (let path = 0, paths = raw.FPDFClipPath_CountPaths(clip); path < paths; path++) {
      let around: Box | undefined;
      for (let at = 0, count = raw.FPDFClipPath_CountPathSegments(clip, path); at < count; at++) {
        raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), out, out + 4);
        const [x = 0, y = 0] = floats();
        const point = boxBetween(x, y, x, y);
        around = union(around ?? point, point);
      }
      if (around && (!within || areaOf(around) < areaOf(within))) within = around;
    }
    return within && transform(within, outer);
  }

  /** Two strokes in a row that meet are a cross or a tick, if they lie in a small box. */
  function addSlash(box: Box): void {
    const last = found.slashes.at(-1);
    found.slashes.push(box);
    if (!last || Math.max(widthOf(union(last, box)), heightOf(union(last, box))) > LARGEST_TICK) return;
    const both = union(last, box);
    const [x, y] = [(both.left + both.right) / 2, (both.bottom + both.top) / 2];
    if (!frames.some((one) => holds(one, x, y))) return;
    found.slashes.length -= 2;
    found.ticks.push({ ...both, text: widthOf(both) < 0.75 * (widthOf(last) + widthOf(box)) ? "✗" : "✓" });
  }

  function addPath(path: number, box: Box, outer: Matrix): void {
    raw.FPDFPath_GetDrawMode(path, out, out + 4);
    const [isFilled, isStroked] = integers();
    const { isWhite, isDark, alpha, colour } = fillOf(pdfium, path);
    if (!isStroked && (!isFilled || alpha === 0)) return;
    if (Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE) {
      if (isStroked || !isWhite) found.rules.push(box);
      return;
    }
    const count = raw.FPDFPath_CountSegments(path);
    const { straight, sloped, curved } = segmentsOf(path, Math.min(count, MOST_SEGMENTS), outer);
    const bends = [...sloped, ...curved];
    found.bends += bends.length + Math.max(count - MOST_SEGMENTS, 0);
    if (count > MOST_SEGMENTS || bends.some((bend) => widthOf(bend) + heightOf(bend) > 2 * LONGEST_CORNER))
      found.drawing = union(found.drawing ?? box, box);
    if (isStroked) found.rules.push(...straight);
    const isSmall = Math.max(widthOf(box), heightOf(box)) <= LARGEST_TICK;
    if (
      isStroked &&
      !isFilled &&
      isSmall &&
      count <= 4 &&
      sloped.length === 2 &&
      straight.length + curved.length === 0
    ) {
      const [one, other] = sloped.map(heightOf) as [number, number];
      // An arrowhead has two strokes as well, of one length.
      if (count === 4 || Math.abs(one - other) > Math.max(one, other) / 4)
        found.ticks.push({ ...box, text: count === 4 ? "✗" : "✓" });
    }
    const isFramed =
      frame &&
      holds(frame, box.left, box.bottom) &&
      holds(frame, box.right, box.top) &&
      areaOf(box) < areaOf(frame) * 0.7;
    const isRectangle = count <= 5 && bends.length === 0;
    if (isStroked && count === 2 && sloped.length === 1) addSlash(box);
    frame = isSmall && count > 2 && Math.abs(widthOf(box) - heightOf(box)) < 1 ? box : undefined;
    if (isFilled && isDark && isFramed) found.ticks.push({ ...box, text: "●" });
    else if (isFilled && isDark && isStroked && frame && isRectangle) found.ticks.push({ ...box, text: "■" });
    if (frame && frames.length < MOST_FRAMES) frames.push(frame);
    if (isFilled && isRectangle && !isWhite) rectangles.push(box);
    if (isFilled) {
      const isClipped = raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(path)) > 0;
      const isOpaque = alpha === 255 && !raw.FPDFPageObj_HasTransparency(path);
      const covers = isRectangle && isOpaque && !isClipped;
      found.paints.push({ ...box, order, isWhite, colour, covers, object: isOpaque && !covers ? path : undefined });
    } else if (count === 2) found.paints.push({ ...box, order, isWhite: false, covers: false });
  }

  function add(object: number, outer: Matrix): void {
    order++;
    const type = raw.FPDFPageObj_GetType(object);
    if (type !== FORM) found.objects.push(object);
    if (type === TEXT) {
      const clip = clipOf(object, outer);
      if (clip) found.clips.set(object, clip);
      return void found.order.set(object, order);
    }
    if (type === FORM) {
      const inner = matrixOf(object, outer);
      const first = found.paints.length;
      for (let at = 0, count = raw.FPDFFormObj_CountObjects(object); at < count; at++)
        add(raw.FPDFFormObj_GetObject(object, at), inner);
      if (raw.FPDFPageObj_HasTransparency(object))
        for (const paint of found.paints.slice(first)) Object.assign(paint, { covers: false, object: undefined });
      return;
    }
    if (!raw.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12)) return;
    const box = transform(boxFrom(floats()), outer);
    if (type === PATH) addPath(object, box, outer);
    if (type === IMAGE) found.pictures.push(box);
    if (type !== IMAGE && type !== SHADING) return;
    const opaque = raw.FPDFPageObj_HasTransparency(object) ? undefined : object;
    found.paints.push({ ...box, order, isWhite: false, covers: false, object: opaque, isPicture: type === IMAGE });
  }

  for (let at = 0, count = raw.FPDFPage_CountObjects(page); at < count; at++)
    add(raw.FPDFPage_GetObject(page, at), IDENTITY);
  for (const bar of barsOf(rectangles)) found.drawing = union(found.drawing ?? bar, bar);
  return found;
}

/** A table's borders are mostly drawn cell by cell. Joined, they are few enough to hold each line against. */
export function joinRules(rules: Box[]): Box[] {
  const isAcross = (rule: Box): boolean => widthOf(rule) > heightOf(rule);
  const lineOf = (rule: Box): string =>
    isAcross(rule) ? `y${Math.round(rule.bottom + rule.top)}` : `x${Math.round(rule.left + rule.right)}`;
  return [...Map.groupBy(rules, lineOf).values()].flatMap((line) => {
    const [start, end] = isAcross(line[0] as Box) ? (["left", "right"] as const) : (["bottom", "top"] as const);
    const joined: Box[] = [];
    for (const rule of line.sort((one, other) => one[start] - other[start])) {
      const last = joined.at(-1);
      if (last && rule[start] <= last[end] + 1) joined[joined.length - 1] = union(last, rule);
      else joined.push(rule);
    }
    return joined;
  });
}
