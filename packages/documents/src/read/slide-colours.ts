// The colours of a slide's text, and of what lies behind each shape.
import { colourOf, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import { child, childrenOf, type Element } from "./tree.ts";

/** A theme's colours, by the names that slides use for them. */
export type Scheme = Map<string, string>;

/** What the text of a shape stands on. With no `ground`, that is white. */
export interface Backdrop {
  scheme: Scheme;
  ground?: string;
}

/** The colour that an element holds. One that is made lighter or see-through is alike only to one made the same way. */
function colourIn(holder: Element | undefined, scheme: Scheme): string {
  const [stated] = childrenOf(holder);
  if (!stated) return UNKNOWN_COLOUR;
  const { val = UNKNOWN_COLOUR, lastClr = val } = stated.attributes;
  const changes = childrenOf(stated).map(({ name, attributes }) => `${name} ${attributes.val}`);
  return [scheme.get(val) ?? colourOf(lastClr), ...changes].join(" ");
}

export function schemeOf(theme: Element, master: Element): Scheme {
  const colours = childrenOf(child(theme, "themeElements", "clrScheme"));
  const scheme: Scheme = new Map(colours.map((each) => [each.name, colourIn(each, new Map())]));
  for (const [name, target] of Object.entries(child(master, "clrMap")?.attributes ?? {}))
    scheme.set(name, scheme.get(target) ?? target);
  return scheme;
}

/** The fill that the properties of a run, a shape, a cell or a background state. `null` is none. */
export function fillOf(properties: Element | undefined, scheme: Scheme): string | null | undefined {
  const fill = childrenOf(properties).find(({ name }) => name.endsWith("Fill"));
  if (!fill) return undefined;
  return fill.name === "noFill" ? null : fill.name === "solidFill" ? colourIn(fill, scheme) : UNKNOWN_COLOUR;
}

/** The colour of a run's letters. Those with an outline or a shadow show in any colour. */
export function textColour(properties: Element | undefined, scheme: Scheme): string | undefined {
  const isEdged = fillOf(child(properties, "ln"), scheme) || childrenOf(child(properties, "effectLst")).length > 0;
  return isEdged ? UNKNOWN_COLOUR : (fillOf(properties, scheme) ?? undefined);
}

export const highlightOf = (properties: Element | undefined, scheme: Scheme): string | undefined =>
  child(properties, "highlight") && colourIn(child(properties, "highlight"), scheme);

function shapeFill(shape: Element | undefined, scheme: Scheme): string | undefined {
  const own = fillOf(child(shape, "spPr"), scheme);
  if (own !== undefined) return own ?? undefined;
  return Number(child(shape, "style", "fillRef")?.attributes.idx) > 0 ? UNKNOWN_COLOUR : undefined;
}

function boxOf(shape: Element | undefined): number[] | undefined {
  const frame = child(shape, "spPr", "xfrm") ?? child(shape, "grpSpPr", "xfrm") ?? child(shape, "xfrm");
  const { x, y } = child(frame, "off")?.attributes ?? {};
  const { cx, cy } = child(frame, "ext")?.attributes ?? {};
  return x && cx ? [x, y, cx, cy].map(Number) : undefined;
}

/** A shape whose place is not known may overlap any. */
function overlap(one: number[] | undefined, other: number[] | undefined): boolean {
  if (!one || !other) return true;
  const reaches = (from: number[], to: number[], axis: number): boolean =>
    (from[axis] ?? 0) + (from[axis + 2] ?? 0) > (to[axis] ?? 0);
  return [0, 1].every((axis) => reaches(one, other, axis) && reaches(other, one, axis));
}

/**
 * Makes the function that gives what is behind a shape's text: its own fill or that of its `model` in the layout, or
 * else the background, if nothing painted may lie between. `pages` are a slide, its layout and its master.
 */
export function groundFinder(
  pages: Element[],
  scheme: Scheme,
): (shape: Element, model?: Element) => string | undefined {
  const background = pages.map((page) => child(page, "cSld", "bg")).find(Boolean);
  const reference = child(background, "bgRef");
  // A theme's first background is plain, and its others are patterns or pictures.
  const themed = reference && (reference.attributes.idx === "1001" ? colourIn(reference, scheme) : UNKNOWN_COLOUR);
  const isRemapped = pages.some((page) => child(page, "clrMapOvr", "overrideClrMapping"));
  const paper = isRemapped ? UNKNOWN_COLOUR : (themed ?? fillOf(child(background, "bgPr"), scheme) ?? undefined);
  const all = pages.flatMap((page) => childrenOf(child(page, "cSld", "spTree")));
  const painted = all
    .filter((each) => /^(pic|graphicFrame|grpSp|AlternateContent)$/.test(each.name) || shapeFill(each, scheme))
    .map(boxOf);
  const ungrouped = new Set(all);
  return (shape, model) => {
    const fill = shapeFill(shape, scheme) ?? shapeFill(model, scheme);
    if (fill) return fill;
    const box = ungrouped.has(shape) ? (boxOf(shape) ?? boxOf(model)) : undefined;
    return painted.some((other) => overlap(box, other)) ? UNKNOWN_COLOUR : paper;
  };
}
