import { type Document, type Element, isTag } from "domhandler";
import { findAll, getElementsByTagName, textContent } from "domutils";
import { classesOf, withAncestors, without, words } from "./tree.ts";

const NEVER_TEXT = words(`title script style template svg canvas iframe object video audio select datalist textarea
  noembed noframes rp rt annotation annotation-xml`);
const HIDING_CLASSES = words("hidden d-none is-hidden sr-only visually-hidden visuallyhidden screen-reader-text");
const SHOWN_ON_WIDE_SCREENS = /^((sm|md|lg|xl):|d-(sm|md|lg|xl)-)(block|flex|grid|inline|table)/;
const HIDING_STYLE = new RegExp(
  `(^|;)(${[
    "display:none",
    "visibility:(hidden|collapse)",
    "opacity:0(\\.0+)?%?",
    "font-size:[01](\\.0+)?(px|pt)",
    "font-size:0(r?em|%)?",
    "color:transparent",
    "(left|top|text-indent):-\\d{4,}\\w*",
    "clip:rect\\([01px,]+\\)",
  ].join("|")})(!important)?(;|$)`,
);

function hides(declarations: string): boolean {
  const style = declarations.toLowerCase().replace(/\s+/g, "");
  return (
    HIDING_STYLE.test(style) ||
    (style.includes("overflow:hidden") &&
      /(^|;)(max-)?(height|width):0(px)?(;|$)/.test(style) &&
      !style.includes("padding"))
  );
}

/**
 * The `.class` and `#id` selectors that the page's own style elements hide outright. One that any other rule mentions
 * may be shown again, on some screen or in some state, so it does not count.
 */
function hiddenSelectors(page: Document): Set<string> {
  const css = getElementsByTagName("style", page)
    .filter(({ attribs }) => attribs.media !== "print")
    .map(textContent)
    .join("");
  const [hidden, mentioned] = [new Set<string>(), new Set<string>()];
  let depth = 0;
  for (const rule of css.replace(/\/\*[\s\S]*?(\*\/|$)/g, "").split("}")) {
    const parts = rule.split("{");
    depth = Math.max(depth + parts.length - 2, 0);
    const [selectors = "", declarations = ""] = parts.slice(-2);
    const hiding = hides(declarations);
    if (!hiding) for (const name of selectors.match(/[.#][\w-]+/g) ?? []) mentioned.add(name);
    // At a size of 0 or fully clear, a style sheet's rule is mostly a layout trick or the start of a fade.
    else if (depth === 0 && !/opacity|font-size|color/.test(declarations))
      for (const selector of selectors.split(",")) hidden.add(selector.trim());
  }
  return hidden.difference(mentioned);
}

function isHidden(element: Element, selectors: Set<string>): boolean {
  const { name, attribs } = element;
  // Pages hide their whole body until a script has run.
  if (name === "html" || name === "body") return false;
  if (NEVER_TEXT.has(name) || (name === "dialog" && !("open" in attribs))) return true;
  if (("hidden" in attribs && attribs.hidden !== "until-found") || (attribs.style && hides(attribs.style))) return true;
  const classes = classesOf(element);
  if (classes.some((name) => SHOWN_ON_WIDE_SCREENS.test(name))) return false;
  return (
    selectors.has(`#${attribs.id}`) || classes.some((name) => HIDING_CLASSES.has(name) || selectors.has(`.${name}`))
  );
}

/** What a person would see of a page. External style sheets are not fetched, so what only they hide remains. */
export function visiblePart(page: Document, { noscript }: { noscript: boolean }): Document {
  const selectors = hiddenSelectors(page);
  // While a dialog is open, the page behind it is hidden from screen readers only.
  const landmarks = withAncestors(findAll(({ name }) => /^(main|article|h1)$/.test(name), page));
  const isUnread = (element: Element): boolean =>
    element.name === "noscript" ? !noscript : element.attribs["aria-hidden"] === "true" && !landmarks.has(element);
  return without(page, (node) => isTag(node) && (isHidden(node, selectors) || isUnread(node)));
}
