import { colourOf, heading, listItem, type Marks, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import { child, childrenOf, type Element, findAll } from "./tree.ts";
import { byAttribute, listCounter, setting } from "./word-numbering.ts";

const LONGEST_STYLE_CHAIN = 20;
const BODY_LEVEL = 9;
// In half-points. Text is moved by less only to line it up.
const LEAST_SHIFT = 5;

/** What a run's properties and styles do to its text. */
export interface Look extends Marks {
  font?: string;
  colour?: string;
  /** The colour behind it, if that is not the paper's. */
  ground?: string;
}

export interface WordStyles {
  look(paragraphStyle: string | undefined, run: Element | undefined): Look;
  /** The shading that a paragraph's style gives it. */
  ground(paragraphStyle: string | undefined): string | undefined;
  /** Whether a table's style has more than borders and margins. */
  formatsCells(tableStyle: string | undefined): boolean;
  /** What a table's style does to a cell that lies in these of its parts, such as `firstRow`. The last one wins. */
  cellLook(tableStyle: string | undefined, parts: string[]): Look;
  /** Makes a paragraph's text a heading or a list's item, as its properties and styles say. Call it in reading order. */
  shape(text: string, properties: Element | undefined, isPlain: boolean): string;
}

export const isOn = (flag: Element | undefined): boolean =>
  flag !== undefined && !/^(0|false|off)$/.test(flag.attributes.val ?? "");

/** The colour that the properties of a run, a paragraph, a cell or a table shade it with. */
export function shadingOf(properties: Element | undefined): string | undefined {
  const shading = child(properties, "shd");
  if (!shading) return undefined;
  const { fill = "auto", val = "clear", color = "auto" } = shading.attributes;
  if (val === "clear" || val === "nil") return fill === "auto" ? undefined : colourOf(fill);
  return val === "solid" ? colourOf(color) : UNKNOWN_COLOUR;
}

/** `look` with these run properties over it. */
function withProperties(look: Look, properties: Element | undefined): Look {
  let own = look;
  let highlight: string | undefined;
  const strikes: boolean[] = [];
  for (const each of properties?.children ?? []) {
    if (typeof each === "string") continue;
    const { name, attributes } = each;
    if (name === "strike" || name === "dstrike") strikes.push(isOn(each));
    else if (name === "vanish") own = { ...own, hidden: isOn(each) };
    else if (name === "color") own = { ...own, colour: colourOf(attributes.val ?? "auto") };
    else if (name === "shd") own = { ...own, ground: shadingOf(properties) ?? own.ground };
    else if (name === "highlight") highlight = attributes.val;
    else if (name === "rFonts" && (attributes.ascii ?? attributes.asciiTheme) && attributes.ascii !== own.font)
      own = { ...own, font: attributes.ascii };
    else if (name === "position" && Math.abs(Number(attributes.val)) >= LEAST_SHIFT)
      own = { ...own, shift: Number(attributes.val) > 0 ? "raised" : "lowered" };
    else if (name === "vertAlign" && attributes.val !== "baseline")
      own = { ...own, shift: attributes.val === "superscript" ? "raised" : "lowered" };
    else if (name === "vertAlign" && own.shift === look.shift) own = { ...own, shift: undefined };
  }
  // A highlight lies over the shading, and the automatic colour stays black on it.
  if (highlight && highlight !== "none") own = { ...own, ground: colourOf(highlight), colour: own.colour ?? "000000" };
  return strikes.length > 0 ? { ...own, struck: strikes.includes(true) } : own;
}

export function wordStyles(styleSheet: Element, numbering: Element): WordStyles {
  const styles = byAttribute(childrenOf(styleSheet, "style"), "styleId");
  const usual = styles
    .values()
    .find(({ attributes }) => attributes.type === "paragraph" && /^(1|true)$/.test(attributes.default ?? ""));
  const next = listCounter(numbering, styles);
  const chains = new Map<string | undefined, Element[]>();
  const shading = new Map<string | undefined, string | undefined>();
  const cellLooks = new Map<string, Look>();
  const looks = new Map<string | undefined, Look>();

  /** A style, and then those that it is based on. */
  function chainOf(id: string | undefined): Element[] {
    const known = chains.get(id);
    if (known) return known;
    const chain: Element[] = [];
    chains.set(id, chain);
    for (
      let style = id ? styles.get(id) : undefined;
      style && chain.length < LONGEST_STYLE_CHAIN;
      style = styles.get(setting(style, "basedOn") ?? "")
    )
      chain.push(style);
    return chain;
  }

  function styledLook(paragraphStyle: string | undefined, runStyle: string | undefined): Look {
    const lookOf = (id: string | undefined): Look =>
      chainOf(id).reduceRight((look: Look, style) => withProperties(look, child(style, "rPr")), {});
    const outer = lookOf(paragraphStyle ?? usual?.attributes.styleId);
    const inner = lookOf(runStyle);
    // Where both styles switch one of these on, Word switches it off.
    const struck = !outer.struck !== !inner.struck || undefined;
    return { ...outer, ...inner, struck, hidden: !outer.hidden !== !inner.hidden || undefined };
  }

  function look(paragraphStyle: string | undefined, run: Element | undefined): Look {
    const runStyle = setting(run, "rStyle");
    const key = runStyle ? `${paragraphStyle}\n${runStyle}` : paragraphStyle;
    const styled = looks.get(key) ?? styledLook(paragraphStyle, runStyle);
    looks.set(key, styled);
    return run ? withProperties(styled, run) : styled;
  }

  function ground(id: string | undefined): string | undefined {
    if (!shading.has(id))
      shading.set(
        id,
        chainOf(id)
          .map((style) => shadingOf(child(style, "pPr")))
          .find(Boolean),
      );
    return shading.get(id);
  }

  const formatsCells = (id: string | undefined): boolean =>
    chainOf(id).some((style) => findAll(style, "rPr", "shd").length > 0);

  function cellLook(id: string | undefined, parts: string[]): Look {
    const key = `${id} ${parts}`;
    const known = cellLooks.get(key);
    if (known) return known;
    const chain = chainOf(id).toReversed();
    const conditional = chain.flatMap((style) => childrenOf(style, "tblStylePr"));
    const layers = [
      ...chain,
      ...parts.flatMap((part) => conditional.filter(({ attributes }) => attributes.type === part)),
    ];
    let look: Look = {};
    for (const layer of layers) {
      const shade = ["pPr", "tcPr", "tblPr"].map((name) => shadingOf(child(layer, name))).find(Boolean);
      look = withProperties(shade ? { ...look, ground: shade } : look, child(layer, "rPr"));
    }
    cellLooks.set(key, look);
    return look;
  }

  function shape(text: string, properties: Element | undefined, isPlain: boolean): string {
    if (!properties) return text;
    const id = setting(properties, "pStyle");
    const chain = chainOf(id);
    const layers = [properties, ...chain.map((style) => child(style, "pPr"))];
    const inherited = (...path: string[]): string | undefined =>
      layers.map((each) => setting(each, ...path)).find(Boolean);
    const end = child(properties, "rPr");
    // A paragraph whose end is deleted or hidden runs into the next, and has no number of its own.
    const isGone = child(end, "del") || child(end, "moveFrom") || look(id, end).hidden;
    const list = isGone ? undefined : inherited("numPr", "numId");
    const item = list
      ? next(
          list,
          inherited("numPr", "ilvl"),
          chain.map(({ attributes }) => attributes.styleId ?? ""),
        )
      : undefined;
    if (!text) return item && item.marker !== "-" ? listItem(item.depth, item.marker, "").trimEnd() : "";
    // A style's id is translated, and its name is not. Export scripts often leave the style itself out.
    const name = setting(chain[0], "name") ?? id ?? "";
    const named = /^title$/i.test(name) ? 1 : Number(/^heading ?(\d)$/i.exec(name)?.[1]);
    const level = named || Number(inherited("outlineLvl") ?? BODY_LEVEL) + 1;
    if (level <= BODY_LEVEL && !isPlain)
      return heading(level, item && item.marker !== "-" ? `${item.marker} ${text}` : text);
    return item?.marker ? listItem(item.depth, item.marker, text) : text;
  }

  return { look, ground, formatsCells, cellLook, shape };
}
