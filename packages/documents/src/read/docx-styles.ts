import { heading, listItem } from "./markdown.ts";
import { child, childrenOf, type Element } from "./tree.ts";

const LONGEST_STYLE_CHAIN = 20;
const BODY_LEVEL = 9;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

const setting = (parent: Element | undefined, ...path: string[]): string | undefined =>
  child(parent, ...path)?.attributes.val;

const byAttribute = (elements: Element[], name: string): Map<string | undefined, Element> =>
  new Map(elements.map((element) => [element.attributes[name], element]));

const startOf = (stated = "1"): number => (Number.isInteger(Number(stated)) ? Number(stated) : 1);

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, each]) => each <= number) ?? ["", 0];
  return letters && letters + roman(number - value);
}

function chinese(number: number): string {
  const digit = (value: number): string => " 一二三四五六七八九"[value]?.trim() ?? "";
  const tens = Math.floor(number / 10);
  return (tens > 1 ? digit(tens) : "") + (tens > 0 ? "十" : "") + digit(number % 10);
}

function spelled(number: number, format = ""): string {
  if (format === "none") return "";
  if (!(number >= 1 && number < 100)) return String(number);
  if (/^(chinese|japanese|taiwanese)Counting/.test(format)) return chinese(number);
  const letters = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  const text = format.endsWith("Roman") ? roman(number) : format.endsWith("Letter") ? letters : String(number);
  return format.startsWith("upper") ? text.toUpperCase() : text;
}

/** Counts as Word does, since a contract refers to its clauses by numbers that the file does not hold. */
function counter(numbering: Element): (list: string, level: number) => string | undefined {
  const definitions = byAttribute(childrenOf(numbering, "abstractNum"), "abstractNumId");
  const lists = byAttribute(childrenOf(numbering, "num"), "numId");
  const counted = new Map<string | undefined, number[]>();
  const begun = new Set<string>();
  return (id, level) => {
    const list = lists.get(id);
    const shared = setting(list, "abstractNumId");
    const at = (parent: Element | undefined, name: string, depth: number): Element | undefined =>
      childrenOf(parent, name).find(({ attributes }) => Number(attributes.ilvl) === depth);
    const ruleAt = (depth: number): Element | undefined =>
      child(at(list, "lvlOverride", depth), "lvl") ?? at(definitions.get(shared), "lvl", depth);
    const startAt = (depth: number): number => startOf(setting(ruleAt(depth), "start"));
    if (!list) return undefined;
    if ((setting(ruleAt(level), "numFmt") ?? "bullet") === "bullet") return "-";
    const counts = counted.get(shared) ?? [];
    counted.set(shared, counts);
    const restart = begun.has(`${id} ${level}`) ? undefined : setting(at(list, "lvlOverride", level), "startOverride");
    begun.add(`${id} ${level}`);
    counts.length = level + 1;
    counts[level] = restart ? startOf(restart) : (counts[level] ?? startAt(level) - 1) + 1;
    return setting(ruleAt(level), "lvlText")?.replace(/%([1-9])/g, (_, place) =>
      spelled(
        counts[place - 1] ?? startAt(place - 1),
        child(ruleAt(level), "isLgl") ? "" : setting(ruleAt(place - 1), "numFmt"),
      ),
    );
  };
}

/** Makes a paragraph's text a heading or a list's item, as its properties and styles say. Call it in reading order. */
export function paragraphShaper(
  styleSheet: Element,
  numbering: Element,
): (text: string, properties?: Element, isPlain?: boolean) => string {
  const styles = byAttribute(childrenOf(styleSheet, "style"), "styleId");
  const next = counter(numbering);
  return (text, properties, isPlain) => {
    const chain = [properties];
    let id = setting(properties, "pStyle");
    // A style's id is translated, and its name is not. Export scripts often leave the style itself out.
    const name = setting(styles.get(id), "name") ?? id ?? "";
    for (; id !== undefined && chain.length < LONGEST_STYLE_CHAIN; id = setting(styles.get(id), "basedOn"))
      chain.push(child(styles.get(id), "pPr"));
    const inherited = (...path: string[]): string | undefined =>
      chain.map((each) => setting(each, ...path)).find(Boolean);
    const depth = Math.min(Math.max(Math.trunc(Number(inherited("numPr", "ilvl"))) || 0, 0), 8);
    const marker = next(inherited("numPr", "numId") ?? "", depth)?.trim();
    if (!text) return "";
    const named = /^title$/i.test(name) ? 1 : Number(/^heading ?(\d)$/i.exec(name)?.[1]);
    const level = named || Number(inherited("outlineLvl") ?? BODY_LEVEL) + 1;
    if (level <= BODY_LEVEL && !isPlain) return heading(level, marker && marker !== "-" ? `${marker} ${text}` : text);
    return marker ? listItem(depth, marker, text) : text;
  };
}
