import { heading, listItem, type Marks } from "@lyra/platform/markdown";
import { child, childrenOf, type Element, findAll } from "./tree.ts";
import { byAttribute, listCounter, setting } from "./word-numbering.ts";

const LONGEST_STYLE_CHAIN = 20;
const BODY_LEVEL = 9;
// In half-points. Text is moved by less only to line it up.
const LEAST_SHIFT = 5;

/** What a run's properties and styles do to its text. */
export interface Look extends Marks {
  font?: string;
  isWhite?: boolean;
  /** It has a shading or lies in something that may have one, on which white shows. */
  isOnColour?: boolean;
}

export interface WordStyles {
  look(paragraphStyle: string | undefined, run: Element | undefined): Look;
  /** Whether a paragraph's or a table's style, or one that it is based on, shades anything. */
  shades(style: string | undefined): boolean;
  /** Makes a paragraph's text a heading or a list's item, as its properties and styles say. Call it in reading order. */
  shape(text: string, properties: Element | undefined, isPlain: boolean): string;
}

export const isOn = (flag: Element | undefined): boolean =>
  flag !== undefined && !/^(0|false|off)$/.test(flag.attributes.val ?? "");

export function isShading(shading: Element | undefined): boolean {
  const { fill = "auto", val = "clear" } = shading?.attributes ?? {};
  return !/^(auto|ffffff)$/i.test(fill) || !/^(clear|nil)$/.test(val);
}

/** `look` with these run properties over it. */
function withProperties(look: Look, properties: Element | undefined): Look {
  let own = look;
  const strikes: boolean[] = [];
  for (const each of properties?.children ?? []) {
    if (typeof each === "string") continue;
    const { name, attributes } = each;
    if (name === "strike" || name === "dstrike") strikes.push(isOn(each));
    else if (name === "vanish") own = { ...own, hidden: isOn(each) };
    else if (name === "color") own = { ...own, isWhite: /^(f[c-f]){3}$/i.test(attributes.val ?? "") };
    else if (name === "shd" ? isShading(each) : name === "highlight" && !/^(none|white)$/.test(attributes.val ?? ""))
      own = { ...own, isOnColour: true };
    else if (name === "rFonts" && (attributes.ascii ?? attributes.asciiTheme) && attributes.ascii !== own.font)
      own = { ...own, font: attributes.ascii };
    else if (name === "position" && Math.abs(Number(attributes.val)) >= LEAST_SHIFT)
      own = { ...own, shift: Number(attributes.val) > 0 ? "raised" : "lowered" };
    else if (name === "vertAlign" && attributes.val !== "baseline")
      own = { ...own, shift: attributes.val === "superscript" ? "raised" : "lowered" };
    else if (name === "vertAlign" && own.shift === look.shift) own = { ...own, shift: undefined };
  }
  return strikes.length > 0 ? { ...own, struck: strikes.includes(true) } : own;
}

export function wordStyles(styleSheet: Element, numbering: Element): WordStyles {
  const styles = byAttribute(childrenOf(styleSheet, "style"), "styleId");
  const usual = styles
    .values()
    .find(({ attributes }) => attributes.type === "paragraph" && /^(1|true)$/.test(attributes.default ?? ""));
  const next = listCounter(numbering, styles);
  const chains = new Map<string | undefined, Element[]>();
  const shading = new Map<string | undefined, boolean>();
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
    return { ...outer, ...inner, struck: !outer.struck !== !inner.struck, hidden: !outer.hidden !== !inner.hidden };
  }

  function look(paragraphStyle: string | undefined, run: Element | undefined): Look {
    const runStyle = setting(run, "rStyle");
    const key = runStyle ? `${paragraphStyle}\n${runStyle}` : paragraphStyle;
    const styled = looks.get(key) ?? styledLook(paragraphStyle, runStyle);
    looks.set(key, styled);
    return run ? withProperties(styled, run) : styled;
  }

  function shades(id: string | undefined): boolean {
    const known = shading.get(id) ?? chainOf(id).some((style) => findAll(style, "shd").some(isShading));
    shading.set(id, known);
    return known;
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

  return { look, shades, shape };
}
