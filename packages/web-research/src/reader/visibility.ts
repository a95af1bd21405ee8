import { type Document, type Element, isTag, type ParentNode } from "domhandler";
import { findAll, textContent } from "domutils";
import { AROUND_PAGE, isFurniture } from "./furniture.ts";
import { BLOCKS, classesOf, type SizeOf, walk, withAncestors, without, words } from "./tree.ts";

const SHORTEST_HIDDEN_ARTICLE = 400;
const NEVER_TEXT = words(`title script style template svg canvas iframe object video audio select datalist textarea
  noembed noframes rp rt annotation annotation-xml`);
const HIDING_CLASSES = words("hidden d-none is-hidden sr-only visually-hidden visuallyhidden screen-reader-text");
const SHOWN_ON_WIDE_SCREENS = /^((sm|md|lg|xl):|d-(sm|md|lg|xl)-)(block|flex|grid|inline|table)/;

// These are matched against declarations as `compact` gives them.
const REMOVED =
  /;(display:none|visibility:(hidden|collapse)|(left|top|text-indent):-(999|\d{4,9})[a-z]*|clip:rect\([01px,]+\));/;
const FLATTENED = /^(?=.*;overflow:hidden;)(?!.*padding).*;(max-)?(height|width):[01](px)?;/;
const FADED = /;(opacity:0(\.0+)?%?|color:transparent|font-size:(0(\.0+)?(r?em|%)?|[01](\.\d+)?(px|pt)));/;

const withoutComments = (css: string): string => css.replace(/\/\*[\s\S]*?(\*\/|$)/g, "");
const compact = (declarations: string): string => `;${declarations.toLowerCase().replace(/\s+|!important/g, "")};`;

/**
 * The `.class` and `#id` selectors that the page's own style elements remove outright. One that any other rule mentions
 * may be shown again, on some screen or in some state, so it does not count.
 */
export function hiddenSelectors(page: Document): Set<string> {
  const sheets = findAll(({ name, attribs }) => name === "style" && attribs.media !== "print", page);
  const css = withoutComments(textContent(sheets));
  const [hidden, mentioned] = [new Set<string>(), new Set<string>()];
  let depth = 0;
  for (const rule of css.split("}")) {
    const parts = rule.split("{");
    depth = Math.max(depth + parts.length - 2, 0);
    const [selectors = "", declarations = ""] = parts.slice(-2);
    const removes = REMOVED.test(compact(declarations));
    if (!removes) for (const name of selectors.match(/[.#][\w-]+/g) ?? []) mentioned.add(name);
    else if (depth === 0) for (const selector of selectors.split(",")) hidden.add(selector.trim());
  }
  return hidden.difference(mentioned);
}

function hasHidingStyle({ attribs, children }: Element): boolean {
  if (!attribs.style) return false;
  const style = compact(withoutComments(attribs.style));
  // Around styled children, fading is a layout trick or the start of an animation.
  const isWrapper = children.some((child) => isTag(child) && (child.attribs.class || child.attribs.style));
  return REMOVED.test(style) || FLATTENED.test(style) || (FADED.test(style) && !isWrapper);
}

export function isHidden(element: Element, selectors: Set<string>): boolean {
  const { name, attribs } = element;
  // Pages hide their whole body until a script has run.
  if (name === "html" || name === "body") return false;
  if (NEVER_TEXT.has(name) || (name === "dialog" && !("open" in attribs))) return true;
  if (("hidden" in attribs && attribs.hidden !== "until-found") || hasHidingStyle(element)) return true;
  const classes = classesOf(element);
  if (classes.some((name) => SHOWN_ON_WIDE_SCREENS.test(name))) return false;
  return (
    (!!attribs.id && selectors.has(`#${attribs.id}`)) ||
    classes.some((name) => HIDING_CLASSES.has(name) || selectors.has(`.${name}`))
  );
}

/** What a person would see of a page. External style sheets are not fetched, so what only they hide remains. */
export function visiblePart(
  page: Document,
  { selectors, noscript, revealed }: { selectors: Set<string>; noscript: boolean; revealed?: ReadonlySet<Element> },
): Document {
  // While a dialog is open, the page behind it is hidden from screen readers only.
  const landmarks = withAncestors(findAll(({ name }) => /^(main|article|h1)$/.test(name), page));
  const isUnread = (element: Element): boolean =>
    element.name === "noscript" ? !noscript : element.attribs["aria-hidden"] === "true" && !landmarks.has(element);
  return without(page, (node) => isTag(node) && !revealed?.has(node) && (isHidden(node, selectors) || isUnread(node)));
}

/**
 * For a page that shows next to nothing: the hidden boxes around its article, if it hides one. That is the hidden box
 * with the most prose, of an article's length and in several paragraphs. What is hidden elsewhere or within stays so.
 */
export function hiddenArticle(page: Document, selectors: Set<string>, sizeOf: SizeOf): Set<Element> | undefined {
  let best = { prose: SHORTEST_HIDDEN_ARTICLE, boxes: [] as Element[] };
  function search(root: ParentNode, around: Element[]): void {
    walk(root, (element) => {
      if (NEVER_TEXT.has(element.name) || element.name === "dialog" || isFurniture(element, AROUND_PAGE)) return false;
      if (!isHidden(element, selectors)) return true;
      const boxes = [...around, element];
      const own = without(element, (node) => isTag(node) && isHidden(node, selectors));
      const { prose, text } = sizeOf(own);
      const breaks = findAll(({ name }) => name === "br" || BLOCKS.has(name), own.children).length;
      if (prose > best.prose && prose > text / 2 && breaks >= 2) best = { prose, boxes };
      search(element, boxes);
      return false;
    });
  }
  search(page, []);
  return best.boxes.length > 0 ? new Set(best.boxes) : undefined;
}
