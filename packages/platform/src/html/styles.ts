// As much of CSS as changes what a page says: what is hidden, struck out, raised, lowered, added, or numbered with letters.
import { type Element, isTag, type ParentNode } from "domhandler";
import { textContent } from "domutils";
import { isSymbolFont, type Marks } from "../markdown/index.ts";
import { markBlendingText } from "./colours.ts";
import { addGeneratedText, contentIn } from "./generated-text.ts";
import { classesOf, walk } from "./nodes.ts";

// No attribute that a page writes can have a space in its name.
const FROM_SHEET = "sheet style";
// With these, the work on an element does not grow with a hostile sheet.
const MOST_RULES_A_NAME = 30;
const MOST_NAMES_AN_ELEMENT = 30;
const MOST_ANCESTORS = 30;
const SIMPLE_SELECTOR = /^[\w.#\s>\u00a0-\uffff-]{1,200}$/;

// These are matched against declarations as `compact` gives them.
export const REMOVED =
  /;(display:none|visibility:(hidden|collapse)|(left|top|text-indent):-(999|\d{4,9})[a-z]*|clip:rect\([01px,]+\));/;
// Most rules are of no concern, and are passed over by this.
const WORTH_READING =
  /display|visibility|position|animation|clip|text-(ind|dec)|vertical-|list-style|symbol|dings|(?<!-)(left|top)\s*:/i;
const MAY_SHOW = /;(display|visibility|left|top|text-indent|clip|position|animation[\w-]*):/;
const MEANING =
  /(?<=;)(text-decoration(-line)?|vertical-align|list-style(-type)?|font-family(?=:["']?(symbol|w[a-z]+dings))):[^;]{1,100};/g;

const PSEUDO_ELEMENT = /::?(before|after)\s*$/i;
const MAY_PAINT = /color|background/i;
const PAINT = /(?<=;)(color|background(-color|-image)?|text-shadow|position):[^;]*;/g;
// Rules for these do not change the colours that a page has at rest.
const PASSING_STATE = /:(hover|focus|active|visited|link|selection)|print|prefers-color-scheme/;

// Those of Tailwind and Bootstrap, whose sheets are not fetched.
const STRIKING_CLASS = /(^|\s)(text-decoration-)?line-through(\s|$)/;
const STRUCK: Marks = { struck: true };

const TAG_MARKS = new Map<string, Marks>([
  ["sup", { shift: "raised" }],
  ["sub", { shift: "lowered" }],
  ...["s", "del", "strike"].map((name): [string, Marks] => [name, STRUCK]),
]);

interface Rule {
  /** From the element outward: the names that each must have, or `>`. */
  steps: string[][];
  declarations: string;
  rank: number;
  /** What it adds to the element, in place of styling it. */
  generated?: { side: "before" | "after"; content: string };
}

export interface StyleSheet {
  /** By one name that their element must have: `p`, `.price` or `#total`. */
  rules: Map<string, Rule[]>;
  /** Every rule that sets a colour is among them. Otherwise none is, as the missing ones could undo it. */
  hasAllColours: boolean;
}

const withoutComments = (css: string): string => css.replace(/\/\*[\s\S]*?(\*\/|$)/g, "");

export const compact = (declarations: string): string =>
  `;${withoutComments(declarations)
    .toLowerCase()
    .replace(/\s+|!important/g, "")};`;

/** Small text that is moved off its line is raised or lowered. Books are often made so, and the cents of a price. */
function withShift(declarations: string): string {
  if (!/;font-size:(0?\.\d+em|\d\d(\.\d+)?%|smaller);/.test(declarations)) return declarations;
  if (/;vertical-align:(text-)?top;/.test(declarations) && !declarations.includes(";display:"))
    return `${declarations}vertical-align:super;`;
  if (!declarations.includes(";position:relative;")) return declarations;
  const [, side, minus] = /;(top|bottom):(-?)0?\.[1-9]\d*e[mx];/.exec(declarations) ?? [];
  return side
    ? `${declarations}vertical-align:${(side === "top") === (minus === "-") ? "super" : "sub"};`
    : declarations;
}

const isSimple = (selector: string): boolean => SIMPLE_SELECTOR.test(selector) && selector.trim() !== "";

function ruleOf(selector: string, declarations: string, order: number): Rule {
  const steps = (selector.match(/>|[^\s>]+/g) ?? [])
    .map((step) => step.split(/(?=[.#])/).map((name) => (/^[.#]/.test(name) ? name : name.toLowerCase())))
    .reverse();
  const weight = steps.flat().reduce((sum, [sign]) => sum + (sign === "#" ? 10_000 : sign === "." ? 100 : 1), 0);
  return { steps, declarations, rank: weight * 1e7 + order };
}

/**
 * The rules of a page's style elements, after those of `linked` sheets. Only selectors of tags, classes and ids count.
 * What one rule removes and another may show again, on some screen or in some state, is not removed.
 */
export function readStyleSheet(page: ParentNode, linked?: string): StyleSheet {
  let css = linked ?? "";
  let hasAllColours = true;
  walk(page, (element) => {
    const { name, attribs } = element;
    if (name === "style")
      css += attribs.media ? `@media ${attribs.media}{${textContent(element)}}` : textContent(element);
    if (name === "link" && linked === undefined && /stylesheet/i.test(attribs.rel ?? "")) hasAllColours = false;
    return name !== "template" && name !== "noscript";
  });
  css = withoutComments(css).replace(/<!--|-->/g, "");
  hasAllColours &&= !css.includes("@import");
  const colours: Rule[] = [];
  const rules: Rule[] = [];
  const shown = new Set<string>();
  const conditions: string[] = [];
  let order = 0;
  for (const text of css.split("}")) {
    const parts = text.split("{");
    if (parts.length === 1) {
      conditions.pop();
      continue;
    }
    const body = parts.pop() ?? "";
    const selectors = parts.pop()?.split(";").at(-1) ?? "";
    for (const part of parts) conditions.push(part.split(";").at(-1) ?? "");
    const applies = (): boolean =>
      conditions.length <= 3 && conditions.every((each) => /^\s*@(media\s+(screen|all)\s*$|layer)/.test(each));
    const content = /:(before|after)/i.test(selectors) && applies() ? contentIn(body) : undefined;
    for (const selector of content === undefined ? [] : selectors.split(",")) {
      const side = PSEUDO_ELEMENT.exec(selector)?.[1]?.toLowerCase() as "before" | "after" | undefined;
      const owner = selector.replace(PSEUDO_ELEMENT, "");
      if (side && isSimple(owner))
        rules.push({ ...ruleOf(owner, "", order++), generated: { side, content: content ?? "" } });
    }
    const paint = hasAllColours && MAY_PAINT.test(body) && compact(body).match(PAINT)?.join("");
    for (const selector of paint ? selectors.split(",") : []) {
      if (paint && isSimple(selector) && applies()) colours.push(ruleOf(selector, paint, order++));
      else hasAllColours &&= PASSING_STATE.test(selector + conditions.slice(0, 3));
    }
    if (!WORTH_READING.test(body)) continue;
    const declarations = compact(body);
    const removes = REMOVED.test(declarations);
    if (!removes && MAY_SHOW.test(declarations))
      for (const name of selectors.match(/[.#][\w-]+/g) ?? []) shown.add(name);
    const kept = removes ? "display:none;" : withShift(declarations).match(MEANING)?.join("");
    if (!kept || !applies()) continue;
    for (const selector of selectors.split(",")) if (isSimple(selector)) rules.push(ruleOf(selector, kept, order++));
  }
  const sheet: StyleSheet["rules"] = new Map();
  for (const rule of hasAllColours ? rules.concat(colours) : rules) {
    const names = rule.steps[0] ?? [];
    const key = names.at(-1) ?? "";
    const isUnsure =
      rule.declarations === "display:none;" && (!/^[.#]/.test(key) || names.some((name) => shown.has(name)));
    const peers = sheet.get(key) ?? [];
    if (!isUnsure && peers.length < MOST_RULES_A_NAME) sheet.set(key, [...peers, rule]);
  }
  return { rules: sheet, hasAllColours };
}

function namesOf(element: Element): string[] {
  const names = element.attribs.id ? [`#${element.attribs.id}`] : [];
  for (const name of classesOf(element)) if (names.length < MOST_NAMES_AN_ELEMENT) names.push(`.${name}`);
  names.push(element.name);
  return names;
}

/** Notes in the tree what the sheet says, so that this holds in a copy of any part of it. */
export function applyStyleSheet(root: ParentNode, { rules, hasAllColours }: StyleSheet): void {
  if (rules.size > 0) applyRules(root, rules);
  const styleOf = ({ attribs }: Element): string =>
    (attribs[FROM_SHEET] ?? "") + (attribs.style ? compact(attribs.style) : "");
  markBlendingText(root, styleOf, hasAllColours);
}

function applyRules(root: ParentNode, sheet: StyleSheet["rules"]): void {
  const known = new Map<Element, string[]>();
  function has(node: ParentNode, names: string[]): boolean {
    if (!isTag(node)) return false;
    const own = known.get(node) ?? namesOf(node);
    known.set(node, own);
    return names.every((name) => own.includes(name));
  }
  function matches(element: Element, { steps }: Rule): boolean {
    let node: ParentNode | null = element;
    let isNext = true;
    let left = MOST_ANCESTORS;
    for (const names of steps) {
      if (names[0] === ">") {
        isNext = true;
        continue;
      }
      while (node && !has(node, names)) node = isNext || left-- === 0 ? null : node.parent;
      if (!node) return false;
      node = node.parent;
      isNext = false;
    }
    return true;
  }
  walk(root, (element) => {
    let rules: Rule[] | undefined;
    for (const name of namesOf(element)) {
      const own = sheet.get(name);
      if (own) rules = rules ? rules.concat(own) : own;
    }
    const found = rules?.slice(0, MOST_RULES_A_NAME).filter((rule) => matches(element, rule));
    if (!found?.length) return;
    found.sort((a, b) => a.rank - b.rank);
    element.attribs[FROM_SHEET] = `;${found.map(({ declarations }) => declarations).join("")}`;
    for (const side of ["before", "after"] as const) {
      const content = found.findLast(({ generated }) => generated?.side === side)?.generated?.content;
      if (content) addGeneratedText(element, side, content);
    }
  });
}

/** The value that an element's own style gives a property, or else the sheet. */
export function styleValue({ attribs }: Element, property: RegExp): string | undefined {
  if (!attribs.style && !attribs[FROM_SHEET]) return undefined;
  const declarations = `${attribs[FROM_SHEET] ?? ""}${attribs.style ? withShift(compact(attribs.style)) : ""}`.split(
    ";",
  );
  const last = declarations.findLast((each) => property.test(each));
  return last?.slice(last.indexOf(":") + 1);
}

/** What an element's tag and style do to its text. */
export function marksOf(element: Element): Marks | undefined {
  const { name, attribs } = element;
  // Shops use `ins` for the price that holds now, and editors say when they made the change.
  if (name === "ins" && (attribs.datetime || attribs.cite)) return { label: "Inserted" };
  const marks = TAG_MARKS.get(name) ?? (attribs.class && STRIKING_CLASS.test(attribs.class) ? STRUCK : undefined);
  if (!attribs.style && !attribs[FROM_SHEET]) return marks;
  const line = styleValue(element, /^text-decoration(-line)?:/);
  const align = styleValue(element, /^vertical-align:/) ?? "";
  // Style resets put `sup` on the baseline, and then raise it by other means.
  const shift = /^(super|[3-9]\d(\.\d+)?%|0?\.[3-9]\d*em)/.test(align)
    ? "raised"
    : /^(sub|-[2-9]\d(\.\d+)?%|-0?\.[3-9]\d*em)/.test(align)
      ? "lowered"
      : marks?.shift;
  const struck = line === undefined ? marks?.struck : line.includes("line-through");
  return shift || struck ? { shift, struck } : undefined;
}

/** The font that an element sets, if it draws signs for letters, or "" if it is any other. */
export function symbolFontOf(element: Element): string | undefined {
  const family = styleValue(element, /^font-family:/) ?? element.attribs.face;
  const font = family
    ?.split(",")[0]
    ?.replace(/["'\s]/g, "")
    .replace(/\d$/, " $&");
  return font && (isSymbolFont(font) ? font : "");
}
