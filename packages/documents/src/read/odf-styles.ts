import { bullet, colourOf, listNumber, type Marks, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import { child, childrenOf, type Element } from "./tree.ts";

const LONGEST_STYLE_CHAIN = 20;
// In percent of the font's height. Text is moved by less only to line it up.
const LEAST_SHIFT = 8;

export interface Look extends Marks {
  font?: string;
  colour?: string;
  /** The colour behind it, if that is not the paper's. */
  ground?: string;
}

/** What a style says of the colour of text, and of what is behind it. `null` takes an inherited background away. */
export function coloursOf(style: Element): { colour?: string; ground?: string | null } {
  const text = child(style, "text-properties")?.attributes ?? {};
  const stated = text["use-window-font-color"] === "true" ? "auto" : text.color;
  const grounds = childrenOf(style).flatMap((properties) => {
    const { fill, "fill-color": filled, "background-color": plain } = properties.attributes;
    const isPicture =
      child(properties, "background-image")?.attributes.href || /^(bitmap|gradient|hatch)$/.test(fill ?? "");
    if (isPicture) return UNKNOWN_COLOUR;
    if (fill === "none" && !plain) return null;
    const colour = fill === "solid" ? (filled ?? UNKNOWN_COLOUR) : plain;
    return colour === "transparent" ? null : colour ? colourOf(colour) : [];
  });
  // The text's own properties come last, and its background lies over the paragraph's.
  const isTextOnly =
    style.attributes.family !== "text" && grounds.length === 1 && text["background-color"] === "transparent";
  return {
    colour: stated && colourOf(stated),
    ground: grounds.findLast(Boolean) ?? (isTextOnly ? undefined : grounds[0]),
  };
}

/** A list's count at each level, from the outermost. */
export type Counts = (number | undefined)[];

/** The styles of an OpenDocument file, which come before the text that uses them. */
export class OdfStyles {
  readonly #styles = new Map<string, Element>();
  readonly #looks = new Map<string, Look>();

  add(style: Element): void {
    const { name, attributes } = style;
    const id = name === "outline-style" ? "" : attributes.name;
    this.#styles.set(`${name === "style" ? attributes.family : name === "font-face" ? "font" : "list"} ${id}`, style);
    this.#looks.clear();
  }

  /** A style, and then those that it is based on. */
  chain(family: string, name: string | undefined): Element[] {
    const chain: Element[] = [];
    for (
      let next = name;
      next && chain.length < LONGEST_STYLE_CHAIN;
      next = chain.at(-1)?.attributes["parent-style-name"]
    ) {
      const style = this.#styles.get(`${family} ${next}`);
      if (!style) break;
      chain.push(style);
    }
    return chain;
  }

  #fontOf({ "font-name": name, "font-family": family }: Record<string, string>): string | undefined {
    return (family ?? this.#styles.get(`font ${name}`)?.attributes["font-family"] ?? name)?.replace(/['"]/g, "");
  }

  /** What the style of a paragraph, a span, a cell or a shape sets, and only that. */
  look(family: string, name: string | undefined): Look {
    const known = this.#looks.get(`${family} ${name}`);
    if (known) return known;
    const look: Look = {};
    for (const style of this.chain(family, name).reverse()) {
      const attributes = child(style, "text-properties")?.attributes ?? {};
      const { "text-position": position, "text-line-through-style": line, display } = attributes;
      const height = Number.parseFloat(position?.replace("super", "33").replace("sub", "-33") ?? "");
      if (position) look.shift = height >= LEAST_SHIFT ? "raised" : height <= -LEAST_SHIFT ? "lowered" : undefined;
      if (line) look.struck = line !== "none";
      if (display) look.hidden = display === "none";
      if (this.#fontOf(attributes)) look.font = this.#fontOf(attributes);
      const { colour, ground } = coloursOf(style);
      if (colour) look.colour = colour;
      if (ground) look.ground = ground;
      if (ground === null) delete look.ground;
    }
    this.#looks.set(`${family} ${name}`, look);
    return look;
  }

  /** The background or the fill of a shape, a slide, a section or a part of a table. */
  ground({ name, attributes }: Element): string | undefined {
    const families = /^(table.*|section)$/.test(name)
      ? [name]
      : name.endsWith("page")
        ? ["drawing-page"]
        : ["graphic", "presentation"];
    return families.map((family) => this.look(family, attributes["style-name"]).ground).find(Boolean);
  }

  /** Counts an item, and gives its number or bullet. The style "" is that of headings. */
  nextMarker(style: string | undefined, depth: number, counts: Counts, restart?: string): string {
    const levels = childrenOf(this.#styles.get(`list ${style}`));
    const ruleAt = (at: number): Element | undefined =>
      levels.find(({ attributes }) => Number(attributes.level) === at + 1);
    const startAt = (at: number): number => Math.trunc(Number(ruleAt(at)?.attributes["start-value"] ?? 1)) || 0;
    for (let at = 0; at < depth; at++) counts[at] ??= startAt(at);
    counts[depth] = restart ? Math.trunc(Number(restart)) || 0 : (counts[depth] ?? startAt(depth) - 1) + 1;
    counts.length = depth + 1;
    const rule = ruleAt(depth);
    if (!rule && style === "") return "";
    if (!rule || /bullet|image/.test(rule.name))
      return bullet(rule?.attributes["bullet-char"], this.#fontOf(child(rule, "text-properties")?.attributes ?? {}));
    const { "num-prefix": prefix = "", "num-suffix": suffix = "", "num-list-format": pattern } = rule.attributes;
    // A format may be given by its first numbers, as "一, 二, 三, ...".
    const numberAt = (at: number): string =>
      listNumber(counts[at] ?? 1, ruleAt(at)?.attributes["num-format"]?.split(",")[0] || "none");
    if (pattern) return pattern.replace(/%(\d+)%/g, (_, level) => numberAt(level - 1)).trim();
    const shown = counts.map((_, at) => numberAt(at)).slice(-(Number(rule.attributes["display-levels"]) || 1));
    return (prefix + shown.filter(Boolean).join(".") + suffix).trim();
  }
}
