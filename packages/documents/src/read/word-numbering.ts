import { bullet, listNumber } from "@lyra/platform/markdown";
import { child, childrenOf, type Element } from "./tree.ts";

const LEVELS = 9;

export const setting = (parent: Element | undefined, ...path: string[]): string | undefined =>
  child(parent, ...path)?.attributes.val;

export const byAttribute = (elements: Element[], name: string): Map<string | undefined, Element> =>
  new Map(elements.map((element) => [element.attributes[name], element]));

const whole = (stated?: string): number => Math.trunc(Number(stated)) || 0;

const atLevel = (parent: Element | undefined, name: string, level: number): Element | undefined =>
  childrenOf(parent, name).find(({ attributes }) => Number(attributes.ilvl) === level);

interface List {
  rules: (Element | undefined)[];
  /** Lists with one definition count on from each other. */
  counts: (number | undefined)[];
  /** Where each level starts anew, the first time that this list uses it. */
  restarts: (string | undefined)[];
}

/** Takes a list's next item. Without a level, it is the one that names one of the paragraph's `styles`. */
export type Counter = (
  list: string,
  level: string | undefined,
  styles: string[],
) => { depth: number; marker: string } | undefined;

/** Counts as Word does, since a contract refers to its clauses by numbers that the file does not hold. */
export function listCounter(numbering: Element, styles: Map<string | undefined, Element>): Counter {
  const definitions = byAttribute(childrenOf(numbering, "abstractNum"), "abstractNumId");
  const uses = byAttribute(childrenOf(numbering, "num"), "numId");
  const counted = new Map<Element | undefined, List["counts"]>();
  const lists = new Map<string, List>();

  function listOf(use: Element): List {
    const own = definitions.get(setting(use, "abstractNumId"));
    // A definition may only name a list style, which names the list that has the levels.
    const style = setting(own, "numStyleLink");
    const linked =
      style &&
      (definitions.values().find((each) => setting(each, "styleLink") === style) ??
        definitions.get(setting(uses.get(setting(styles.get(style), "pPr", "numPr", "numId")), "abstractNumId")));
    const definition = linked || own;
    const overrides = Array.from({ length: LEVELS }, (_, level) => atLevel(use, "lvlOverride", level));
    const counts = counted.get(definition) ?? [];
    counted.set(definition, counts);
    return {
      rules: overrides.map((each, level) => child(each, "lvl") ?? atLevel(definition, "lvl", level)),
      restarts: overrides.map((each) => setting(each, "startOverride")),
      counts,
    };
  }

  return (id, level, styleIds) => {
    const use = uses.get(id);
    if (!use) return undefined;
    const list = lists.get(id) ?? listOf(use);
    lists.set(id, list);
    const { rules, counts, restarts } = list;
    const stated = level ? whole(level) : rules.findIndex((rule) => styleIds.includes(setting(rule, "pStyle") ?? ""));
    const depth = Math.min(Math.max(stated, 0), LEVELS - 1);
    for (const [at, rule] of rules.entries()) {
      if (at > depth) {
        // A level starts anew after any above it, unless it names the deepest that does this.
        if (depth < Number(setting(rule, "lvlRestart") ?? at)) counts[at] = undefined;
        continue;
      }
      const count = counts[at];
      if (count === undefined || (at === depth && restarts[at])) {
        counts[at] = whole(restarts[at] ?? setting(rule, "start"));
        restarts[at] = undefined;
      } else if (at === depth) counts[at] = count + 1;
    }
    const rule = rules[depth];
    const pattern = setting(rule, "lvlText") ?? "";
    if (!rule || setting(rule, "numFmt") === "bullet")
      return { depth, marker: bullet(pattern, child(rule, "rPr", "rFonts")?.attributes.ascii) };
    const formatAt = (at: number): string | undefined => (child(rule, "isLgl") ? "" : setting(rules[at], "numFmt"));
    const marker = pattern.replace(/%([1-9])/g, (_, place) => listNumber(counts[place - 1] ?? 1, formatAt(place - 1)));
    return { depth, marker: marker.trim() };
  };
}
